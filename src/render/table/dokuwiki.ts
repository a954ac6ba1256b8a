import { paragraphs } from "../columns.js";
import type { Sheet } from "./sheet.js";
import { bodyOf, type Table } from "./table.js";

/** Words, numbers and lone punctuation, which no DokuWiki markup, smiley or typography rule matches. */
const HARMLESS =
  /^[<>]?(?:[\p{L}\p{N} ×–−±≈]|[.,:%](?= |$)|(?<=\d)[.,](?=\d)|(?<= )\/(?= )|(?<=\p{L})[-'](?=\p{L}| ))*$/u;

function escapeWiki(text: string): string {
  if (HARMLESS.test(text) && !/\dx\d|^[<>]\D/i.test(text)) return text;
  return `<nowiki>${text.replace(/<\/nowiki>/gi, "</nowiki>%%$&%%<nowiki>")}</nowiki>`;
}

function tableLines(table: Table): string[] {
  // Two spaces before a cell's text align it right, and an empty "^" widens the cell before it.
  const head = `^ ${escapeWiki(table.side)} ^${table.columns.map((text) => `  ${escapeWiki(text)} ^`).join("")}`;
  const top = `^  ^  ${escapeWiki(table.top)}  ${"^".repeat(table.columns.length)}`;
  const body = bodyOf(table).map(
    ([label, ...cells]) =>
      `^ ${escapeWiki(label)} |${cells.map((text) => `  ${escapeWiki(text)} |`).join("")}`,
  );
  return [...(table.top ? [top] : []), head, ...body];
}

/** The title is in bold, as nothing can be escaped inside a DokuWiki heading. */
export function sheetAsDokuwiki({ title, tables, notes }: Sheet): string {
  const bold = (text: string): string[] => (text ? [`**${escapeWiki(text)}**`] : []);
  return paragraphs([
    bold(title),
    ...tables.flatMap((table) => [bold(table.caption), tableLines(table)]),
    notes.map((note) => `  * ${escapeWiki(note)}`),
  ]);
}
