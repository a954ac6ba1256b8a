// An answer is whatever a command has to show, before a format is chosen. Each other file in this
// folder makes one kind, and `writeAnswer` writes any of them in any format.

import type { Document } from "../document.js";
import type { Content, Format, Medium, Page } from "../formats/format.js";

/**
 * What an answer is told of the format that it will be written in, and the modules that it may use.
 * Those are slow to load, so they are handed over only if the format needs them.
 */
export interface RenderContext {
  medium: Medium;
  /** Present if the document is to have charts. */
  charts?: typeof import("../charts/index.js");
  /** Present if the document is to be an interactive HTML report. */
  report?: typeof import("../report/index.js");
}

/** One document for all the formats that people read, and the same as data if it has that. */
export interface Answer {
  document(context: RenderContext): Document;
  /**
   * Whether it has charts, if that does not depend on the format. Unless given, it has them where
   * the format can hold them.
   */
  hasCharts?: boolean;
  /** Set if it is meant for print, so that its HTML is a plain page and not a report. */
  forPrint?: boolean;
  json?(): Content | Promise<Content>;
  csv?(): Content | Promise<Content>;
}

export const TERMINAL: RenderContext = { medium: "terminal" };

export async function contextFor(
  { hasCharts, forPrint }: Answer,
  medium: Medium,
): Promise<RenderContext> {
  const charted = hasCharts ?? (!forPrint && medium !== "terminal" && medium !== "markup");
  const charts = charted ? await import("../charts/index.js") : undefined;
  await charts?.prepareToDraw();
  const report = medium === "screen" && !forPrint ? await import("../report/index.js") : undefined;
  return { medium, charts, report };
}

export async function writeAnswer(
  answer: Answer,
  format: Format,
  page: Page = {},
): Promise<Content> {
  const [context, { write }] = await Promise.all([
    contextFor(answer, format.medium),
    format.load(),
  ]);
  return write(answer.document(context), page);
}
