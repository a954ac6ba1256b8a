// A system's measures as payoffs (see columns.ts), each with its columns, and the totals that those give at a circle's start.
// No payoff here is negative: an event has one for its hits and one for its misses, and a tally one for its
// gains and one for its losses. So nothing is lost by cancelling, and 0 always means "impossible".
import type { EndFormula, Range, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { measureNames } from "../chain/turn-runner.js";
import { netMean, type Totals } from "../exact/estimates.js";
import { placeOf } from "../scorecard.js";
import { type Columns, DOUBT, DROPPED, type PayoffColumns } from "./columns.js";
import { type Decomposed, decompose } from "./formulas.js";

/** A sum of columns, each times a factor above 0. */
type Sum = [column: number, factor: number][];
type Mean = { gains: Sum; losses: Sum };

const ALWAYS: Decomposed = { ranges: new Map(), valueAt: () => 1, slopes: new Map() };

export class MeasureColumns {
  private readonly columns: Columns;
  private readonly condition: Decomposed;
  /** The columns for the chance that a trial meets the condition (`--when`), and for the chance that it does not. */
  private readonly met: PayoffColumns;
  private readonly unmet: number | undefined;
  private readonly outcomes: number[];
  private readonly events: { hit: number; miss: number }[];
  private readonly means: Mean[];

  /** `p` is that of any circle whose formulas these are, and `rangeOf` gives what a score can be. */
  constructor(system: System, p: Params, columns: Columns, rangeOf: (score: string) => Range) {
    const { outcomes, events, tallies } = measureNames(system);
    const formulaOf = (name: string): EndFormula | undefined =>
      system.endMeasures?.find((each) => each.name === name);
    const condition = system.condition ? decompose(system, system.condition, p, rangeOf) : ALWAYS;
    const { ranges } = condition;
    this.columns = columns;
    this.condition = condition;
    this.met = columns.add({ ranges, atEnd: condition.valueAt });
    this.unmet =
      system.condition &&
      columns.add({ ranges, atEnd: (outcome, scores) => 1 - condition.valueAt(outcome, scores) })
        .start;
    this.outcomes = outcomes.map((name) =>
      this.add(ALWAYS, (_, outcome) => Number(outcome === name)),
    );
    this.events = events.map((name) => {
      const formula = formulaOf(name) ?? { reads: [name], of: (_, ending) => ending.score(name) };
      const event = decompose(system, formula, p, rangeOf);
      return { hit: this.add(event, (is) => is), miss: this.add(event, (is) => 1 - is) };
    });

    const scored = new Map<string, Mean>();
    for (const name of tallies.filter((each) => !formulaOf(each)))
      scored.set(name, this.meanOfScored(placeOf(system, name)));
    this.means = tallies.map((name) => {
      const formula = formulaOf(name);
      return formula
        ? this.meanOfFormula(decompose(system, formula, p, rangeOf, true), scored)
        : (scored.get(name) as Mean);
    });
  }

  /** Adds a payoff that follows from a formula's value, and is 0 unless the trial meets the condition. Returns its start column. */
  private add(formula: Decomposed, payoffOf: (value: number, outcome: string) => number): number {
    const { condition } = this;
    const ranges = new Map(condition.ranges);
    for (const [name, [least, most]] of formula.ranges)
      ranges.set(name, [least, Math.max(most, ranges.get(name)?.[1] ?? most)]);
    return this.columns.add({
      ranges,
      atEnd: (outcome, scores) =>
        condition.valueAt(outcome, scores) * payoffOf(formula.valueAt(outcome, scores), outcome),
    }).start;
  }

  /** The mean of a tally that turns add to. Each amount is weighted by the chance that the trial then meets the condition. */
  private meanOfScored(place: number): Mean {
    const { columns, met } = this;
    const [gains, losses] = [1, -1].map((sign): Sum => {
      const amountOn = (scores: number[]): number => Math.max(0, sign * scores[place]);
      if (!columns.scoreLists.some(amountOn)) return [];
      const reward = { amountOn, scaledBy: met };
      return [[columns.add({ ranges: met.ranges, atEnd: () => 0, reward }).start, 1]];
    });
    return { gains, losses };
  }

  private meanOfFormula(formula: Decomposed, scored: Map<string, Mean>): Mean {
    const [gains, losses] = [1, -1].map(
      (sign): Sum => [[this.add(formula, (value) => Math.max(0, sign * value)), 1]],
    );
    for (const [tally, slope] of formula.slopes) {
      const mean = scored.get(tally) as Mean;
      const [up, down] = slope > 0 ? [gains, losses] : [losses, gains];
      for (const [column] of mean.gains) up.push([column, Math.abs(slope)]);
      for (const [column] of mean.losses) down.push([column, Math.abs(slope)]);
    }
    return { gains, losses };
  }

  /** The totals in the row of a circle's start, unless some trials meet a fault in a formula or can never end. */
  totalsIn(row: Float64Array, rounding: number): Totals | undefined {
    const met = row[this.met.start];
    const unmet = this.unmet === undefined ? 0 : row[this.unmet];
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
    const total = (sum: Sum): number =>
      sum.reduce((all, [column, factor]) => all + factor * row[column], 0);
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
      condition: this.unmet === undefined ? undefined : [met, unmet],
    };
  }
}
