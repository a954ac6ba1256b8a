import type { JSX } from "preact";
import { NARROW, WIDE } from "../charts/canvas.js";

/** A chart as markup, and the pixels that it needs on a wide screen. */
export interface Drawn {
  markup: string;
  width: number;
}

function widthOf(svg: SVGElement): number {
  return Number(svg.getAttribute("width"));
}

/**
 * Draws a chart for a wide screen, and again for a phone if the first would not fit one. The
 * style sheet shows one of the two, so that type is never shrunk and no script is needed.
 */
export function drawnTwice(draw: (room: number) => SVGElement): Drawn {
  const wide = draw(WIDE);
  const width = widthOf(wide);
  if (width <= NARROW) return drawnOnce(wide);
  const narrow = draw(NARROW);
  wide.classList.add("wide");
  narrow.classList.add("narrow");
  return { width, markup: wide.outerHTML + narrow.outerHTML };
}

export function drawnOnce(svg: SVGElement): Drawn {
  return { markup: svg.outerHTML, width: widthOf(svg) };
}

export function Chart({ markup }: Drawn): JSX.Element {
  return <div class="chart" dangerouslySetInnerHTML={{ __html: markup }} />;
}

/** The pixels inside a card on a full screen, and between its panels. */
const CARD = 1026;
const GAP = 16;

/**
 * Tells the style sheet how to set out `count` panels of one `width`: in as few rows as fit,
 * which are then as full as they can be.
 */
export function panelStyle(count: number, width: number): Record<string, string | number> {
  const rows = Math.ceil(count / Math.max(1, Math.floor(CARD / (width + GAP))));
  return { "--panel": `${width}px`, "--count": count, "--across": Math.ceil(count / rows) };
}
