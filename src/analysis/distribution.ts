import { sum } from "simple-statistics";
import type { Estimate } from "../result.js";
import { roundStep } from "./rounding.js";

type Distribution = NonNullable<Estimate["distribution"]>;

/** A value of a tally, or a run of values, with its chance and that of reaching it. */
export interface Band {
  from: number;
  to: number;
  /** How many whole numbers it is drawn from, unless it holds a tail. */
  width: number;
  exactly: number;
  atLeast: number;
}

export interface Summary {
  mean: number;
  /** The standard deviation. */
  deviation: number;
  /** The least values that a quarter, a half and three quarters of all trials do not pass. */
  quartiles: number[];
}

/** The values beyond this chance at the top end are gathered into one last band. */
const TAIL = 1e-4;
const MOST_BANDS = 80;

export function hasSeveralValues(distribution: Distribution): boolean {
  return distribution.length > 1;
}

/** A distribution in bands: one a value where that is readable, and wider where there are hundreds. */
export function bandsOf(distribution: Distribution, most = MOST_BANDS): Band[] {
  let end = distribution.length - 1;
  for (let tail = distribution[end][1]; end > 1 && tail < TAIL; ) tail += distribution[--end][1];
  let start = 0;
  for (let tail = distribution[0][1]; end - start > most && tail < TAIL; )
    tail += distribution[++start][1];
  const span = distribution[end][0] - distribution[start][0];
  const width = end - start < most ? 1 : roundStep(span / most);

  const bands: Band[] = [];
  let group = Number.NaN;
  for (const [index, [value, chance]] of distribution.entries()) {
    const own = Math.floor(distribution[Math.max(start, Math.min(end, index))][0] / width);
    if (own !== group) bands.push({ from: value, to: value, width, exactly: 0, atLeast: 0 });
    group = own;
    bands[bands.length - 1].to = value;
    bands[bands.length - 1].exactly += chance;
  }
  bands.reduceRight((above, band) => {
    band.atLeast = Math.min(1, above + band.exactly);
    return band.atLeast;
  }, 0);
  return bands;
}

export function chanceWithin(distribution: Distribution, least: number, most: number): number {
  const inside = distribution.filter(([value]) => value >= least && value <= most);
  return Math.min(1, sum(inside.map(([, chance]) => chance)));
}

export function summaryOf(distribution: Distribution): Summary {
  const mean = sum(distribution.map(([value, chance]) => value * chance));
  const variance = sum(distribution.map(([value, chance]) => (value - mean) ** 2 * chance));
  const quartiles: number[] = [];
  let below = 0;
  for (const [value, chance] of distribution) {
    below += chance;
    // An exact half may arrive as 0.49999999999999994.
    while (quartiles.length < 3 && below + 1e-12 >= (quartiles.length + 1) / 4)
      quartiles.push(value);
  }
  return { mean, deviation: Math.sqrt(variance), quartiles };
}
