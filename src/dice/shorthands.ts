// The experiments behind the shorthand methods of `Trial`: `sum`, `faces`, `rollKeep`, `meets` and
// `pool`. Each is cached under a number made of its arguments, because building the roll and its
// text key on every call would cost more than the rest of a turn.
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

/** What a 10 does in a pool: it is one hit, or two hits, or one hit and another die. */
export const TENS = ["plain", "double", "again"] as const;
export type Tens = (typeof TENS)[number];

const LARGEST_TN = 1_000_000_000;
/** The most dice whose faces `eachFaceOf` lists. */
const MOST_LISTED = 60;

/** Packs a shorthand's number (0 to 7) and its arguments into one cache key. */
function callKey(call: number, howMany: number, second: number, third = 0): number {
  checkWhole("the number of dice", howMany, 0, MOST_DICE);
  return ((third * 16384 + second) * 1024 + howMany) * 8 + call;
}

export function sumOf(howMany: number, sides: number): ReadRoll {
  checkWhole("a die's sides", sides, 1, MOST_FACES);
  const key = callKey(0, howMany, sides);
  return cached<ReadRoll>(key) ?? cache(key, readRoll(dice(howMany, sides), [sum()]));
}

/** Each die's face, lowest first, as a reading of its own. */
export function eachFaceOf(howMany: number, sides: number): ReadRoll {
  checkWhole("the number of dice whose faces are listed", howMany, 0, MOST_LISTED);
  checkWhole("a die's sides", sides, 1, MOST_FACES);
  const key = callKey(1, howMany, sides);
  const face = (_: unknown, below: number): Reading => ({
    ...among({ end: "lowest", dice: below, drop: true }, lowest()),
    tell: () => "",
  });
  return (
    cached<ReadRoll>(key) ??
    cache(key, readRoll(dice(howMany, sides), Array.from({ length: howMany }, face)))
  );
}

/** Rokugan's roll, as in "7k3": the best `keep` of `roll` d10, whose tens compound. */
export function rollKeep(roll: number, keep: number): Roll {
  return dice(roll, 10, { compound: true, keepHighest: Math.min(roll, keep) });
}

export function rollKeepTotal(roll: number, keep: number): ReadRoll {
  checkWhole("the dice kept", keep, 0, MOST_DICE);
  const key = callKey(2, roll, keep);
  return cached<ReadRoll>(key) ?? cache(key, readRoll(rollKeep(roll, keep), [sum()]));
}

/** A TN is a target number, which a total must reach. */
export function checkTarget(tn: number): void {
  checkWhole("a TN", tn, -LARGEST_TN, LARGEST_TN);
}

export function rollKeepMeets(roll: number, keep: number, tn: number): Meets {
  checkWhole("the dice kept", keep, 0, MOST_DICE);
  checkWhole("a TN", tn, -10_000, 10_000);
  const key = callKey(3, roll, keep, tn + 10_000);
  return cached<Meets>(key) ?? cache(key, meets(rollKeep(roll, keep), tn));
}

/** Counts the d10 at or above a difficulty. With `double`, a 10 counts twice. */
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

/** Counts the ones, but not those on dice that an explosion added. */
export const FIRST_ONES: Reading = {
  ...count(1),
  key: "first ones",
  tell: (value) => counted(value, "one"),
  firstThrows: true,
};

/** A pool of d10, with two readings: its hits, and its ones. */
export function poolOf(howMany: number, difficulty: number, tens: Tens): ReadRoll {
  checkWhole("a pool's difficulty", difficulty, 2, 10);
  if (!TENS.includes(tens)) throw new RunError(`tens must be ${TENS.join(", ")} or left out`);
  const key = callKey(4, howMany, difficulty, TENS.indexOf(tens));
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
