import { paragraphs } from "../columns.js";
import type { Sheet } from "./sheet.js";
import { bodyOf, type Table } from "./table.js";

/** Words, numbers and lone punctuation, which no DokuWiki markup, smiley or typography rule matches. */
const HARMLESS =
  /^[<>]?(?:[\p{L}\p{N} ×–−±≈]|[.,:%](?= |$)|(?<=\d)[.,](?=\d)|(?<= )\/(?= )|(?<=\p{L})[-'](?=\p{L}| ))*$/u;

/** Words that it does act on: "2x3", a quotation's ">", and capitals such as LOL and FIXME, which become pictures. */
const ACTED_ON = /\d[xX]\d|^[<>]\D|[A-Z]{3}/;

export function escapeWiki(text: string): string {
  if (HARMLESS.test(text) && !ACTED_ON.test(text)) return text;
  return `<nowiki>${text.replace(/<\/nowiki>/gi, "</nowiki>%%$&%%<nowiki>")}</nowiki>`;
}

export function tableLines(table: Table): string[] {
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
export function sheetAsDokuwiki({ title, description, tables, notes }: Sheet): string {
  const bold = (text: string): string[] => (text ? [`**${escapeWiki(text)}**`] : []);
  return paragraphs([
    bold(title),
    description ? [escapeWiki(description)] : [],
    ...tables.flatMap((table) => [bold(table.caption), tableLines(table)]),
    notes.map((note) => `  * ${escapeWiki(note)}`),
  ]);
}
