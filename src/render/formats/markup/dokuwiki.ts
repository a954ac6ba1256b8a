// Writes DokuWiki markup.

import { bodyOf, type Document, type Table } from "../../document.js";
import type { Page } from "../format.js";
import { type Markup, writeMarkup } from "./markup.js";

/**
 * Text that needs no escaping: words, numbers and lone punctuation, which match none of DokuWiki's
 * markup, smileys or typography rules.
 */
const HARMLESS =
  /^[<>]?(?:[\p{L}\p{N} ×–−±≈]|[.,:%](?= |$)|(?<=\d)[.,](?=\d)|(?<= )\/(?= )|(?<=\p{L})[-'](?=\p{L}| ))*$/u;

/**
 * Exceptions to that: "2x3", a leading ">", and capitals such as LOL and FIXME, which become
 * pictures.
 */
const ACTED_ON = /\d[xX]\d|^[<>]\D|[A-Z]{3}/;

function escapeWiki(text: string): string {
  if (HARMLESS.test(text) && !ACTED_ON.test(text)) return text;
  return `<nowiki>${text.replace(/<\/nowiki>/gi, "</nowiki>%%$&%%<nowiki>")}</nowiki>`;
}

function tableLines(table: Table): string[] {
  const { head, top, align } = table;
  // Two spaces before a cell's text align it right, and an empty "^" widens the cell before it.
  const lineOf = (texts: string[], sign: (column: number) => string): string =>
    texts
      .map((text, i) => `${sign(i)}${align[i] === "r" ? "  " : " "}${escapeWiki(text)} `)
      .join("") + sign(texts.length);
  return [
    ...(top ? [`^  ^  ${escapeWiki(top)}  ${"^".repeat(head.length - 1)}`] : []),
    lineOf(head, () => "^"),
    ...bodyOf(table).map((row) => lineOf(row, (i) => (align[i] === "h" ? "^" : "|"))),
  ];
}

const bold = (text: string): string => `**${escapeWiki(text)}**`;

const DOKUWIKI: Markup = {
  heading(level, text) {
    // A heading's text is taken as it stands, so only its own marks could be misread.
    if (/==|^=|=$/.test(text)) return bold(text);
    const marks = "=".repeat(7 - level);
    return `${marks} ${text} ${marks}`;
  },
  paragraph: escapeWiki,
  bold,
  item: (text) => `  * ${escapeWiki(text)}`,
  // Indented lines are shown as they are, unless they look like a list.
  code: (text) => text.replace(/^(?=\s*[-*])/gm, "\u00a0").replace(/^/gm, "  "),
  table: tableLines,
  image: (file, caption, { width }) =>
    `{{${file}?${Math.round(width * 1.5)}|${caption.replace(/[{}|]/g, " ")}}}`,
};

export function write(document: Document, page: Page): string {
  // What is pasted into another page should not start a section of it.
  const heading: Markup["heading"] = (_, text) => bold(text);
  return writeMarkup(
    document.look === "book" ? DOKUWIKI : { ...DOKUWIKI, heading },
    document,
    page,
  );
}
