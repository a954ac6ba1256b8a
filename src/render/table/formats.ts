import type { Result } from "../../result.js";
import type { TableOptions } from "./layout.js";
import { sheetOf } from "./sheet.js";

export type Paper = "a4" | "letter";

export interface PrintOptions extends TableOptions {
  /** For PDF and LaTeX: A4 unless given. */
  paper?: Paper;
}

type Writer = (result: Result, options: PrintOptions) => Promise<string>;

/** Each is loaded when it is used, which keeps the others out of start-up. */
const WRITERS = {
  text: async (result, options) =>
    (await import("./text.js")).sheetAsText(sheetOf(result, options)),
  markdown: async (result, options) =>
    (await import("./markdown.js")).sheetAsMarkdown(sheetOf(result, options)),
  dokuwiki: async (result, options) =>
    (await import("./dokuwiki.js")).sheetAsDokuwiki(sheetOf(result, options)),
  html: async (result, options) =>
    (await import("./html.js")).sheetAsHtml(sheetOf(result, options)),
  svg: async (result, options) => (await import("./svg.js")).sheetAsSvg(sheetOf(result, options)),
  latex: async (result, options) =>
    (await import("./latex.js")).sheetAsLatex(sheetOf(result, options), options.paper ?? "a4"),
  csv: async (result, options) => (await import("./csv.js")).tableAsCsv(result, options),
} satisfies Record<string, Writer>;

export type TableFormat = keyof typeof WRITERS;

/** A result as tables for a rulebook, a wiki or a screen. */
export function toTable(
  result: Result,
  format: TableFormat,
  options: PrintOptions = {},
): Promise<string> {
  return WRITERS[format](result, options);
}
