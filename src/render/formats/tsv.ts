// Writes a document's tables as tab-separated values, for pasting into a spreadsheet.

import { bodyOf, type Document, flatHead, type Table } from "../document.js";
import { flatBlocksOf } from "./flatten.js";

/**
 * "+3.2", or "+3.2 ± 0.1". These start like a formula but are harmless, so they are not escaped.
 */
const SIGNED_FIGURE = /^[-+][\d.,]+%?( ± [\d.,]+)?$/;

/** Text that a spreadsheet would run as a formula, or take for a quotation, is kept as text. */
function fieldOf(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  const safe = /^[-+=@]/.test(line) && !SIGNED_FIGURE.test(line) ? `'${line}` : line;
  return safe.includes('"') ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export function tableAsTsv(table: Table): string {
  return [flatHead(table), ...bodyOf(table)]
    .map((row) => `${row.map(fieldOf).join("\t")}\n`)
    .join("");
}

/** Only the tables. Where there are several, each is under its caption, after a blank line. */
export function write(document: Document): string {
  const blocks = flatBlocksOf(document);
  const tables = blocks.filter((block) => block.kind === "table");
  if (tables.length === 1) return tableAsTsv(tables[0]);
  // An answer with no figures, such as that the rules forbid it, is all in its headings.
  const headings = blocks.filter((block) => block.kind === "heading");
  if (tables.length === 0) return headings.map(({ text }) => `${fieldOf(text)}\n`).join("");
  let heading = "";
  const parts = blocks.flatMap((block) => {
    if (block.kind === "heading" && block.level !== "title") heading = block.text;
    if (block.kind !== "table") return [];
    const caption = block.name
      ? [heading, block.caption].filter(Boolean).join(": ")
      : block.caption || heading;
    return (caption && `${fieldOf(caption)}\n`) + tableAsTsv(block);
  });
  return parts.join("\n");
}
