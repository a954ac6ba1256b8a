import type { Content, ContentText, Margins } from "pdfmake/interfaces.js";
import type { Prose } from "../../scenario/book.js";
import { checkPrintable, pdfOf, pictureContent } from "../pdf-document.js";
import { partsOf, type TableStyle, tableContent } from "../table/pdf.js";
import { PAPERS } from "../table/table.js";
import {
  type Block,
  type Captioned,
  continued,
  isLong,
  isTitled,
  runsOf,
  SHORT,
} from "./blocks.js";
import type { Book } from "./book.js";

/** In points: the margin, the sizes of type, the space between blocks, and that round a row's type. */
const STYLES = {
  roomy: {
    margin: 51,
    title: 21,
    chapter: 16,
    heading: 12,
    text: 9.5,
    table: 8.5,
    note: 7.5,
    gap: 14,
    leading: 1.5,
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

/** What is long starts no further down a page than this share, so that its headings have some of it under them. */
const LOWEST_START = 0.7;

interface Setting {
  style: (typeof STYLES)["roomy"];
  table: TableStyle;
  page: { width: number; height: number };
}

/** Content that is kept on one page, unless it is `long`. */
interface Piece {
  stack: Content[];
  long?: boolean;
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

function piecesOf(block: Block, setting: Setting): Piece[] {
  const { style, table, page } = setting;
  if ("text" in block) {
    const stack = [words(block.text, style.text, [0, 0, 0, -style.gap / 3])];
    return [{ stack, long: block.text.length > SHORT.text }];
  }
  if (block.kind === "remarks") {
    const size = (style.note + style.table) / 2;
    const items = block.items.map(({ lead, text }) =>
      words(text, size, [0, 0, 0, style.gap / 4], lead),
    );
    return [{ stack: [headingOf("heading", block.heading, setting), ...items] }];
  }
  const pieces: Piece[] =
    block.kind === "table"
      ? continued(
          block.name,
          block.tables.flatMap((each) => partsOf(each, table)),
        ).map((part) => ({ stack: [tableContent(part, table)], long: isLong(part) }))
      : block.draw(page).map((picture, index) => ({
          stack: [
            index > 0 ? words(`${block.name}, continued`, style.table, [0, 0, 0, 3]) : [],
            pictureContent(picture),
          ],
        }));
  pieces[0].stack.unshift(...captionOf(block, setting));
  if (block.notes.length > 0) {
    const notes = words(block.notes.join(" "), style.note, [0, style.gap / 4, 0, 0]);
    pieces[pieces.length - 1].stack.push(notes);
  }
  return pieces;
}

function headingOf(kind: "title" | Prose["kind"], text: string, { style }: Setting): Content {
  const above = kind === "heading" ? style.gap / 3 : 0;
  const below = (style[kind] * style.gap) / 26;
  return { ...words(text, style[kind], [0, above, 0, below]), bold: true };
}

export function bookAsPdf(book: Book, blocks: Block[]): Promise<Uint8Array> {
  const { title, paper, compact } = book;
  const style = STYLES[compact ? "compact" : "roomy"];
  const { margin, gap, leading } = style;
  const [width, height] = [PAPERS[paper].width - 2 * margin, PAPERS[paper].height - 2 * margin];
  const setting = {
    style,
    table: { room: width, size: style.table, leading, stretched: 125 },
    page: { width, height: height - BESIDE_FIGURE },
  };
  checkPrintable([title]);
  const content = runsOf(blocks).flatMap(({ headings, block }, run) => {
    const [first = { stack: [] }, ...rest] = block ? piecesOf(block, setting) : [];
    const chapter = headings[0]?.kind === "chapter";
    const opening = [
      run === 0 && isTitled(book) ? headingOf("title", title, setting) : [],
      ...headings.map(({ kind, text }) => headingOf(kind, text, setting)),
    ];
    return [{ ...first, stack: [...opening, ...first.stack] }, ...rest].map(
      ({ stack, long }, index): Content => {
        const atTop = index === 0 && (run === 0 || chapter);
        return {
          stack,
          unbreakable: !long,
          headlineLevel: long && !atTop ? 1 : undefined,
          // The space goes above, as space below the last block could spill over into an empty page.
          margin: [0, atTop ? 0 : gap, 0, 0],
          pageBreak: atTop && run > 0 ? "before" : undefined,
        };
      },
    );
  });
  return pdfOf({
    info: { title },
    pageSize: PAPERS[paper],
    pageMargins: margin,
    content,
    pageBreakBefore: ({ headlineLevel, startPosition }) =>
      headlineLevel === 1 && startPosition.verticalRatio > LOWEST_START,
    footer: (page, count) => ({
      columns: [{ text: title }, { text: `${page} / ${count}`, alignment: "right", width: 50 }],
      fontSize: style.note,
      margin: [margin, margin / 3, margin, 0],
    }),
  });
}
