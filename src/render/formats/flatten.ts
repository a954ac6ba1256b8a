// Flattens a document's nested sections into one list of blocks, for the formats that have no boxes
// or folds: all but HTML and text.

import {
  type Block,
  type Chart,
  type Code,
  type Document,
  type Heading,
  itemText,
  type List,
  type Paragraph,
  type Table,
} from "../document.js";

/** A block that holds no others. A heading's `depth` is 1 for the title. */
export type FlatBlock =
  (Heading & { depth: number }) | Paragraph | (List & { items: string[] }) | Code | Table | Chart;

/**
 * A section becomes a heading and its blocks, a list of settings becomes a paragraph, and downloads
 * are left out.
 */
export function flatBlocksOf(document: Document): FlatBlock[] {
  const { title, untitled, opening = [], blocks } = document;
  const chapters = hasChapters(document);
  const headed = (text: string | undefined, level: Heading["level"], depth = 2): FlatBlock[] =>
    text ? [{ kind: "heading", level, text, depth }] : [];
  const flat = (block: Block, nested: boolean): FlatBlock[] => {
    if (block.kind === "download") return [];
    if (block.kind === "heading")
      return headed(block.text, block.level, chapters && block.level !== "chapter" ? 3 : 2);
    if (block.kind === "list") {
      const items = block.items.map(itemText);
      if (block.look === "settings") return [{ kind: "paragraph", text: items.join(" · ") }];
      return [...headed(block.heading, "caption"), { ...block, items }];
    }
    if (block.kind !== "section") return [block];
    const { heading, look } = block;
    const inner = block.blocks.flatMap((each) => flat(each, nested || heading !== undefined));
    const minor = nested || look === "exhibit" || look === "verdict";
    return [...headed(heading, minor ? "caption" : "heading"), ...inner];
  };
  return [
    ...headed(untitled ? "" : title, "title", 1),
    ...[...opening, ...blocks].flatMap((block) => flat(block, false)),
  ];
}

export function hasChapters({ blocks }: Document): boolean {
  return blocks.some((block) => block.kind === "heading" && block.level === "chapter");
}
