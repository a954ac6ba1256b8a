import { aligned, paragraphs } from "../columns.js";
import type { Sheet } from "./sheet.js";
import { bodyOf, cornerOf, type Table } from "./table.js";

/** Escapes what Markdown, its tables and its autolinks would act on. "<0.1%" is left readable. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]|~^&#$@{}]|<(?![\d= ])|:(?=\/\/|\w+:)|(?<=www)\./gi, "\\$&");
}

/** A pipe table, from text that is already escaped. `align` is as for `aligned`. */
export function markdownTable(head: string[], body: string[][], align: string): string[] {
  const rule = head.map((_, i) => ((align[i] ?? align.at(-1)) === "l" ? ":--" : "--:"));
  return [head, rule, ...body].map((row) => `| ${row.join(" | ")} |`);
}

export function tableLines(table: Table): string[] {
  const rows = [[cornerOf(table), ...table.columns], ...bodyOf(table)];
  const padded = aligned(
    rows.map((row) => row.map(escapeMarkdown)),
    "lr",
    "\0",
  );
  const [head, ...body] = padded.map((line) => line.split("\0"));
  return markdownTable(head, body, "lr");
}

/** Text for the start of a line, where more characters have a meaning. */
export function paragraphOf(text: string): string {
  return escapeMarkdown(text).replace(/^\d*(?=[-+>=.)])/, "$&\\");
}

export function sheetAsMarkdown({ title, description, tables, notes }: Sheet): string {
  return paragraphs([
    [`## ${escapeMarkdown(title)}`],
    description ? [paragraphOf(description)] : [],
    ...tables.flatMap((table) => [
      table.caption ? [`**${escapeMarkdown(table.caption)}**`] : [],
      tableLines(table),
    ]),
    notes.map((note) => `- ${paragraphOf(note)}`),
  ]);
}
