// How finished trials are scored, for both engines. A trial's scores are one array: 1 or 0 for each event, and then each
// tally's total. Some measures are formulas over the others, and are worked out here as the trial ends.
import type { Ending, System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import { measureNames } from "./chain/turn-runner.js";
import { addTo } from "./counts.js";

/** The index of an event or a tally in a trial's scores. */
export function placeOf(system: System, name: string): number {
  const { events, tallies } = measureNames(system);
  const event = events.indexOf(name);
  return event >= 0 ? event : events.length + tallies.indexOf(name);
}

/** The indices of the scores whose totals must be known as a trial ends: those that formulas read, and that of tally number `tally`. */
export function scoresReadAtEnd(system: System, tally?: number): number[] {
  const { endMeasures = [], condition } = system;
  const names = [...endMeasures, condition].flatMap((formula) => formula?.reads ?? []);
  if (tally !== undefined) names.push(measureNames(system).tallies[tally]);
  const scored = names.filter((name) => !endMeasures.some((each) => each.name === name));
  return [...new Set(scored.map((name) => placeOf(system, name)))].sort((a, b) => a - b);
}

/** A finished trial, as the formulas over it see it. */
export function endingOf(system: System, outcome: number, scores: Float64Array): Ending {
  return {
    outcome: measureNames(system).outcomes[outcome],
    score: (name) => scores[placeOf(system, name)],
  };
}

/** Works out the measures that are formulas, among a finished trial's `scores`. Returns whether the trial meets the condition. */
export function closeTrial(
  system: System,
  p: Params,
  outcome: number,
  scores: Float64Array,
): boolean {
  const { endMeasures = [], condition } = system;
  const ending = endingOf(system, outcome, scores);
  for (const { name, of } of endMeasures) scores[placeOf(system, name)] = of(p, ending);
  return !condition || condition.of(p, ending) > 0;
}

/** Gathers finished trials by weight: a number of trials, or a probability. */
export class Scorecard {
  /** The weight that meets the system's condition (`--when`), and the weight that does not. */
  total = 0;
  rejected = 0;
  /** The weight of each outcome, then of each event. */
  readonly hits: number[];
  /** The weight that did not have each of those. It is summed apart, so that 0 means "none at all". */
  readonly misses: number[];
  /** By tally, for those that are formulas: the weighted sums of its positive and of its negative values, both unsigned. */
  readonly gains: number[];
  readonly losses: number[];
  /** For each tally whose number is in `histogramTallies`: the weight of each of its values. */
  readonly histograms: Map<number, number>[];
  private readonly system: System;
  private readonly p: Params;
  private readonly outcomes: number;
  private readonly histogramTallies: readonly number[];
  private readonly formulas: number[];

  constructor(system: System, p: Params, histogramTallies: readonly number[]) {
    const { outcomes, events, tallies } = measureNames(system);
    this.system = system;
    this.p = p;
    this.outcomes = outcomes.length;
    this.histogramTallies = histogramTallies;
    this.hits = Array(outcomes.length + events.length).fill(0);
    this.misses = [...this.hits];
    this.gains = tallies.map(() => 0);
    this.losses = [...this.gains];
    this.histograms = histogramTallies.map(() => new Map());
    this.formulas = (system.endMeasures ?? [])
      .map(({ name }) => tallies.indexOf(name))
      .filter((tally) => tally >= 0);
  }

  /** Returns whether these trials meet the condition. */
  add(outcome: number, scores: Float64Array, weight: number): boolean {
    const { system, outcomes, hits, misses, histograms, histogramTallies } = this;
    if ((system.endMeasures || system.condition) && !closeTrial(system, this.p, outcome, scores)) {
      this.rejected += weight;
      return false;
    }
    const events = hits.length - outcomes;
    this.total += weight;
    for (let i = 0; i < hits.length; i++) {
      const hit = i < outcomes ? i === outcome : scores[i - outcomes] > 0;
      (hit ? hits : misses)[i] += weight;
    }
    for (const tally of this.formulas) {
      const amount = weight * scores[events + tally];
      (amount > 0 ? this.gains : this.losses)[tally] += Math.abs(amount);
    }
    for (let i = 0; i < histogramTallies.length; i++)
      addTo(histograms[i], scores[events + histogramTallies[i]], weight);
    return true;
  }
}
