// Readings of only the highest or the lowest dice of a roll.
import { checkWhole, type Keep, keepNotation, MOST_DICE } from "../roll.js";
import type { Reading } from "./reading.js";
import { sum } from "./sum.js";

/** A reading of only the dice that `keep` leaves. */
export function among(keep: Keep, reading: Reading): Reading {
  checkWhole(`the number of ${keep.end} dice`, keep.dice, 0, MOST_DICE);
  const which = `${keep.drop ? "without " : ""}the ${keep.end}${keep.dice === 1 ? "" : ` ${keep.dice}`}`;
  // The highest die after dropping the two highest is described as "the 3rd highest".
  const isNth = keep.drop && reading.key === `k${keep.end[0]}1 sum`;
  const place = keep.dice + 1;
  const ending = (Math.floor(place / 10) % 10 !== 1 && ["", "st", "nd", "rd"][place % 10]) || "th";
  return {
    ...reading,
    key: `${keepNotation(keep)} ${reading.key}`,
    tell: (value) =>
      isNth
        ? `the ${place > 1 ? `${place}${ending} ` : ""}${keep.end}: ${value}`
        : `${which}: ${reading === sum() ? value : reading.tell(value)}`,
    keeps: [keep, ...(reading.keeps ?? [])],
  };
}

/** The highest die, the sum of the `dice` highest, or another reading of those. */
export function highest(dice = 1, reading: Reading = sum()): Reading {
  return among({ end: "highest", dice, drop: false }, reading);
}

/** The lowest die, the sum of the `dice` lowest, or another reading of those. */
export function lowest(dice = 1, reading: Reading = sum()): Reading {
  return among({ end: "lowest", dice, drop: false }, reading);
}
