// What `book` gives: the author's text with numbered tables and figures (exhibits). Their
// assumptions and method are said once, at the end.

import { sourcesOf } from "../../analysis/figures/figure.js";
import { dimensionsOf, isAxis } from "../../analysis/figures/grid.js";
import { at } from "../../errors.js";
import type { Prose } from "../../scenario/files/book-file.js";
import { version } from "../../version.js";
import { listed } from "../../words.js";
import { type Answer, contextFor, type RenderContext } from "../answers/answer.js";
import { figureNotes } from "../answers/figure.js";
import { jsonPieces } from "../data/json.js";
import {
  type Block,
  blocksOf,
  type Chart,
  list,
  paragraph,
  section,
  type Table,
} from "../document.js";
import { conditionNotes } from "../sentences/condition.js";
import { reworded } from "../sentences/labels.js";
import { methodNote } from "../sentences/method.js";
import { tablesOf } from "../table/index.js";
import { shadingNote } from "../table/notes.js";
import type { Book, Exhibit } from "./book.js";
import { closingOf, type Remarks } from "./closing.js";
import type { PrintedValue } from "./printed.js";

/** A table or a figure, as it is printed. */
interface PrintedExhibit extends Pick<Exhibit, "kind" | "name"> {
  caption: string;
  description?: string;
  notes: string[];
  /** How far its values can be trusted, if any are simulated. */
  method?: string;
  /** Each value in it, for `diff`. */
  printed: PrintedValue[];
  body: (Table | Chart)[];
}

/** Lays out one exhibit, with its caption and footnotes. */
function printedExhibit(
  exhibit: Exhibit,
  { charts }: RenderContext,
  shading: boolean,
): PrintedExhibit {
  const { kind, name } = exhibit;
  const layout = { ...exhibit.layout, shade: shading && exhibit.layout.shade };
  const result = reworded(exhibit.result, layout.labels);
  const tabled = kind === "table" ? tablesOf(result, layout) : undefined;
  const groups = tabled ? [] : (charts?.figureGroups(result, layout) ?? []);
  const quantities = tabled?.quantities ?? groups.flatMap((group) => group.quantities);
  const subject = listed(tabled ? tabled.names : groups.map((each) => each.name));
  const over = dimensionsOf(result)
    .filter(isAxis)
    .map(({ label }) => label);
  const caption =
    layout.caption || result.title || (over.length > 0 ? `${subject} by ${listed(over)}` : subject);
  // The closing remarks say what shading means. Only a table of several measures needs its own
  // note.
  const notes = tabled?.notes.filter(
    (note) => quantities.length !== 1 || note !== shadingNote(quantities[0]),
  );
  const method = sourcesOf(result).simulated > 0 ? methodNote(result, quantities) : undefined;
  const { width, grey } = layout;
  return {
    kind,
    name,
    caption,
    // A scenario file's description is printed only if its title is the caption.
    description: layout.caption ? undefined : result.description,
    notes: [
      ...conditionNotes(result),
      ...(layout.notes ?? [...(notes ?? figureNotes(result)), ...(method ? [method] : [])]),
    ],
    method,
    printed: tabled?.printed() ?? groups.flatMap(({ printed }) => printed),
    body: tabled?.tables.map((table) => ({ ...table, name })) ?? [
      { kind: "chart", name, label: caption, groups, width, grey },
    ],
  };
}

/** The book's parts in order, and then its closing remarks. */
function printedParts(
  book: Book,
  context: RenderContext,
  shading = true,
): (Prose | PrintedExhibit | Remarks)[] {
  const parts = book.parts.map((part) =>
    "result" in part ? at(part.name, () => printedExhibit(part, context, shading)) : part,
  );
  const shown = parts.filter((part) => "body" in part);
  const tables = shown.flatMap(({ body }) => body.filter((block) => block.kind === "table"));
  const simulated = shown.flatMap(({ name, method }) => (method ? `${name}: ${method}` : []));
  return [...parts, ...closingOf(book, tables, simulated)];
}

function blockOf(part: Prose | PrintedExhibit | Remarks): Block | Block[] {
  if ("text" in part)
    return part.kind === "text"
      ? paragraph(part.text)
      : { kind: "heading", level: part.kind, text: part.text };
  if (part.kind === "remarks") {
    const items = part.items.map(
      ({ lead, text }): Block => ({ kind: "paragraph", opening: lead, text }),
    );
    return section({ heading: part.heading, look: "remarks" }, items);
  }
  const { name, caption, description, body, notes } = part;
  return section(
    { heading: `${name}. ${caption}`, look: "exhibit", at: name.toLowerCase().replace(" ", "-") },
    paragraph(description, "description"),
    body,
    list(notes, { look: "notes" }),
  );
}

/**
 * The book as JSON: each part as it is printed, and each exhibit with its whole result. A result is
 * spliced in as text, a piece at a time.
 */
function* bookAsJson(
  { title, parts }: Book,
  printed: (Prose | PrintedExhibit | Remarks)[],
): Generator<string> {
  yield `{\n"schema": 1,\n"version": "${version}",\n"title": ${JSON.stringify(title)},\n"parts": [`;
  for (const [index, each] of printed.entries()) {
    const part = parts[index];
    const json = JSON.stringify({ ...each, body: undefined });
    yield index > 0 ? ",\n" : "\n";
    if (part && "result" in part)
      yield* [`${json.slice(0, -1)},"result":`, ...jsonPieces(part.result), "}"];
    else yield json;
  }
  yield "\n]\n}\n";
}

/**
 * `shading` is false for a format that cannot shade cells, so that the notes do not speak of it.
 */
export function bookAnswer(book: Book, shading = true): Answer {
  const { title, compact, parts } = book;
  const answer: Answer = {
    hasCharts: parts.some(({ kind }) => kind === "figure"),
    forPrint: true,
    document: (context) => ({
      look: "book",
      title,
      compact,
      blocks: blocksOf(printedParts(book, context, shading).map(blockOf)),
    }),
    json: async () => bookAsJson(book, printedParts(book, await contextFor(answer, "paper"))),
  };
  return answer;
}

/** A book's exhibits as they would be printed, for `diff`. */
export async function printingOf(book: Book): Promise<PrintedExhibit[]> {
  return printedParts(book, await contextFor(bookAnswer(book), "paper")).filter(
    (part) => "body" in part,
  );
}
