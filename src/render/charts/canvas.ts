import * as Plot from "@observablehq/plot";
import type { Dimension } from "../../analysis/grid.js";
import { orderOf } from "../../analysis/grid.js";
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
}

export interface Placed extends Swatch {
  cell: number;
  /** Its place along each of the chart's two dimensions. */
  i: number;
  j: number;
}

const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif";
export const MUTED = "#6b7280";
/** About how wide a character is at the charts' 11 px. */
export const CHARACTER = 6.4;

export function placedCells({ paint, offset }: Panel, x: Dimension, y?: Dimension): Placed[] {
  return (y ? orderOf(y) : [0]).flatMap((row, j) =>
    orderOf(x).map((column, i) => {
      const cell = offset + row * (y?.stride ?? 0) + column * x.stride;
      return { ...paint.swatch(cell), cell, i, j };
    }),
  );
}

export function shortened(label: string, most = 26): string {
  return label.length > most ? `${label.slice(0, most - 1)}…` : label;
}

export function widthOfLabels(labels: string[]): number {
  return Math.ceil(Math.max(...labels.map((label) => shortened(label).length)) * CHARACTER);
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

function patterns({ document, id }: Pick<Panel, "document" | "id">): SVGElement {
  const make = (
    name: string,
    attributes: Record<string, string | number>,
    ...children: SVGElement[]
  ): SVGElement => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    element.append(...children);
    return element;
  };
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

/** A Plot chart in the house style, which scales with its container. */
export function plot(
  panel: Pick<Panel, "document" | "id" | "label">,
  options: Plot.PlotOptions & { width: number },
): SVGElement {
  const { document, label } = panel;
  const chart = Plot.plot({ document, className: "plot", figure: false, ...options }) as SVGElement;
  chart.querySelector("style")?.remove();
  // Plot labels its groups, which ARIA does not allow on an element that has no role.
  for (const group of chart.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  chart.prepend(patterns(panel));
  const attributes = {
    role: "img",
    "aria-label": label,
    "font-family": FONT,
    "font-size": 11,
    style: `--width: ${options.width}px`,
  };
  for (const [key, value] of Object.entries(attributes)) chart.setAttribute(key, String(value));
  return chart;
}
