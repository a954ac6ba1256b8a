// Writes MediaWiki's wikitext.

import { greyHex } from "../../charts/colour.js";
import { cellText, type Document, type Table } from "../../document.js";
import type { Page } from "../format.js";
import { type Markup, writeMarkup } from "./markup.js";

/**
 * Characters that wikitext would act on: its markup, the signs that start a line, and those that
 * would make a link of an address or of "ISBN", "RFC" or "PMID". Each is written as a character
 * reference.
 */
const ACTED_ON = /[&<>[\]{}|=~_]|^[-*#:; '!]|'(?='|$)|!(?=!)|:(?! |$)|\b[IRP](?=SBN|FC|MID)/g;

function escapeWiki(text: string): string {
  const named: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
  return text.replace(ACTED_ON, (sign) => named[sign] ?? `&#${sign.charCodeAt(0)};`);
}

function tableLines({ head, top, align, rows }: Table): string[] {
  const figures = align.includes("r");
  const cellOf = (sign: string, attributes: string[], text: string): string =>
    `${sign} ${attributes.map((each) => `${each} `).join("")}${attributes.length > 0 ? "| " : ""}${escapeWiki(text)}`.trimEnd();
  const styleOf = (column: number, grey?: number): string[] => {
    const rules = [
      ...(figures && align[column] !== "r" ? ["text-align:left"] : []),
      ...(grey ? [`background:${greyHex(grey)};color:#000`] : []),
    ];
    return rules.length > 0 ? [`style="${rules.join(";")}"`] : [];
  };
  return [
    `{| class="wikitable"${figures ? ' style="text-align:right"' : ""}`,
    ...(top ? ["!", cellOf("!", [`colspan="${head.length - 1}"`], top), "|-"] : []),
    ...head.map((text) => cellOf("!", ['scope="col"'], text)),
    ...rows.flatMap(({ cells }) => [
      "|-",
      ...cells.map((cell, i) =>
        align[i] === "h"
          ? cellOf("!", ['scope="row"', ...styleOf(i)], cellText(cell))
          : cellOf("|", styleOf(i, cell.grey), cellText(cell)),
      ),
    ]),
    "|}",
  ];
}

const MEDIAWIKI: Markup = {
  heading: (level, text) => `${"=".repeat(level)} ${escapeWiki(text)} ${"=".repeat(level)}`,
  paragraph: escapeWiki,
  bold: (text) => `'''${escapeWiki(text)}'''`,
  item: (text) => `* ${escapeWiki(text)}`,
  code: (text) => `<pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`,
  table: tableLines,
  image: (file, caption, { width }) =>
    `[[File:${file}|${Math.round(width * 1.5)}px|alt=${escapeWiki(caption)}]]`,
};

export function write(document: Document, page: Page): string {
  return writeMarkup(MEDIAWIKI, document, page);
}
