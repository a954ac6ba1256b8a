// What PDF, docx and LaTeX share: deciding which blocks must stay together on a page. A heading
// stays with the start of what it heads, and a table with its footnotes. The format itself then
// breaks the pages.

import { type Paper, paperSize } from "../../../scenario/layout.js";
import { picturesOf } from "../../charts/picture/paging.js";
import type { Picture } from "../../charts/picture/shapes.js";
import type { Chart, Document, Heading, Paragraph } from "../../document.js";
import { wrapText } from "../../text-width.js";
import { type Fit, type FittedTable, fitTable } from "../fit.js";
import { type FlatBlock, flatBlocksOf } from "../flatten.js";

/** How a format turns each kind of block into its own kind of `Item`. */
export interface Typesetter<Item> {
  /** In points, inside the margins. */
  page: { width: number; height: number };
  fit: Fit;
  heading(heading: Heading & { depth: number }): Item;
  paragraph(paragraph: Paragraph): Item;
  list(items: string[]): Item;
  code(text: string): Item;
  table(part: FittedTable, long: boolean): Item;
  pictures(pictures: Picture[], chart: Chart): Item[];
}

/** Items that are kept on one page. */
interface KeepGroup<Item> {
  items: Item[];
  /** Set if they are too long for that, and may be broken. */
  long?: boolean;
  /** Set if it is the first of the document or of a chapter, and so at the top of a page. */
  opens?: boolean;
  /** Set if it carries on from text or is footnotes, and so needs less space above. */
  close?: boolean;
}

/**
 * The most that is kept on one page of A4: lines of a table, and characters of a paragraph or of
 * footnotes. Smaller paper gets less.
 */
const SHORT = { lines: 32, text: 1000, notes: 1400 };
/** In points, inside the usual margins. */
const A4 = { width: 493, height: 740 };
/** The points of a page that a chart leaves for its headings, caption and notes. */
const AROUND_CHART = 130;

/**
 * Typesets a document's blocks in order, and groups them. Wide tables and tall charts are split
 * first.
 */
export function keepGroupsOf<Item>(
  document: Document,
  typesetter: Typesetter<Item>,
): KeepGroup<Item>[] {
  const { width, height } = typesetter.page;
  const area = Math.min(1, (width * height) / (A4.width * A4.height));
  const groups: KeepGroup<Item>[] = [];
  /** Headings and descriptions that have been set, and will join the next group. */
  let waiting: KeepGroup<Item> = { items: [], opens: true };
  let last: FlatBlock | undefined;
  const add = (items: Item[], long = false, follows = false): void => {
    const close = follows && waiting.items.length === 0;
    groups.push({ ...waiting, items: [...waiting.items, ...items], long, close });
    waiting = { items: [] };
  };
  const named = new Set<string>();
  /** "Table 3, continued" for each part of an exhibit after its first. */
  const continued = (name = ""): string => {
    const again = name && named.has(name);
    named.add(name);
    return again ? `${name}, continued` : "";
  };

  const blocks = flatBlocksOf(document);
  // A compact book of chapters is a set of loose sheets, and has its title only at the foot of
  // each.
  if (
    document.compact &&
    blocks[1]?.kind === "heading" &&
    blocks[1].level === "chapter" &&
    document.title
  )
    blocks.shift();
  for (const [index, block] of blocks.entries()) {
    const afterText = last?.kind !== "table" && last?.kind !== "chart";
    if (block.kind === "heading") {
      if (block.level === "chapter") {
        if (last?.kind === "heading" && last.level !== "title") add([]);
        waiting.opens = true;
      }
      waiting.items.push(typesetter.heading(block));
    } else if (block.kind === "paragraph") {
      const long = block.text.length > SHORT.text * area;
      // A line between a heading and its table, such as a distribution's summary, describes the
      // table.
      const between =
        document.look !== "book" &&
        !block.look &&
        last?.kind === "heading" &&
        last.level !== "title" &&
        blocks[index + 1]?.kind === "table";
      if ((between || block.look === "description") && block.text.length < 400 * area)
        waiting.items.push(typesetter.paragraph({ ...block, look: "description" }));
      else add([typesetter.paragraph(block)], long, afterText);
    } else if (block.kind === "code") add([typesetter.code(block.text.trimEnd())], true, afterText);
    else if (block.kind === "list") {
      const items: string[] = block.items;
      const notes = document.look === "book" ? [items.join(" ")] : items;
      const long = items.join().length + 80 * notes.length > SHORT.notes * area;
      const entries =
        block.look === "notes"
          ? notes.map((text) => typesetter.paragraph({ kind: "paragraph", text, look: "note" }))
          : [typesetter.list(items)];
      if (block.look === "notes" && !long && waiting.items.length === 0)
        groups.at(-1)?.items.push(...entries);
      else add(entries, long, afterText || block.look === "notes");
    } else if (block.kind === "table") {
      for (const part of fitTable(block, typesetter.fit)) {
        const caption = [continued(block.name), part.caption].filter(Boolean).join(". ");
        const long =
          part.lines >
          SHORT.lines * Math.min(1, (height - AROUND_CHART) / (A4.height - AROUND_CHART));
        add([typesetter.table({ ...part, caption }, long)], long);
      }
    } else {
      const pictures = picturesOf(block, { width, height: height - AROUND_CHART });
      for (const picture of typesetter.pictures(pictures, block)) {
        const text = continued(block.name);
        add(
          text
            ? [typesetter.paragraph({ kind: "paragraph", text, look: "description" }), picture]
            : [picture],
        );
      }
    }
    last = block;
  }
  if (waiting.items.length > 0) add([]);
  return groups;
}

/** The points at the foot of a page that are kept for its number. */
export const PAGE_NUMBER = 50;

/** As much of a title as the foot of a page has room for, on one line. */
export function runningTitle(title: string, width: number, size: number): string {
  const [first, more] = wrapText(title, width - PAGE_NUMBER - size, size);
  return more ? `${first}…` : title;
}

/**
 * In points: a paper's size, its margin, and the room inside that. Paper narrower than A4 gets less
 * than the `usual` margin.
 */
export function pageGeometry(paper: Paper | undefined, usual: number) {
  const size = paperSize(paper ?? "a4");
  const margin = Math.min(usual, (usual * size.width) / 595);
  return {
    size,
    margin,
    inside: { width: size.width - 2 * margin, height: size.height - 2 * margin },
  };
}
