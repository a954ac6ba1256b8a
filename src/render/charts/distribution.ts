import * as Plot from "@observablehq/plot";
import type { Quantity } from "../../result.js";
import type { Comparison, DistributionRow } from "../distribution.js";
import { type Frame, lineChartWidth, MUTED, plot } from "./canvas.js";
import { strokeOf } from "./curves.js";
import { hueOf, tickText } from "./paint.js";

/** The size and the axes of a chart whose values run from `first` to `last`. */
function layoutOf(
  panel: Frame,
  { label }: Quantity,
  first: number,
  last: number,
): Parameters<typeof plot>[1] {
  return {
    width: lineChartWidth(panel),
    height: 230,
    marginLeft: 48,
    marginBottom: 40,
    marginTop: 12,
    x: {
      label,
      labelAnchor: "center",
      labelArrow: "none",
      labelOffset: 34,
      ticks: Math.min(last < 1000 ? 6 : 4, last - first),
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
  };
}

/** Several distributions in one chart, each as its chance of at least each value. */
export function comparisonChart(
  panel: Frame,
  quantity: Quantity,
  { values, columns }: Comparison,
): SVGElement {
  const curves = columns.map(({ name, atLeast }, index) =>
    Plot.line(
      values.map((value, i) => [value, atLeast[i] * 100]),
      {
        stroke: strokeOf(index, false).colour,
        strokeDasharray: strokeOf(index, false).dash,
        strokeWidth: 2,
        title: () => name,
      },
    ),
  );
  return plot(panel, {
    ...layoutOf(panel, quantity, values[0], values[values.length - 1]),
    marks: [Plot.ruleY([0], { stroke: MUTED }), ...curves],
  });
}

/** A tally's chance of being exactly, at least or at most each value. */
export function distributionChart(
  panel: Frame,
  quantity: Quantity,
  rows: DistributionRow[],
  reading: "exactly" | "atLeast" | "atMost",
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
  const end = (band: DistributionRow, i: number): number =>
    (reading === "atMost" && i < last ? bands[i + 1].from - 1 : band.to) + 0.5;
  const span = bands[last].to - bands[0].from;
  return plot(panel, {
    ...layoutOf(panel, quantity, bands[0].from, bands[last].to),
    marks: [
      Plot.rectY(bands, {
        x1: start,
        x2: end,
        y: (band) => band[reading] * 100,
        fill: hueOf(quantity),
        // A running total is one staircase, whose steps overlap so that no seam shows.
        insetLeft: reading !== "exactly" ? -0.25 : span < 120 ? 0.5 : 0,
        title: (band) =>
          ({
            exactly: `${band.label}: ${band.exactlyText}`,
            atLeast: `${band.from} or more: ${band.atLeastText}`,
            atMost: band.atMostText && `${band.to} or less: ${band.atMostText}`,
          })[reading],
      }),
      Plot.ruleY([0], { stroke: MUTED }),
    ],
  });
}
