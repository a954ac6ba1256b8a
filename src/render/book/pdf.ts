import type { Content, ContentText, Margins } from "pdfmake/interfaces.js";
import { checkPrintable, pdfOf, pictureContent } from "../pdf-document.js";
import { partsOf, type TableStyle, tableContent } from "../table/pdf.js";
import { PAPERS } from "../table/table.js";
import { type Block, type Captioned, continued, runsOf } from "./blocks.js";
import type { Book } from "./book.js";

/** In points: the margin, the sizes of type, the space between blocks, and that round a row's type. */
const STYLES = {
  roomy: {
    margin: 56,
    title: 21,
    chapter: 16,
    heading: 12,
    text: 9.5,
    table: 8.5,
    note: 7.5,
    gap: 14,
    leading: 2,
  },
  compact: {
    margin: 36,
    title: 15,
    chapter: 15,
    heading: 11,
    text: 8.5,
    table: 8,
    note: 7,
    gap: 8,
    leading: 0.9,
  },
};
/** The points of a page that a figure leaves for its headings, caption and notes. */
const BESIDE_FIGURE = 110;

interface Setting {
  style: (typeof STYLES)["roomy"];
  table: TableStyle;
  page: { width: number; height: number };
}

function words(text: string, fontSize: number, margin: Margins, lead = ""): ContentText {
  checkPrintable([lead, text]);
  const bold = lead ? [{ text: `${lead} `, bold: true }] : [];
  return { text: [...bold, text], fontSize, lineHeight: 1.12, margin };
}

function captionOf({ name, caption, description }: Captioned, { style }: Setting): Content[] {
  return [
    { ...words(caption, style.text, [0, 0, 0, style.gap / 5], `${name}.`), bold: true },
    description ? words(description, style.table, [0, 0, 0, 4]) : [],
  ];
}

/** A block in pieces, each of which is kept on one page if it fits on one. */
function piecesOf(block: Block, setting: Setting): Content[][] {
  const { style, table, page } = setting;
  if ("text" in block) return [[words(block.text, style.text, [0, 0, 0, -style.gap / 3])]];
  if (block.kind === "remarks") {
    const size = (style.note + style.table) / 2;
    const items = block.items.map(({ lead, text }) =>
      words(text, size, [0, 0, 0, style.gap / 4], lead),
    );
    return [[headingOf("heading", block.heading, setting), ...items]];
  }
  const pieces: Content[][] =
    block.kind === "table"
      ? continued(
          block.name,
          block.tables.flatMap((each) => partsOf(each, table)),
        ).map((part) => [tableContent(part, table)])
      : block
          .draw(page)
          .map((picture, index) => [
            index > 0 ? words(`${block.name}, continued`, style.table, [0, 0, 0, 3]) : [],
            pictureContent(picture),
          ]);
  pieces[0].unshift(...captionOf(block, setting));
  if (block.notes.length > 0)
    pieces[pieces.length - 1].push(
      words(block.notes.join(" "), style.note, [0, style.gap / 4, 0, 0]),
    );
  return pieces;
}

function headingOf(
  kind: "title" | "chapter" | "heading",
  text: string,
  { style }: Setting,
): Content {
  const above = kind === "heading" ? style.gap / 3 : 0;
  const below = (style[kind] * style.gap) / 26;
  return { ...words(text, style[kind], [0, above, 0, below]), bold: true };
}

export function bookAsPdf({ title, paper, compact }: Book, blocks: Block[]): Promise<Uint8Array> {
  const style = STYLES[compact ? "compact" : "roomy"];
  const { margin, gap, leading } = style;
  const [width, height] = [PAPERS[paper].width - 2 * margin, PAPERS[paper].height - 2 * margin];
  const setting = {
    style,
    table: { room: width, size: style.table, leading, stretched: 110 },
    page: { width, height: height - BESIDE_FIGURE },
  };
  checkPrintable([title]);
  const content = runsOf(blocks).flatMap(({ headings, block }, run) => {
    const [first = [], ...rest] = block ? piecesOf(block, setting) : [];
    // A compact book of chapters is a set of loose sheets, with its title at the foot of each.
    const titled = run === 0 && title && !(compact && headings[0]?.kind === "chapter");
    const opening = [
      titled ? headingOf("title", title, setting) : [],
      ...headings.map(({ kind, text }) =>
        headingOf(kind === "chapter" ? kind : "heading", text, setting),
      ),
    ];
    return [[...opening, ...first], ...rest].map((stack, index) => ({
      stack,
      unbreakable: true,
      // The space goes above, as space below the last block could spill over into an empty page.
      margin: [
        0,
        run + index > 0 && !(index === 0 && headings[0]?.kind === "chapter") ? gap : 0,
        0,
        0,
      ] as Margins,
      pageBreak:
        run > 0 && index === 0 && headings[0]?.kind === "chapter" ? ("before" as const) : undefined,
    }));
  });
  return pdfOf({
    info: { title },
    pageSize: PAPERS[paper],
    pageMargins: margin,
    content,
    footer: (page, count) => ({
      columns: [{ text: title }, { text: `${page} / ${count}`, alignment: "right", width: 50 }],
      fontSize: style.note,
      margin: [margin, margin / 3, margin, 0],
    }),
  });
}
