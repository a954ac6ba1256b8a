// Writes a PDF, with pdfmake.

import type {
  Content,
  ContentText,
  Margins,
  TableCell,
  TDocumentDefinitions,
} from "pdfmake/interfaces.js";
import { InputError } from "../../../errors.js";
import { grouped } from "../../../words.js";
import { greyHex } from "../../charts/colour.js";
import type { Picture } from "../../charts/picture/shapes.js";
import { type Block, cellText, type Document } from "../../document.js";
import type { FittedTable } from "../fit.js";
import { Fonts } from "../fonts.js";
import type { Page } from "../format.js";
import { documentAsPicture } from "../svg.js";
import {
  keepGroupsOf,
  PAGE_NUMBER,
  pageGeometry,
  runningTitle,
  type Typesetter,
} from "./keep-together.js";

/**
 * A book's style, in points: the margin, the font sizes, the `gap` between blocks, the `leading`
 * above and below a row's text, and the widest that a column of figures is `stretched`.
 */
const ROOMY = {
  margin: 51,
  title: 21,
  chapter: 16,
  heading: 12,
  caption: 9.5,
  text: 9.5,
  table: 8.5,
  note: 7.5,
  gap: 14,
  leading: 1.5,
  stretched: 125,
};
type PdfStyle = typeof ROOMY;
const COMPACT = {
  ...ROOMY,
  margin: 36,
  title: 15,
  chapter: 15,
  heading: 11,
  caption: 8.5,
  text: 8.5,
  table: 8,
  note: 7,
  gap: 8,
  leading: 0.9,
};
/** The style of anything that is not a book. */
const SHEET = {
  ...ROOMY,
  margin: 40,
  title: 15,
  caption: 10.5,
  table: 9,
  gap: 12,
  leading: 2,
  stretched: 0,
};
const PADDING = 4;
/**
 * A group that may break across pages starts a new page if it would begin further down than this
 * share of one. Its headings are then never left alone at the foot.
 */
const LOWEST_START = 0.7;
/**
 * Ways to fit a handout on one page, tried in turn: a scale for its text, and the most rows to keep
 * of a ranked table.
 */
const SQUEEZES = [
  [1, 40],
  [0.9, 40],
  [0.8, 20],
  [0.72, 10],
  [0.72, 3],
  [0.62, 1],
];

async function pdfOf(definition: TDocumentDefinitions, fonts: Fonts): Promise<Uint8Array> {
  // pdfmake requires @noble/hashes, which Node 20 cannot do while our own import of that is
  // loading.
  const { default: pdfmake } = await import("pdfmake");
  const families = [...fonts.families].map(([name, faces]) => {
    const [normal, bold, italics] = faces.map(({ path, member }) =>
      member ? [path, member] : path,
    );
    return [name, { normal, bold, italics, bolditalics: bold }];
  });
  const paths = [...fonts.families.values()].flat().map(({ path }) => path);
  pdfmake.setFonts(Object.fromEntries(families));
  pdfmake.setUrlAccessPolicy(() => false);
  pdfmake.setLocalAccessPolicy((path) => paths.includes(path));
  const info = { ...definition.info, creator: "ritual-odds" };
  return pdfmake
    .createPdf({ ...definition, info, defaultStyle: { font: fonts.first } })
    .getBuffer();
}

/** A PDF of just the picture's size, whose text can still be selected. */
export function writePicture(picture: Picture, { font }: Page): Promise<Uint8Array> {
  const fonts = new Fonts(font);
  const { width, height, svg } = picture;
  const content = { ...picture, svg: fonts.applyTo(svg), absolutePosition: { x: 0, y: 0 } };
  return pdfOf({ pageSize: { width, height }, pageMargins: 0, content }, fonts);
}

function tableContent(
  part: FittedTable,
  { table: size, leading }: PdfStyle,
  fonts: Fonts,
  bold: boolean,
): Content {
  const { caption, top, head, align, rows, widths, stretch } = part;
  const cellOf = (text: string, column: number, more: object): TableCell => ({
    text: fonts.runsOf(text),
    ...(align[column] === "r" && { alignment: "right", margin: [0, 0, stretch / 2, 0] }),
    ...more,
  });
  const spanning = (text: string, count: number, more: object): TableCell[] => [
    { text: fonts.runsOf(text), colSpan: count, ...more },
    ...Array.from({ length: count - 1 }, () => ({})),
  ];
  const heads = [
    ...(top ? [["", ...spanning(top, head.length - 1, { bold: true, alignment: "center" })]] : []),
    head.map((text, i) => cellOf(text, i, { bold: true })),
  ];
  const body = rows.map(({ cells }) =>
    cells.map((cell, i) =>
      cellOf(cellText(cell), i, {
        bold: align[i] === "h",
        fillColor: cell.grey && greyHex(cell.grey),
      }),
    ),
  );
  const [first, last] = [heads.length, heads.length + body.length];
  const table: Content = {
    table: {
      headerRows: heads.length,
      keepWithHeaderRows: 1,
      dontBreakRows: true,
      widths: widths.map((width) => width - 2 * PADDING),
      body: [...heads, ...body],
    },
    layout: {
      hLineWidth: (line) =>
        line === 0 || line === last
          ? 0.9
          : line === first
            ? 0.5
            : rows[line - first]?.opens
              ? 0.2
              : 0,
      vLineWidth: () => 0,
      paddingLeft: () => PADDING,
      paddingRight: () => PADDING,
      paddingTop: () => leading,
      paddingBottom: () => leading,
    },
  };
  const above: Content = caption
    ? { text: fonts.runsOf(caption), bold, margin: [0, leading, 0, leading + 1] }
    : [];
  return { stack: [above, table], fontSize: size };
}

