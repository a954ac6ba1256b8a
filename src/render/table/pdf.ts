import { createRequire } from "node:module";
import { type Font, openSync } from "fontkit";
import pdfmake from "pdfmake";
import type { Content, CustomTableLayout, TableCell } from "pdfmake/interfaces.js";
import { InputError } from "../../errors.js";
import { LONGEST_DESCRIPTION } from "../../scenario/limits.js";
import { wordsUpTo } from "../../scenario/names.js";
import { quoted } from "../../words.js";
import { greyHex } from "../charts/colour.js";
import type { Paper } from "./formats.js";
import type { Sheet } from "./sheet.js";
import { bodyOf, columnWidths, fitted, type Table } from "./table.js";

const { resolve } = createRequire(import.meta.url);
const REGULAR = resolve("dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf");
const BOLD = resolve("dejavu-fonts-ttf/ttf/DejaVuSansCondensed-Bold.ttf");
const [regular, bold] = [REGULAR, BOLD].map((path) => openSync(path) as Font);

const MARGIN = 40;
const PADDING = 4;
const PAGE_WIDTH = { a4: 595, letter: 612 };
/** A table of up to this many rows moves whole to the next page, rather than break. */
const SHORT = 20;

export interface PdfOptions {
  paper: Paper;
  /** Closer lines and tables of full width, for a page that holds several sheets. */
  compact?: boolean;
}

/** Sheets that start on a new page, under a heading if there is one. */
export interface PdfPage {
  heading?: string;
  sheets: Sheet[];
}

/** The writer sets every line from left to right, so it would put these in the wrong order. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067]/;

function checkText({ title, description = "", tables, notes }: Sheet): void {
  const headings = tables.flatMap(({ caption, side, top, columns }) => [
    caption,
    side,
    top,
    ...columns,
  ]);
  const texts = [title, description, ...notes, ...headings, ...tables.flatMap(bodyOf).flat()];
  const refuse = (what: string, text: string): never => {
    throw new InputError(
      `the PDF font cannot print ${what}, in ${quoted(text)}. Write html, and print that`,
    );
  };
  for (const text of new Set(texts)) {
    // A stored result has not been held to the limits on a scenario.
    for (const word of text.split(" ")) wordsUpTo(LONGEST_DESCRIPTION, "a word in a PDF", word);
    if (RIGHT_TO_LEFT.test(text)) refuse("from right to left", text);
    for (const character of text) {
      const code = character.codePointAt(0) ?? 0;
      if (![regular, bold].every((font) => font.hasGlyphForCodePoint(code)))
        refuse(character, text);
    }
  }
}

function tableContent(
  table: Table,
  widthOf: (text: string) => number,
  room: number,
  compact: boolean,
): Content {
  const { caption, side, top, columns, rows } = table;
  const blanks = (count: number): TableCell[] => Array.from({ length: count }, () => ({}));
  const head: TableCell[][] = [
    [
      { text: side, bold: true },
      ...columns.map((text): TableCell => ({ text, bold: true, alignment: "right" })),
    ],
  ];
  if (top)
    head.unshift([
      "",
      { text: top, bold: true, colSpan: columns.length, alignment: "center" },
      ...blanks(columns.length - 1),
    ]);
  if (caption)
    head.unshift([
      { text: caption, colSpan: columns.length + 1, margin: [-PADDING, 0, 0, 1] },
      ...blanks(columns.length),
    ]);
  const body = rows.map(({ label, cells }): TableCell[] => [
    { text: label, bold: true },
    ...cells.map(
      ({ text, grey }): TableCell => ({
        text,
        alignment: "right",
        fillColor: grey ? greyHex(grey) : undefined,
      }),
    ),
  ]);
  const [first, ...others] = columnWidths(table, widthOf).map((width) => Math.min(room / 2, width));
  // The columns stretch to carry the headings that span them.
  const spanned = compact ? room : Math.min(room, Math.max(widthOf(caption), first + widthOf(top)));
  const stretch =
    Math.max(
      0,
      others.reduce((left, width) => left - width, spanned - first),
    ) / others.length;
  const widths = [first, ...others.map((width) => width + stretch)].map(
    (width) => width - 2 * PADDING,
  );
  const layout: CustomTableLayout = {
    hLineWidth: (line) =>
      line === (caption ? 1 : 0) || line === head.length + body.length
        ? 0.9
        : line === head.length
          ? 0.5
          : 0,
    vLineWidth: () => 0,
    paddingLeft: () => PADDING,
    paddingRight: () => PADDING,
    paddingTop: () => (compact ? 1 : 2),
    paddingBottom: () => (compact ? 1 : 2),
  };
  return {
    table: {
      headerRows: head.length,
      dontBreakRows: true,
      widths,
      body: [...head, ...body],
    },
    layout,
    unbreakable: rows.length <= SHORT,
    margin: [0, 0, 0, compact ? 4 : 12],
  };
}

function sheetContent(sheet: Sheet, { paper, compact = false }: PdfOptions): Content[] {
  checkText(sheet);
  const size = compact ? 8 : 9;
  const room = PAGE_WIDTH[paper] - 2 * MARGIN;
  const widths = new Map<string, number>();
  const widthOf = (text: string): number => {
    const width =
      widths.get(text) ??
      (bold.layout(text).advanceWidth * size) / bold.unitsPerEm + 2 * PADDING + 1;
    widths.set(text, width);
    return width;
  };
  const tables = sheet.tables.flatMap((table) => fitted(table, room, widthOf));
  const notes = compact ? [sheet.notes.join(" ")] : sheet.notes;
  return [
    {
      text: sheet.title,
      bold: true,
      fontSize: compact ? 10 : 15,
      margin: compact ? [0, 10, 0, 2] : [0, 0, 0, 10],
    },
    sheet.description ? { text: sheet.description, fontSize: size, margin: [0, 0, 0, size] } : [],
    { stack: tables.map((table) => tableContent(table, widthOf, room, compact)), fontSize: size },
    { stack: notes.map((text) => ({ text, margin: [0, 0, 0, 2] })), fontSize: compact ? 6 : 7.5 },
  ];
}

export async function writePdf(
  title: string,
  pages: PdfPage[],
  options: PdfOptions,
): Promise<Uint8Array> {
  pdfmake.setFonts({ DejaVu: { normal: REGULAR, bold: BOLD } });
  pdfmake.setUrlAccessPolicy(() => false);
  pdfmake.setLocalAccessPolicy((path) => path === REGULAR || path === BOLD);
  const content = pages.map(
    ({ heading, sheets }, index): Content => ({
      stack: [
        ...(heading ? [{ text: heading, bold: true, fontSize: 16 }] : []),
        ...sheets.flatMap((sheet) => sheetContent(sheet, options)),
      ],
      pageBreak: index > 0 ? "before" : undefined,
    }),
  );
  const footer = (page: number, count: number): Content =>
    count > 1
      ? { text: `${page} / ${count}`, alignment: "center", fontSize: 7.5, margin: [0, 12, 0, 0] }
      : "";
  const pageSize = options.paper === "a4" ? "A4" : "LETTER";
  return pdfmake
    .createPdf({
      info: { title },
      pageSize,
      pageMargins: MARGIN,
      defaultStyle: { font: "DejaVu" },
      content,
      footer,
    })
    .getBuffer();
}
