// Finds where a ritual becomes affordable: "The cost cannot be met with 8 givers, but can with 9."

import { type Dimension, indexAlong } from "../figures/grid.js";
import { type Cliff, WEIGHTS } from "./claims.js";
import { maxBy, type Point, type Series, type Track } from "./series.js";

/** The least jump that is reported, as a fraction of the series' scale. */
const LEAST_CLIFF = 0.2;

/**
 * Of the steps between a funded cell and an unfunded one, that with the largest jump in the
 * quantity.
 */
export function fundingCliffs(series: Series, axis: Dimension, tracks: Track[]): Cliff[] {
  // An unfunded ritual has no risk, but that is no achievement. So only good quantities count.
  if (series.quantity.tone !== "good") return [];
  const steps = tracks.flatMap(({ legal }) =>
    legal
      .slice(1)
      .map((to, i) => [legal[i], to])
      .filter(([from, to]) => from.unfunded !== to.unfunded),
  );
  const sizeOf = ([from, to]: Point[]): number => Math.abs(series.rise(from, to));
  const top = maxBy(steps, sizeOf);
  if (!top || sizeOf(top) < LEAST_CLIFF) return [];
  const alike = steps.filter((step) =>
    step.every(
      ({ cell, unfunded }, i) =>
        unfunded === top[i].unfunded && indexAlong(axis, cell) === indexAlong(axis, top[i].cell),
    ),
  );
  const allTracks = series.dimensions.reduce(
    (count, other) => (other === axis ? count : count * other.labels.length),
    1,
  );
  return [
    {
      kind: "cliff",
      ...series.basisOf(top),
      axis: axis.name,
      everywhere: alike.length === allTracks,
      weight: WEIGHTS.cliff + sizeOf(top),
    },
  ];
}
