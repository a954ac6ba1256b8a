import { check, checkResult, isObject } from "../../arguments.js";
import { at } from "../../errors.js";
import type { Result } from "../../result.js";
import { type Chart, layoutParsers } from "../../scenario/layout.js";
import type { Picture } from "../charts/plate.js";
import { blankDocument } from "../document.js";
import { checkWording, type Wording } from "../wording.js";

export interface FigureOptions extends Wording {
  /** Unless given: the values of a sweep, or the outcomes of a single question. */
  chart?: Chart;
  /** Such as "85mm" or "3.5in", or a number of points. 120mm unless given. */
  width?: string | number;
  /** For print in black and white. */
  grey?: boolean;
  /** For the numbers in a heatmap or beside bars. */
  decimals?: number;
}

/** @internal Plot takes a quarter of a second to load, so it waits until now. */
export async function pictureFor(result: Result, options: FigureOptions): Promise<Picture> {
  checkResult(result);
  check(isObject(options), 'the options must be an object, such as { width: "85mm" }');
  checkWording(options);
  const { chart, decimals, width = "120mm" } = options;
  const layout = {
    ...options,
    decimals: decimals === undefined ? decimals : layoutParsers.decimals(String(decimals)),
    chart: chart && layoutParsers.chart(String(chart)),
    width: at("width", () =>
      layoutParsers.width(typeof width === "number" ? `${width}pt` : `${width}`),
    ),
  };
  const [{ figureOn }, document] = await Promise.all([import("./draw.js"), blankDocument()]);
  return figureOn(document, result, layout);
}

/** One of a report's charts for print, as SVG. It draws the measures that were asked for, or else the headline. */
export async function toFigure(result: Result, options: FigureOptions = {}): Promise<string> {
  return (await pictureFor(result, options)).svg;
}
