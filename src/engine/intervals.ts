import { probit } from "simple-statistics";
import type { Estimate, Interval, Measures } from "../result.js";
import type { System } from "../systems/definition.js";
import type { Counts, Moments } from "./counts.js";
import { measureNames } from "./player.js";

export const CONFIDENCE = 0.95;
/** Standard errors to each side of a 95% interval, cut short so that every browser agrees on it. */
export const Z = Number(probit((1 + CONFIDENCE) / 2).toFixed(6));

/** Wilson's score interval, which unlike p ± z·SE is not empty when nothing was seen. */
export function wilson(hits: number, trials: number): Interval {
  const value = hits / trials;
  const pull = (Z * Z) / trials;
  const centre = (value + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * (value * (1 - value) + pull / 4)) / (1 + pull);
  return { value, low: hits === 0 ? 0 : centre - half, high: hits === trials ? 1 : centre + half };
}

/**
 * The normal interval of a mean, widened as Wilson's is by the z² trials that might have
 * differed. Otherwise a tally that is rarely above 0 would claim to be known exactly.
 */
export function meanInterval({ sum, squares, min, max }: Moments, trials: number): Interval {
  const value = Number(sum) / trials;
  const spread = Number(BigInt(trials) * squares - sum * sum);
  const variance = spread / trials / Math.max(1, trials - 1);
  const unseen = (Z * Z * Math.max(1, max - min)) / trials;
  const half = Math.sqrt((Z * Z * variance) / trials + unseen * unseen);
  return { value, low: min >= 0 ? Math.max(0, value - half) : value - half, high: value + half };
}

/** The larger distance from a value to an end of its interval. */
export function margin({ value, low, high }: Interval): number {
  return Math.max(high - value, value - low);
}

/** `left` less `right`. Independent samples combine as Newcombe has it; exact bounds simply add. */
export function difference(left: Interval, right: Interval, exact: boolean): Interval {
  const both = (a: number, b: number): number => (exact ? a + b : Math.sqrt(a * a + b * b));
  const value = left.value - right.value;
  return {
    value,
    low: value - both(left.value - left.low, right.high - right.value),
    high: value + both(left.high - left.value, right.value - right.low),
  };
}

export function measuresOf(system: System, { trials, hits, tallies }: Counts): Measures {
  const names = measureNames(system);
  const measures: Measures = {};
  for (const [index, name] of [...names.outcomes, ...names.events].entries()) {
    measures[name] = wilson(hits[index], trials);
  }
  for (const [index, name] of names.tallies.entries()) {
    const estimate: Estimate = meanInterval(tallies[index], trials);
    const { histogram } = tallies[index];
    if (histogram) {
      estimate.distribution = [...histogram]
        .sort(([left], [right]) => left - right)
        .map(([value, times]) => [value, times / trials]);
    }
    measures[name] = estimate;
  }
  return measures;
}
