// The exact odds of a roll, by the quickest of three methods that applies: convolution for sums
// over all the dice (additive.ts), a dynamic program for the sum of some kept dice (kept-sum.ts),
// and a general dynamic program for anything else (by-face.ts).
import { UNDERFLOW_TAIL } from "../experiments/experiment.js";
import type { Reading } from "../readings/reading.js";
import { sum } from "../readings/sum.js";
import { groupsOf, type Roll, windowOf } from "../roll.js";
import { additiveOdds } from "./additive.js";
import { byFaceOdds } from "./by-face.js";
import type { Effort } from "./effort.js";
import { keptSumOdds } from "./kept-sum.js";
import type { Listing } from "./listing.js";

function keepsAll(roll: Roll): boolean {
  return !roll.keep && ("die" in roll || roll.rolls.every(keepsAll));
}

/**
 * The odds by one of the two quick methods, if either applies. Both list from the lowest total up.
 */
function quickOdds(roll: Roll, readings: readonly Reading[], effort: Effort): Listing | undefined {
  if (groupsOf(roll).some(({ drawn }) => drawn)) return undefined;
  if (keepsAll(roll) && readings.every(({ worth, keeps }) => worth && !keeps)) {
    return additiveOdds(groupsOf(roll), readings, effort);
  }
  const [{ worth, keeps = [] }] = readings;
  const addsDice = !("die" in roll) || roll.die.explode?.compound === false;
  if (addsDice || readings.length > 1 || worth !== sum().worth) return undefined;
  let [skip, take] = [0, roll.count];
  for (const keep of [roll.keep, ...keeps]) {
    const [passed, taken] = windowOf(keep, take);
    [skip, take] = [skip + passed, taken];
  }
  return keptSumOdds(roll, skip, take, effort);
}

/** The exact joint odds of some readings of a roll. `highTail` is as in `Odds`. */
export function rollOdds(
  roll: Roll,
  readings: readonly Reading[],
  effort: Effort,
): Listing & { highTail: boolean } {
  const quick = quickOdds(roll, readings, effort);
  const listing = quick ?? byFaceOdds(roll, readings, effort);
  const groups = groupsOf(roll);
  // With very many dice, the rarest hands have chances too small for a double, and go unlisted.
  const digits = groups.reduce(
    (all, { count, die }) =>
      all + count * (die.reroll?.once ? 2 : 1) * Math.log10(die.faces.length),
    0,
  );
  if (digits > 290) return { ...listing, tail: listing.tail + UNDERFLOW_TAIL, highTail: false };
  // An explosion always raises the total only if every face is positive.
  const rising = groups.every(({ die }) => !die.explode || die.faces[0] > 0);
  return { ...listing, highTail: quick !== undefined && rising };
}
