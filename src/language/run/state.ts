// What a running program is given, and what it leaves between turns.
import type { Experiment } from "../../dice/experiments/experiment.js";
import type { Trial } from "../../dice/trial.js";
import type { Hand } from "./terms.js";

/** What a program needs of whoever runs it: luck, and a place for what it scores and says. A `Trial` is one. */
export interface Host
  extends Pick<Trial, "chance" | "chanceNamed" | "say" | "mark" | "add" | "branches"> {
  perform<Value>(experiment: Experiment<Value>): Value;
}

/**
 * A program between turns: the instruction to go on from, and the values that are live there, as
 * `packed` lists them.
 */
export type Paused = { instruction: number; held: number[] };

/** No value of the rules' own is this, so it can mark where a list starts. */
const HAND = -Infinity;

/** The values of some slots as one flat list. A hand of dice is written as `HAND`, its length, and then its faces. */
export function packed(slots: readonly (number | Hand)[], some: readonly number[]): number[] {
  const held: number[] = [];
  for (const slot of some) {
    const value = slots[slot];
    if (typeof value === "number") held.push(value);
    else held.push(HAND, value.length, ...value);
  }
  return held;
}

/** Puts packed values back in their slots, from place `first` of the list on. */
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
