// The exact odds of readings that are sums over all of a roll's dice, such as the total or a count
// of hits, by convolution. Several readings are packed as the digits of one number (digits.ts), so
// that one convolution gives their joint distribution.
import { type Digit, unpackDigits } from "../digits.js";
import type { Reading } from "../readings/reading.js";
import type { Dice, Die } from "../roll.js";
import { addChance, type Chances, dieOdds, NEGLIGIBLE, rangeOf } from "./die.js";
import type { Effort } from "./effort.js";
import { type Listing, listingOf } from "./listing.js";

/** What a throw adds to a reading. `first` is false for a die that an explosion added. */
type Worth = (face: number, first: boolean) => number;

interface WorthDigit extends Digit {
  worth: Worth;
}

/** Past this many combinations of readings, an array of them all would be mostly zeros. */
const LONGEST = 4_000_000;

/**
 * The distribution of what one die adds. A compounding die is valued once, on its total, and an
 * exploding one on each throw.
 */
function worthOdds(die: Die, effort: Effort, worth: Worth): { chances: Chances; tail: number } {
  if (!die.explode?.compound) return dieOdds(die, effort, worth);
  const { chances: values, tail } = dieOdds(die, effort);
  const chances: Chances = new Map();
  for (const [value, chance] of values) addChance(chances, worth(value, true), chance);
  return { chances, tail };
}

function worthOf({ worth, firstThrows }: Reading): Worth {
  return (face, first) => (first || !firstThrows ? (worth?.(face) as number) : 0);
}

/** A digit for each reading. The one with the widest range is the most significant. */
function digitsOf(groups: Dice[], readings: readonly Reading[], effort: Effort): WorthDigit[] {
  const digits = readings.map((reading) => {
    const digit = { worth: worthOf(reading), least: 0, size: 1, place: 1 };
    for (const { count, die } of groups) {
      const [least, most] = rangeOf(worthOdds(die, effort, digit.worth).chances);
      digit.least += count * least;
      digit.size += count * (most - least);
    }
    return digit;
  });
  let place = 1;
  for (const digit of digits.toSorted((a, b) => a.size - b.size)) {
    digit.place = place;
    place *= digit.size;
  }
  return digits;
}

/** Adds `chance` times `from` to `into`, moved up by `by` places. */
function addShifted(
  into: Float64Array,
  from: Float64Array,
  length: number,
  by: number,
  chance: number,
): void {
  for (let i = 0; i < length; i++) into[i + by] += chance * from[i];
}

/**
 * Adds one die at a time to the totals so far. It gives nothing if the readings have too many
 * combinations.
 */
export function additiveOdds(
  groups: Dice[],
  readings: readonly Reading[],
  effort: Effort,
): Listing | undefined {
  const digits = digitsOf(groups, readings, effort);
  const size = digits.reduce((all, digit) => all * digit.size, 1);
  if (size > LONGEST) return undefined;
  const packed: Worth = (face, first) =>
    digits.reduce((all, { worth, place }) => all + place * worth(face, first), 0);

  // `totals[i]` is the chance that the dice so far come to `origin + i`.
  let [totals, next] = [effort.zeros(size), effort.zeros(size)];
  let [length, origin, tail] = [1, 0, 0];
  totals[0] = 1;
  for (const { count, die } of groups) {
    const { chances, tail: deep } = worthOdds(die, effort, packed);
    const [least, most] = rangeOf(chances);
    for (let rolled = 0; rolled < count; rolled++) {
      effort.spend(length * chances.size);
      next.fill(0, 0, length + most - least);
      for (const [value, chance] of chances)
        addShifted(next, totals, length, value - least, chance);
      [totals, next] = [next, totals];
      length += most - least;
      origin += least;
      tail += deep;
      while (tail > 0 && totals[length - 1] < NEGLIGIBLE) tail += totals[--length];
    }
  }
  const start = digits.reduce((all, { least, place }) => all - least * place, origin);
  return listingOf(totals.subarray(0, length), tail, (index) =>
    unpackDigits(start + index, digits),
  );
}
