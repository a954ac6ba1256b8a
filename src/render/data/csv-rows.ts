import { stringify } from "csv-stringify/sync";
import type { Cell } from "../../result.js";

export type CsvValue = string | number | boolean | undefined;

/** A heading, and how to find the value for a result's cell. */
export type CsvColumn = [heading: string, of: (cell: Cell, index: number) => CsvValue];

/** Rows as CSV. Text that a spreadsheet would run as a formula is kept as text. */
export function csvRows(rows: CsvValue[][]): string {
  return stringify(rows, {
    escape_formulas: true,
    cast: { boolean: String },
  });
}
