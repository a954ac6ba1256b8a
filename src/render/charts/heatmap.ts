import { range } from "d3";
import type { Dimension } from "../../analysis/grid.js";
import { LINE, TYPE, textWidth, widestOf } from "../lettering.js";
import {
  fillOf,
  INK,
  MUTED,
  type Panel,
  type Placed,
  placedCells,
  shapesIn,
  styled,
} from "./canvas.js";
import { BLACK, inkOn } from "./colour.js";
import { contoursOf } from "./contours.js";
import { axisTitle, heatmapLayout, type Layout, thumbnailLayout } from "./heatmap-layout.js";
import { numberOf, tickText } from "./paint.js";

// A heatmap has a shape for every cell, so it is drawn directly: that takes a fraction of Plot's memory.

/** From the middle of a line of type down to its baseline. */
const BASELINE = TYPE * 0.35;
/** Type that can be read over any colour. */
const HALOED = {
  fill: INK,
  stroke: "#ffffff",
  "stroke-width": 3.5,
  "stroke-linejoin": "round",
  "paint-order": "stroke",
};

interface Drawing extends Layout {
  panel: Panel;
  cells: Placed[];
  make: ReturnType<typeof shapesIn>;
}

function middleOf({ corner, cellWidth, cellHeight }: Layout, i: number, j: number): number[] {
  const [x, y] = corner(i, j);
  return [x + cellWidth / 2, y + cellHeight / 2];
}

function boxOf({ corner, cellWidth, cellHeight }: Layout, { i, j }: Placed, inset: number) {
  const [x, y] = corner(i, j);
  return {
    x: x + inset,
    y: y + inset,
    width: Math.max(0.1, cellWidth - 2 * inset),
    height: Math.max(0.1, cellHeight - 2 * inset),
  };
}

function tiles(drawing: Drawing): SVGElement {
  const { panel, cells, make, dense } = drawing;
  const shapes = cells.map((cell) => {
    // Tiles that touch overlap a little, or rounding would leave hairlines between them.
    const tile = { ...boxOf(drawing, cell, dense ? -0.02 : 0.5), fill: fillOf(panel, cell) };
    if (panel.thumbnail) return make("rect", tile);
    const title = cell.reason ? [make("title", {}, cell.reason)] : [];
    return make("rect", { ...tile, "data-cell": cell.cell }, ...title);
  });
  return make("g", { "shape-rendering": dense ? "crispEdges" : undefined }, ...shapes);
}

function numberIn(drawing: Drawing, cell: Placed): SVGElement {
  const { make, panel, cellWidth, dense } = drawing;
  const [x, y] = middleOf(drawing, cell.i, cell.j);
  const text = numberOf(cell);
  const condensed = !dense && textWidth(text) > cellWidth - 2;
  const ink = cell.kind === "unclear" ? MUTED : inkOn(cell.colour ?? "#ffffff");
  const attributes = {
    x,
    y: y + BASELINE,
    fill: dense || ink === BLACK ? undefined : ink,
    "font-style": panel.paint.mixed && cell.sampled ? "italic" : undefined,
    ...(condensed && { textLength: cellWidth - 2, lengthAdjust: "spacingAndGlyphs" }),
  };
  return make("text", attributes, text);
}

/** The numbers of cells at even steps, like a map's spot heights. */
function spotValues(drawing: Drawing): SVGElement {
  const { cells, make, across, cellWidth, cellHeight } = drawing;
  const spot = (count: number, apart: number): ((index: number) => boolean) => {
    const step = Math.min(count, Math.ceil(apart));
    return (index) => index % step === Math.floor(step / 2) && count - index >= step / 2;
  };
  const column = spot(across, (drawing.panel.paint.numbers.widest + 14) / cellWidth);
  const row = spot(cells.length / across, (LINE + 9) / cellHeight);
  const spots = cells.filter(({ i, j, interval }) => interval && column(i) && row(j));
  return make("g", HALOED, ...spots.map((cell) => numberIn(drawing, cell)));
}

