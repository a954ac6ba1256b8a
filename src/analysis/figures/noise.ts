// Tells a real difference between figures from the sampling noise of a simulation, and from the
// rounding error of an exact answer.

import { probit, sum } from "simple-statistics";
import { difference } from "../../engine/simulation/intervals.js";
import { cellsPerVariant, type Interval, type Quantity, type Result } from "../../result.js";
import { areComparable, type Figure, figureOf, isConstant, type Measurement } from "./figure.js";

/** Exact values that differ by less than this fraction of their size are equal. */
const TOLERANCE = 1e-12;
/** The family-wise error rate: the chance of finding any difference in a sweep that has only noise. */
const FALSE_ALARM = 0.001;

/**
 * How many standard errors make a difference significant, when it is one of so many `comparisons`.
 * This is the Bonferroni correction, which divides the chance of a false alarm among them.
 */
export function criticalValue(comparisons: number): number {
  return -probit(Math.max(1e-12, FALSE_ALARM / Math.max(2, comparisons)));
}

/** Whether two computed values differ only by rounding. */
export function isSame(a: number, b: number): boolean {
  return (
    a === b || Math.abs(a - b) <= TOLERANCE * Math.max(1e-8, Math.min(Math.abs(a), Math.abs(b)))
  );
}

/** A z-test: whether two independent figures are more than `threshold` standard errors apart. */
export function differs(left: Measurement, right: Measurement, threshold: number): boolean {
  const noise = threshold * Math.hypot(left.error, right.error);
  return Math.abs(left.value - right.value) > noise && !isSame(left.value, right.value);
}

/**
 * Whether some figures are all the same.
 * - "exact": every one is exact, and they are equal.
 * - "close": some are simulated, and every true value is within a small `margin` of `value`.
 * - "unsure": no difference shows, but there are too few trials to rule out one that matters.
 * - "varies": they differ.
 */
export type Flatness =
  (Measurement & { kind: "exact" | "close" | "unsure"; margin: number }) | { kind: "varies" };

/**
 * The widest margin within which figures may be called flat: 2 percentage points, or 2% of a mean
 * above 1. A rare chance can double within 2 points, so its margin is at most a fifth of its
 * distance from 0% or 100%.
 */
function flatMargin(value: number): number {
  const size = Math.abs(value);
  if (size > 1) return size / 50;
  const room = Math.min(size, 1 - size);
  return room === 0 ? 0.001 : Math.min(0.02, room / 5);
}

/**
 * A chi-squared test of whether simulated values scatter about `centre` more than their errors
 * explain. The Wilson–Hilferty cube root turns the statistic into a z-score.
 */
function isOverdispersed(sampled: Measurement[], centre: number): boolean {
  const chiSquared = sum(sampled.map(({ value, error }) => ((value - centre) / error) ** 2));
  const variance = 2 / (9 * sampled.length);
  const score = (Math.cbrt(chiSquared / sampled.length) - 1 + variance) / Math.sqrt(variance);
  return score > -probit(FALSE_ALARM);
}

/**
 * An equivalence test. To find no difference does not show that there is none, so simulated figures
 * are "close" only if their errors are small too.
 */
export function flatness(values: Measurement[]): Flatness {
  if (values.length === 0) return { kind: "unsure", value: 0, error: Infinity, margin: Infinity };
  const exact = values.filter(({ error }) => error === 0);
  const sampled = values.filter(({ error }) => error > 0);
  if (exact.some((each) => !isSame(each.value, exact[0].value))) return { kind: "varies" };
  if (sampled.length === 0) return { kind: "exact", value: exact[0].value, error: 0, margin: 0 };

  const value = exact[0]?.value ?? sum(sampled.map((each) => each.value)) / sampled.length;
  const error = Math.sqrt(sum(sampled.map((each) => each.error ** 2))) / sampled.length;
  const pairThreshold = criticalValue(values.length ** 2);
  const outlier = sampled.some((each) => differs(each, { value, error }, pairThreshold));
  if (outlier || isOverdispersed(sampled, value)) return { kind: "varies" };

  const singleThreshold = criticalValue(sampled.length);
  const margin = sampled.reduce(
    (most, each) => Math.max(most, Math.abs(each.value - value) + singleThreshold * each.error),
    0,
  );
  return { kind: margin <= flatMargin(value) ? "close" : "unsure", value, error, margin };
}

/** The one value that these share, if they are flat. Its error is 0 only if all of them are exact. */
export function commonValue(values: Measurement[]): (Measurement & { margin: number }) | undefined {
  const flat = flatness(values);
  return flat.kind === "exact" || flat.kind === "close" ? flat : undefined;
}

/** The difference between two figures. */
export interface Change extends Interval {
  /** Whether either side comes from dice, so that `low` and `high` are a 95% interval. */
  sampled: boolean;
  /** Whether it is significant: its interval leaves out 0, and it is more than rounding. */
  clear: boolean;
}

/** `now` minus `before`, for figures that are exact or were simulated independently. */
export function changeBetween(before: Figure, now: Figure): Change {
  const sampled = now.sampled || before.sampled;
  const change = difference(now, before, !sampled);
  const real = sampled || !isSame(now.value, before.value);
  return { ...change, sampled, clear: real && (change.low > 0 || change.high < 0) };
}

const NO_CHANGE: Change = { value: 0, low: 0, high: 0, sampled: false, clear: false };

/** How far the cell at `index` is from the base's cell at the same point, if both have the quantity. */
export function changeAt(result: Result, index: number, quantity: Quantity): Change | undefined {
  const [cell, base] = [result.cells[index], result.cells[index % cellsPerVariant(result)]];
  const [now, before] = [figureOf(cell, quantity), figureOf(base, quantity)];
  if (!now || !before || !areComparable([cell, base], quantity)) return undefined;
  // Cells with the same parameters rolled the same dice, which the run records as a change with no margin.
  const same = cell === base || (now.change && now.change.high === now.change.low && now.sampled);
  return same ? NO_CHANGE : changeBetween(before, now);
}

/** How many simulated intervals were checked against an exact answer, and how many contain it. */
export function coverageOf({ cells }: Result): { checked: number; contain: number } {
  const coverage = { checked: 0, contain: 0 };
  for (const cell of cells) {
    if (cell.status !== "ok") continue;
    for (const estimate of Object.values(cell.measures)) {
      const { exact, low, high } = estimate;
      // A constant is no test of the dice, and an unbounded mean's interval does not claim 95%.
      if (exact === undefined || isConstant(estimate) || estimate.unbounded) continue;
      coverage.checked++;
      if (low <= exact && exact <= high) coverage.contain++;
    }
  }
  return coverage;
}
