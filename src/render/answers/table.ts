// What `table` and `solve` give: tables for a rulebook, a wiki or a spreadsheet.

import type { Result } from "../../result.js";
import { oneLine } from "../../words.js";
import { jsonPieces } from "../data/json.js";
import { type Document, list, paragraph } from "../document.js";
import { conditionNotes } from "../sentences/condition.js";
import { reworded } from "../sentences/labels.js";
import { methodNote } from "../sentences/method.js";
import { titleOf } from "../sentences/situation.js";
import { tablesOf } from "../table/index.js";
import type { TableOptions } from "../table/layout.js";
import { closingNotes } from "../table/notes.js";
import type { Answer } from "./answer.js";

export function tableDocument(given: Result, options: TableOptions = {}): Document {
  const result = reworded(given, options.labels);
  const { tables, notes, quantities } = tablesOf(result, options);
  const footnotes = options.notes?.map(oneLine) ?? [
    ...notes,
    ...closingNotes(result, methodNote(result, quantities)),
  ];
  return {
    look: "sheet",
    title: oneLine(options.caption || titleOf(result)),
    opening: paragraph(result.description, "description"),
    blocks: [...tables, ...list([...conditionNotes(result), ...footnotes], { look: "notes" })],
  };
}

export function tableAnswer(result: Result, options: TableOptions = {}): Answer {
  return {
    forPrint: true,
    document: () => tableDocument(result, options),
    json: () => jsonPieces(result),
    csv: async () => (await import("../table/csv.js")).tableAsCsv(result, options),
  };
}
