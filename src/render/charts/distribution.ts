import * as Plot from "@observablehq/plot";
import type { Quantity } from "../../result.js";
import type { DistributionRow } from "../distribution.js";
import { type Frame, lineChartWidth, MUTED, plot } from "./canvas.js";
import { hueOf, tickText } from "./paint.js";

/** A tally's chance of being exactly each value, or at least each value. */
export function distributionChart(
  panel: Frame,
  quantity: Quantity,
  rows: DistributionRow[],
  reading: "exactly" | "atLeast",
): SVGElement {
  const last = rows.length - 1;
  // The two end bands hold the thin tails, and are drawn no wider than their neighbours.
  const width = last > 2 ? rows[1].to - rows[1].from : 0;
  const bands = rows.map((row, i) => ({
    ...row,
    from: i === 0 ? Math.max(row.from, row.to - width) : row.from,
    to: i === last ? Math.min(row.to, row.from + width) : row.to,
  }));
  const start = (band: DistributionRow, i: number): number =>
    (reading === "atLeast" && i > 0 ? bands[i - 1].to + 1 : band.from) - 0.5;
  const span = bands[last].to - bands[0].from;
  return plot(panel, {
    width: lineChartWidth(panel),
    height: 230,
    marginLeft: 48,
    marginBottom: 40,
    marginTop: 12,
    x: {
      label: quantity.label,
      labelAnchor: "center",
      labelArrow: "none",
      labelOffset: 34,
      ticks: Math.min(bands[last].to < 1000 ? 6 : 4, span),
      tickFormat: (value) => tickText(value, ""),
    },
    y: {
      label: null,
      grid: true,
      ticks: 5,
      tickSize: 0,
      nice: true,
      tickFormat: (value) => tickText(value, "%"),
    },
    marks: [
      Plot.rectY(bands, {
        x1: start,
        x2: ({ to }) => to + 0.5,
        y: (band) => band[reading] * 100,
        fill: hueOf(quantity),
        insetLeft: span < 120 ? 0.5 : 0,
        title: (band) =>
          reading === "exactly"
            ? `${band.label}: ${band.exactlyText}`
            : `${band.from} or more: ${band.atLeastText}`,
      }),
      Plot.ruleY([0], { stroke: MUTED }),
    ],
  });
}
