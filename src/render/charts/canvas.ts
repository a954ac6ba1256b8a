import * as Plot from "@observablehq/plot";
import type { Dimension } from "../../analysis/grid.js";
import { orderOf } from "../../analysis/grid.js";
import { TYPE } from "../lettering.js";
import type { Paint, Swatch } from "./paint.js";

/** What every chart of a figure is drawn from. */
export interface Panel {
  document: Document;
  paint: Paint;
  /** The index of its first cell. */
  offset: number;
  /** Unique in the page, for its patterns. */
  id: string;
  /** What a screen reader says. */
  label: string;
  /** No axes and no numbers. */
  thumbnail?: boolean;
  /** The most pixels that it may be wide. A phone's, unless given. */
  room?: number;
  /** For print: it takes all of its room. */
  fill?: boolean;
  /** For print in black and white: its curves differ by more than colour. */
  grey?: boolean;
}

/** What a chart needs that has no cells. */
export type Frame = Pick<Panel, "document" | "id" | "label" | "room" | "fill">;

export interface Placed extends Swatch {
  cell: number;
  /** Its place along each of the chart's two dimensions. */
  i: number;
  j: number;
}

const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif";
export const MUTED = "#6b7280";
export const INK = "#14181f";
/** The pixels that a chart has on a phone, and on a tablet or paper. It may be enlarged from there. */
export const NARROW = 320;
export const WIDE = 680;
export const THUMBNAIL = { width: 320, height: 170 };

export function placedCells({ paint, offset }: Panel, x: Dimension, y?: Dimension): Placed[] {
  return (y ? orderOf(y) : [0]).flatMap((row, j) =>
    orderOf(x).map((column, i) => {
      const cell = offset + row * (y?.stride ?? 0) + column * x.stride;
      return { ...paint.swatch(cell), cell, i, j };
    }),
  );
}

export function fillOf({ id }: Panel, { kind, colour, text }: Swatch): string {
  if (kind === "illegal" || (kind === "turned" && text === "illegal")) return `url(#${id}-hatch)`;
  return kind === "unfunded" ? `url(#${id}-dots)` : (colour ?? "#ffffff");
}

/** Ties each shape of a mark to its cell, for the page's script. Plot's own tips need a live page. */
export function pointable(data: { cell: number }[]): { render: Plot.RenderFunction } {
  return {
    render(index, scales, values, dimensions, context, next) {
      const group = next?.(index, scales, values, dimensions, context) ?? null;
      for (const [at, shape] of [...(group?.children ?? [])].entries()) {
        shape.setAttribute("data-cell", String(data[index[at]].cell));
      }
      return group;
    },
  };
}

type Attributes = Record<string, string | number | undefined>;
type Shapes = (name: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement;

function setAll(element: SVGElement, attributes: Attributes): SVGElement {
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    element.setAttribute(key, String(typeof value === "number" ? +value.toFixed(2) : value));
  }
  return element;
}

/** A way to make SVG elements in a document. */
export function shapesIn(document: Document): Shapes {
  return (name, attributes, ...children) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const child of children) element.append(child);
    return setAll(element, attributes);
  };
}

function patterns({ document, id }: Frame): SVGElement {
  const make = shapesIn(document);
  const tile = { width: 6, height: 6, patternUnits: "userSpaceOnUse" };
  const ground = (fill: string): SVGElement => make("rect", { width: 6, height: 6, fill });
  return make(
    "defs",
    {},
    make(
      "pattern",
      { ...tile, id: `${id}-hatch`, patternTransform: "rotate(45)" },
      ground("#ffffff"),
      make("rect", { width: 1.3, height: 6, fill: "#b4b9c2" }),
    ),
    make(
      "pattern",
      { ...tile, id: `${id}-dots` },
      ground("#e3e1da"),
      make("circle", { cx: 3, cy: 3, r: 0.8, fill: "#a19d91" }),
    ),
  );
}

/** Gives a chart the house style. Its `--width` is the least at which its type can be read. */
export function styled(frame: Frame, chart: SVGElement, width: number): SVGElement {
  chart.prepend(patterns(frame));
  return setAll(chart, {
    class: "plot",
    role: "img",
    "aria-label": frame.label,
    "font-family": FONT,
    "font-size": TYPE,
    style: `--width: ${width}px`,
  });
}

/** A Plot chart in the house style. */
export function plot(frame: Frame, options: Plot.PlotOptions & { width: number }): SVGElement {
  const chart = Plot.plot({ document: frame.document, figure: false, ...options }) as SVGElement;
  chart.querySelector("style")?.remove();
  // Plot labels its groups, which ARIA does not allow on an element that has no role.
  for (const group of chart.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  return styled(frame, chart, options.width);
}

/** The width of a chart that has no cells or labels to set one. Two fit across a sheet of paper. */
export function lineChartWidth({ room = NARROW, fill }: Frame): number {
  return fill ? room : Math.min(room, 400);
}
