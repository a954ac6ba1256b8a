// Writes plain text, for a terminal.

import { type Block, bodyOf, type Document, itemText, type List, type Table } from "../document.js";
import { aligned, flowed, padded, paragraphs, terminalWidth, wrapped } from "./columns.js";
import { fitTable } from "./fit.js";

/** In characters: the widest table, a whole bar, and one side of a bar that may go either way. */
const WIDEST = 160;
const BAR = 24;
const HALF_BAR = 16;

/**
 * A bar of block characters. A `signed` one goes left or right from an axis, and any other is drawn
 * to an eighth of a character.
 */
function barText(length: number, signed: boolean): string {
  if (!signed) {
    const eighths = Math.round(length * BAR * 8);
    return "█".repeat(eighths >> 3) + ["", ..."▏▎▍▌▋▊▉"][eighths % 8];
  }
  const blocks = "█".repeat(length && Math.max(1, Math.round(Math.abs(length) * HALF_BAR)));
  return length < 0 ? `${blocks.padStart(HALF_BAR)}│` : `${" ".repeat(HALF_BAR)}│${blocks}`;
}

/** A table with a ruled line under its headings. A wide one of figures is split into parts. */
function ruledLines(whole: Table): string[] {
  const fit = { room: WIDEST, widthOf: (text: string) => terminalWidth(text) + 2, unwrapped: true };
  return (whole.align.includes("l") ? [whole] : fitTable(whole, fit)).flatMap((table, index) => {
    const rows = [table.head, ...bodyOf(table)];
    const [head, ...body] = aligned(rows, table.align.replaceAll("h", "l"));
    const widest = (texts: string[]): number =>
      texts.reduce((most, text) => Math.max(most, terminalWidth(text)), 0);
    const top = table.top && " ".repeat(widest(rows.map(([side]) => side)) + 2) + table.top;
    const lines = [table.caption, top, head, "─".repeat(widest([head, ...body]))].filter(Boolean);
    const spaced = body.flatMap((line, i) => (table.rows[i].opens ? ["", line] : line));
    return [...(index > 0 ? [""] : []), ...(lines as string[]), ...spaced];
  });
}

/**
 * A table with no ruled line, whose rows are indented instead. Margins of error and bars get
 * columns of their own, so that they line up.
 */
function bareLines({ caption, head, align, rows, look }: Table): string[] {
  const margined = head.map((_, i) => rows.some(({ cells }) => cells[i]?.margin !== undefined));
  const split = <T>(all: T[], pair: (each: T) => string[]): string[] =>
    all.flatMap((each, i) => pair(each).slice(0, margined[i] ? 2 : 1));
  const barred = rows.some((row) => row.bar !== undefined);
  const signed = look === "tornado";
  const indent = align[0] === "r" ? "" : "  ";
  const body = rows.map(({ cells, bar: length }) => {
    const [first, ...rest] = split(cells, ({ text, margin = "" }) => [text, margin]);
    return [indent + first, ...rest, ...(length === undefined ? [] : [barText(length, signed)])];
  });
  const headed = head.some(Boolean);
  const all = headed ? [split(head, (text) => [text, ""]), ...body] : body;
  const sides = `${split([...align], (side) => [side, "l"]).join("")}l`.replaceAll("h", "l");
  // A last column of words wraps, and its later lines are indented to where it starts.
  const wraps = look === "bare" && align.endsWith("l") && !barred;
  const lines = padded(all, sides).map((cells) => {
    if (!wraps) return [cells.join("  ")];
    const start = cells.with(-1, "").join("  ");
    return wrapped(cells[cells.length - 1], start, Math.max(100, terminalWidth(start) + 40));
  });
  return [
    ...(caption ? [caption] : []),
    ...lines.flatMap((rowLines, i) =>
      rows[i - Number(headed)]?.opens ? ["", ...rowLines] : rowLines,
    ),
  ].map((line) => line.trimEnd());
}

function listLines({ heading, items, look }: List): string[] {
  if (look === "settings") return flowed(items.map(itemText), " · ");
  const indents = { notes: ["", ""], steps: ["  ", "      "], plain: ["  - ", "  - "] };
  const lines = items.flatMap((item) =>
    wrapped(
      itemText(item),
      indents[look ?? "plain"][Number(typeof item === "object" && item.marked)],
    ),
  );
  return heading ? [`${heading}:`, ...lines] : lines;
}

/**
 * A block as runs of lines, which will have a blank line between them. A section is one run, unless
 * it is a card or holds cards.
 */
function runsOf(block: Block): string[][] {
  switch (block.kind) {
    case "heading":
      return [wrapped(block.text)];
    case "paragraph":
      return [
        wrapped(
          [block.opening, block.text].filter(Boolean).join(" "),
          block.look === "note" ? "  " : "",
        ),
      ];
    case "list":
      return [listLines(block)];
    case "code":
      return [
        block.text
          .trimEnd()
          .split("\n")
          .map((line) => `  ${line}`),
      ];
    case "table":
      return [
        ["answer", "bare", "tornado"].includes(block.look ?? "")
          ? bareLines(block)
          : ruledLines(block),
      ];
    case "section": {
      const runs = [block.heading ? wrapped(block.heading) : [], ...block.blocks.flatMap(runsOf)];
      return block.look === "card" || block.look === "abreast" ? runs : [runs.flat()];
    }
    default:
      return [];
  }
}

export function write({ title, untitled, opening = [], blocks }: Document): string {
  const top = [...(untitled || !title ? [] : [title]), ...opening.flatMap(runsOf).flat()];
  return paragraphs([top, ...blocks.flatMap(runsOf)]);
}
