// Writes a Word file, with the docx package.

import * as Word from "docx";
import { greyHex } from "../../charts/colour.js";
import type { Picture } from "../../charts/picture/shapes.js";
import { cellText, type Document } from "../../document.js";
import { textWidth } from "../../text-width.js";
import type { FittedTable } from "../fit.js";
import type { Page } from "../format.js";
import { writePicture } from "../png.js";
import { keepGroupsOf, pageGeometry, runningTitle, type Typesetter } from "./keep-together.js";

/** Word measures type in half points, lengths in twentieths of a point, and pictures in pixels. */
const halves = (points: number): number => Math.round(points * 2);
const twips = (points: number): number => Math.round(points * 20);
const pixels = (points: number): number => (points * 96) / 72;

/** In points. */
const TABLE_FONT_SIZE = 9;
const PADDING = 4;

function styled(size: number, before: number, after: number, bold = false) {
  return {
    run: { size: halves(size), bold, color: "000000" },
    paragraph: { spacing: { before: twips(before), after: twips(after) } },
  };
}

function aligned(alignment: "left" | "center" | "right", bold = false) {
  const { run, paragraph } = styled(TABLE_FONT_SIZE, 1.5, 1.5, bold);
  return { run, paragraph: { ...paragraph, alignment } };
}

/**
 * Every paragraph has one of these named styles, so that a layout program can map each to one of
 * its own.
 */
const STYLES = {
  "Body Text": styled(10, 3, 3),
  Caption: styled(10, 12, 3, true),
  Description: styled(TABLE_FONT_SIZE, 0, 3),
  "List Bullet": styled(10, 1, 1),
  Code: {
    ...styled(TABLE_FONT_SIZE, 3, 3),
    run: { size: halves(TABLE_FONT_SIZE), font: "Courier New" },
  },
  Figure: styled(10, 3, 3),
  Note: styled(8, 3, 0),
  Footer: styled(8, 0, 0),
  "Table Title": styled(TABLE_FONT_SIZE, 8, 2, true),
  "Table Spanning Heading": aligned("center", true),
  "Table Heading": aligned("right", true),
  "Table Label": aligned("left", true),
  "Table Text": aligned("left"),
  "Table Figure": aligned("right"),
};

/**
 * A block that is yet to be made. A paragraph cannot be changed afterwards, so one is made only
 * when it is known whether it stays with the next.
 */
type PendingBlock = (
  kept: Pick<Word.IParagraphOptions, "keepNext" | "pageBreakBefore">,
) => Promise<Word.FileChild[]>;

function idOf(style: keyof typeof STYLES): string {
  return style.replaceAll(" ", "");
}

function itemOf(...paragraphs: Word.IParagraphOptions[]): PendingBlock {
  return async (kept) => paragraphs.map((each) => new Word.Paragraph({ ...each, ...kept }));
}

function tableItem(
  { caption, top, head, align, rows, widths, stretch }: FittedTable,
  long: boolean,
): PendingBlock {
  const line = (size: number) => ({ style: Word.BorderStyle.SINGLE, size, color: "000000" });
  const cellOf = (text: string, style: keyof typeof STYLES, keepNext = true, more: object = {}) =>
    new Word.TableCell({
      children: [new Word.Paragraph({ text, style: idOf(style), keepNext })],
      ...more,
    });
  const placed = (column: number) => ({
    width: { size: twips(widths[column]), type: Word.WidthType.DXA },
    margins: {
      left: twips(PADDING),
      right: twips(PADDING + (align[column] === "r" ? stretch / 2 : 0)),
    },
  });
  const rowOf = (children: Word.TableCell[], tableHeader?: true) =>
    new Word.TableRow({ children, tableHeader, cantSplit: true });
  const styles = { h: "Table Label", l: "Table Text", r: "Table Figure" } as const;
  return async ({ keepNext }) => {
    const spanning = cellOf(top ?? "", "Table Spanning Heading", true, {
      columnSpan: head.length - 1,
    });
    const headings = head.map((text, i) =>
      cellOf(text, align[i] === "r" ? "Table Heading" : "Table Label", true, {
        ...placed(i),
        borders: { bottom: line(4) },
      }),
    );
    const body = rows.map(({ cells, opens }, row) =>
      cells.map((cell, i) =>
        cellOf(
          cellText(cell),
          styles[align[i] as "h"],
          row < rows.length - 1 ? !long : Boolean(keepNext),
          {
            ...placed(i),
            borders: opens ? { top: line(2) } : undefined,
            shading: cell.grey
              ? { type: Word.ShadingType.CLEAR, fill: greyHex(cell.grey).slice(1) }
              : undefined,
          },
        ),
      ),
    );
    const table = new Word.Table({
      layout: Word.TableLayoutType.FIXED,
      width: {
        size: widths.reduce((total, width) => total + twips(width), 0),
        type: Word.WidthType.DXA,
      },
      columnWidths: widths.map(twips),
      borders: { ...Word.TableBorders.NONE, top: line(8), bottom: line(8) },
      rows: [
        ...(top ? [rowOf([cellOf("", "Table Label", true, placed(0)), spanning], true)] : []),
        rowOf(headings, true),
        ...body.map((cells) => rowOf(cells)),
      ],
    });
    return caption
      ? [new Word.Paragraph({ text: caption, style: idOf("Table Title"), keepNext: true }), table]
      : [table];
  };
}

