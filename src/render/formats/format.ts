import type { Paper } from "../../scenario/layout.js";
import type { Picture } from "../charts/shapes.js";
import type { Document } from "../document.js";

/** A whole file, or its text in pieces. */
export type Content = string | Uint8Array | Iterable<string>;

export interface Page {
  /** A4, unless given. */
  paper?: Paper;
  /** Of a picture, in points. */
  width?: number;
  /** The path of a TrueType or OpenType file. */
  font?: string;
  /** Puts a chart's pictures in files beside the document, and gives their names. */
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
  /** The usual one first. */
  extensions: string[];
  /** The options of a page that it follows. */
  takes?: ("paper" | "width" | "font" | "shade")[];
  binary?: true;
  /** The format of the files beside it, if it cannot hold a book's charts itself. */
  pictures?: "svg" | "pdf" | "png";
  load(): Promise<{ write(document: Document, page: Page): Content | Promise<Content> }>;
}
