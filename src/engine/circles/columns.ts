// The values that are kept for each node of the circles' graph, as the columns of its row.
//
// A column is the mean worth of a trial from that node on. A worth such as "success and not backlash" depends
// on what was scored before the node too, so it has a column for each combination of earlier scores that it
// tells apart. Going back over an edge that scores something then just reads another of those columns.
import type { EndFormula, Range, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { netMean, type Totals } from "../bounds.js";
import { measureNames } from "../chain/turn-runner.js";
import { lifted } from "../graph/graph.js";
import { placeOf } from "../scorecard.js";
import type { Update } from "./backward.js";
import type { CircleGraph } from "./explore.js";
import { Combinations, type Scores, type Simplified, simplified } from "./formulas.js";

/** The first two columns are the chance that was not followed, and how far the rest may be out. */
const DROPPED = 0;
const DOUBT = 1;

/** The columns of one worth, one for each combination. */
interface Block {
  first: number;
  combinations: Combinations;
  /** What a trial is worth as it ends. It is never below 0, so that sums lose nothing by cancelling. */
  atEnd(outcome: string, scores: Scores): number;
  /** What it earns on an edge with these scores, if it goes on to count. */
  earns?(scores: number[]): number;
}

/** What going back over an edge does to a row. */
interface Effect {
  /** By column: the column of the next node that it is read from. */
  from: Int32Array;
  /** A column also gains `amount` times the chance that the trial will count, which is in the column `counts`. */
  earnings: { column: number; amount: number; counts: number }[];
}

/** A tally's mean, as the columns of its gains and its losses, each with a factor above 0. */
type Mean = Record<"gains" | "losses", [column: number, factor: number][]>;

const ALWAYS: Simplified = { ranges: new Map(), valueAt: () => 1, slopes: new Map() };

export class Columns {
  width = 2;
  private readonly system: System;
  private readonly blocks: Block[] = [];
  private readonly condition: Simplified;
  // The columns that are read at a circle's start, where nothing has been scored yet.
  private readonly outcomes: number[];
  private readonly events: { hit: number; miss: number }[];
  private readonly means: Mean[];
  private readonly counted: number;
  private readonly passedOver: number | undefined;

  /** `p` is that of any circle whose formulas these are, and `rangeOf` gives what a score can be. */
  constructor(
    system: System,
    p: Params,
    scoreLists: number[][],
    rangeOf: (score: string) => Range,
  ) {
    const { outcomes, events, tallies } = measureNames(system);
    const formulaOf = (name: string): EndFormula | undefined =>
      system.endMeasures?.find((each) => each.name === name);
    this.system = system;
    const condition = system.condition ? simplified(system, system.condition, p, rangeOf) : ALWAYS;
    this.condition = condition;
    this.counted = this.add(ALWAYS, () => 1);
    this.passedOver =
      system.condition &&
      this.addBlock(condition.ranges, (outcome, scores) => 1 - condition.valueAt(outcome, scores));
    this.outcomes = outcomes.map((name) =>
      this.add(ALWAYS, (_, outcome) => Number(outcome === name)),
    );
    this.events = events.map((name) => {
      const formula = formulaOf(name) ?? { reads: [name], of: (_, ending) => ending.score(name) };
      const event = simplified(system, formula, p, rangeOf);
      return {
        hit: this.add(event, (value) => value),
        miss: this.add(event, (value) => 1 - value),
      };
    });

    const means = new Map<string, Mean>();
    for (const name of tallies.filter((each) => !formulaOf(each))) {
      const place = placeOf(system, name);
      const [gains, losses] = [1, -1].map((sign): Mean["gains"] => {
        const earns = (scores: number[]): number => Math.max(0, sign * scores[place]);
        return scoreLists.some(earns) ? [[this.addBlock(condition.ranges, () => 0, earns), 1]] : [];
      });
      means.set(name, { gains, losses });
    }
    this.means = tallies.map((name) => {
      const formula = formulaOf(name);
      if (!formula) return means.get(name) as Mean;
      const tally = simplified(system, formula, p, rangeOf, true);
      const [gains, losses] = [1, -1].map((sign): Mean["gains"] => [
        [this.add(tally, (value) => Math.max(0, sign * value)), 1],
      ]);
      for (const [other, slope] of tally.slopes) {
        const mean = means.get(other) as Mean;
        const [up, down] = slope > 0 ? [gains, losses] : [losses, gains];
        for (const [column] of mean.gains) up.push([column, Math.abs(slope)]);
        for (const [column] of mean.losses) down.push([column, Math.abs(slope)]);
      }
      return { gains, losses };
    });
  }

  /** Adds a worth that follows from a formula's value, and is 0 unless the trial meets the condition. */
  private add(formula: Simplified, worth: (value: number, outcome: string) => number): number {
    const { condition } = this;
    const ranges = new Map(condition.ranges);
    for (const [name, [least, most]] of formula.ranges)
      ranges.set(name, [least, Math.max(most, ranges.get(name)?.[1] ?? most)]);
    return this.addBlock(
      ranges,
      (outcome, scores) =>
        condition.valueAt(outcome, scores) * worth(formula.valueAt(outcome, scores), outcome),
    );
  }

  /** Returns the block's column for a trial that has scored nothing. */
  private addBlock(
    ranges: Map<string, Range>,
    atEnd: Block["atEnd"],
    earns?: Block["earns"],
  ): number {
    const [first, combinations] = [this.width, new Combinations(ranges)];
    this.blocks.push({ first, combinations, atEnd, earns });
    this.width += combinations.size;
    return first + combinations.numberOf(() => 0);
  }

  /** The rows of the sinks. */
  atEnds(): number[] {
    return measureNames(this.system).outcomes.flatMap((outcome) => [
      0,
      0,
      ...this.blocks.flatMap(({ combinations, atEnd }) =>
        Array.from({ length: combinations.size }, (_, number) =>
          atEnd(outcome, combinations.scoresOf(number)),
        ),
      ),
    ]);
  }

  private effectOf(scores: number[]): Effect {
    const from = Int32Array.from({ length: this.width }, (_, column) => column);
    const earnings: Effect["earnings"] = [];
    // The first block is that of `counted`. One that earns has the same combinations.
    const [{ first: counts }] = this.blocks;
    for (const { first, combinations, earns } of this.blocks) {
      const amount = earns?.(scores) ?? 0;
      for (let number = 0; number < combinations.size; number++) {
        const before = combinations.scoresOf(number);
        const after = combinations.numberOf(
          (name) => (before.get(name) as number) + scores[placeOf(this.system, name)],
        );
        from[first + number] = first + after;
        if (amount > 0) earnings.push({ column: first + number, amount, counts: counts + after });
      }
    }
    return { from, earnings };
  }

  /** A node's row is the mean, over its edges, of the rows that they lead to. */
  updater({ graph, scoreLists, dropped, doubts }: CircleGraph): Update {
    const { first, end, to, chance, label } = graph;
    const { width } = this;
    const effects = scoreLists.map((scores) => this.effectOf(scores));
    return (node, values, at) => {
      const start = first[node];
      const last = end[node] - 1;
      // Most nodes have two edges, so taking them in pairs makes one trip along the row.
      for (let edge = start; edge <= last; edge += 2) {
        const other = edge < last ? edge + 1 : edge;
        const chanceA = chance[edge];
        const chanceB = edge < last ? chance[other] : 0;
        const rowA = to[edge] * width;
        const rowB = to[other] * width;
        const fromA = effects[label[edge]].from;
        const fromB = effects[label[other]].from;
        for (let i = 0; i < width; i++) {
          const pair = chanceA * values[rowA + fromA[i]] + chanceB * values[rowB + fromB[i]];
          values[at + i] = lifted(edge === start ? pair : values[at + i] + pair);
        }
      }
      for (let edge = start; edge <= last; edge++)
        for (const { column, amount, counts } of effects[label[edge]].earnings)
          values[at + column] += lifted(chance[edge] * amount * values[to[edge] * width + counts]);
      values[at + DROPPED] += dropped[node];
      values[at + DOUBT] += doubts[node];
    };
  }

  /** The totals in the row of a circle's start, unless some trials meet a fault in a formula or can never end. */
  totalsIn(row: Float64Array, rounding: number): Totals | undefined {
    const met = row[this.counted];
    const unmet = this.passedOver === undefined ? 0 : row[this.passedOver];
    const unaccounted = Math.abs(1 - met - unmet - row[DROPPED]);
    if (!(unaccounted <= rounding + row[DOUBT])) return undefined;
    const hits = this.outcomes.map((column) => row[column]);
    const misses = hits.map((_, outcome) =>
      hits.reduce((all, hit, other) => (other === outcome ? all : all + hit), 0),
    );
    for (const { hit, miss } of this.events) {
      hits.push(row[hit]);
      misses.push(row[miss]);
    }
    const total = (terms: Mean["gains"]): number =>
      terms.reduce((all, [column, factor]) => all + factor * row[column], 0);
    const means = this.means.map(({ gains, losses }) =>
      netMean(total(gains), total(losses), rounding),
    );
    if (hits.some(Number.isNaN) || means.some(Number.isNaN)) return undefined;
    return {
      hits,
      misses,
      means,
      meanErrors: this.means.map(({ gains, losses }) => rounding * (total(gains) + total(losses))),
      dropped: row[DROPPED],
      deep: 0,
      doubt: row[DOUBT],
      rounding,
      condition: this.system.condition && [met, unmet],
    };
  }
}
