// A heatmap, for a sweep over two dimensions. Each cell shows its number if there is room. If not,
// the heatmap is dense, and has contour lines or a sample of the numbers.

import * as Plot from "@observablehq/plot";
import { range } from "d3";
import type { Dimension } from "../../../analysis/figures/grid.js";
import { FONT_SIZE, LINE_HEIGHT, textWidth, widestOf } from "../../text-width.js";
import { BLACK, inkOn } from "../colour.js";
import { numberOf, tickText } from "../paint.js";
import { contoursOf } from "./contours.js";
import { axisTitle, type HeatmapLayout, heatmapLayout, thumbnailLayout } from "./heatmap-layout.js";
import {
  fillOf,
  INK,
  MUTED,
  type Panel,
  type PlacedCell,
  placedCells,
  plot,
  shape,
} from "./plot.js";

/** From the middle of a line of type down to its baseline. */
const BASELINE = FONT_SIZE * 0.35;
/** Text with a white outline, which can be read over any colour. */
const HALOED = { fill: INK, stroke: "#ffffff", strokeWidth: 3.5, pointerEvents: "none" };

/** The least space between the numbers of neighbouring cells, in pixels. */
const NUMBER_GAP = 4;

interface Drawing extends HeatmapLayout {
  panel: Panel;
  cells: PlacedCell[];
}

/** Some text, and the pixel that it is anchored at. */
type PlacedText = [x: number, y: number, text: string];

function labelled(labels: PlacedText[], options?: Plot.TextOptions): Plot.Markish {
  return labels.length > 0 ? Plot.text(labels, { text: ([, , text]) => text, ...options }) : null;
}

function middleOf(
  { corner, cellWidth, cellHeight }: HeatmapLayout,
  i: number,
  j: number,
): [number, number] {
  const [x, y] = corner(i, j);
  return [x + cellWidth / 2, y + cellHeight / 2];
}

function boxOf(
  { corner, cellWidth, cellHeight }: HeatmapLayout,
  { i, j }: PlacedCell,
  inset: number,
) {
  const [x, y] = corner(i, j);
  return {
    x: x + inset,
    y: y + inset,
    width: Math.max(0.1, cellWidth - 2 * inset),
    height: Math.max(0.1, cellHeight - 2 * inset),
  };
}

/**
 * The cells, and their numbers if there is room. This is a mark of our own, as Plot's `cell` and
 * `text` write twice as much for each, and a report may have ten thousand.
 */
function tiles(drawing: Drawing): Plot.RenderFunction {
  const { panel, cells, dense } = drawing;
  const tileOf = (cell: PlacedCell): SVGElement => {
    // Tiles that touch overlap a little, or rounding would leave hairlines between them.
    const tile = { ...boxOf(drawing, cell, dense ? -0.02 : 0.5), fill: fillOf(panel, cell) };
    if (panel.thumbnail) return shape("rect", tile);
    const title = cell.reason ? [shape("title", {}, cell.reason)] : [];
    return shape("rect", { ...tile, "data-cell": cell.cell }, ...title);
  };
  const numbered = dense || panel.thumbnail ? [] : cells.filter(({ text }) => text);
  const numbers = numbered.map((cell) => numberIn(drawing, cell));
  return () =>
    shape(
      "g",
      { "shape-rendering": dense ? "crispEdges" : undefined },
      ...cells.map(tileOf),
      shape("g", { fill: BLACK, "pointer-events": "none" }, ...numbers),
    );
}

/** A cell's number, condensed if it would otherwise come too near its neighbours. */
function numberIn(drawing: Drawing, cell: PlacedCell): SVGElement {
  const { panel, cellWidth } = drawing;
  const [x, y] = middleOf(drawing, cell.i, cell.j);
  const text = numberOf(cell);
  const ink = cell.kind === "unclear" ? MUTED : inkOn(cell.colour ?? "#ffffff");
  const attributes = {
    x,
    y: y + BASELINE,
    fill: ink === BLACK ? undefined : ink,
    "font-style": panel.paint.mixed && cell.sampled ? "italic" : undefined,
    ...(textWidth(text) > cellWidth - NUMBER_GAP && {
      textLength: cellWidth - NUMBER_GAP,
      lengthAdjust: "spacingAndGlyphs",
    }),
  };
  return shape("text", attributes, text);
}

/** The numbers of evenly spaced cells, like the spot heights on a map. */
function spotValues(drawing: Drawing): Plot.Markish {
  const { cells, across, cellWidth, cellHeight } = drawing;
  const spot = (count: number, apart: number): ((index: number) => boolean) => {
    const step = Math.min(count, Math.ceil(apart));
    return (index) => index % step === Math.floor(step / 2) && count - index >= step / 2;
  };
  const column = spot(across, (drawing.panel.paint.numbers.widest + 14) / cellWidth);
  const row = spot(cells.length / across, (LINE_HEIGHT + 9) / cellHeight);
  const spots = cells.filter(({ i, j, interval }) => interval && column(i) && row(j));
  return [false, true].map((italic) =>
    labelled(
      spots
        .filter(({ sampled }) => Boolean(drawing.panel.paint.mixed && sampled) === italic)
        .map((cell) => [...middleOf(drawing, cell.i, cell.j), numberOf(cell)]),
      { ...HALOED, fontStyle: italic ? "italic" : undefined },
    ),
  );
}

