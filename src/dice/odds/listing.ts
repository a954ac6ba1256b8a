/** The joint distribution of some readings of one roll. */
export interface Listing {
  /** Each way that they can come out, with a value for each reading, and its chance. */
  values: number[][];
  chances: number[];
  /** The chance of all that is not listed: explosions too deep to follow. */
  tail: number;
}

/**
 * The highest totals of an exploding roll go unlisted while their combined chance is under this.
 */
export const UNLISTED = 1e-22;

/**
 * Lists the entries of `odds` that are not 0. If there is a tail already, the rarest at the top
 * join it.
 */
export function listingOf(
  odds: Float64Array,
  tail: number,
  valuesAt: (index: number) => number[],
): Listing {
  let end = odds.length;
  while (tail > 0 && tail + odds[end - 1] < UNLISTED) tail += odds[--end];
  const listing: Listing = { values: [], chances: [], tail };
  for (let index = 0; index < end; index++) {
    if (odds[index] === 0) continue;
    listing.values.push(valuesAt(index));
    listing.chances.push(odds[index]);
  }
  return listing;
}
