// Writes Markdown, with tables as GitHub has them.

import { cellText, type Document, flatHead, type Table } from "../../document.js";
import { padded } from "../columns.js";
import type { Page } from "../format.js";
import { type Markup, writeMarkup } from "./markup.js";

/** Escapes what Markdown, its tables and its autolinks would act on. "<0.1%" is left readable. */
function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]|~^&#$@{}]|<(?![\d= ])|:(?=\/\/|\w+:)|(?<=www)\./gi, "\\$&");
}

/** Text for the start of a line, where more characters have a meaning. */
function paragraphOf(text: string): string {
  return escapeMarkdown(text).replace(/^\d*(?=[-+>=.)])/, "$&\\");
}

function tableLines(table: Table): string[] {
  const align = table.align.replaceAll("h", "l");
  const body = table.rows.map(({ cells }) =>
    cells.map((cell) =>
      cell.look === "code" ? `\`${cell.text}\`` : escapeMarkdown(cellText(cell)),
    ),
  );
  const rows = [flatHead(table).map(escapeMarkdown), ...body];
  // Figures are lined up for those who read the source. Sentences are too long for that.
  const [head, ...rest] = align.includes("r") ? padded(rows, align) : rows;
  const rule = [...align].map((side) => (side === "l" ? ":--" : "--:"));
  return [head, rule, ...rest].map((row) => `| ${row.join(" | ")} |`);
}

const MARKDOWN: Markup = {
  heading: (level, text) => `${"#".repeat(level)} ${escapeMarkdown(text)}`,
  paragraph: paragraphOf,
  bold: (text) => `**${escapeMarkdown(text)}**`,
  item: (text) => `- ${paragraphOf(text)}`,
  code(text) {
    const fence = "`".repeat(
      Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1,
    );
    return `${fence}\n${text}\n${fence}`;
  },
  table: tableLines,
  image: (file, caption) => `![${escapeMarkdown(caption)}](${encodeURI(file)})`,
};

export function write(document: Document, page: Page = {}): string {
  return writeMarkup(MARKDOWN, document, page);
}