function contourLines(drawing: Drawing): Plot.Markish[] {
  const { cells, across, panel, width } = drawing;
  const lines = contoursOf(cells, across, panel.paint);
  if (lines.length === 0) return [];
  const place = ([i, j]: number[]): number[] => middleOf(drawing, i, j);
  // A point that is not a number ends one line, and starts the next.
  const path = lines.flatMap(({ points }) => [...points.map(place), [Number.NaN, Number.NaN]]);
  const longest = [...new Set(lines.map(({ level }) => level))].map((level) =>
    lines
      .filter((line) => line.level === level)
      .reduce((best, line) => (line.points.length > best.points.length ? line : best)),
  );
  // Each label is further along its line than the last, so that those of close lines do not
  // collide.
  const labels = longest.map(({ level, points }, index): PlacedText => {
    const [x, y] = place(points[Math.floor((points.length * (index + 1)) / (longest.length + 1))]);
    const text = tickText(level, panel.paint.unit);
    return [Math.min(x, width - textWidth(text) * 0.6), y, text];
  });
  return [
    Plot.line(path, { stroke: "#ffffff", opacity: 0.55, strokeWidth: 2.6, pointerEvents: "none" }),
    Plot.line(path, { stroke: INK, strokeWidth: 0.9, pointerEvents: "none" }),
    labelled(labels, { ...HALOED, fontWeight: 600 }),
  ];
}

/**
 * Where the cells are too small for numbers: contours or, where there are none, some cells'
 * numbers.
 */
function landmarks(drawing: Drawing, x: Dimension, y: Dimension): Plot.Markish {
  const varies = drawing.panel.paint.flatness.kind === "varies";
  const contours = x.numbers && y.numbers && varies ? contourLines(drawing) : [];
  return contours.length > 0 ? contours : spotValues(drawing);
}

/** The axes are drawn by hand, as Plot's cannot wrap into several bands. */
function axes(drawing: Drawing, x: Dimension, y: Dimension): Plot.RenderFunction {
  const { corner, across, bands, cellHeight, width, height } = drawing;
  const words = (lines: string[], x: number, top: number): SVGElement[] =>
    lines.map((line, n) => shape("text", { x, y: top + (n + 0.5) * LINE_HEIGHT + BASELINE }, line));
  const [left] = corner(0, 0);
  const lowest = y.numbers ? 0 : y.labels.length - 1;
  const columns = drawing.columnTicks.flatMap(({ index, lines }) =>
    words(lines, middleOf(drawing, index, 0)[0], corner(index, lowest)[1] + cellHeight + 3),
  );
  const rows = range(bands).flatMap((band) =>
    drawing.rowTicks.flatMap(({ index, lines }) =>
      words(
        lines,
        left - 5,
        middleOf(drawing, band * across, index)[1] - (lines.length * LINE_HEIGHT) / 2,
      ),
    ),
  );
  const [xTitle, yTitle] = [x, y].map((axis) => [axisTitle(axis)].filter(Boolean));
  const centre = Math.min((left + width) / 2, width - widestOf(xTitle) / 2);
  return () =>
    shape(
      "g",
      {},
      ...columns,
      ...words(xTitle, centre, height - LINE_HEIGHT - 3),
      shape("g", { "text-anchor": "end" }, ...rows),
      shape("g", { "text-anchor": "start" }, ...words(yTitle, 0, 1)),
    );
}

/** `marked` is the index of a cell to draw a ring round. */
export function heatmap(panel: Panel, x: Dimension, y: Dimension, marked?: number): SVGElement {
  const { thumbnail } = panel;
  const cells = placedCells(panel, x, y);
  const layout = thumbnail ? thumbnailLayout(x, y) : heatmapLayout(panel, x, y);
  const drawing = { ...layout, panel, cells };
  const outlines = (
    chosen: PlacedCell[],
    inset: number,
    stroke: string,
    strokeWidth: number,
  ): Plot.Markish =>
    chosen.length === 0
      ? null
      : Plot.rect(
          chosen.map((cell) => boxOf(drawing, cell, inset)),
          {
            x1: "x",
            y1: "y",
            x2: (box) => box.x + box.width,
            y2: (box) => box.y + box.height,
            stroke,
            strokeWidth,
            pointerEvents: "none",
          },
        );
  const ringed = cells.filter(({ cell }) => cell === marked);
  return plot(panel, {
    width: layout.width,
    height: layout.height,
    x: { type: "identity", axis: null },
    y: { type: "identity", axis: null },
    marks: [
      tiles(drawing),
      outlines(
        cells.filter(({ kind }) => kind === "turned"),
        1,
        INK,
        1,
      ),
      outlines(ringed, 0, "#ffffff", 4),
      outlines(ringed, 0, INK, 2),
      thumbnail ? null : [layout.dense ? landmarks(drawing, x, y) : null, axes(drawing, x, y)],
    ],
  });
}
