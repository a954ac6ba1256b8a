// The values that are kept for each node of the circles' graph, as the columns of its row.
//
// A column is the mean worth of a trial from that node on. A worth such as "success and not backlash" depends
// on what was scored before the node too, so it has a column for each combination of earlier scores that it
// tells apart. Going back over an edge that scores something then just reads another of those columns.
import type { Range, System } from "../../systems/definition.js";
import { measureNames } from "../chain/turn-runner.js";
import { placeOf } from "../scorecard.js";
import { Combinations, type Scores } from "./formulas.js";

/** The first two columns are the chance that was not followed, and how far the rest may be out. */
export const DROPPED = 0;
export const DOUBT = 1;

/** A way to value trials. */
export interface Valuation {
  /** The earlier scores that it tells apart. */
  ranges: Map<string, Range>;
  atEnd(outcome: string, scores: Scores): number;
  /** If a trial also earns something on its way: how much on an edge with these scores, and the worth that scales that. */
  earning?: { on(scores: number[]): number; times: WorthColumns };
}

/** The columns of one worth. */
export interface WorthColumns extends Valuation {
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
  /** A column also gains `amount` times the next node's value in the column `times`. */
  earnings: { column: number; amount: number; times: number }[];
}

export class Columns {
  /** By column: its value at each outcome. */
  readonly atEnds: number[][];
  /** What each label of the graph scores. */
  readonly scoreLists: number[][];
  private readonly system: System;
  private readonly blocks: WorthColumns[] = [];
  /** The columns that no further score can change, by their values at the outcomes. */
  private readonly settled = new Map<string, number>();

  constructor(system: System, scoreLists: number[][]) {
    this.scoreLists = scoreLists;
    this.system = system;
    this.atEnds = [DROPPED, DOUBT].map(() => measureNames(system).outcomes.map(() => 0));
  }

  get width(): number {
    return this.atEnds.length;
  }

  add(worth: Valuation): WorthColumns {
    const { outcomes } = measureNames(this.system);
    const combinations = new Combinations(worth.ranges);
    // The last combination has every score at its cap. It stays so, unless a score can fall.
    const canSettle = !worth.earning && [...worth.ranges.values()].every(([least]) => least === 0);
    const columns = Array.from({ length: combinations.size }, (_, number) => {
      const scores = combinations.scoresOf(number);
      const values = outcomes.map((outcome) => worth.atEnd(outcome, scores));
      if (!canSettle || number < combinations.size - 1) return this.atEnds.push(values) - 1;
      const key = values.join();
      if (!this.settled.has(key)) this.settled.set(key, this.atEnds.push(values) - 1);
      return this.settled.get(key) as number;
    });
    const block = {
      ...worth,
      combinations,
      columns,
      start: columns[combinations.numberOf(() => 0)],
    };
    this.blocks.push(block);
    return block;
  }

  /** The rows of the sinks, one after another. */
  sinks(): number[] {
    const { outcomes } = measureNames(this.system);
    return outcomes.flatMap((_, outcome) => this.atEnds.map((values) => values[outcome]));
  }

  effectOf(scores: number[]): EdgeEffect {
    const from = Int32Array.from(this.atEnds.keys());
    const earnings: EdgeEffect["earnings"] = [];
    for (const { combinations, columns, earning } of this.blocks) {
      const amount = earning?.on(scores) ?? 0;
      for (const [number, column] of columns.entries()) {
        const before = combinations.scoresOf(number);
        const after = (name: string): number =>
          (before.get(name) as number) + scores[placeOf(this.system, name)];
        from[column] = columns[combinations.numberOf(after)];
        if (!earning || amount === 0) continue;
        const { times } = earning;
        earnings.push({ column, amount, times: times.columns[times.combinations.numberOf(after)] });
      }
    }
    return { from, earnings };
  }
}
