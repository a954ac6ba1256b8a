import type { System } from "../systems/definition.js";
import { measureNames } from "./chain/turn-runner.js";
import { addTo } from "./counts.js";

/** Gathers finished trials by weight: a number of trials, or a probability. */
export class Scorecard {
  total = 0;
  /** The weight of each outcome, then of each event. */
  readonly hits: number[];
  /** The weight that did not have each of those. It is summed apart, so that 0 means "none at all". */
  readonly misses: number[];
  /** The weight by value of each tally that trials carry. */
  readonly histograms: Map<number, number>[];
  private readonly outcomes: number;

  constructor(system: System, carried?: number) {
    const { outcomes, events, tallies } = measureNames(system);
    this.outcomes = outcomes.length;
    this.hits = Array(outcomes.length + events.length).fill(0);
    this.misses = [...this.hits];
    this.histograms = tallies.slice(0, carried).map(() => new Map());
  }

  add(outcome: number, scores: ArrayLike<number>, weight: number): void {
    const { outcomes, hits, misses, histograms } = this;
    const events = hits.length - outcomes;
    this.total += weight;
    for (let i = 0; i < hits.length; i++) {
      const hit = i < outcomes ? i === outcome : scores[i - outcomes] > 0;
      (hit ? hits : misses)[i] += weight;
    }
    for (let i = 0; i < histograms.length; i++) addTo(histograms[i], scores[events + i], weight);
  }
}
