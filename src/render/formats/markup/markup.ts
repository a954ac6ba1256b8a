// What Markdown and the wikis share: the walk over a document. Each supplies its syntax as a
// `Markup`.

import { picturesOf } from "../../charts/picture/paging.js";
import type { Picture } from "../../charts/picture/shapes.js";
import type { Document, Table } from "../../document.js";
import { paragraphs } from "../columns.js";
import { type FlatBlock, flatBlocksOf } from "../flatten.js";
import type { Page } from "../format.js";

/**
 * How a markup language writes each kind of block. Any text may be a user's, so each method must
 * escape it.
 */
export interface Markup {
  /** Level 1 is a book's title. */
  heading(level: number, text: string): string;
  paragraph(text: string): string;
  bold(text: string): string;
  item(text: string): string;
  code(text: string): string;
  /** Without its caption. */
  table(table: Table): string[];
  image(file: string, caption: string, picture: Picture): string;
}

export function writeMarkup(markup: Markup, document: Document, { file }: Page): string {
  // Anything less than a book will be pasted into a page that has a title of its own.
  const book = document.look === "book";
  const runsOf = (block: FlatBlock): string[][] => {
    switch (block.kind) {
      case "heading":
        if (block.level === "caption") return [[markup.bold(block.text)]];
        return [[markup.heading(block.depth + Number(!book), block.text)]];
      case "paragraph": {
        const opening = block.opening ? `${markup.bold(block.opening)} ` : "";
        return [[opening + markup.paragraph(block.text)]];
      }
      case "list":
        return [block.items.map((item: string) => markup.item(item))];
      case "code":
        return [[markup.code(block.text.trimEnd())]];
      case "table": {
        const caption = block.caption && (book ? markup.paragraph : markup.bold)(block.caption);
        return [caption ? [caption] : [], markup.table(block)];
      }
      case "chart": {
        const pictures = picturesOf(block);
        const files = file?.(block.name ?? "", pictures) ?? [];
        return files.map((name, index) => [markup.image(name, block.label, pictures[index])]);
      }
    }
  };
  const blocks = flatBlocksOf(document);
  const runs: string[][] = [];
  for (const [index, block] of blocks.entries()) {
    // One list straight after another is read as one, so it is written as one.
    if (block.kind === "list" && blocks[index - 1]?.kind === "list")
      runs.at(-1)?.push(...runsOf(block)[0]);
    else runs.push(...runsOf(block));
  }
  return paragraphs(runs);
}