function typesetterFor(
  style: PdfStyle,
  page: Typesetter<Content>["page"],
  fonts: Fonts,
  book: boolean,
): Typesetter<Content> {
  const { gap, stretched } = style;
  const words = (
    text: string,
    fontSize: number,
    margin: Margins,
    opening?: string,
  ): ContentText => {
    const bold = opening ? fonts.runsOf(`${opening} `).map((run) => ({ ...run, bold: true })) : [];
    return { text: [...bold, ...fonts.runsOf(text)], fontSize, lineHeight: 1.12, margin };
  };
  const widthOf = (text: string): number => fonts.boldWidth(text, style.table) + 2 * PADDING + 1;
  return {
    page,
    fit: { room: page.width, widthOf, stretched },
    heading({ level, text }) {
      const below = level === "caption" ? gap / 5 : (style[level] * gap) / 26;
      return {
        ...words(text, style[level], [0, level === "heading" ? gap / 3 : 0, 0, below]),
        bold: true,
      };
    },
    paragraph({ text, opening, look }) {
      if (look === "note") return words(text, style.note, [0, gap / 4, 0, 0]);
      if (look === "description") return words(text, style.table, [0, 0, 0, 4]);
      const size = opening ? (style.note + style.table) / 2 : style.text;
      return words(text, size, [0, 0, 0, book && !opening ? -gap / 5 : 0], opening);
    },
    list: (items) => ({
      ul: items.map((item) => words(item, style.table, [0, 0, 0, 1])),
      fontSize: style.table,
    }),
    code: (text) => ({ ...words(text, style.table, [gap, 0, 0, 0]), preserveLeadingSpaces: true }),
    table: (part) => tableContent(part, style, fonts, !book),
    pictures: (pictures) => pictures.map((each) => ({ ...each, svg: fonts.applyTo(each.svg) })),
  };
}

/** Makes the PDF in one style, and counts its pages. */
async function typeset(document: Document, style: PdfStyle, { paper }: Page, fonts: Fonts) {
  const { title, look } = document;
  const { size: pageSize, margin, inside: page } = pageGeometry(paper, style.margin);
  const content = keepGroupsOf(document, typesetterFor(style, page, fonts, look === "book")).map(
    ({ items, long, opens, close }, index): Content => ({
      stack: items,
      unbreakable: !long,
      // pdfmake shows this field to `pageBreakBefore`, below, which is its only use here.
      headlineLevel: long && !opens && !close && look !== "handout" ? 1 : undefined,
      // The space goes above, as space below the last block could spill over into an empty page.
      margin: [0, opens ? 0 : close ? style.gap / 2 : style.gap, 0, 0],
      pageBreak: opens && index > 0 ? "before" : undefined,
    }),
  );
  let pages = 0;
  const footer = (number: number, count: number): Content => {
    pages = count;
    if (look !== "book" && count === 1) return "";
    return {
      columns: [
        { text: fonts.runsOf(runningTitle(title, page.width, style.note)) },
        { text: `${number} / ${count}`, alignment: "right", width: PAGE_NUMBER },
      ],
      fontSize: style.note,
      margin: [margin, margin / 3, margin, 0],
    };
  };
  const definition: TDocumentDefinitions = {
    info: { title },
    pageSize,
    pageMargins: margin,
    content,
    pageBreakBefore: ({ headlineLevel, startPosition }) =>
      headlineLevel === 1 && startPosition.verticalRatio > LOWEST_START,
    footer,
  };
  return { pdf: await pdfOf(definition, fonts), pages };
}

/** Cuts each ranked table in a block down to its first `most` rows. */
function abridged(block: Block, most: number): Block {
  if (block.kind === "section")
    return { ...block, blocks: block.blocks.map((each) => abridged(each, most)) };
  if (block.kind !== "table" || block.look !== "ranked" || block.rows.length <= most) return block;
  const caption = `${block.caption}: the first ${most} of ${grouped(block.rows.length)}`;
  return { ...block, caption, rows: block.rows.slice(0, most) };
}

export async function write(document: Document, page: Page): Promise<Uint8Array> {
  const { look, compact, blocks } = document;
  if (look === "figure") return writePicture(documentAsPicture(document, page), page);
  const fonts = new Fonts(page.font);
  if (look !== "handout")
    return (
      await typeset(document, look === "book" ? (compact ? COMPACT : ROOMY) : SHEET, page, fonts)
    ).pdf;
  for (const [scale, most] of SQUEEZES) {
    const sizes = Object.entries(SHEET).map(([name, size]) => [name, size * scale]);
    const style = {
      ...Object.fromEntries(sizes),
      margin: SHEET.margin,
      stretched: ROOMY.stretched,
    };
    const shorter = { ...document, blocks: blocks.map((block) => abridged(block, most)) };
    const { pdf, pages } = await typeset(shorter, style, page, fonts);
    if (pages === 1) return pdf;
  }
  throw new InputError(
    "this does not fit on one page. Shorten the names and the description, or write html or docx",
  );
}
