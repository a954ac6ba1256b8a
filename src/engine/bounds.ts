// The exact engine's totals as estimates, whose `low` and `high` are bounds and not an interval.
import type { Estimate, Measures } from "../result.js";
import type { System } from "../systems/definition.js";
import { measureNames } from "./chain/turn-runner.js";

/** Where one cell's probability went. A worker sends this, which is much less than its measures. */
export interface Totals {
  /** The probability of each outcome and then each event, and the probability that lacks each. */
  hits: number[];
  misses: number[];
  means: number[];
  /** The probability that was not followed to an outcome. */
  dropped: number;
  /** The same for dice that exploded too often to follow, if the system says how those end. */
  deep: number;
  /** How far the probability that was followed may be out. */
  doubt: number;
  /** For each tally, if they were asked for. */
  spreads?: Pick<Estimate, "distribution" | "least">[];
}

/** The allowance for rounding, relative to a measure's size. */
export const ROUNDING = 1e-13;

/** A chance, from the probability that has it, the probability that lacks it, and what might go either way. */
function chanceOf(hit: number, miss: number, unknown: number, doubt: number): Estimate {
  if (unknown === 0 && (hit === 0 || miss === 0)) {
    const value = hit === 0 ? 0 : 1;
    return { value, low: value, high: value, certain: true };
  }
  const value = hit <= miss ? hit : 1 - miss - unknown;
  const error = doubt + ROUNDING * value;
  return { value, low: Math.max(0, value - error), high: Math.min(1, value + error + unknown) };
}

export function exactMeasuresOf(system: System, totals: Totals): Measures {
  const { hits, misses, means, dropped, deep, doubt, spreads } = totals;
  const { outcomes, events, tallies } = measureNames(system);
  const measures: Measures = {};
  for (const [index, name] of outcomes.entries()) {
    const ends = name === system.deepest;
    measures[name] = chanceOf(
      hits[index] + (ends ? deep : 0),
      misses[index] + (ends ? 0 : deep),
      dropped,
      doubt + deep,
    );
  }
  for (const [index, name] of events.entries()) {
    const place = outcomes.length + index;
    measures[name] = chanceOf(hits[place], misses[place], dropped + deep, doubt);
  }
  for (const [index, name] of tallies.entries()) {
    const value = means[index];
    // A tally that no branch adds to is 0 however the branches are weighed.
    const unknown = dropped + deep + (value === 0 ? 0 : doubt);
    const ceiling = system.tallies?.[name].ceiling ?? Math.max(1e6, 1000 * Math.abs(value));
    const error = unknown * ceiling + ROUNDING * Math.abs(value);
    measures[name] = Object.assign(
      { value, low: value - error, high: value + error },
      spreads?.[index],
    );
  }
  return measures;
}
