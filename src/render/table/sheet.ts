import type { Result } from "../../result.js";
import { layerLines, remarksOnSweep, settingsIn, titleOf } from "../captions.js";
import { layoutOf, type TableOptions } from "./layout.js";
import { markNotes, methodNote } from "./notes.js";
import { shadesOf, valueReadout } from "./readouts.js";
import { searchEntries, searchNotes } from "./search.js";
import { type Table, tableOf } from "./table.js";

/** Tables as plain text, with nothing left for a format to do but escape and arrange it. */
export interface Sheet {
  title: string;
  description?: string;
  tables: Table[];
  notes: string[];
}

export function sheetOf(result: Result, options: TableOptions = {}): Sheet {
  const layout = layoutOf(result, options);
  const { quantities } = layout;
  const entries = quantities.map((quantity) => valueReadout(result, quantity, options.decimals));
  entries.unshift(...searchEntries(result));
  const shades = options.shade ? shadesOf(result, quantities[0]) : [];
  const tables = layout.pages.map((page) => tableOf(layout, page, entries, shades));
  const layers = layerLines(result);
  const given = settingsIn(result, result.fixed);
  const notes = [
    ...searchNotes(result),
    ...markNotes(result, tables),
    shades.length > 0 ? `Shading is by ${quantities[0].label}: darker is higher.` : "",
    given.length > 0
      ? `Fixed${result.variants.length > 0 ? ", unless changed below" : ""}: ${given.join(", ")}.`
      : "",
    ...layers,
    ...remarksOnSweep(result),
    result.assumptions.length > 0 ? `Assumed: ${result.assumptions.join(" ")}` : "",
    methodNote(result, quantities),
  ];
  return {
    title: titleOf(result),
    description: result.description,
    tables,
    notes: notes.filter(Boolean),
  };
}
