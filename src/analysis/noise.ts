import { probit, sum } from "simple-statistics";
import { difference } from "../engine/intervals.js";
import { cellsPerVariant, type Interval, type Quantity, type Result } from "../result.js";
import { areComparable, type Figure, figureOf, isConstant, type Measurement } from "./figures.js";

/** Exact values closer than this, for their size, are equal. */
const TOLERANCE = 1e-12;
/** The chance of reporting anything at all from a sweep that has only noise in it. */
const FALSE_ALARM = 0.001;

/** How many standard errors make a difference real, when any pair of `cells` cells might be compared. */
export function thresholdFor(cells: number): number {
  return -probit(Math.max(1e-12, FALSE_ALARM / Math.max(2, cells * cells)));
}

/** Whether two computed values differ only by rounding. */
export function isSame(a: number, b: number): boolean {
  return (
    a === b || Math.abs(a - b) <= TOLERANCE * Math.max(1e-8, Math.min(Math.abs(a), Math.abs(b)))
  );
}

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
 * The widest margin that still deserves the word "flat": two points, or 2% of a large mean. A rare
 * chance can double inside two points, so it is held to a fifth of its distance from 0 or 100%.
 */
function flatMargin(value: number): number {
  const size = Math.abs(value);
  if (size > 1) return size / 50;
  const room = Math.min(size, 1 - size);
  return room === 0 ? 0.001 : Math.min(0.02, room / 5);
}

/** Whether simulated values scatter more than chi-squared allows, by the Wilson–Hilferty cube root. */
function scatters(sampled: Measurement[], centre: number): boolean {
  const scatter = sum(sampled.map(({ value, error }) => ((value - centre) / error) ** 2));
  const spread = 2 / (9 * sampled.length);
  const score = (Math.cbrt(scatter / sampled.length) - 1 + spread) / Math.sqrt(spread);
  return score > -probit(FALSE_ALARM);
}

/** Failing to find a difference does not show that there is none, so the noise must be small too. */
export function flatness(values: Measurement[]): Flatness {
  if (values.length === 0) return { kind: "unsure", value: 0, error: Infinity, margin: Infinity };
  const exact = values.filter(({ error }) => error === 0);
  const sampled = values.filter(({ error }) => error > 0);
  if (exact.some((known) => !isSame(known.value, exact[0].value))) return { kind: "varies" };
  if (sampled.length === 0) return { kind: "exact", value: exact[0].value, error: 0, margin: 0 };

  const value = exact[0]?.value ?? sum(sampled.map((known) => known.value)) / sampled.length;
  const error = Math.sqrt(sum(sampled.map((known) => known.error ** 2))) / sampled.length;
  const anyPair = thresholdFor(values.length);
  const outlier = sampled.some((known) => differs(known, { value, error }, anyPair));
  if (outlier || scatters(sampled, value)) return { kind: "varies" };

  const anyOne = thresholdFor(Math.sqrt(sampled.length));
  const margin = sampled.reduce(
    (most, known) => Math.max(most, Math.abs(known.value - value) + anyOne * known.error),
    0,
  );
  return { kind: margin <= flatMargin(value) ? "close" : "unsure", value, error, margin };
}

/** The one value that these share, if they are flat. Its error is 0 only if all of them are exact. */
export function commonValue(values: Measurement[]): (Measurement & { margin: number }) | undefined {
  const flat = flatness(values);
  return flat.kind === "exact" || flat.kind === "close" ? flat : undefined;
}

export interface Change extends Interval {
  /** Whether either side comes from dice, so that `low` and `high` are a 95% interval. */
  sampled: boolean;
  /** Whether it can be told from zero. */
  clear: boolean;
}

/** `now` less `before`, for figures that are exact or were rolled independently. */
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
  // Cells with the same parameters rolled the same dice.
  const same = cell === base || (now.change && now.change.high === now.change.low && now.sampled);
  return same ? NO_CHANGE : changeBetween(before, now);
}

/** How many simulated intervals have an exact answer beside them, and how many of those contain it. */
export function coverageOf({ cells }: Result): { checked: number; contain: number } {
  const coverage = { checked: 0, contain: 0 };
  for (const cell of cells) {
    if (cell.status !== "ok") continue;
    for (const estimate of Object.values(cell.measures)) {
      const { exact, low, high } = estimate;
      // An interval round something that cannot vary says nothing about the dice, and an unbounded one promises nothing.
      if (exact === undefined || isConstant(estimate) || estimate.unbounded) continue;
      coverage.checked++;
      if (low <= exact && exact <= high) coverage.contain++;
    }
  }
  return coverage;
}
