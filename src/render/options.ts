// The options of the library's rendering functions. This file must import no type that needs the
// DOM's, since a program for Node is compiled without those.

import type { ChartName, Paper } from "../scenario/layout.js";
import type { Wording } from "./sentences/labels.js";
import type { TableOptions } from "./table/layout.js";

export type PortableFormat =
  "text" | "html" | "markdown" | "dokuwiki" | "mediawiki" | "latex" | "tsv" | "svg";
export type FileFormat = PortableFormat | "pdf" | "docx" | "png";
export type TableFormat = PortableFormat | "csv";

export interface ReportOptions {
  /** Links for the top of the page. */
  links?: { text: string; href: string }[];
  /**
   * A written answer to the question in the title. The page opens with it, in place of the
   * findings.
   */
  answer?: string;
  /** The plug-in files to name in the command under "To make this again". */
  plugins?: string[];
}

export interface PageOptions {
  /** For PDF, docx and LaTeX: "a4" unless given. */
  paper?: Paper;
  /** Of a picture, such as "85mm" or "3.5in", or a number of points. */
  width?: string | number;
  /** For PDF and PNG: the path of a TrueType or OpenType file. */
  font?: string;
}

export interface PrintOptions extends TableOptions, PageOptions {}

export interface FigureOptions extends Wording, PageOptions {
  /** Unless given: the values of a sweep, or the outcomes of a single question. */
  chart?: ChartName;
  /** For print in black and white. */
  grey?: boolean;
  /** For the numbers in a heatmap or beside bars. */
  decimals?: number;
}

export interface FileOptions extends PrintOptions, FigureOptions {
  /** The result's tables, or one of its charts. Unless given, the whole answer. */
  as?: "table" | "figure";
}
