import type { Document } from "../document.js";
import type { Content, Format, Medium, Page } from "../formats/format.js";

/** What a document is being made for. */
export interface RenderContext {
  medium: Medium;
  /** Wherever charts can be shown. */
  charts?: typeof import("../charts/index.js");
  /** On a screen. */
  report?: typeof import("../report/index.js");
}

/** Anything that a command can write: one document for all the formats that people read, and its data. */
export interface Answer {
  document(context: RenderContext): Document;
  /** Set if it has charts whatever the format, as a book does. */
  drawn?: boolean;
  /** Set if it looks the same on a screen as in print. */
  printed?: boolean;
  json?(): Content | Promise<Content>;
  csv?(): Content | Promise<Content>;
}

export const TERMINAL: RenderContext = { medium: "terminal" };

export async function contextFor(
  { drawn, printed }: Answer,
  medium: Medium,
): Promise<RenderContext> {
  const charted = drawn ?? (!printed && medium !== "terminal" && medium !== "markup");
  const charts = charted ? await import("../charts/index.js") : undefined;
  await charts?.prepareToDraw();
  const report = medium === "screen" && !printed ? await import("../report/index.js") : undefined;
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
