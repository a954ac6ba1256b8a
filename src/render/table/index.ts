// Chooses the kind of table that some options ask for: a grid of measures, a distribution, or a
// card of best play.

import type { Tagged } from "../../analysis/stored/upgrade.js";
import { searchNotes } from "../sentences/solve.js";
import { cardTables } from "./card.js";
import { distributionTables, relationsOf } from "./distribution.js";
import { gridTables, type TableSet } from "./grid.js";
import type { TableOptions } from "./layout.js";
import { markNotes, situationNotes } from "./notes.js";

/**
 * A result's tables with their footnotes. Any labels must already have been applied, by `reworded`.
 */
export function tablesOf(result: Tagged, options: TableOptions): TableSet {
  const plain = (): TableSet =>
    (relationsOf(result, options) ? distributionTables : gridTables)(result, options);
  const set = options.chart === "card" ? cardTables(result, options) : plain();
  const notes = [
    ...searchNotes(result),
    ...markNotes(result, set.tables, Object.keys(options.labels ?? {}).length === 0),
    ...set.notes,
    ...situationNotes(result),
  ];
  return { ...set, notes };
}
