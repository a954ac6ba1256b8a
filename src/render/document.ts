// What every answer becomes, and every format writes. All its text is plain: a writer only escapes
// and arranges it. A `look` says what a block is for, and a format that has no use for it ignores it.

import type { Dimension } from "../analysis/grid.js";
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
  look?: "description" | "verdict" | "remark" | "warning" | "note" | "method";
}

/** A marked item is a swept setting, a missed target, or a step's dice. */
export type ListItem = string | { text: string; marked: boolean };

export interface List {
  kind: "list";
  heading?: string;
  items: ListItem[];
  /** Settings run on in a line. Notes are the footnotes of what is just before them. */
  look?: "settings" | "notes" | "steps";
}

/** Something to type or to save, kept just as it is. */
export interface Code {
  kind: "code";
  text: string;
}

export interface Download {
  kind: "download";
  label: string;
  file: string;
  address: string;
}

export interface TableCell {
  text: string;
  /** "± 0.10". */
  margin?: string;
  /** Lines in small type under the text, on a screen. */
  asides?: string[];
  /** Its shading, from 0 (black) to 1 (white). */
  grey?: number;
  /** That of a dot before the text. */
  colour?: string;
  look?: "better" | "worse" | "faint" | "code";
  /** Set if it fills the rest of its row. */
  wide?: true;
}

export interface TableRow {
  cells: TableCell[];
  /** For a terminal: the length of a bar after the row, from −1 to 1. */
  bar?: number;
  /** Set if it starts a new group of rows. */
  opens?: boolean;
}

export interface Table {
  kind: "table";
  /** "Table 3", in a book. */
  name?: string;
  caption?: string;
  /** A heading over all the columns but the first. */
  top?: string;
  head: string[];
  /** A letter for each column: "h" for the rows' headings, "l" for words and "r" for figures. */
  align: string;
  rows: TableRow[];
  /**
   * - "answer": one cell's measures.
   * - "bare": a listing that needs no rules.
   * - "ranked": its later rows can be spared.
   * - "cells": a row for each cell of a result, from which a chart's tips are read.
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
  groups: PanelGroup[];
  /** In points. All that there is room for, unless given. */
  width?: number;
  grey?: boolean;
  /** What a copy of it must say, once it has left its page. */
  notes?: string[];
  /** Set if tables beside it have its figures, so that it can be left off a page that it does not fit. */
  optional?: boolean;
}

export interface Section {
  kind: "section";
  heading?: string;
  blocks: Block[];
  /**
   * - "exhibit": a numbered table or figure, whose heading is its caption.
   * - "remarks": small type at the end of a book.
   * - "card", "verdict": a box on a screen. "abreast": cards side by side.
   * - "fold": opened by the reader, unless it is `open`.
   * - "panel": shown only while the reader's choices among some `pickers` are those that it is `at`.
   */
  look?: "exhibit" | "remarks" | "card" | "verdict" | "abreast" | "fold" | "panel";
  open?: boolean;
  pickers?: Dimension[];
  at?: string;
  /** How a browser prints it. */
  print?: "whole" | "unprinted" | "sideways";
}

export type Block = Heading | Paragraph | List | Code | Download | Table | Chart | Section;

export interface Document {
  /** A handout keeps to one page, and a figure is no larger than its chart. */
  look: "report" | "handout" | "sheet" | "figure" | "book";
  title: string;
  /** Set if the title names the file, and is not printed at its top. */
  untitled?: boolean;
  /** What goes with the title. */
  opening?: Block[];
  blocks: Block[];
  /** Closer type and narrower margins. */
  compact?: boolean;
  /** For the top of a report: what made it, and its links. */
  maker?: string;
  links?: { text: string; href: string }[];
  /** What a copy of any of its charts or tables must say. */
  notes?: string[];
}

/** A block, or nothing, or several. */
type Blocks = Block | false | undefined | "" | Blocks[];

export function blocksOf(...blocks: Blocks[]): Block[] {
  return blocks.flatMap((each) => (Array.isArray(each) ? blocksOf(...each) : each || []));
}

/** Nothing, if there is no text. */
export function paragraph(text: string | false | undefined, look?: Paragraph["look"]): Block[] {
  return text ? [{ kind: "paragraph", text, look }] : [];
}

/** Nothing, if there are no items. */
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

export type TableColumn = [heading: string, align: "h" | "l" | "r", cells: (string | TableCell)[]];

/** A table from its columns. One that would be empty is left out, as is a table with no rows. */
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

/** A table's headings, for a format that cannot span columns. */
export function flatHead({ head: [side, ...rest], top }: Table): string[] {
  return [top ? `${side && `${side} ↓ `}${top} →` : side, ...rest];
}
