import type { Result } from "../result.js";
import { checkPrinting, type PrintOptions } from "./table/formats.js";
import type { PdfOptions, PdfPage } from "./table/pdf.js";
import { sheetOf } from "./table/sheet.js";

/** pdfmake is loaded only now: it is slow to load, and requires a module that must have finished loading. */
export async function pagesAsPdf(
  title: string,
  pages: PdfPage[],
  options: PdfOptions,
): Promise<Uint8Array> {
  return (await import("./table/pdf.js")).writePdf(title, pages, options);
}

/** A result's tables as a PDF. This needs Node, for the font files. */
export async function toPdf(result: Result, options: PrintOptions = {}): Promise<Uint8Array> {
  checkPrinting(result, options);
  const sheet = sheetOf(result, options);
  return pagesAsPdf(sheet.title, [{ sheets: [sheet] }], { paper: options.paper ?? "a4" });
}
