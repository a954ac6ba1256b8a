import * as Plot from "@observablehq/plot";
import type { Dimension } from "../../analysis/grid.js";
import {
  fillOf,
  MUTED,
  type Panel,
  type Placed,
  placedCells,
  plot,
  pointable,
  shortened,
  widthOfLabels,
} from "./canvas.js";
import { tickText } from "./paint.js";

/** A bar, with its interval, for each value of a dimension that has no numeric order. */
export function bars(panel: Panel, dimension: Dimension, hue?: string): SVGElement {
  const { paint, thumbnail } = panel;
  const cells = placedCells(panel, dimension);
  const [from, to] = [Math.min(0, paint.domain[0]), Math.max(0, paint.domain[1])];
  const measured = cells.filter(({ interval }) => interval);
  const left = widthOfLabels(dimension.labels) + 14;
  const frame = thumbnail
    ? { width: 320, height: 170, margin: 8 }
    : {
        width: left + 330,
        height: cells.length * 28 + 34,
        marginLeft: left,
        marginRight: 66,
        marginTop: 4,
        marginBottom: 26,
      };
  const wording = ({ kind, text }: Placed): string =>
    kind === "illegal" || kind === "unfunded" ? kind : kind === "turned" ? `now ${text}` : text;
  return plot(panel, {
    ...frame,
    x: {
      domain: [from, to],
      axis: thumbnail ? null : "bottom",
      grid: true,
      label: null,
      ticks: 4,
      tickFormat: (value) => tickText(value, paint.unit),
    },
    y: {
      type: "band",
      domain: [...cells.keys()],
      axis: thumbnail ? null : "left",
      label: null,
      padding: 0.25,
      tickSize: 0,
      tickFormat: (index) => shortened(dimension.labels[index]),
    },
    color: { type: "identity" },
    marks: [
      Plot.barX(cells, {
        y: "i",
        x1: ({ interval }) => (interval ? 0 : from),
        x2: ({ interval }) => interval?.value ?? to,
        fill: (cell) => (cell.kind === "value" && hue ? hue : fillOf(panel, cell)),
        title: "reason",
        ...pointable(cells),
      }),
      Plot.ruleY(measured, {
        y: "i",
        x1: ({ interval }) => interval.low,
        x2: ({ interval }) => interval.high,
        stroke: "#14181f",
        strokeWidth: 1.5,
      }),
      Plot.ruleX([0], { stroke: MUTED }),
      Plot.text(thumbnail ? [] : cells, {
        y: "i",
        x: ({ interval }) => Math.max(0, interval?.high ?? to),
        text: wording,
        textAnchor: "start",
        dx: 6,
        ...pointable(cells),
      }),
    ],
  });
}
