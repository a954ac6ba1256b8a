import type { Picture } from "../charts/plate.js";
import { paragraphs } from "../columns.js";
import { escapeWiki, tableLines as wikiTable } from "../table/dokuwiki.js";
import { escapeMarkdown, tableLines as markdownTable, paragraphOf } from "../table/markdown.js";
import type { Table } from "../table/table.js";
import { type Block, ENDLESS_PAGE, type FigureBlock } from "./blocks.js";
import type { Book } from "./book.js";

/** How a light markup language says each thing. Every text is a user's, and is yet to be escaped. */
interface Markup {
  /** Level 1 is the title. */
  heading(level: number, text: string): string;
  paragraph(text: string): string;
  bold(text: string): string;
  item(text: string): string;
  table(table: Table): string[];
  image(file: string, caption: string, picture: Picture): string;
}

export const MARKDOWN: Markup = {
  heading: (level, text) => `${"#".repeat(level)} ${escapeMarkdown(text)}`,
  paragraph: paragraphOf,
  bold: (text) => `**${escapeMarkdown(text)}**`,
  item: (text) => `- ${paragraphOf(text)}`,
  table: markdownTable,
  image: (file, caption) => `![${escapeMarkdown(caption)}](${encodeURI(file)})`,
};

export const DOKUWIKI: Markup = {
  heading(level, text) {
    // A heading's text is taken as it stands, so only its own marks could be misread.
    if (/==|^=|=$/.test(text)) return DOKUWIKI.bold(text);
    const marks = "=".repeat(7 - level);
    return `${marks} ${text} ${marks}`;
  },
  paragraph: escapeWiki,
  bold: (text) => `**${escapeWiki(text)}**`,
  item: (text) => `  * ${escapeWiki(text)}`,
  table: wikiTable,
  image: (file, caption, { width }) =>
    `{{${file}?${Math.round(width * 1.5)}|${caption.replace(/[{}|]/g, " ")}}}`,
};

export function bookAsMarkup(
  markup: Markup,
  { title }: Book,
  blocks: Block[],
  filed: (block: FigureBlock, pictures: Picture[]) => string[],
): string {
  const { heading, paragraph, bold, item, table, image } = markup;
  const level = blocks.some(({ kind }) => kind === "chapter") ? 3 : 2;
  const linesOf = (block: Block): string[][] => {
    if ("text" in block) {
      const { kind, text } = block;
      return [[kind === "text" ? paragraph(text) : heading(kind === "chapter" ? 2 : level, text)]];
    }
    if (block.kind === "remarks") {
      const items = block.items.map(({ lead, text }) => [`${bold(lead)} ${paragraph(text)}`]);
      return [[heading(2, block.heading)], ...items];
    }
    const { name, caption, description, notes } = block;
    const pictures = block.kind === "figure" ? block.draw(ENDLESS_PAGE) : [];
    return [
      [bold(`${name}. ${caption}`)],
      description ? [paragraph(description)] : [],
      ...(block.kind === "table"
        ? block.tables.flatMap((each) => [
            each.caption ? [paragraph(each.caption)] : [],
            table(each),
          ])
        : filed(block, pictures).map((file, index) => [image(file, caption, pictures[index])])),
      notes.map(item),
    ];
  };
  return paragraphs([title ? [heading(1, title)] : [], ...blocks.flatMap(linesOf)]);
}
