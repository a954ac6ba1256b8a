import type { DocumentKey } from "./document.js";

/** How a scenario's tables and figures are laid out and worded. */
export type Layout = Record<string, never>;

/** The JSON Schema of each key of a scenario file that belongs to its layout. */
export const LAYOUT_SCHEMA: Record<string, object> = {};

export function readLayout(_keys: DocumentKey[]): Layout {
  return {};
}