function contourLines(drawing: Drawing): SVGElement[] {
  const { cells, make, across, panel, width } = drawing;
  const lines = contoursOf(cells, across, panel.paint);
  if (lines.length === 0) return [];
  const place = ([i, j]: number[]): number[] => middleOf(drawing, i, j);
  const d = lines
    .map(({ points }) => `M${points.map((point) => place(point).map((at) => at.toFixed(1)))}`)
    .join("");
  const longest = [...new Set(lines.map(({ level }) => level))].map((level) =>
    lines
      .filter((line) => line.level === level)
      .reduce((best, line) => (line.points.length > best.points.length ? line : best)),
  );
  // Each label is further along its line than the last, so that those of close lines do not collide.
  const labels = longest.map(({ level, points }, index) => {
    const [x, y] = place(points[Math.floor((points.length * (index + 1)) / (longest.length + 1))]);
    const text = tickText(level, panel.paint.unit);
    return make("text", { x: Math.min(x, width - textWidth(text) * 0.6), y: y + BASELINE }, text);
  });
  return [
    make("path", { d, fill: "none", stroke: "#ffffff", opacity: 0.55, "stroke-width": 2.6 }),
    make("path", { d, fill: "none", stroke: INK, "stroke-width": 0.9 }),
    make("g", { ...HALOED, "font-weight": 600 }, ...labels),
  ];
}

/** Every cell's number; or, where those would not fit, contours; or, where there are none, some cells' numbers. */
function readings(drawing: Drawing, x: Dimension, y: Dimension): SVGElement[] {
  const { cells, dense, panel } = drawing;
  if (!dense) return cells.filter(({ text }) => text).map((cell) => numberIn(drawing, cell));
  const contours =
    x.numbers && y.numbers && panel.paint.flatness.kind === "varies" ? contourLines(drawing) : [];
  return contours.length > 0 ? contours : [spotValues(drawing)];
}

function axes(drawing: Drawing, x: Dimension, y: Dimension): SVGElement[] {
  const { make, corner, across, bands, cellHeight, width, height } = drawing;
  const words = (lines: string[], x: number, top: number): SVGElement[] =>
    lines.map((line, n) => make("text", { x, y: top + (n + 0.5) * LINE + BASELINE }, line));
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
        middleOf(drawing, band * across, index)[1] - (lines.length * LINE) / 2,
      ),
    ),
  );
  const [xTitle, yTitle] = [x, y].map((axis) => [axisTitle(axis)].filter(Boolean));
  const centre = Math.min((left + width) / 2, width - widestOf(xTitle) / 2);
  return [
    make("g", {}, ...columns, ...words(xTitle, centre, height - LINE - 3)),
    make("g", { "text-anchor": "end" }, ...rows),
    make("g", { "text-anchor": "start" }, ...words(yTitle, 0, 1)),
  ];
}

/** A surface over two dimensions. `marked` is a cell to draw a ring round. */
export function heatmap(panel: Panel, x: Dimension, y: Dimension, marked?: number): SVGElement {
  const cells = placedCells(panel, x, y);
  const make = shapesIn(panel.document);
  const layout = panel.thumbnail ? thumbnailLayout(x, y) : heatmapLayout(panel, x, y);
  const drawing = { ...layout, panel, cells, make };
  const { width, height } = drawing;
  const outlines = (chosen: Placed[], inset: number, stroke: string, weight: number) =>
    chosen.map((cell) =>
      make("rect", {
        ...boxOf(drawing, cell, inset),
        fill: "none",
        stroke,
        "stroke-width": weight,
      }),
    );
  const turned = cells.filter(({ kind }) => kind === "turned");
  const ringed = cells.filter(({ cell }) => cell === marked);
  const chart = make(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      width,
      height,
      fill: "currentColor",
      "text-anchor": "middle",
    },
    tiles(drawing),
    make(
      "g",
      { fill: BLACK, "pointer-events": "none" },
      ...outlines(turned, 1, INK, 1),
      ...outlines(ringed, 0, "#ffffff", 4),
      ...outlines(ringed, 0, INK, 2),
      ...(panel.thumbnail ? [] : readings(drawing, x, y)),
    ),
    ...(panel.thumbnail ? [] : axes(drawing, x, y)),
  );
  return styled(panel, chart, width);
}
