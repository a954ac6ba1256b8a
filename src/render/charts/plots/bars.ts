// A bar chart, for a sweep over one dimension whose values are words.

import * as Plot from "@observablehq/plot";
import type { Dimension } from "../../../analysis/figures/grid.js";
import { FONT_SIZE, LINE_HEIGHT, widestOf, wrapLabels } from "../../text-width.js";
import { tickText } from "../paint.js";
import { NARROW } from "../picture/shapes.js";
import {
  fillOf,
  INK,
  MUTED,
  type Panel,
  type PlacedCell,
  placedCells,
  plot,
  pointable,
  THUMBNAIL,
} from "./plot.js";

/**
 * A bar with its 95% interval for each value. All are of one `hue` if that is given, and `under` is
 * drawn behind them.
 */
export function bars(
  panel: Panel,
  dimension: Dimension,
  hue?: string,
  under?: Plot.Markish,
): SVGElement {
  const { paint, thumbnail, room = NARROW } = panel;
  const cells = placedCells(panel, dimension);
  const [from, to] = [Math.min(0, paint.domain[0]), Math.max(0, paint.domain[1])];
  const measured = cells.filter(({ interval }) => interval);
  const wording = ({ kind, text }: PlacedCell): string =>
    kind === "illegal" || kind === "unfunded" ? kind : kind === "turned" ? `now ${text}` : text;
  const labels = wrapLabels(dimension.labels, room * 0.4);
  const [left, right] = [labels.width + 10, widestOf(cells.map(wording)) + 10];
  const width = panel.fill ? room : Math.min(room, left + 260 + right);
  const frame = thumbnail
    ? { ...THUMBNAIL, margin: 8 }
    : {
        width,
        height: cells.length * Math.max(28, labels.height + 6) + 34,
        marginLeft: left,
        marginRight: right,
        marginTop: 4,
        marginBottom: 26,
      };
  return plot(panel, {
    ...frame,
    x: {
      domain: [from, to],
      axis: thumbnail ? null : "bottom",
      grid: true,
      label: null,
      ticks: Math.max(1, Math.floor((width - left - right) / 65)),
      tickFormat: (value) => tickText(value, paint.unit),
    },
    y: {
      type: "band",
      domain: [...cells.keys()],
      axis: null,
      padding: 0.25,
    },
    color: { type: "identity" },
    marks: [
      under,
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
        stroke: INK,
        strokeWidth: 1.5,
      }),
      thumbnail
        ? null
        : Plot.axisY({
            label: null,
            tickSize: 0,
            tickPadding: 6,
            lineHeight: LINE_HEIGHT / FONT_SIZE,
            tickFormat: (index: number) => labels.lines[index].join("\n"),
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
