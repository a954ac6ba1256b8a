// Plots of a tally's distribution: a histogram of one, or a line for each of several.

import * as Plot from "@observablehq/plot";
import { nice, ticks } from "d3";
import type { Quantity } from "../../../result.js";
import { grouped } from "../../../words.js";
import type {
  DistributionComparison,
  DistributionRow,
  Relation,
} from "../../table/distribution-rows.js";
import { textWidth } from "../../text-width.js";
import { hueOf, tickText } from "../paint.js";
import type { ChartFrame, KeyEntries } from "../panels.js";
import { strokeOf } from "./curves.js";
import { lineChartWidth, MUTED, plot } from "./plot.js";

const SIZE = { height: 230, marginTop: 12, marginRight: 20, marginBottom: 40, marginLeft: 48 };

/** Draws `marks` with axes for values from `first` to `last`, and for chances up to `most`. */
function plotWithAxes(
  frame: ChartFrame,
  label: string,
  [first, last]: number[],
  most: number,
  marks: Plot.Markish,
): SVGElement {
  const width = lineChartWidth(frame);
  const widest = Math.max(...[first, last].map((end) => textWidth(tickText(Math.round(end), ""))));
  const room = width - SIZE.marginLeft - SIZE.marginRight;
  const count = Math.max(1, Math.min(8, last - first, room / (1.5 * widest + 20)));
  return plot(frame, {
    ...SIZE,
    width,
    x: {
      domain: [first, last],
      ticks: ticks(first, last, count).filter(Number.isInteger),
      tickFormat: (value) => tickText(value, ""),
      label,
      labelAnchor: "center",
      labelArrow: "none",
      labelOffset: 36,
    },
    y: {
      domain: nice(0, most, 5),
      grid: true,
      ticks: 5,
      tickSize: 0,
      tickFormat: (chance) => tickText(chance * 100, "%"),
      label: null,
    },
    marks: [marks, Plot.ruleY([0], { stroke: MUTED })],
  });
}

/**
 * If values are grouped into bands, the axis says so, since a bar is then the chance of its whole
 * band.
 */
function axisLabel({ label }: Quantity, relation: Relation, width: number): string {
  return relation === "exactly" && width > 1
    ? `${label}, ${grouped(width)} values at a time`
    : label;
}

export function comparisonKey({ columns }: DistributionComparison): KeyEntries {
  return { lines: columns.map(({ name }, index) => ({ label: name, ...strokeOf(index) })) };
}

/** Several distributions in one chart, each as a line. */
export function comparisonChart(
  frame: ChartFrame,
  quantity: Quantity,
  { values, width, columns }: DistributionComparison,
  relation: Relation = "atLeast",
): SVGElement {
  const most = Math.max(...columns.flatMap((column) => column[relation]));
  const lines = columns.map(({ name, [relation]: chances }, index) => {
    const { colour, dash } = strokeOf(index);
    const stroke = { stroke: colour, strokeDasharray: dash, strokeWidth: 2 };
    return Plot.line(values, { x: values, y: chances, title: () => name, ...stroke });
  });
  const ends = [values[0], values[values.length - 1]];
  return plotWithAxes(frame, axisLabel(quantity, relation, width), ends, most, lines);
}

/** A tally's chance of being exactly, at least or at most each value. */
export function distributionChart(
  frame: ChartFrame,
  quantity: Quantity,
  rows: DistributionRow[],
  relation: Relation,
): SVGElement {
  const last = rows.length - 1;
  // The two end bands hold the thin tails, and are drawn no wider than their neighbours.
  const width = last > 2 ? rows[1].to - rows[1].from : 0;
  const bands = rows.map((row, i) => ({
    ...row,
    from: i === 0 ? Math.max(row.from, row.to - width) : row.from,
    to: i === last ? Math.min(row.to, row.from + width) : row.to,
  }));
  const ends = [bands[0].from - 0.5, bands[last].to + 0.5];
  // Bars overlap slightly for "at least" and "at most", so that they make a staircase with no
  // seams. They do over a wide span too, where a bar would otherwise be too thin to see.
  const span = ends[1] - ends[0];
  const inset = relation !== "exactly" || span > 240 ? -0.3 : span <= 120 ? 0.25 : 0;
  const most = Math.max(...bands.map((band) => band[relation]));
  const bars = Plot.rectY(bands, {
    x1: ({ from }, i) => (relation === "atLeast" && i > 0 ? bands[i - 1].to + 1 : from) - 0.5,
    x2: ({ to }, i) => (relation === "atMost" && i < last ? bands[i + 1].from - 1 : to) + 0.5,
    y1: 0,
    y2: relation,
    insetLeft: inset,
    insetRight: inset,
    fill: hueOf(quantity),
    title: (band) =>
      ({
        exactly: `${band.label}: ${band.exactlyText}`,
        atLeast: `${band.from} or more: ${band.atLeastText}`,
        atMost: band.atMostText && `${band.to} or less: ${band.atMostText}`,
      })[relation],
  });
  return plotWithAxes(frame, axisLabel(quantity, relation, rows[0].width), ends, most, bars);
}
