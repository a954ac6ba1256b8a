// What a format is. Each has a file that exports `write(document, page)`, and an entry in index.ts
// or node.ts.

import type { Paper } from "../../scenario/layout.js";
import type { Picture } from "../charts/picture/shapes.js";
import type { Document } from "../document.js";

/** A whole file, or its text in pieces. */
export type Content = string | Uint8Array | Iterable<string>;

/** The user's options for the output. */
export interface Page {
  /** A4, unless given. */
  paper?: Paper;
  /** Of a picture, in points. */
  width?: number;
  /** The path of a TrueType or OpenType file. */
  font?: string;
  /**
   * For a format that cannot hold pictures: saves those of the chart `name` as files next to the
   * document, and gives the files' names.
   */
  file?(name: string, pictures: Picture[]): string[];
}

/**
 * What a format can hold, which decides what an answer puts in its document.
 * - "terminal", "markup": words and tables.
 * - "paper": those and charts.
 * - "picture": a few words, and a chart or else a table.
 * - "screen": all of them, with choices for the reader to make.
 */
export type Medium = "terminal" | "markup" | "paper" | "picture" | "screen";

export interface Format {
  medium: Medium;
  /** Its files' extensions, the usual one first. */
  extensions: string[];
  /** The options that have an effect in it. */
  takes?: ("paper" | "width" | "font" | "shade")[];
  binary?: true;
  /** If it cannot hold a book's charts itself: the format of the picture files that go with it. */
  pictures?: "svg" | "pdf" | "png";
  load(): Promise<{ write(document: Document, page: Page): Content | Promise<Content> }>;
}
