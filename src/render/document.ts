// The document model. Every answer is turned into a `Document`, and every format writes one, so
// that neither needs to know the other.
//
// All text in a document is plain: escaping it is the format's job. A block's `look` says what it
// is for, and a format that has no styling for that look ignores it.

import type { Dimension } from "../analysis/figures/grid.js";
import type { PanelGroup } from "./charts/panels.js";

export interface Heading {
  kind: "heading";
  /** A chapter starts a new page, and a caption heads one table or chart. */
  level: "title" | "chapter" | "heading" | "caption";
  text: string;
}

export interface Paragraph {
  kind: "paragraph";
  text: string;
  /** A few words in bold before the text. */
  opening?: string;
  /**
   * - "description": the user's own description of what follows.
   * - "verdict": the answer in brief, boxed in a report.
   * - "remark", "warning": something that a reader should know of the figures.
   * - "note", "method": small print.
   */
  look?: "description" | "verdict" | "remark" | "warning" | "note" | "method";
}

/**
 * A `marked` item is set apart from the rest. It may be a swept parameter, a missed target, or the
 * dice in a trial's steps.
 */
export type ListItem = string | { text: string; marked: boolean };

export interface List {
  kind: "list";
  heading?: string;
  items: ListItem[];
  /**
   * - "settings": short items that run on in one line.
   * - "notes": the footnotes of the block before.
   * - "steps": indented lines with no bullets.
   */
  look?: "settings" | "notes" | "steps";
}

/** A command to type or a file to save. Its text is never reflowed. */
export interface Code {
  kind: "code";
  text: string;
}

/** A file that is held inside a report. Its `address` is a data URL. */
export interface Download {
  kind: "download";
  label: string;
  file: string;
  address: string;
}

export interface TableCell {
  text: string;
  /** The margin of error, such as "± 0.10". */
  margin?: string;
  /** Lines of small print under the text. Only HTML shows them. */
  asides?: string[];
  /** Its shading, from 0 (black) to 1 (white). */
  grey?: number;
  /** The colour of a dot before the text, which matches the bar of outcomes over the table. */
  colour?: string;
  look?: "better" | "worse" | "faint" | "code";
  /** Set if the cell spans the rest of its row. */
  wide?: true;
}

export interface TableRow {
  cells: TableCell[];
  /**
   * The length of the row's bar, from −1 to 1. A terminal draws it after the row, and HTML stacks
   * the bars of coloured rows.
   */
  bar?: number;
  /** Set if it starts a new group of rows, and so has a line or a space above it. */
  opens?: boolean;
}

export interface Table {
  kind: "table";
  /** "Table 3", in a book. */
  name?: string;
  caption?: string;
  /** A heading over all the columns but the first. */
  top?: string;
  /** The heading of each column. */
  head: string[];
  /** A letter for each column: "h" for the rows' headings, "l" for words and "r" for figures. */
  align: string;
  rows: TableRow[];
  /**
   * - "answer": the measures of one cell of a result.
   * - "bare": a listing, which a terminal prints with no ruled lines.
   * - "tornado": the same, with bars that go left or right from an axis.
   * - "ranked": its rows are best first, so a handout may drop the last to fit its page.
   * - "cells": a row for each cell of a result. A report's tooltips are read from it.
   */
  look?: "answer" | "bare" | "tornado" | "ranked" | "cells";
  /** For "cells": the kind of quantity in each column that has one. */
  kinds?: (string | undefined)[];
}

export interface Chart {
  kind: "chart";
  /** "Figure 3", in a book. */
  name?: string;
  /** What a screen reader says. */
  label: string;
  /** What to draw. Nothing is drawn until a format knows how wide it should be. */
  groups: PanelGroup[];
  /** In points. Unless given, it takes all the room that there is. */
  width?: number;
  /** Set if it is for print in black and white. */
  grey?: boolean;
  /** Captions that are added when a reader copies or saves the chart from a report. */
  notes?: string[];
  /**
   * Set if a chart that does not fit the page is to be left out, and not refused, as tables have
   * the same figures.
   */
  optional?: boolean;
}

