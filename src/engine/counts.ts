// What simulated trials came to, in a form that workers can send and that adds up exactly. The estimates and their
// intervals are made from it later.
import type { Range } from "../systems/definition.js";

export const UNBOUNDED: Range = [-Infinity, Infinity];

/** One tally over many trials. Its sums are BigInts, as squares soon pass 2⁵³. */
export interface Moments {
  sum: bigint;
  squares: bigint;
  min: number;
  max: number;
  /** The least and the most that it could be. Unless it is `unbounded`, an infinite end is only the thin tail of exploding dice. */
  range?: Range;
  unbounded?: boolean;
  /** Trials by value, kept only when a distribution is wanted. */
  histogram: Map<number, number> | undefined;
}

/** What some trials came to. Whole numbers throughout, so the order of merging cannot matter. */
export interface Counts {
  /** The trials that meet the system's condition (`--when`), and those that do not. */
  trials: number;
  rejected: number;
  /** Trials for each outcome, then for each event. */
  hits: number[];
  tallies: Moments[];
}

export function addTo(histogram: Map<number, number>, value: number, weight: number): void {
  histogram.set(value, (histogram.get(value) ?? 0) + weight);
}

export function momentsOf(histogram: Map<number, number>, keep: boolean): Moments {
  const moments = { sum: 0n, squares: 0n, min: Infinity, max: -Infinity };
  for (const [value, trials] of histogram) {
    const total = BigInt(value) * BigInt(trials);
    moments.sum += total;
    moments.squares += total * BigInt(value);
    moments.min = Math.min(moments.min, value);
    moments.max = Math.max(moments.max, value);
  }
  return { ...moments, histogram: keep ? histogram : undefined };
}

/** Adds one chunk's trials by value, from `least` up. Sums over the bins are exact in a double, and far quicker than BigInts. */
export function addBins(tally: Moments, least: number, counts: Int32Array): void {
  let [trials, sum, squares, first, last] = [0, 0, 0, -1, -1];
  for (let bin = 0; bin < counts.length; bin++) {
    const count = counts[bin];
    if (count === 0) continue;
    if (first < 0) first = bin;
    last = bin;
    trials += count;
    sum += count * bin;
    squares += count * bin * bin;
    if (tally.histogram) addTo(tally.histogram, least + bin, count);
  }
  if (trials === 0) return;
  const shift = BigInt(least);
  tally.sum += BigInt(sum) + shift * BigInt(trials);
  tally.squares += BigInt(squares) + shift * (2n * BigInt(sum) + shift * BigInt(trials));
  tally.min = Math.min(tally.min, least + first);
  tally.max = Math.max(tally.max, least + last);
}

/** To square a large value exactly, it is written as three digits in this base. Sums of their products fit a double. */
const DIGIT = 2 ** 20;

/** Adds up to 2,048 trials, each by its value. */
export function addValues(tally: Moments, values: Float64Array): void {
  // Of the large values: five digits of the sum of their squares, and then three of their sum, from the lowest.
  const sums = new Float64Array(8);
  const { histogram } = tally;
  let { min, max } = tally;
  let [sum, squares] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < min) min = value;
    if (value > max) max = value;
    if (histogram) addTo(histogram, value, 1);
    if (Math.abs(value) < DIGIT) {
      sum += value;
      squares += value * value;
      continue;
    }
    const high = Math.trunc(value / DIGIT ** 2);
    const middle = Math.trunc(value / DIGIT) - high * DIGIT;
    const low = value - (high * DIGIT + middle) * DIGIT;
    sums[0] += low * low;
    sums[1] += 2 * low * middle;
    sums[2] += middle * middle + 2 * low * high;
    sums[3] += 2 * middle * high;
    sums[4] += high * high;
    sums[5] += low;
    sums[6] += middle;
    sums[7] += high;
  }
  const joined = (digits: Float64Array): bigint =>
    digits.reduceRight((all, digit) => all * BigInt(DIGIT) + BigInt(digit), 0n);
  tally.squares += BigInt(squares) + joined(sums.subarray(0, 5));
  tally.sum += BigInt(sum) + joined(sums.subarray(5));
  Object.assign(tally, { min, max });
}

function addMoments(tally: Moments, more: Moments): void {
  tally.range ??= more.range;
  tally.unbounded ??= more.unbounded;
  tally.sum += more.sum;
  tally.squares += more.squares;
  tally.min = Math.min(tally.min, more.min);
  tally.max = Math.max(tally.max, more.max);
  if (tally.histogram && more.histogram)
    for (const [value, trials] of more.histogram) addTo(tally.histogram, value, trials);
}

/** Adds `more` into `counts`, and returns the sum. */
export function merge(counts: Counts | undefined, more: Counts): Counts {
  if (!counts) return more;
  counts.trials += more.trials;
  counts.rejected += more.rejected;
  for (const [index, hits] of more.hits.entries()) counts.hits[index] += hits;
  for (const [index, tally] of counts.tallies.entries()) addMoments(tally, more.tallies[index]);
  return counts;
}
