import chiSquaredCdf from "@stdlib/stats-base-dists-chisquare-cdf";
import { expect } from "vitest";

/** A correct result strays this many standard errors about once in 150,000. */
export const SIGMAS = 4.5;
/** The same, for a p-value. */
const UNLIKELY = 1e-5;

export function standardError({ low, high }) {
  return (high - low) / 2 / 1.96;
}

export function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Pairs of counts in order of their key, with thin ones pooled until each is large enough. */
function pooled(left, right) {
  const keys = [...new Set([...left.keys(), ...right.keys()])].sort((a, b) => (a < b ? -1 : 1));
  const bins = [[0, 0]];
  for (const key of keys) {
    if (bins.at(-1)[0] + bins.at(-1)[1] >= 40) bins.push([0, 0]);
    bins.at(-1)[0] += left.get(key) ?? 0;
    bins.at(-1)[1] += right.get(key) ?? 0;
  }
  const [a, b] = bins.at(-1);
  if (a + b < 40 && bins.length > 1) bins.splice(-2, 2, [bins.at(-2)[0] + a, bins.at(-2)[1] + b]);
  return bins;
}

function pValue(bins, term) {
  if (bins.length < 2) return 1;
  return (
    1 -
    chiSquaredCdf(
      bins.reduce((sum, [a, b]) => sum + term(a, b), 0),
      bins.length - 1,
    )
  );
}

/** The chi-squared p-value that two samples of one size come from the same distribution. */
export function likeness(left, right) {
  return pValue(pooled(left, right), (a, b) => (a - b) ** 2 / (a + b));
}

export function expectAlike(left, right) {
  expect(likeness(left, right)).toBeGreaterThan(UNLIKELY);
}

export function expectFit(seen, expected) {
  expect(pValue(pooled(seen, expected), (a, b) => (a - b) ** 2 / b)).toBeGreaterThan(UNLIKELY);
}

/** Independent intervals cover at 95%, give or take the binomial's standard error. */
export function expectCoverage(covered) {
  const share = covered.filter(Boolean).length / covered.length;
  expect(Math.abs(share - 0.95)).toBeLessThan(SIGMAS * Math.sqrt((0.95 * 0.05) / covered.length));
}
