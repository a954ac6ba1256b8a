// Finds a step at which more is worse: "More can hurt: from 4 to 5 participants, Success falls…"

import type { Dimension } from "../figures/grid.js";
import { type Dip, WEIGHTS } from "./claims.js";
import { last, maxBy, type Series, type Track } from "./series.js";

/** The least loss that is reported, as a fraction of the series' scale. */
const LEAST_DIP = 0.002;

/**
 * The step that loses most, among those followed by a gain on a track that ends better than it
 * began.
 */
export function dips(series: Series, axis: Dimension, tracks: Track[]): Dip[] {
  const hurting = tracks.flatMap(({ funded }) => {
    if (series.gain(funded[0], last(funded)) <= 0) return [];
    const gains = series.gains(funded);
    const lastGain = gains.findLastIndex((gain) => gain > 0);
    return gains.flatMap((gain, i) =>
      i < lastGain && -gain >= LEAST_DIP ? { step: funded.slice(i, i + 2), loss: -gain } : [],
    );
  });
  const worst = maxBy(hurting, ({ loss }) => loss);
  if (!worst) return [];
  return [
    {
      kind: "dip",
      ...series.basisOf(worst.step),
      axis: axis.name,
      weight: WEIGHTS.dip + worst.loss,
    },
  ];
}
