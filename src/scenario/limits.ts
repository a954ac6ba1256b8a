// The limits on what can be asked.
import { InputError } from "../errors.js";
import { grouped } from "../words.js";

export const MOST_CELLS = 100_000;
export const MOST_REPORT_CELLS = 10_000;
export const MOST_WORKERS = 256;
export const LARGEST_FILE = 1024 * 1024;
/** In characters: a title, or the name of a case or a variant; and a description. */
export const LONGEST_NAME = 300;
export const LONGEST_DESCRIPTION = 3000;
/** A decimal parameter's places. With more, a product of QP would pass 2⁵³ and round. */
export const MOST_PLACES = 8;
/** Twelve people make 24,576 circles, and each one more doubles that. */
export const LARGEST_PARTY = 12;
export const LONGEST_MEMBER_NAME = 60;

export function checkSize(cells: number, most: number, what: string): void {
  if (cells <= most) return;
  const count = cells < 1e21 ? grouped(cells) : cells.toExponential(0);
  throw new InputError(
    `that is ${count} cells, and ${what} has at most ${grouped(most)}. Use fewer values or wider steps`,
  );
}
