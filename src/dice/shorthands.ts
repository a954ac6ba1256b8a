// The experiments behind a trial's short calls. Each is found by a number, as building a roll
// anew would cost more than the rest of a turn.
import { RunError } from "../errors.js";
import { counted } from "../words.js";
import { cache, cached, meets, readRoll } from "./experiments/cache.js";
import type { Meets } from "./experiments/meets.js";
import type { ReadRoll } from "./experiments/read-roll.js";
import { count } from "./readings/count.js";
import { among, lowest } from "./readings/ends.js";
import { additive, type Reading } from "./readings/reading.js";
import { sum } from "./readings/sum.js";
import { checkWhole, dice, MOST_DICE, MOST_FACES, type Roll } from "./roll.js";

export const TENS = ["plain", "double", "again"] as const;
export type Tens = (typeof TENS)[number];

const LARGEST_TN = 1_000_000_000;
const MOST_LISTED = 60;

/** A key for one of the calls, which are numbered from 0, with its arguments. */
function keyOf(call: number, howMany: number, second: number, third = 0): number {
  checkWhole("the number of dice", howMany, 0, MOST_DICE);
  return ((third * 16384 + second) * 1024 + howMany) * 8 + call;
}

export function sumOf(howMany: number, sides: number): ReadRoll {
  checkWhole("a die's sides", sides, 1, MOST_FACES);
  const key = keyOf(0, howMany, sides);
  return cached<ReadRoll>(key) ?? cache(key, readRoll(dice(howMany, sides), [sum()]));
}

/** Each die's face, lowest first, as a reading of its own. */
export function eachFaceOf(howMany: number, sides: number): ReadRoll {
  checkWhole("the number of dice whose faces are listed", howMany, 0, MOST_LISTED);
  checkWhole("a die's sides", sides, 1, MOST_FACES);
  const key = keyOf(1, howMany, sides);
  const face = (_: unknown, below: number): Reading => ({
    ...among({ end: "lowest", dice: below, drop: true }, lowest()),
    tell: () => "",
  });
  return (
    cached<ReadRoll>(key) ??
    cache(key, readRoll(dice(howMany, sides), Array.from({ length: howMany }, face)))
  );
}

export function rollKeep(roll: number, keep: number): Roll {
  return dice(roll, 10, { compound: true, keepHighest: Math.min(roll, keep) });
}

export function rollKeepTotal(roll: number, keep: number): ReadRoll {
  checkWhole("the dice kept", keep, 0, MOST_DICE);
  const key = keyOf(2, roll, keep);
  return cached<ReadRoll>(key) ?? cache(key, readRoll(rollKeep(roll, keep), [sum()]));
}

export function checkTarget(tn: number): void {
  checkWhole("a TN", tn, -LARGEST_TN, LARGEST_TN);
}

export function rollKeepMeets(roll: number, keep: number, tn: number): Meets {
  checkWhole("the dice kept", keep, 0, MOST_DICE);
  checkWhole("a TN", tn, -10_000, 10_000);
  const key = keyOf(3, roll, keep, tn + 10_000);
  return cached<Meets>(key) ?? cache(key, meets(rollKeep(roll, keep), tn));
}

function hits(difficulty: number, double: boolean): Reading {
  const [hit, ten] = [
    { from: difficulty, to: Infinity },
    { from: 10, to: 10 },
  ];
  return {
    key: `hits ${difficulty}${double ? ", tens twice" : ""}`,
    tell: (value) => `${counted(value, "hit")} at difficulty ${difficulty}`,
    ...additive((face) => Number(face >= difficulty) + Number(double && face === 10)),
    inBulk: {
      range: ({ to }) => [0, double ? 2 * to : to],
      read(hands) {
        hands.addCount(hit);
        if (double) hands.addCount(ten);
      },
    },
  };
}

export const FIRST_ONES: Reading = {
  ...count(1),
  key: "first ones",
  tell: (value) => counted(value, "one"),
  firstThrows: true,
};

/** A pool's hits and then its ones. */
export function poolOf(howMany: number, difficulty: number, tens: Tens): ReadRoll {
  checkWhole("a pool's difficulty", difficulty, 2, 10);
  if (!TENS.includes(tens)) throw new RunError(`tens must be ${TENS.join(", ")} or left out`);
  const key = keyOf(4, howMany, difficulty, TENS.indexOf(tens));
  return (
    cached<ReadRoll>(key) ??
    cache(
      key,
      readRoll(dice(howMany, 10, { explode: tens === "again" }), [
        hits(difficulty, tens === "double"),
        FIRST_ONES,
      ]),
    )
  );
}
