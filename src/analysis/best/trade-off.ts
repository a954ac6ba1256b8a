// Every circle by what it gains and what it risks. A circle is "unbeaten" if it is on the Pareto front:
// no other gains as much with less risk, or more with as little.

import type { Quantity } from "../../result.js";
import type { bestFields, spot } from "../../shapes/best.js";
import type { TypeOf } from "../../shapes/values.js";
import { type Party, peopleOf } from "../../systems/party.js";
import { exactly, figureOf } from "../figures/figure.js";
import { isSame } from "../figures/noise.js";
import { betterWay } from "../figures/quantities.js";
import { sortedBy } from "../transforms/sort.js";
import { isViable, type Ranking } from "./ranking.js";

export type TradeOff = NonNullable<
  TypeOf<ReturnType<typeof bestFields>>["best"]["standings"]
>["tradeOff"];
/** One circle in the trade-off. */
export type Spot = TypeOf<typeof spot>;

/**
 * If all circles have the same risk, their size stands in for it. Only the unbeaten circles are listed,
 * unless `everyCircle` is wanted.
 */
export function tradeOffOf(
  ranking: Ranking,
  party: Party,
  quantities: { gain: Quantity; risk: Quantity },
  everyCircle: boolean,
): TradeOff {
  const points = ranking.entries.filter(isViable).flatMap((entry) => {
    const gain = figureOf(entry.cell, quantities.gain);
    const risk = figureOf(entry.cell, quantities.risk);
    return gain && risk ? { entry, gain, risk, size: entry.circle.helpers.length + 1 } : [];
  });
  type Point = (typeof points)[number];
  const bySize = points.every(({ risk }) => isSame(risk.value, points[0].risk.value));
  // Both are signed so that more is better.
  const meritOf = ({ gain }: Point): number => betterWay(quantities.gain) * gain.value;
  const safetyOf = ({ risk, size }: Point): number =>
    bySize ? -size : betterWay(quantities.risk) * risk.value;
  const sorted = sortedBy(points, meritOf, (a, b) =>
    isSame(safetyOf(a), safetyOf(b)) ? a.size - b.size : safetyOf(b) - safetyOf(a),
  );

  const spots: Spot[] = [];
  // From the greatest gain down, a circle is unbeaten if it is the safest so far, or level with that one.
  let [safest] = sorted;
  for (const point of sorted) {
    const isLevel = isSame(safetyOf(point), safetyOf(safest));
    if (!isLevel && safetyOf(point) > safetyOf(safest)) safest = point;
    const unbeaten = point === safest || (isLevel && isSame(meritOf(point), meritOf(safest)));
    if (!unbeaten && !everyCircle) continue;
    const { entry, gain, risk, size } = point;
    const [leader, ...helpers] = peopleOf(party, entry.circle).map(({ name }) => name);
    const meets = ranking.judge(entry).met;
    spots.push({ leader, helpers, gain, risk: bySize ? exactly(size) : risk, meets, unbeaten });
  }
  return {
    gain: quantities.gain.name,
    risk: bySize ? undefined : quantities.risk.name,
    circles: points.length,
    spots,
  };
}
