import { probit, sum } from "simple-statistics";
import { difference } from "../engine/intervals.js";
import { cellsPerVariant, type Interval, type Quantity, type Result } from "../result.js";
import { type Figure, figureOf, isConstant, type Known } from "./figures.js";

/** Exact values closer than this, for their size, are equal. */
const TOLERANCE = 1e-12;
/** The chance of reporting anything at all from a sweep that has only noise in it. */
const FALSE_ALARM = 0.001;

/** How many standard errors make a difference real, when any pair of `cells` cells might be compared. */
export function thresholdFor(cells: number): number {
  return -probit(Math.max(1e-12, FALSE_ALARM / Math.max(2, cells * cells)));
}

export function differs(left: Known, right: Known, threshold: number): boolean {
  const noise = threshold * Math.hypot(left.error, right.error);
  return (
    Math.abs(left.value - right.value) > noise + TOLERANCE * Math.max(1e-8, Math.abs(left.value))
  );
}

/**
 * The one value that all of these share, as far as can be told. Simulated values pass if
 * their scatter is no more than chi-squared allows (by the Wilson–Hilferty cube root).
 */
export function commonValue(values: Known[]): Known | undefined {
  const exact = values.filter(({ error }) => error === 0);
  const sampled = values.filter(({ error }) => error > 0);
  if (values.length === 0 || exact.some((known) => differs(known, exact[0], 0))) return undefined;
  if (sampled.length === 0) return exact[0];
  const pooled = exact[0] ?? {
    value: sum(sampled.map(({ value }) => value)) / sampled.length,
    error: Math.sqrt(sum(sampled.map(({ error }) => error * error))) / sampled.length,
  };
  const scatter = sum(sampled.map(({ value, error }) => ((value - pooled.value) / error) ** 2));
  const spread = 2 / (9 * sampled.length);
  const score = (Math.cbrt(scatter / sampled.length) - 1 + spread) / Math.sqrt(spread);
  const threshold = thresholdFor(values.length);
  const outlier = sampled.some((known) => differs(known, pooled, threshold));
  return score < -probit(FALSE_ALARM) && !outlier ? pooled : undefined;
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
  const real = sampled || differs({ ...now, error: 0 }, { ...before, error: 0 }, 0);
  return { ...change, sampled, clear: real && (change.low > 0 || change.high < 0) };
}

const NO_CHANGE: Change = { value: 0, low: 0, high: 0, sampled: false, clear: false };

/** How far the cell at `index` is from the base's cell at the same point, if both have the quantity. */
export function changeAt(result: Result, index: number, quantity: Quantity): Change | undefined {
  const [cell, base] = [result.cells[index], result.cells[index % cellsPerVariant(result)]];
  const [now, before] = [figureOf(cell, quantity), figureOf(base, quantity)];
  if (!now || !before) return undefined;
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
      // An interval round something that cannot vary says nothing about the dice.
      if (exact === undefined || isConstant(estimate)) continue;
      coverage.checked++;
      if (low <= exact && exact <= high) coverage.contain++;
    }
  }
  return coverage;
}
