// The types of a result. Each field is declared, and explained, in src/shapes.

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

export function isIncomparable(cell: Cell): boolean {
  return cell.status === "illegal" && cell.incomparable === true;
}

/** Why a cell has no figures under its result's condition or for an exploit, if that is so. */
export function unmetIn(cell: Cell): Unmet | undefined {
  return cell.status === "ok" ? cell.unmet : undefined;
}

/** As a habit, it gives a choice back to best play. */
export const BEST_PLAY = "best play";

export const BASE = "base";

/** How many cells the base has, and each variant after it. */
export function cellsPerVariant({ cells, variants }: Result): number {
  return cells.length / (variants.length + 1);
}
