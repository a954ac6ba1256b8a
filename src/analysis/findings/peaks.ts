// Finds an extreme in the middle of an axis: "Success peaks with 4 participants…"

import type { Dimension } from "../figures/grid.js";
import { differs } from "../figures/noise.js";
import { type Peak, WEIGHTS } from "./claims.js";
import { cellsOf, last, maxBy, type Point, type Series, type Track } from "./series.js";

/** The least prominence that is reported, as a fraction of the series' scale. */
const LEAST_PROMINENCE = 0.01;

interface Extreme {
  top: Point;
  ties: Point[];
  funded: Point[];
  /** The smaller of its differences from the two ends of its track: 0 if an end may be as extreme. */
  prominence: number;
}

/** A track's highest point if `sign` is 1, or its lowest if −1. */
function extremeOf(series: Series, { funded }: Track, sign: number): Extreme {
  const most = maxBy(funded, ({ value }) => sign * value) as Point;
  const top = funded.find((point) => !differs(point, most, 0)) as Point;
  const below = (point: Point): number => sign * series.rise(point, top);
  const ties = funded.filter((point) => below(point) === 0);
  return { top, ties, funded, prominence: Math.min(below(funded[0]), below(last(funded))) };
}

/** The clearest maximum inside a track and, if the quantity is a risk, the clearest minimum. */
export function peaks(series: Series, axis: Dimension, tracks: Track[]): Peak[] {
  const risk = series.quantity.tone === "bad";
  return (risk ? [1, -1] : [1]).flatMap((sign) => {
    const inner = tracks
      .map((track) => extremeOf(series, track, sign))
      .filter(({ prominence }) => prominence >= LEAST_PROMINENCE);
    // For a risk's peak, choose the track where it is highest. Otherwise choose the most prominent.
    const clearest = maxBy(inner, ({ top, prominence }) =>
      risk && sign > 0 ? top.value : prominence,
    );
    if (!clearest) return [];
    const { top, ties, funded, prominence } = clearest;
    return {
      kind: "peak",
      ...series.basisOf(funded),
      axis: axis.name,
      sign,
      at: top.cell,
      ties: cellsOf(ties),
      weight: WEIGHTS.peak + prominence,
    };
  });
}
