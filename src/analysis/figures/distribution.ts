// Prepares a tally's distribution for display: as the bands of a histogram, and as summary
// statistics. A distribution lists each value with its chance, in rising order.

import { sum } from "simple-statistics";
import type { Estimate } from "../../result.js";
import { roundStep } from "./rounding.js";

type Distribution = NonNullable<Estimate["distribution"]>;

/** One bin of a histogram: the values `from` to `to`, inclusive. */
export interface Band {
  from: number;
  to: number;
  /** How many whole numbers each bin spans. The first and the last may also hold a tail. */
  width: number;
  /** The chance of a value in this band, and of one in it or above it. */
  exactly: number;
  atLeast: number;
}

export interface Summary {
  mean: number;
  /** The standard deviation. */
  deviation: number;
  /** The first quartile, the median and the third quartile. */
  quartiles: number[];
}

/** A tail with less than this chance is merged into the band at its end. */
const TAIL = 1e-4;
const MOST_BANDS = 80;

export function hasSeveralValues(distribution: Distribution): boolean {
  return distribution.length > 1;
}

/**
 * A histogram of about `most` bands at most: one for each value if they are few, and otherwise of a
 * round width.
 */
export function bandsOf(distribution: Distribution, most = MOST_BANDS): Band[] {
  let end = distribution.length - 1;
  for (let tail = distribution[end][1]; end > 1 && tail < TAIL; ) tail += distribution[--end][1];
  let start = 0;
  for (let tail = distribution[0][1]; end - start > most && tail < TAIL; )
    tail += distribution[++start][1];
  const span = distribution[end][0] - distribution[start][0];
  const width = end - start < most ? 1 : roundStep(span / most);

  const bands: Band[] = [];
  let previousBin = Number.NaN;
  for (const [index, [value, chance]] of distribution.entries()) {
    const bin = Math.floor(distribution[Math.max(start, Math.min(end, index))][0] / width);
    if (bin !== previousBin) bands.push({ from: value, to: value, width, exactly: 0, atLeast: 0 });
    previousBin = bin;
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
