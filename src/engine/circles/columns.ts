// The values that are kept for each node of the circles' graph, as the columns of its row.
//
// A payoff gives each trial a number, such as 1 for "success and not backlash" and otherwise 0. A column holds
// its expected value from that node on. That may depend on what was scored before the node too, so a payoff has
// a column for each combination of earlier scores that it tells apart. Going back over an edge that scores
// something then just reads another of those columns.
import type { Range, System } from "../../systems/definition.js";
import { measureNames } from "../chain/turn-runner.js";
import { placeOf } from "../scorecard.js";
import { Combinations, type Scores } from "./formulas.js";

/** The first two columns are the probability that was not followed, and a bound on the error in the rest. */
export const DROPPED = 0;
export const DOUBT = 1;

export interface Payoff {
  /** The earlier scores that it tells apart. */
  ranges: Map<string, Range>;
  atEnd(outcome: string, scores: Scores): number;
  /** What it gains along the way: `amountOn` an edge's scores, times the expected value of `scaledBy` after that edge. */
  reward?: { amountOn(scores: number[]): number; scaledBy: PayoffColumns };
}

export interface PayoffColumns extends Payoff {
  combinations: Combinations;
  /** By combination. */
  columns: number[];
  /** The column for a trial that has scored nothing, as at a circle's start. */
  start: number;
}

/** What going back over an edge does to a row. */
export interface EdgeEffect {
  /** By column: the column of the next node that it is read from. */
  from: Int32Array;
  /** A column also gains `amount` times the next node's value in the column `scaledBy`. */
  rewards: { column: number; amount: number; scaledBy: number }[];
}

export class Columns {
  /** By column: its value at each outcome. */
  readonly atEnds: number[][];
  /** What each label of the graph scores. */
  readonly scoreLists: number[][];
  private readonly system: System;
  private readonly payoffs: PayoffColumns[] = [];
  /** The columns whose scores are all at their caps, keyed by their values at the outcomes. Payoffs share equal ones. */
  private readonly saturated = new Map<string, number>();

  constructor(system: System, scoreLists: number[][]) {
    this.scoreLists = scoreLists;
    this.system = system;
    this.atEnds = [DROPPED, DOUBT].map(() => measureNames(system).outcomes.map(() => 0));
  }

  get width(): number {
    return this.atEnds.length;
  }

  add(given: Payoff): PayoffColumns {
    const { outcomes } = measureNames(this.system);
    const combinations = new Combinations(given.ranges);
    // The last combination has every score at its cap. It stays so, unless a score can fall.
    const canSaturate = !given.reward && [...given.ranges.values()].every(([least]) => least === 0);
    const columns = Array.from({ length: combinations.size }, (_, number) => {
      const scores = combinations.scoresOf(number);
      const values = outcomes.map((outcome) => given.atEnd(outcome, scores));
      if (!canSaturate || number < combinations.size - 1) return this.atEnds.push(values) - 1;
      const key = values.join();
      if (!this.saturated.has(key)) this.saturated.set(key, this.atEnds.push(values) - 1);
      return this.saturated.get(key) as number;
    });
    const payoff = {
      ...given,
      combinations,
      columns,
      start: columns[combinations.numberOf(() => 0)],
    };
    this.payoffs.push(payoff);
    return payoff;
  }

  /** The rows of the sinks, one after another. */
  sinks(): number[] {
    const { outcomes } = measureNames(this.system);
    return outcomes.flatMap((_, outcome) => this.atEnds.map((values) => values[outcome]));
  }

  effectOf(scores: number[]): EdgeEffect {
    const from = Int32Array.from(this.atEnds.keys());
    const rewards: EdgeEffect["rewards"] = [];
    for (const { combinations, columns, reward } of this.payoffs) {
      const amount = reward?.amountOn(scores) ?? 0;
      for (const [number, column] of columns.entries()) {
        const before = combinations.scoresOf(number);
        const after = (name: string): number =>
          (before.get(name) as number) + scores[placeOf(this.system, name)];
        from[column] = columns[combinations.numberOf(after)];
        if (!reward || amount === 0) continue;
        const { scaledBy } = reward;
        rewards.push({
          column,
          amount,
          scaledBy: scaledBy.columns[scaledBy.combinations.numberOf(after)],
        });
      }
    }
    return { from, rewards };
  }
}
