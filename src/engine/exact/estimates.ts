// Turns the exact engine's totals into estimates. Their `low` and `high` are not a confidence interval but
// proved bounds, which allow for rounding and for the probability that the engine did not follow.
import type { Estimate, LegalCell, Measures } from "../../result.js";
import type { System } from "../../systems/definition.js";
import { measureNames } from "../chain/turn-runner.js";
import { VANISHING } from "../graph/graph.js";

/** Where one cell's probability went. A worker sends this, as it is much smaller than the estimates. */
export interface Totals {
  /** The probability of each outcome and then each event, and the probability that lacks each. */
  hits: number[];
  misses: number[];
  means: number[];
  /** A bound on each mean's error from rounding and from faults, where that is more than `ROUNDING` of it. */
  meanErrors?: number[];
  /** The probability that was not followed to an outcome. */
  dropped: number;
  /** The probability that dice exploded too often to follow, if the system names the outcome of that (`deepest`). */
  deep: number;
  /** The probability of meeting a fault in the rules. */
  failed?: number;
  /** A bound on the total error in the probability that was followed, as some dice's odds are approximate. */
  doubt: number;
  /** How far rounding may have moved a chance, relative to its size. */
  rounding?: number;
  /** The probability that met the system's condition, and the probability that did not. Hits, misses and means count only the first. */
  condition?: [met: number, unmet: number];
  /** Each tally's distribution, if they were asked for and it is within the limit. */
  distributions?: (Pick<Estimate, "distribution" | "least" | "most"> | undefined)[];
}

/** The allowance for rounding where there is no loop, relative to a measure's size. */
export const ROUNDING = 1e-13;
/** A bound on the error that comes of raising tiny chances to `VANISHING`. */
const UNDERFLOW = 1e20 * VANISHING;

/** An answer whose error may be larger than this is refused. */
export const TOLERANCE = 1e-9;

/** A mean from its gains and its losses. If they cancel but for their relative `rounding`, it is 0. */
export function netMean(gains: number, losses: number, rounding: number): number {
  return Math.abs(gains - losses) <= rounding * losses ? 0 : gains - losses;
}

/** A bound on a chance's error, rounding aside, from the probability that was lost or is in doubt. */
export function lossOf({ dropped, failed = 0, doubt, condition }: Totals): number {
  return (2 * (dropped + failed + doubt)) / (condition?.[0] || 1);
}

export function isAccurate(totals: Totals): boolean {
  return lossOf(totals) + (totals.rounding ?? 0) <= TOLERANCE;
}

export function exactOddsOf(system: System, totals: Totals): Pick<LegalCell, "measures" | "when"> {
  const { hits, misses, means, meanErrors, dropped, deep, doubt, condition, distributions } =
    totals;
  const { failed = 0, rounding = ROUNDING } = totals;
  const lost = dropped + failed;

  /** A chance, from the probability that has it, the probability that lacks it, and what might go either way. */
  const chanceOf = (hit: number, miss: number, unknown: number, among: number): Estimate => {
    if (unknown === 0 && (hit === 0 || miss === 0)) {
      const value = hit === 0 ? 0 : 1;
      return { value, low: value, high: value, certain: true };
    }
    const value = hit <= miss ? hit / among : 1 - (miss + unknown) / among;
    // Under a condition, the denominator has an error too.
    const error = (condition ? 2 : 1) * ((doubt + deep + UNDERFLOW) / among + rounding * value);
    const high = Math.min(1, value + error + unknown / among);
    return { value, low: Math.max(0, value - error), high };
  };

  const when = condition && chanceOf(...condition, lost, 1);
  const measures: Measures = {};
  if (condition?.[0] === 0) return { measures, when };
  const among = condition ? condition[0] + lost : 1;
  const { outcomes, events, tallies } = measureNames(system);
  for (const [index, name] of outcomes.entries()) {
    const [hit, miss] = name === system.deepest ? [deep, 0] : [0, deep];
    measures[name] = chanceOf(hits[index] + hit, misses[index] + miss, lost, among);
  }
  for (const [index, name] of events.entries()) {
    const place = outcomes.length + index;
    measures[name] = chanceOf(hits[place], misses[place], lost + deep, among);
  }
  for (const [index, name] of tallies.entries()) {
    const value = means[index] / among;
    // A tally that no branch adds to is 0 however the branches are weighed.
    const unknown = dropped + deep + (value === 0 ? 0 : doubt);
    const ceiling = system.tallies?.[name].ceiling ?? Math.max(1e6, 1000 * Math.abs(value));
    const rounded = meanErrors?.[index] ?? rounding * Math.abs(means[index]);
    const error = ((condition ? 2 : 1) * (unknown * ceiling + rounded)) / among;
    measures[name] = Object.assign(
      { value, low: value - error, high: value + error },
      distributions?.[index],
    );
  }
  return when ? { measures, when } : { measures };
}
