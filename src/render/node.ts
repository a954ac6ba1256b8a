// The library's functions for PDF, PNG and docx. They need Node, as they read font files.

import type { Best } from "../analysis/best/index.js";
import { kindOf } from "../analysis/stored/kind.js";
import { check } from "../arguments.js";
import type { Result } from "../result.js";
import { nameAmong } from "../scenario/parse/names.js";
import { type Answer, writeAnswer } from "./answers/answer.js";
import { checkedFigure, checkedPage, checkedResult, checkedTable } from "./arguments.js";
import { FORMATS } from "./formats/node.js";
import type {
  FigureOptions,
  FileFormat,
  FileOptions,
  PageOptions,
  PrintOptions,
} from "./options.js";

async function bytesOf(answer: Answer, format: string, options: PageOptions): Promise<Uint8Array> {
  const name = nameAmong(format, Object.keys(FORMATS), "a format") as FileFormat;
  const content = await writeAnswer(answer, FORMATS[name], checkedPage(options));
  return content instanceof Uint8Array ? content : new TextEncoder().encode(content as string);
}

/** The bytes of a file, in any format that people read. */
export async function toBytes(
  result: Result,
  format: FileFormat,
  options: FileOptions = {},
): Promise<Uint8Array> {
  checkedPage(options);
  const { as } = options;
  check([undefined, "table", "figure"].includes(as), 'as must be "table" or "figure"');
  const answer = as
    ? { table: checkedTable, figure: checkedFigure }[as](result, options)
    : checkedResult(result);
  const textOnly = as === "figure" && ["terminal", "markup"].includes(FORMATS[format]?.medium);
  check(!textOnly, "a figure can be svg, png, pdf, docx or html");
  return bytesOf(answer, String(format), options);
}

/** A result's tables as a PDF. */
export async function toPdf(result: Result, options: PrintOptions = {}): Promise<Uint8Array> {
  return bytesOf(checkedTable(result, options), "pdf", options);
}

/** One of a result's charts, as a PDF of the figure's own size. */
export async function toFigurePdf(
  result: Result,
  options: FigureOptions = {},
): Promise<Uint8Array> {
  return bytesOf(checkedFigure(result, options), "pdf", options);
}

/** What `best` found, on one page. */
export async function toHandout(result: Best, options: PageOptions = {}): Promise<Uint8Array> {
  const answer = checkedResult(result);
  check(kindOf(result) === "best", "a handout is made from what best() gives");
  return bytesOf(answer, "pdf", options);
}
