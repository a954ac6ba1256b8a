// What every plot shares: the one call to Observable Plot, the patterns for cells with no figure,
// and the link from each shape to its cell.

import * as Plot from "@observablehq/plot";
import type { Dimension } from "../../../analysis/figures/grid.js";
import { orderOf } from "../../../analysis/figures/grid.js";
import { FONT_SIZE } from "../../text-width.js";
import type { Paint, Swatch } from "../paint.js";
import type { ChartFrame } from "../panels.js";
import { NARROW } from "../picture/shapes.js";

/** What a plot of a sweep's cells is drawn from. */
export interface Panel extends ChartFrame {
  paint: Paint;
  /** The index in the result of its first cell. */
  offset: number;
  /** Set for a small picture with no axes or numbers. */
  thumbnail?: boolean;
}

/** A cell's swatch, with its index in the result and its place in the plot. */
export interface PlacedCell extends Swatch {
  cell: number;
  /** Its column. `j` is its row, or the number of its curve. */
  i: number;
  j: number;
}

const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif";
export const MUTED = "#6b7280";
export const INK = "#14181f";
export const THUMBNAIL = { width: 320, height: 170 };

/** A panel's cells, row by row, with numeric axes in rising order. */
export function placedCells({ paint, offset }: Panel, x: Dimension, y?: Dimension): PlacedCell[] {
  return (y ? orderOf(y) : [0]).flatMap((row, j) =>
    orderOf(x).map((column, i) => {
      const cell = offset + row * (y?.stride ?? 0) + column * x.stride;
      return { ...paint.swatch(cell), cell, i, j };
    }),
  );
}

/** A cell's SVG fill: hatched if it is illegal, dotted if it is unfunded, or else its colour. */
export function fillOf({ id }: Panel, { kind, colour, text }: Swatch): string {
  if (kind === "illegal" || (kind === "turned" && text === "illegal")) return `url(#${id}-hatch)`;
  return kind === "unfunded" ? `url(#${id}-dots)` : (colour ?? "#ffffff");
}

/**
 * Options for a Plot mark, which give each of its shapes a `data-cell` for a report's tooltips.
 * Plot's own tooltips work only if it runs in the page.
 */
export function pointable(data: { cell: number }[]): { render: Plot.RenderFunction } {
  return {
    render(index, scales, values, dimensions, context, next) {
      const group = next?.(index, scales, values, dimensions, context) ?? null;
      for (const [at, each] of [...(group?.children ?? [])].entries()) {
        each.setAttribute("data-cell", String(data[index[at]].cell));
      }
      return group;
    },
  };
}

type Attributes = Record<string, string | number | undefined>;

function setAll(element: SVGElement, attributes: Attributes): SVGElement {
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    element.setAttribute(key, String(typeof value === "number" ? +value.toFixed(2) : value));
  }
  return element;
}

let standInDocument: Document | undefined;

/** Gives Plot a document to draw in, where there is no browser. */
export function drawIn(document: Document): void {
  standInDocument = document;
}

/** An SVG element, for a mark of our own. */
export function shape(
  name: string,
  attributes: Attributes,
  ...children: (Node | string)[]
): SVGElement {
  const element = (standInDocument ?? document).createElementNS("http://www.w3.org/2000/svg", name);
  for (const child of children) element.append(child);
  return setAll(element, attributes);
}

function patterns({ id }: ChartFrame): SVGElement {
  const tile = { width: 6, height: 6, patternUnits: "userSpaceOnUse" };
  return shape(
    "defs",
    {},
    shape(
      "pattern",
      { ...tile, id: `${id}-hatch`, patternTransform: "rotate(45)" },
      shape("rect", { width: 1.3, height: 6, fill: "#b4b9c2" }),
    ),
    shape(
      "pattern",
      { ...tile, id: `${id}-dots` },
      shape("rect", { width: 6, height: 6, fill: "#e3e1da" }),
      shape("circle", { cx: 3, cy: 3, r: 0.8, fill: "#a19d91" }),
    ),
  );
}

/**
 * Calls Plot, and tidies the SVG that it gives. `--width` tells the style sheet how wide it was
 * drawn, so that it is never shown too small to read.
 */
export function plot(frame: ChartFrame, options: Plot.PlotOptions & { width: number }): SVGElement {
  const chart = Plot.plot({ document: standInDocument, figure: false, ...options }) as SVGElement;
  chart.querySelector("style")?.remove();
  // Plot labels its groups, which ARIA does not allow on an element that has no role.
  for (const group of [...chart.children]) {
    group.removeAttribute("aria-label");
    if (!group.firstChild) group.remove();
  }
  // Only a plot of cells can have gaps to fill with a pattern.
  if ("paint" in frame) chart.prepend(patterns(frame));
  return setAll(chart, {
    class: "plot",
    role: "img",
    "aria-label": frame.label,
    "font-family": FONT,
    "font-size": FONT_SIZE,
    style: `--width: ${options.width}px`,
  });
}

/** The width of a plot whose content does not set one. Two fit across a sheet of paper. */
export function lineChartWidth({ room = NARROW, fill }: ChartFrame): number {
  return fill ? room : Math.min(room, 400);
}