function pictureItem(picture: Picture, label: string, page: Page): PendingBlock {
  return async (kept) => {
    const image = new Word.ImageRun({
      type: "png",
      data: await writePicture(picture, page),
      transformation: { width: pixels(picture.width), height: pixels(picture.height) },
      altText: { name: label, description: label, title: label },
    });
    return [new Word.Paragraph({ children: [image], style: idOf("Figure"), ...kept })];
  };
}

export async function write(document: Document, page: Page): Promise<Uint8Array> {
  const { title, look, compact } = document;
  const { size, margin, inside } = pageGeometry(page.paper, compact ? 36 : 54);
  const widthOf = (text: string): number => textWidth(text, TABLE_FONT_SIZE) + 2 * PADDING + 1;
  const typesetter: Typesetter<PendingBlock> = {
    page: inside,
    fit: { room: inside.width, widthOf, stretched: look === "book" ? 125 : 0 },
    heading: ({ level, text, depth }) =>
      itemOf({
        text,
        style: level === "caption" ? "Caption" : depth > 1 ? `Heading${depth - 1}` : "Title",
      }),
    paragraph: ({ text, opening, look: kind }) =>
      itemOf({
        style: idOf(
          kind === "note" || opening
            ? "Note"
            : kind === "description"
              ? "Description"
              : "Body Text",
        ),
        children: [
          ...(opening ? [new Word.TextRun({ text: `${opening} `, style: "RunInHeading" })] : []),
          new Word.TextRun(text),
        ],
      }),
    list: (items) =>
      itemOf(
        ...items.map((text) => ({
          text,
          style: idOf("List Bullet"),
          numbering: { reference: "bullets", level: 0, custom: true },
        })),
      ),
    code: (text) => itemOf(...text.split("\n").map((line) => ({ text: line, style: "Code" }))),
    table: tableItem,
    pictures: (pictures, { label }) => pictures.map((picture) => pictureItem(picture, label, page)),
  };
  const children: Word.FileChild[] = [];
  for (const [number, { items, opens }] of keepGroupsOf(document, typesetter).entries()) {
    for (const [index, item] of items.entries()) {
      const pageBreakBefore = opens && number > 0 && index === 0;
      const made = await item({ keepNext: index < items.length - 1, pageBreakBefore });
      // Word would join two tables that touch.
      if (made[0] instanceof Word.Table && children.at(-1) instanceof Word.Table)
        children.push(new Word.Paragraph({ style: "Note" }));
      children.push(...made);
    }
  }
  const outlined = (size: number, outlineLevel: number) => {
    const { run, paragraph } = styled(size, 14, 4, true);
    return { run, paragraph: { ...paragraph, outlineLevel } };
  };
  const foot = new Word.Paragraph({
    style: "Footer",
    tabStops: [{ type: Word.TabStopType.RIGHT, position: twips(inside.width) }],
    children: [
      new Word.TextRun(runningTitle(title, inside.width, 8)),
      new Word.TextRun({ children: [new Word.Tab(), Word.PageNumber.CURRENT] }),
    ],
  });
  const bullet = {
    level: 0,
    format: Word.LevelFormat.BULLET,
    text: "•",
    style: { paragraph: { indent: { left: 280, hanging: 280 } } },
  };
  const sides = {
    top: twips(margin),
    right: twips(margin),
    bottom: twips(margin),
    left: twips(margin),
  };
  return Word.Packer.toBuffer(
    new Word.Document({
      title,
      creator: "ritual-odds",
      lastModifiedBy: "ritual-odds",
      styles: {
        default: {
          document: { run: { font: "Arial", size: halves(10) } },
          title: styled(look === "book" ? 21 : 16, 0, 8, true),
          heading1: outlined(look === "book" ? 15 : 12, 0),
          heading2: outlined(12, 1),
        },
        paragraphStyles: [
          { id: "Normal", name: "Normal", quickFormat: true },
          ...Object.entries(STYLES).map(([name, style]) => ({
            id: idOf(name as "Note"),
            name,
            basedOn: "Normal",
            quickFormat: true,
            ...style,
          })),
        ],
        characterStyles: [{ id: "RunInHeading", name: "Run-in Heading", run: { bold: true } }],
      },
      numbering: { config: [{ reference: "bullets", levels: [bullet] }] },
      sections: [
        {
          properties: {
            // Outside a book, the first page is often the only one, and needs no number.
            titlePage: look !== "book",
            page: {
              size: { width: twips(size.width), height: twips(size.height) },
              margin: { ...sides, footer: twips(margin / 2.5) },
            },
          },
          footers: { default: new Word.Footer({ children: [foot] }) },
          children,
        },
      ],
    }),
  );
}
