import type { Question, Share } from "../dice/question.js";
import type { Roller } from "../dice/roller.js";
import type { System } from "../systems/definition.js";
import { identityOf, type Situation } from "../systems/situation.js";
import { type Counts, momentsOf } from "./counts.js";
import type { Position } from "./graph.js";
import { checkPatience } from "./patience.js";
import { Player } from "./player.js";
import { Scorecard } from "./scorecard.js";
import { copyState } from "./state.js";
import { type Walk, Walker, wholeScore } from "./walker.js";

/** With fewer trials than this to a position, merging costs more than it saves. */
const TRIALS_PER_POSITION = 16;

/** Trials are rolled in chunks of this many, each from a random stream of its own. */
export function chunkSize(system: System): number {
  return system.long ? 2 ** 11 : 2 ** 16;
}

/** Rolls the chunks of one cell. The weight that it walks is a number of trials. */
export class Simulator implements Walk {
  private readonly system: System;
  private readonly roller: Roller;
  private readonly walker: Walker;
  private readonly solo: Player;
  private readonly ranges: [number, number][];
  private card: Scorecard;

  /** Takes over `roller`, which serves one simulator at a time. */
  constructor(situation: Situation, seed: number, roller: Roller) {
    this.system = situation.system;
    this.roller = roller;
    this.walker = new Walker(situation, this, true);
    this.solo = new Player(situation, roller);
    this.card = new Scorecard(this.system);
    const { system, context } = situation;
    const unfunded = system.unfunded?.(context);
    this.ranges = Object.values(system.tallies ?? {}).map((tally) =>
      unfunded ? [0, 0] : (tally.range?.(context) ?? [-Infinity, Infinity]),
    );
    roller.kernel.name(identityOf(situation, seed));
  }

  /** Rolls chunk number `index` of a cell of `trials` trials. */
  roll(index: number, trials: number): void {
    const size = chunkSize(this.system);
    this.roller.seed(index);
    this.walker.run(Math.min(size, trials - index * size));
  }

  /** The counts since it was last asked. */
  collect(distribution: boolean): Counts {
    const { total, hits, histograms } = this.card;
    this.card = new Scorecard(this.system);
    for (const histogram of histograms) for (const value of histogram.keys()) wholeScore(value);
    return {
      trials: total,
      hits,
      tallies: histograms.map((each, index) => momentsOf(each, this.ranges[index], distribution)),
    };
  }

  split(question: Question, trials: number, share: Share): void {
    this.roller.split(question, trials, share);
  }

  review(live: Position[]): Position[] {
    let trials = 0;
    for (const { weight } of live) trials += weight;
    if (trials >= live.length * TRIALS_PER_POSITION) return live;
    const { solo } = this;
    for (const { node, scores, weight } of live) {
      for (let trial = 0; trial < weight; trial++) {
        checkPatience();
        solo.scores.set(scores);
        this.card.add(solo.finish(copyState(node.state)), solo.scores, 1);
      }
    }
    return [];
  }

  finish(outcome: number, scores: ArrayLike<number>, trials: number): void {
    this.card.add(outcome, scores, trials);
  }
}
