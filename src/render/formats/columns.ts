// Lays out plain text for a terminal: columns that line up, and lines that wrap.

import { FULL_WIDTH } from "../text-width.js";

const LINE_WIDTH = 100;

/** How many columns of a terminal a text takes. */
export function terminalWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text.replace(/\p{Mn}/gu, "")].reduce(
    (sum, each) => sum + (FULL_WIDTH.test(each) ? 2 : 1),
    0,
  );
}

/**
 * Pads each cell to its column's width, but for the end of a row. `align` has "l" or "r" for each
 * column, and its last letter repeats.
 */
export function padded(rows: string[][], align: string): string[][] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [i, text] of row.entries())
      widths[i] = Math.max(widths[i] ?? 0, terminalWidth(text));
  return rows.map((row) =>
    row.map((text, i) => {
      const padding = " ".repeat(widths[i] - terminalWidth(text));
      const cell = (align[i] ?? align.at(-1)) === "l" ? text + padding : padding + text;
      return i < row.length - 1 ? cell : cell.trimEnd();
    }),
  );
}

/** Rows as lines of text, with their columns lined up. */
export function aligned(rows: string[][], align: string, gap = "  "): string[] {
  return padded(rows, align).map((cells) => cells.join(gap).trimEnd());
}

/**
 * Joins pieces with a separator, in lines of at most `width` columns. A line breaks only between
 * two pieces.
 */
export function flowed(pieces: string[], separator: string, width = LINE_WIDTH): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const longer = lines.length > 0 ? lines[lines.length - 1] + separator + piece : undefined;
    if (longer !== undefined && terminalWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines;
}

/**
 * Wraps a text at its spaces. The first line starts with `first`, and the rest are indented to
 * match.
 */
export function wrapped(text: string, first = "", width = LINE_WIDTH): string[] {
  const lines = flowed(text.split(" "), " ", width - first.length);
  return lines.map((line, index) => (index === 0 ? first : " ".repeat(first.length)) + line);
}

/** Blocks of lines, with a blank line between those that are not empty. */
export function paragraphs(blocks: string[][]): string {
  return `${blocks.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")}\n`;
}
