import type { Dimension } from "../grid.js";
import { commonValue } from "../noise.js";
import { betterWay } from "../quantities.js";
import type { Ceiling } from "./claims.js";
import {
  allExact,
  greatest,
  last,
  type Point,
  type Series,
  type Track,
  valueAlong,
} from "./series.js";

/** A track must gain this share of the scale before it can be said to level off. */
const LEAST_CLIMB = 0.01;

/** The longest stretch of the axis that some points cover with no clear change. */
function longestLevel(series: Series, axis: Dimension, points: Point[]): number {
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
  const best = greatest(series.rolled, merit) as Point;
  const isBeaten = (point: Point): boolean => series.gain(point, best) > 0;
  const start = earliest(
    series.rolled.filter((point) => !isBeaten(point)),
    [axis, ...series.dimensions.filter(({ numbers }) => numbers)],
  );
  if (series.rolled.some((point) => series.gain(start, point) > 0)) return [];

  const { legal, rolled, unbroken } = series.trackThrough(start.cell, axis);
  const [climb, level] = [
    rolled.slice(0, rolled.indexOf(start)),
    rolled.slice(rolled.indexOf(start)),
  ];
  if (!unbroken || level.length < 3 || !commonValue(level)) return [];
  const first = series.quantity.tone === "good" ? legal[0] : rolled[0];
  if (series.gain(first, start) < LEAST_CLIMB) return [];
  // A level stretch that is not much longer than those before it may be one more stair.
  const length = valueAlong(axis, last(level).cell) - valueAlong(axis, start.cell);
  if (length < 2 * longestLevel(series, axis, climb)) return [];
  return [
    {
      kind: "ceiling",
      ...series.about(level),
      exact: allExact(series.rolled),
      axis: axis.name,
      runnerUp: greatest(series.rolled.filter(isBeaten), merit)?.cell,
      // Of two axes that lead to the same ceiling, the one with the longer climb shows it better.
      weight: 7.5 - 1 / (2 + climb.length),
    },
  ];
}
