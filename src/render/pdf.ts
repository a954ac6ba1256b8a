import type { Result } from "../engine/result.js";
import type { PrintOptions } from "./table/formats.js";
import { sheetOf } from "./table/sheet.js";

/** A result's tables as a PDF. This needs Node, for the font files. */
export async function toPdf(result: Result, options: PrintOptions = {}): Promise<Uint8Array> {
  const { pagesAsPdf } = await import("./table/pdf.js");
  const sheet = sheetOf(result, options);
  return pagesAsPdf(sheet.title, [{ sheets: [sheet] }], { paper: options.paper ?? "a4" });
}
