// The types of a result. Each field is declared, and explained, in src/shapes. A type named
// `Written…` holds values as a scenario file writes them, such as "2%".

import type * as cells from "./shapes/cell.js";
import type * as results from "./shapes/result.js";
import type * as values from "./shapes/values.js";
import type { TypeOf } from "./shapes/values.js";

export type Written = TypeOf<typeof values.written>;
export type WrittenParams = TypeOf<typeof values.params>;
export type Engine = TypeOf<typeof values.engine>;

export type Interval = TypeOf<typeof cells.interval>;
export type Estimate = TypeOf<typeof cells.estimate>;
export type Measures = Record<string, Estimate>;
export type Evidence = TypeOf<typeof cells.evidence>;
export type Risk = TypeOf<typeof cells.risk>;
export type Unmet = TypeOf<typeof cells.unmet>;
export type Advice = TypeOf<typeof cells.advice>;
export type Play = TypeOf<typeof cells.play>;
export type LegalCell = TypeOf<typeof cells.legalCell>;
export type IllegalCell = TypeOf<typeof cells.illegalCell>;
export type Cell = LegalCell | IllegalCell;

export type Quantity = TypeOf<typeof results.quantity>;
export type GlossaryEntry = TypeOf<typeof results.glossaryEntry>;
export type Glossary = TypeOf<typeof results.glossary>;
export type WrittenAxis = TypeOf<typeof results.axis>;
export type WrittenTarget = TypeOf<typeof results.target>;
export type WrittenLayer = TypeOf<typeof results.layer>;
export type Assumed = TypeOf<typeof results.assumed>;

/** What every engine gives and every renderer takes. As JSON it is the stored format. */
export interface Result extends TypeOf<typeof results.result> {
  /** By variant (the base first), then case, then each axis, the last varying fastest. */
  cells: Cell[];
}

/** Whether a cell is illegal only because its variant's own rules cannot take a value that was given. */
export function isIncomparable(cell: Cell): boolean {
  return cell.status === "illegal" && cell.incomparable === true;
}

/** Why a legal cell has no measures, if it has none. */
export function unmetIn(cell: Cell): Unmet | undefined {
  return cell.status === "ok" ? cell.unmet : undefined;
}

/** Given in place of a habit, this leaves a choice to best play. */
export const BEST_PLAY = "best play";

/** The `variant` of a cell under the unchanged rules. */
export const BASE = "base";

/** How many cells the base has, and each variant after it. */
export function cellsPerVariant({ cells, variants }: Result): number {
  return cells.length / (variants.length + 1);
}
