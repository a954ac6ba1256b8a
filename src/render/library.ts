// The library's functions that render a result, and work in a browser too. Those that need Node are
// in node.ts.

import type { Trace } from "../analysis/explain.js";
import type { Result } from "../result.js";
import { nameAmong } from "../scenario/parse/names.js";
import type { System } from "../systems/definition.js";
import { TERMINAL, writeAnswer } from "./answers/answer.js";
import { rulesAnswer, rulesBlocks } from "./answers/rules.js";
import { traceAnswer } from "./answers/trace.js";
import { checkedFigure, checkedPage, checkedResult, checkedTable } from "./arguments.js";
import { PORTABLE_FORMATS } from "./formats/index.js";
import { write as asMarkdown } from "./formats/markup/markdown.js";
import { write as asText } from "./formats/text.js";
import type { FigureOptions, PrintOptions, ReportOptions, TableFormat } from "./options.js";

/** A result of any kind, as its command prints it. */
export function toText(result: Result): string {
  return asText(checkedResult(result).document(TERMINAL));
}

/** One self-contained HTML page. */
export async function toReport(result: Result, options?: ReportOptions): Promise<string> {
  return (await writeAnswer(checkedResult(result, options), PORTABLE_FORMATS.html)) as string;
}

/** A result as tables for a rulebook, a wiki or a screen. */
export async function toTable(
  result: Result,
  format: TableFormat,
  options: PrintOptions = {},
): Promise<string> {
  const answer = checkedTable(result, options);
  const name = nameAmong(
    String(format),
    [...Object.keys(PORTABLE_FORMATS), "csv"],
    "a table format",
  ) as TableFormat;
  return (await (name === "csv"
    ? answer.csv?.()
    : writeAnswer(answer, PORTABLE_FORMATS[name], checkedPage(options)))) as string;
}

/**
 * One of a report's charts for print, as SVG. It draws the measures that were asked for, or else
 * the headline.
 */
export async function toFigure(result: Result, options: FigureOptions = {}): Promise<string> {
  return (await writeAnswer(checkedFigure(result, options), PORTABLE_FORMATS.svg)) as string;
}

export function tellingAsText(trace: Trace): string {
  return asText(traceAnswer(trace).document(TERMINAL));
}

export function rulesAsText(system: System): string {
  return asText(rulesAnswer([system]).document(TERMINAL));
}

export function rulesAsMarkdown(system: System): string {
  return asMarkdown({ look: "sheet", title: "", blocks: rulesBlocks(system) });
}