export interface Section {
  kind: "section";
  heading?: string;
  blocks: Block[];
  /**
   * - "exhibit": a book's numbered table or figure. The heading is its caption.
   * - "remarks": the small print at the end of a book.
   * - "card", "verdict": a box on a screen.
   * - "abreast": it holds cards, which stand side by side.
   * - "fold": it is collapsed until the reader opens it, unless it is `open`.
   * - "panel": it is shown only while the `menus` of a section round it match its `at`.
   */
  look?: "exhibit" | "remarks" | "card" | "verdict" | "abreast" | "fold" | "panel";
  open?: boolean;
  /** A drop-down menu for each of these dimensions, which chooses among the panels inside. */
  menus?: Dimension[];
  /**
   * For a panel, the menus' values that show it: "ring=0 case=2". For an exhibit, its anchor:
   * "table-3".
   */
  at?: string;
  /** How a browser prints it: on one page, not at all, or on landscape pages. */
  print?: "whole" | "unprinted" | "sideways";
}

export type Block = Heading | Paragraph | List | Code | Download | Table | Chart | Section;

export interface Document {
  /**
   * - "report": a result's whole answer. In HTML it is interactive.
   * - "handout": the same, squeezed on to one page.
   * - "sheet": tables and their notes.
   * - "figure": one chart, on a page of just its size.
   * - "book": numbered tables and figures, with running feet.
   */
  look: "report" | "handout" | "sheet" | "figure" | "book";
  title: string;
  /** Set if the title is only for the file's metadata, and is not printed. */
  untitled?: boolean;
  /** The blocks that belong with the title, such as a description and the settings. */
  opening?: Block[];
  blocks: Block[];
  /** Set for smaller text and narrower margins. */
  compact?: boolean;
  /** For a report's top bar: the name of the program and of the system. The `links` follow it. */
  maker?: string;
  links?: { text: string; href: string }[];
  /** Captions that are added when a reader copies any chart or table from a report. */
  notes?: string[];
}

/** Blocks nested to any depth. Falsy entries are dropped, so that `wanted && block` can be one. */
type Blocks = Block | false | undefined | "" | Blocks[];

export function blocksOf(...blocks: Blocks[]): Block[] {
  return blocks.flatMap((each) => (Array.isArray(each) ? blocksOf(...each) : each || []));
}

/** A list of one paragraph, or an empty one if there is no text. */
export function paragraph(text: string | false | undefined, look?: Paragraph["look"]): Block[] {
  return text ? [{ kind: "paragraph", text, look }] : [];
}

/** Likewise one list block, or none if there are no items. */
export function list(
  items: readonly ListItem[],
  more: Pick<List, "heading" | "look"> = {},
): Block[] {
  return items.length > 0 ? [{ kind: "list", items: [...items], ...more }] : [];
}

export function section(about: Omit<Section, "kind" | "blocks">, ...blocks: Blocks[]): Section {
  return { kind: "section", ...about, blocks: blocksOf(blocks) };
}

export function rowOf(cells: (string | TableCell)[], more?: Omit<TableRow, "cells">): TableRow {
  return {
    cells: cells.map((cell) => (typeof cell === "string" ? { text: cell } : cell)),
    ...more,
  };
}

/** The `align` of a table whose first column has headings, and whose others have figures. */
export function figuresAlign(columns: number): string {
  return "h".padEnd(columns, "r");
}

export type TableColumn = [heading: string, align: "h" | "l" | "r", cells: (string | TableCell)[]];

/**
 * Builds a table from its columns, leaving out the empty ones. It gives no table if all are empty.
 */
export function tableOf(all: TableColumn[], more?: Pick<Table, "caption" | "look">): Table[] {
  const columns = all.filter(([, , cells]) => cells.some(Boolean));
  if (columns.length === 0) return [];
  const head = columns.map(([heading]) => heading);
  const rows = columns[0][2].map((_, row) => rowOf(columns.map(([, , cells]) => cells[row])));
  return [
    { kind: "table", head, align: columns.map(([, align]) => align).join(""), rows, ...more },
  ];
}

export function itemText(item: ListItem): string {
  return typeof item === "string" ? item : item.text;
}

export function cellText({ text, margin }: TableCell): string {
  return margin ? `${text} ${margin}` : text;
}

/** A table's rows as text. */
export function bodyOf({ rows }: Table): string[][] {
  return rows.map(({ cells }) => cells.map(cellText));
}

/**
 * A table's headings in one row, for a format that cannot span columns. `top` goes in the corner:
 * "Ring ↓ Participants →".
 */
export function flatHead({ head: [side, ...rest], top }: Table): string[] {
  return [top ? `${side && `${side} ↓ `}${top} →` : side, ...rest];
}
