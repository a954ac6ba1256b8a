import * as Plot from "@observablehq/plot";
import type { Dimension } from "../../analysis/grid.js";
import { orderOf } from "../../analysis/grid.js";
import { roundStep } from "../../analysis/rounding.js";
import {
  CHARACTER,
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
import { contoursOf } from "./contours.js";
import { inkOn, tickText } from "./paint.js";

/** With more columns or rows than this, contours take the place of the numbers. */
const MOST_COLUMNS = 16;
const MOST_ROWS = 26;

function axisOf(dimension: Dimension, every: number): Plot.AxisOptions & { ticks: number[] } {
  const labels = orderOf(dimension).map((index) => shortened(dimension.labels[index]));
  const step = roundStep(every);
  // Counting from 1, the round values are the last of each run.
  const phase = dimension.numbers && labels[0] === "1" && step > 2 ? 1 : 0;
  return {
    ticks: [...labels.keys()].filter((index) => (index + phase) % step === 0),
    tickFormat: (index: number) => labels[index],
    tickSize: 0,
    tickPadding: 6,
    label: dimension.name === "case" ? null : dimension.label,
    labelAnchor: "center",
    labelArrow: "none",
  };
}

function contourMarks(cells: Placed[], columns: number, { paint }: Panel): Plot.Markish[] {
  const lines = contoursOf(cells, columns, paint);
  const longest = lines.filter(
    ({ level, points }) =>
      !lines.some((other) => other.level === level && other.points.length > points.length),
  );
  // Each label is further along its line than the last, so that those of close lines do not collide.
  const labels = longest.map(({ level, points }, index) => ({
    level,
    at: points[Math.floor((points.length * (index + 1)) / (longest.length + 1))],
  }));
  return [
    lines.map(({ points }) => [
      Plot.line(points, {
        stroke: "#ffffff",
        strokeOpacity: 0.55,
        strokeWidth: 2.6,
        pointerEvents: "none",
      }),
      Plot.line(points, { stroke: "#14181f", strokeWidth: 0.9, pointerEvents: "none" }),
    ]),
    Plot.text(labels, {
      x: ({ at }) => at[0],
      y: ({ at }) => at[1],
      text: ({ level }) => tickText(level, paint.unit),
      fill: "#14181f",
      stroke: "#ffffff",
      strokeWidth: 3.5,
      fontWeight: 600,
      pointerEvents: "none",
    }),
  ];
}

/** A surface over two dimensions. `marked` is a cell to draw a ring round. */
export function heatmap(panel: Panel, x: Dimension, y: Dimension, marked?: number): SVGElement {
  const { paint, thumbnail } = panel;
  const cells = placedCells(panel, x, y);
  const [columns, rows] = [x.labels.length, y.labels.length];
  const dense = columns > MOST_COLUMNS || (rows > MOST_ROWS && y.numbers !== undefined);
  const textOf = ({ text }: Placed): string => text.replace("%", "");
  const widest = Math.max(
    widthOfLabels(dense ? [""] : cells.map(textOf)),
    x.numbers ? 0 : widthOfLabels(x.labels),
  );
  const cellWidth = dense
    ? Math.min(34, 420 / columns)
    : Math.max(34, widest + 5, Math.min(56, 280 / columns));
  const cellHeight = dense && y.numbers ? Math.min(26, 330 / rows) : 26;
  const left = widthOfLabels(y.labels) + (y.name === "case" ? 12 : 30);
  const frame = thumbnail
    ? { width: 320, height: 170, margin: 0 }
    : {
        width: Math.round(left + columns * cellWidth + 12),
        height: Math.round(Math.max(rows * cellHeight, y.label.length * 5) + 44),
        marginLeft: left,
        marginRight: 12,
        marginTop: 4,
        marginBottom: 40,
      };
  const box = {
    x1: ({ i }: Placed) => i - 0.5,
    x2: ({ i }: Placed) => i + 0.5,
    y1: ({ j }: Placed) => j - 0.5,
    y2: ({ j }: Placed) => j + 0.5,
  };
  const ringed = cells.filter(({ cell }) => cell === marked);
  return plot(panel, {
    ...frame,
    x: { domain: [-0.5, columns - 0.5], axis: null },
    y: { domain: [-0.5, rows - 0.5], axis: null, reverse: !y.numbers },
    color: { type: "identity" },
    marks: [
      Plot.rect(cells, {
        ...box,
        fill: (cell) => fillOf(panel, cell),
        inset: dense ? 0 : 0.5,
        shapeRendering: dense ? "crispEdges" : undefined,
        ...(!thumbnail && { title: "reason", ...pointable(cells) }),
      }),
      Plot.rect(
        cells.filter(({ kind }) => kind === "turned"),
        { ...box, stroke: "#14181f", inset: 1.5, pointerEvents: "none" },
      ),
      dense && x.numbers && y.numbers && !paint.flat && !thumbnail
        ? contourMarks(cells, columns, panel)
        : null,
      Plot.text(dense || thumbnail ? [] : cells.filter(({ text }) => text), {
        x: "i",
        y: "j",
        text: textOf,
        fill: ({ colour, kind }: Placed) =>
          kind === "unclear" ? MUTED : inkOn(colour ?? "#ffffff"),
        pointerEvents: "none",
      }),
      Plot.rect(ringed, { ...box, stroke: "#ffffff", strokeWidth: 5, pointerEvents: "none" }),
      Plot.rect(ringed, { ...box, stroke: "#14181f", strokeWidth: 2.5, pointerEvents: "none" }),
      thumbnail
        ? null
        : Plot.axisX({
            ...axisOf(x, (widthOfLabels(x.labels) + CHARACTER / 2) / cellWidth),
            labelOffset: 34,
          }),
      thumbnail ? null : Plot.axisY(axisOf(y, 15 / cellHeight)),
    ],
  });
}
