import { aligned, paragraphs, widthOf, wrapped } from "../columns.js";
import type { Sheet } from "./sheet.js";
import { bodyOf, fitted, type Table } from "./table.js";

const WIDEST = 160;

export function tableLines(whole: Table): string[][] {
  return fitted(whole, WIDEST, (text) => widthOf(text) + 2).map((table) => {
    const [head, ...body] = aligned([[table.side, ...table.columns], ...bodyOf(table)], "lr");
    const side = table.rows.reduce(
      (most, { label }) => Math.max(most, widthOf(label)),
      widthOf(table.side),
    );
    const top = table.top && `${" ".repeat(side + 2)}${table.top}`;
    return [table.caption, top, head, "─".repeat(widthOf(head)), ...body].filter(Boolean);
  });
}

export function sheetAsText({ title, description, tables, notes }: Sheet): string {
  return paragraphs([
    [title, ...(description ? wrapped(description) : [])],
    ...tables.flatMap(tableLines),
    notes.flatMap((note) => wrapped(note)),
  ]);
}
