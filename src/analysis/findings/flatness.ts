// Finds what has no effect on a quantity: the whole sweep, or one axis.

import type { Dimension } from "../figures/grid.js";
import { commonValue } from "../figures/noise.js";
import { type Flat, type IdleClaim, WEIGHTS } from "./claims.js";
import type { Series, Track } from "./series.js";

/** The claim that the quantity is the same throughout the sweep, if it is. */
export function flatOf(series: Series): Flat | undefined {
  const { funded } = series;
  const flat = funded.length > 1 && commonValue(funded);
  if (!flat) return undefined;
  const { value, margin } = flat;
  return {
    kind: "flat",
    ...series.basisOf(funded),
    value,
    margin,
    weight: value === 0 ? WEIGHTS.zero : WEIGHTS.flat,
  };
}

/**
 * The claim that an axis has no effect on a measure. Facts are left out, as most axes do not affect
 * a cost.
 */
export function idleAxis(series: Series, axis: Dimension, all: Track[]): IdleClaim[] {
  const tracks = all.map(({ funded }) => funded).filter(({ length }) => length > 1);
  if (series.quantity.kind === "fact" || tracks.length === 0) return [];
  if (!tracks.every((funded) => commonValue(funded))) return [];
  const margin = tracks.reduce((most, each) => Math.max(most, series.widestGap(each)), 0);
  return [
    {
      kind: "idle",
      ...series.basisOf(tracks.flat()),
      axis: axis.name,
      margin,
      weight: WEIGHTS.idle,
    },
  ];
}
