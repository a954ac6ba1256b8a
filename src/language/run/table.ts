import type { Trial } from "../../dice/trial.js";
import type { Hand } from "./terms.js";

/** What a program needs of a trial. */
export type Table = Pick<
  Trial,
  "perform" | "chance" | "chanceNamed" | "say" | "mark" | "add" | "branches"
>;

/**
 * A program between turns: the instruction to go on from, and the values that are live there, as
 * `packed` lists them.
 */
export type Paused = { instruction: number; held: number[] };

const HAND = -Infinity;

/** Some slots' values in one list. A hand is `HAND`, the number of its dice, and then their faces. */
export function packed(slots: readonly (number | Hand)[], some: readonly number[]): number[] {
  const held: number[] = [];
  for (const slot of some) {
    const value = slots[slot];
    if (typeof value === "number") held.push(value);
    else held.push(HAND, value.length, ...value);
  }
  return held;
}

/** Puts packed values back in their slots, from place `next` of the list on. */
export function unpack(
  slots: (number | Hand)[],
  some: readonly number[],
  held: readonly number[],
  first = 0,
): void {
  for (let i = 0, next = first; i < some.length && next < held.length; i++) {
    if (held[next] === HAND) {
      const end = next + 2 + held[next + 1];
      slots[some[i]] = held.slice(next + 2, end);
      next = end;
    } else slots[some[i]] = held[next++];
  }
}
