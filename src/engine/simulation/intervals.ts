// The 95% confidence intervals of simulated chances and means.
import { probit } from "simple-statistics";
import type { Estimate, Interval, LegalCell, Measures } from "../../result.js";
import type { System } from "../../systems/definition.js";
import { measureNames } from "../chain/turn-runner.js";
import { type Counts, type Moments, UNBOUNDED } from "../counts.js";

export const CONFIDENCE = 0.95;
/** The number of standard errors to each side of a 95% interval, rounded so that every browser agrees on it. */
export const Z = Number(probit((1 + CONFIDENCE) / 2).toFixed(6));

/** For 0 to 3 hits: the mean of the Poisson distribution that gives at least so many 5% of the time. */
const RAREST_RATE = [0, 0.051293, 0.355361, 0.817691];

/**
 * Wilson's score interval, which unlike p ± z·SE has some width even with no hits. With only one to
 * three hits its lower end is too high, and coverage can fall to 84%, so that end is then the Poisson
 * bound (Brown, Cai and DasGupta's modification). The same goes for misses and the upper end.
 */
export function wilson(hits: number, trials: number): Interval {
  const value = hits / trials;
  const pull = (Z * Z) / trials;
  const centre = (value + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * (value * (1 - value) + pull / 4)) / (1 + pull);
  const bound = (seen: number): number => (RAREST_RATE[seen] ?? Infinity) / trials;
  return {
    value,
    low: hits === 0 ? 0 : Math.min(centre - half, bound(hits)),
    high: hits === trials ? 1 : Math.max(centre + half, 1 - bound(trials - hits)),
  };
}

/**
 * The normal interval of a mean, widened to allow for rare results that never came up. A result with
 * a chance of up to z² / `trials` may be missed, and may lie at the very end of the tally's `range`.
 * Where the range has no end, the distance between the least and most that were seen is used instead.
 */
export function meanInterval(
  { sum, squares, min, max, range = UNBOUNDED }: Moments,
  trials: number,
): Interval {
  const value = Number(sum) / trials;
  const spread = Number(BigInt(trials) * squares - sum * sum);
  const variance = spread / trials / Math.max(1, trials - 1);
  const [least, most] = [Math.min(min, range[0]), Math.max(max, range[1])];
  const reach = (room: number): number => {
    const unseen = (Z * Z * (room < Infinity ? room : Math.max(10, max - min))) / trials;
    return Math.min(room, Math.sqrt((Z * Z * variance) / trials + unseen * unseen));
  };
  return { value, low: value - reach(value - least), high: value + reach(most - value) };
}

/** The larger distance from a value to an end of its interval. */
export function margin({ value, low, high }: Interval): number {
  return Math.max(high - value, value - low);
}

/** `left` minus `right`. Margins of independent samples add in quadrature (Newcombe's method), and exact error bounds simply add. */
export function difference(left: Interval, right: Interval, exact: boolean): Interval {
  const both = (a: number, b: number): number => (exact ? a + b : Math.sqrt(a * a + b * b));
  const value = left.value - right.value;
  return {
    value,
    low: value - both(left.value - left.low, right.high - right.value),
    high: value + both(left.high - left.value, right.value - right.low),
  };
}

function measuresOf(system: System, { trials, hits, tallies }: Counts): Measures {
  const names = measureNames(system);
  const measures: Measures = {};
  for (const [index, name] of [...names.outcomes, ...names.events].entries()) {
    measures[name] = wilson(hits[index], trials);
  }
  for (const [index, name] of names.tallies.entries()) {
    const estimate: Estimate = meanInterval(tallies[index], trials);
    const { histogram, min, range = UNBOUNDED } = tallies[index];
    if (tallies[index].unbounded) estimate.unbounded = true;
    if (histogram) {
      estimate.distribution = [...histogram]
        .sort(([left], [right]) => left - right)
        .map(([value, times]) => [value, times / trials]);
      if (range[0] > -Infinity && range[0] <= min) estimate.least = range[0];
    }
    measures[name] = estimate;
  }
  return measures;
}

export function simulatedOddsOf(
  system: System,
  counts: Counts,
): Pick<LegalCell, "trials" | "measures" | "when" | "met"> {
  const { trials: met, rejected } = counts;
  const trials = met + rejected;
  const measures = met > 0 ? measuresOf(system, counts) : {};
  return { trials, measures, ...(system.condition && { when: wilson(met, trials), met }) };
}
