// A book, once its odds have been worked out. The command makes one from a book file, and answer.ts
// lays it out.

import type { Result, WrittenParams } from "../../result.js";
import type { Prose } from "../../scenario/files/book-file.js";
import type { Layout, Paper } from "../../scenario/layout.js";

/** A table or a figure of a book. */
export interface Exhibit {
  kind: "table" | "figure";
  /** "Table 3". */
  name: string;
  layout: Layout;
  /** The game under which the closing remarks list its house rules and assumptions. */
  game: string;
  /** The book's house rules that were applied to it. */
  houseRules: WrittenParams;
  result: Result;
}

export interface Book {
  title: string;
  paper: Paper;
  /** Set for smaller text and narrower margins, as on a sheet to keep at the table. */
  compact: boolean;
  parts: (Prose | Exhibit)[];
}
