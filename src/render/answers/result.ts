// Picks the document for a result, by the command that made it.

import { type Tagged, upgraded } from "../../analysis/stored/upgrade.js";
import type { Result } from "../../result.js";
import { checkSize, MOST_REPORT_CELLS } from "../../scenario/limits.js";
import { jsonPieces } from "../data/json.js";
import type { Document } from "../document.js";
import type { ReportOptions } from "../options.js";
import type { Answer, RenderContext } from "./answer.js";
import { bestDocument } from "./best.js";
import { oddsDocument } from "./odds.js";
import { sensitivityDocument } from "./sensitivity.js";
import { tableDocument } from "./table.js";
import { tuningDocument } from "./tune.js";

function resultDocument(result: Tagged, context: RenderContext, options?: ReportOptions): Document {
  if (context.charts) checkSize(result.cells.length, MOST_REPORT_CELLS, "a report");
  switch (result.kind) {
    case "odds":
      return oddsDocument(result, context, options);
    case "solve":
      return tableDocument(result);
    case "sensitivity":
      return sensitivityDocument(result, context, options);
    case "tune":
      return tuningDocument(result, context, options);
    case "best":
      return bestDocument(result, context, options);
  }
}

/** A result of any kind, as the command that made it shows it. */
export function resultAnswer(given: Result, options?: ReportOptions): Answer {
  const result = upgraded(given);
  return {
    forPrint: result.kind === "solve",
    document: (context) => resultDocument(result, context, options),
    json: () => jsonPieces(given),
    csv: async () => (await import("../data/csv.js")).csvPieces(result),
  };
}
