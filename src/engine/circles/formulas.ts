// How much a formula over a trial's end needs to know of the scores. `wounds >= 4` cannot tell 4 wounds
// from more, and `10 * success - wounds` needs only the mean of the wounds. This is found by working the
// formula out for every outcome and every score that a trial can have.
import { InputError } from "../../errors.js";
import type { EndFormula, Ending, Range, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { measureNames } from "../chain/turn-runner.js";
import { TOO_MANY } from "../graph/graph.js";

const MOST_COMBINATIONS = 50_000;

/** By the name of an event or a tally that turns score. */
export type Scores = Map<string, number>;

/** Every combination of some scores, each a whole number within its range, numbered from 0. */
export class Combinations {
  readonly ranges: Map<string, Range>;
  readonly size: number = 1;
  /** By score: how much a combination's number rises when that score does by 1. */
  readonly strides = new Map<string, number>();

  constructor(ranges: Map<string, Range>) {
    this.ranges = ranges;
    for (const [name, [least, most]] of ranges) {
      this.strides.set(name, this.size);
      this.size *= most - least + 1;
    }
    if (this.size > MOST_COMBINATIONS) throw TOO_MANY;
  }

  scoresOf(number: number): Scores {
    const scores: Scores = new Map();
    for (const [name, [least, most]] of this.ranges)
      scores.set(
        name,
        least + (Math.floor(number / (this.strides.get(name) as number)) % (most - least + 1)),
      );
    return scores;
  }

  /** A score that is out of its range counts as the nearest that is in it. */
  numberOf(scoreOf: (name: string) => number): number {
    let number = 0;
    for (const [name, [least, most]] of this.ranges)
      number +=
        (Math.min(most, Math.max(least, scoreOf(name))) - least) *
        (this.strides.get(name) as number);
    return number;
  }
}

/** A formula, as a part that depends on few scores, plus a linear part: a slope times each of some tallies. */
export interface Decomposed {
  /** The values that the first part tells apart. Past the top of its range, a score changes it no more. */
  ranges: Map<string, Range>;
  /** The first part. It is NaN where the formula has a fault, which matters only if a trial can end so. */
  valueAt(outcome: string, scores: Scores): number;
  slopes: Map<string, number>;
}

/** `rangeOf` gives what a score can be at any point of a trial. Only a formula whose mean is wanted may have slopes. */
export function decompose(
  system: System,
  formula: Pick<EndFormula, "reads" | "of">,
  p: Params,
  rangeOf: (score: string) => Range,
  isMean = false,
): Decomposed {
  const formulas = new Map(system.endMeasures?.map((each) => [each.name, each]));
  const scoresIn = ({ reads }: typeof formula): string[] =>
    reads.flatMap((name) =>
      formulas.has(name) ? scoresIn(formulas.get(name) as EndFormula) : name,
    );
  const evaluate = (outcome: string, scores: Scores): number => {
    const ending: Ending = {
      outcome,
      score: (name) => formulas.get(name)?.of(p, ending) ?? scores.get(name) ?? 0,
    };
    try {
      return formula.of(p, ending);
    } catch (error) {
      if (error instanceof InputError) return Number.NaN;
      throw error;
    }
  };

  const { outcomes, tallies } = measureNames(system);
  const all = new Combinations(new Map(scoresIn(formula).map((name) => [name, rangeOf(name)])));
  const combinations = Array.from({ length: all.size }, (_, number) => all.scoresOf(number));
  const tables = outcomes.map((outcome) => combinations.map((scores) => evaluate(outcome, scores)));
  const ranges = new Map<string, Range>();
  const slopes = new Map<string, number>();
  for (const [name, [least, most]] of all.ranges) {
    const stride = all.strides.get(name) as number;
    // What one more point of this score adds to the formula, and the highest score at which it adds anything.
    const rises = new Set<number>();
    let highest = least;
    for (const table of tables)
      for (const [number, scores] of combinations.entries()) {
        const score = scores.get(name) as number;
        if (score === least) continue;
        const rise = table[number] - table[number - stride];
        rises.add(rise);
        if (!Object.is(table[number], table[number - stride])) highest = Math.max(highest, score);
      }
    const [slope] = rises;
    if (highest === least) continue;
    if (isMean && rises.size === 1 && slope && tallies.includes(name)) slopes.set(name, slope);
    // A score that can fall may come back from above its cap, so it has none.
    else ranges.set(name, [least, least < 0 ? most : highest]);
  }
  const valueAt = (outcome: string, scores: Scores): number =>
    evaluate(outcome, new Map([...scores].filter(([name]) => !slopes.has(name))));
  return { ranges, valueAt, slopes };
}
