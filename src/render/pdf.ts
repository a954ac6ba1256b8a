// These need Node, for the font files. pdfmake is loaded only when they are called: it is slow to
// load, and requires a module that must have finished loading.

import type { Best } from "../analysis/best/index.js";
import { check } from "../arguments.js";
import type { Result } from "../result.js";
import { type FigureOptions, pictureFor } from "./figure/index.js";
import { checkPrinting, type PrintOptions } from "./table/formats.js";
import { sheetOf } from "./table/sheet.js";

/** A result's tables as a PDF. */
export async function toPdf(result: Result, options: PrintOptions = {}): Promise<Uint8Array> {
  checkPrinting(result, options);
  const sheet = sheetOf(result, options);
  return (await import("./table/pdf.js")).sheetAsPdf(sheet, options.paper ?? "a4");
}

/** One of a result's charts, as a PDF of the figure's own size. */
export async function toFigurePdf(
  result: Result,
  options: FigureOptions = {},
): Promise<Uint8Array> {
  const picture = await pictureFor(result, options);
  return (await import("./pdf-document.js")).pictureAsPdf(picture);
}

/** What `best` found, on one page. */
export async function toHandout(
  result: Best,
  options: Pick<PrintOptions, "paper"> = {},
): Promise<Uint8Array> {
  checkPrinting(result, options);
  check("best" in result, "a handout is made from what best() gives");
  return (await import("./best/handout.js")).handoutOf(result, options.paper ?? "a4");
}
