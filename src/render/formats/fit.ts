// Fits a table to the width of a page, much as a browser does. Each column has a natural width, at
// which nothing wraps, and a least width. If the natural widths do not fit, all shrink in
// proportion toward their least. If even those do not, the table is split by its columns into
// several.

import { sum } from "simple-statistics";
import { bodyOf, type Table } from "../document.js";
import { unbreakableWords } from "../text-width.js";

/** The room for a table, and how a format measures text. Any unit will do, if both use it. */
export interface Fit {
  room: number;
  /** The width of a cell with this text, its padding included. Headings are bold. */
  widthOf(text: string, bold?: boolean): number;
  /** If there is room to spare, columns of figures are widened, up to this width. */
  stretched?: number;
  /** Set if no text may take a second line. */
  unwrapped?: boolean;
}

/** A table that fits its room. */
export interface FittedTable extends Table {
  widths: number[];
  /**
   * How much each column of figures was widened. A format indents the figures by half of this, so
   * that they stay near the middle.
   */
  stretch: number;
  /** About how many lines of text its rows take. */
  lines: number;
}

/** A column of figures is never so narrow that its heading takes much more than this many lines. */
const HEADING_LINES = 8;

/** Each column's natural width and least width. */
function widthsOf(table: Table, { room, widthOf, unwrapped }: Fit): [number, number][] {
  const { head, top, align } = table;
  const body = bodyOf(table);
  const widest = (headings: string[], texts: string[]): number =>
    texts.reduce(
      (most, text) => Math.max(most, widthOf(text)),
      Math.max(...headings.map((text) => widthOf(text, true))),
    );
  const wordy = align.replaceAll("r", "").length;
  const columns = head.map((heading, i): [number, number] => {
    const texts = body.map((row) => row[i] ?? "");
    const natural = widest([heading], texts);
    if (unwrapped) return [natural, natural];
    if (align[i] === "r") {
      const least = Math.max(
        widest(unbreakableWords(heading), texts),
        widthOf(heading, true) / HEADING_LINES,
      );
      return [natural, Math.min(room / 2, least)];
    }
    const words = texts.flatMap((text) => text.split(" "));
    const word = Math.min(room / 3, widest(heading.split(" "), words));
    return [natural, Math.min(natural, Math.max(word, room / 3 / wordy))];
  });
  if (!top) return columns;
  // Columns under one spanning heading get equal widths, unless only unequal ones would fit.
  const [side, ...grid] = columns;
  const [natural, least] = [0, 1].map((n) =>
    grid.reduce((most, each) => Math.max(most, each[n]), 0),
  );
  const fits = (width: number): boolean => side[1] + width <= room;
  if (!fits(least * grid.length) && fits(sum(grid.map(([, fewest]) => fewest)))) return columns;
  return [
    side,
    ...grid.map((): [number, number] => [
      Math.max(natural, widthOf(top, true) / grid.length),
      least,
    ]),
  ];
}

/** Shares the room among columns whose least widths fit it. */
function fitted(table: Table, columns: [number, number][], fit: Fit): FittedTable {
  const { room, widthOf, stretched = 0 } = fit;
  const [natural, least] = [0, 1].map((n) => sum(columns.map((each) => each[n])));
  const share =
    natural <= room || natural === least ? 1 : Math.max(0, room - least) / (natural - least);
  const widths = columns.map(([most, fewest]) => fewest + share * (most - fewest));
  // Stretching is limited, as it is hard to follow a row across a few very wide columns.
  const figures = widths.filter((_, i) => table.align[i] === "r");
  const spare = Math.min(room - sum(widths), figures.length * stretched - sum(figures));
  const stretch = Math.max(0, spare / figures.length || 0);
  const linesIn = (row: string[]): number =>
    Math.max(...row.map((text, i) => Math.ceil(widthOf(text) / widths[i] - 1e-6)));
  return {
    ...table,
    widths: widths.map((width, i) => width + (table.align[i] === "r" ? stretch : 0)),
    stretch,
    lines: sum(bodyOf(table).map(linesIn)),
  };
}

/** A table in as few parts as will fit. Each part repeats the first column. */
export function fitTable(table: Table, fit: Fit): FittedTable[] {
  const columns = widthsOf(table, fit);
  const [side, ...rest] = columns.map(([, least]) => least);
  const free = fit.room - Math.min(fit.room / 2, side);
  if (sum(rest) <= free) return [fitted(table, columns, fit)];
  const widest = rest.reduce((most, width) => Math.max(most, width), 0);
  const count = Math.ceil(rest.length / Math.max(1, Math.floor(free / widest)));
  const start = (part: number): number => 1 + Math.ceil((part * rest.length) / count);
  return Array.from({ length: count }, (_, part) => {
    const cut = <T>(all: T[]): T[] => [all[0], ...all.slice(start(part), start(part + 1))];
    const slice = {
      ...table,
      caption:
        part > 0 && !table.name ? `${table.caption ?? ""} (continued)`.trim() : table.caption,
      head: cut(table.head),
      align: cut([...table.align]).join(""),
      rows: table.rows.map((row) => ({ ...row, cells: cut(row.cells) })),
    };
    return fitted(slice, cut(columns), fit);
  });
}
