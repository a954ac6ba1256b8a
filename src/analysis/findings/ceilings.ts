// Finds diminishing returns: "Success reaches 95% at Ring 5, and goes no higher in this sweep."

import type { Dimension } from "../figures/grid.js";
import { commonValue } from "../figures/noise.js";
import { betterWay } from "../figures/quantities.js";
import { type Ceiling, WEIGHTS } from "./claims.js";
import {
  allExact,
  last,
  maxBy,
  type Point,
  type Series,
  type Track,
  valueAlong,
} from "./series.js";

/** A track must gain this fraction of the series' scale before it can be said to level off. */
const LEAST_CLIMB = 0.01;

/** The longest stretch of the axis that some points cover with no clear change. */
function longestPlateau(series: Series, axis: Dimension, points: Point[]): number {
  let [start, longest] = [points[0], 0];
  for (const [i, point] of points.entries()) {
    if (i > 0 && series.rise(points[i - 1], point) !== 0) start = point;
    longest = Math.max(longest, valueAlong(axis, point.cell) - valueAlong(axis, start.cell));
  }
  return longest;
}

/** The point that is lowest along the first of these numeric axes, then along the next, and so on. */
function earliest(points: Point[], axes: Dimension[]): Point {
  return points.reduce((first, point) => {
    const gaps = axes.map((axis) => valueAlong(axis, point.cell) - valueAlong(axis, first.cell));
    return (gaps.find((gap) => gap !== 0) ?? 0) < 0 ? point : first;
  });
}

/** Where a measure first reaches the best value of the whole sweep, if it then levels off. */
export function ceilings(series: Series, axis: Dimension, tracks: Track[]): Ceiling[] {
  if (tracks.length === 0) return [];
  const merit = ({ value }: Point): number => betterWay(series.quantity) * value;
  const best = maxBy(series.funded, merit) as Point;
  const isBeaten = (point: Point): boolean => series.gain(point, best) > 0;
  const start = earliest(
    series.funded.filter((point) => !isBeaten(point)),
    [axis, ...series.dimensions.filter(({ numbers }) => numbers)],
  );
  if (series.funded.some((point) => series.gain(start, point) > 0)) return [];

  const { legal, funded, contiguous } = series.trackThrough(start.cell, axis);
  const [climb, plateau] = [
    funded.slice(0, funded.indexOf(start)),
    funded.slice(funded.indexOf(start)),
  ];
  if (!contiguous || plateau.length < 3 || !commonValue(plateau)) return [];
  // To become funded is a gain for a good quantity, but an unfunded cell has no risk to compare.
  const first = series.quantity.tone === "good" ? legal[0] : funded[0];
  if (series.gain(first, start) < LEAST_CLIMB) return [];
  // Odds often rise in stairs. A plateau under twice as long as an earlier one may be just one more.
  const length = valueAlong(axis, last(plateau).cell) - valueAlong(axis, start.cell);
  if (length < 2 * longestPlateau(series, axis, climb)) return [];
  return [
    {
      kind: "ceiling",
      ...series.basisOf(plateau),
      exact: allExact(series.funded),
      axis: axis.name,
      runnerUp: maxBy(series.funded.filter(isBeaten), merit)?.cell,
      // Of two axes that lead to the same ceiling, the one with the longer climb shows it better.
      weight: WEIGHTS.ceiling - 1 / (2 + climb.length),
    },
  ];
}
