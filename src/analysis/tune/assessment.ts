// How a set of rules fares against the targets, in the form that a tuning result stores.

import type { Cell } from "../../result.js";
import type { tuningFields } from "../../shapes/tuning.js";
import type { TypeOf } from "../../shapes/values.js";
import type { System } from "../../systems/definition.js";
import { type Check, type CheckResult, runCheck } from "../targets/checks.js";
import type { Target } from "../targets/parse.js";

type Stored = TypeOf<ReturnType<typeof tuningFields>>["tuning"];

export type Assessment = Stored["written"];
export type Margin = Assessment["targets"][number];
export type TargetEntry = Stored["targets"][number];

/** One target's verdict, with the check on which it fares worst. The rules' cells begin at `offset`. */
export function marginOn(checks: Check[], cells: Cell[], offset: number, system: System): Margin {
  const all = checks.map((check) => {
    const places = check.points.map((point) => offset + point);
    const compared = places.map((place) => cells[place]);
    return { places, ...(runCheck(check, compared, system) as CheckResult) };
  });
  const missed = all.filter(({ met }) => !met);
  const { places, margin, barred } = (missed.length > 0 ? missed : all).reduce((worst, each) =>
    each.margin < worst.margin ? each : worst,
  );
  const open = !missed.some(({ sure }) => sure) && all.some(({ sure }) => !sure);
  return {
    met: missed.length === 0,
    ...(open && { open }),
    ...(barred ? { barred } : { margin }),
    cells: places,
    misses: missed.length,
  };
}

/**
 * The verdict on all the targets. It is `open`, or too close to call, only if no target is surely
 * missed.
 */
export function assessmentOf(margins: Margin[]): Assessment {
  const surelyMissed = margins.some(({ met, open }) => !met && !open);
  const open = !surelyMissed && margins.some((margin) => margin.open);
  return { meets: margins.every(({ met }) => met), ...(open && { open }), targets: margins };
}

/** The points of the sweep that some checks are about, in order. */
export function pointsIn(checks: Check[]): number[] {
  return [...new Set(checks.flatMap(({ points }) => points))].sort((a, b) => a - b);
}

export function entryOf(
  { typed, text, quantity, limits, trend }: Target,
  checks: Check[],
): TargetEntry {
  const [low, high] = [1, -1].map((side) => limits.find(({ sign }) => sign === side)?.bound);
  return { typed, text, measure: quantity.name, low, high, trend, cells: pointsIn(checks) };
}
