import type { Reading } from "../readings/reading.js";
import type { Dice, Die } from "../roll.js";
import { addChance, type Chances, chainOdds, extremesOf, NEGLIGIBLE } from "./die.js";
import type { Effort } from "./effort.js";
import { type Listing, listingOf } from "./listing.js";

type Worth = (face: number, first: boolean) => number;

/** Past this many combinations of readings, an array of them all would be mostly zeros. */
const LONGEST = 4_000_000;

/** What one die adds to a total. Compounding throws make one die, and exploding ones a die each. */
function worthOdds(die: Die, effort: Effort, worth: Worth): { chances: Chances; tail: number } {
  if (!die.explode?.compound) return chainOdds(die, effort, worth);
  const { chances: values, tail } = chainOdds(die, effort);
  const chances: Chances = new Map();
  for (const [value, chance] of values) addChance(chances, worth(value, true), chance);
  return { chances, tail };
}

function worthOf({ worth, firstThrows }: Reading): Worth {
  return (face, first) => (first || !firstThrows ? (worth?.(face) as number) : 0);
}

/** Each reading is a digit of one number, the widest first, so that adding numbers adds them all. */
function digitsOf(groups: Dice[], readings: readonly Reading[], effort: Effort): Digit[] {
  const digits = readings.map((reading) => {
    const digit = { worth: worthOf(reading), least: 0, size: 1, place: 1 };
    for (const { count, die } of groups) {
      const [least, most] = extremesOf(worthOdds(die, effort, digit.worth).chances);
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

interface Digit {
  worth: Worth;
  least: number;
  size: number;
  place: number;
}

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
 * The odds of readings that are sums over all the dice, by convolution: a die at a time is added
 * to the totals so far. It gives nothing if the readings have too many combinations for that.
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

  // `totals[0]` is the least that the dice so far can come to, which in the end is `origin`.
  let [totals, next] = [effort.zeros(size), effort.zeros(size)];
  let [length, origin, tail] = [1, 0, 0];
  totals[0] = 1;
  for (const { count, die } of groups) {
    const { chances, tail: deep } = worthOdds(die, effort, packed);
    const [least, most] = extremesOf(chances);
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
    digits.map(({ least, size, place }) => least + (Math.floor((start + index) / place) % size)),
  );
}
