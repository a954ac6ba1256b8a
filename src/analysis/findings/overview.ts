import { commonValue, differs } from "../noise.js";
import type { Flat, Range } from "./claims.js";
import { cellsOf, greatest, type Reading, type Series } from "./series.js";

/** That the quantity is flat, or else where it is lowest and highest. */
export function overviewOf(series: Series): Flat | Range | undefined {
  const { rolled } = series;
  if (rolled.length < 2) return undefined;
  const flat = commonValue(rolled);
  if (flat) {
    const { value, margin } = flat;
    return { kind: "flat", ...series.about(rolled), value, margin, weight: value === 0 ? 1 : 8.5 };
  }
  const [low, high] = [-1, 1].map(
    (sign) => greatest(rolled, ({ value }) => sign * value) as Reading,
  );
  if (series.rise(low, high) === 0) return undefined;
  const [lowest, highest] = [low, high].map((end) => {
    const first = rolled.find((reading) => !differs(reading, end, 0)) as Reading;
    const ties = rolled.filter((reading) => reading !== first && series.rise(reading, first) === 0);
    return cellsOf([first, ...ties]);
  });
  return { kind: "range", ...series.about(rolled), lowest, highest, weight: 5.5 };
}
