// A reading is a whole number that is read off a roll's dice, such as their sum or how many show 6.
import type { Faces } from "../faces.js";
import type { Keep } from "../roll.js";

/**
 * A roll's kept dice in many trials at once. Each method adds its reading to every trial's result.
 */
export interface ManyHands {
  addSum(): void;
  addCount(faces: Faces): void;
  addMatches(): void;
}

/**
 * An expression that picks dice out of the rolls of a `together`:
 * - `part`: the dice of the roll with that index
 * - `faces`: fixed dice, which are not rolled
 * - `all`: the dice of several selections, pooled
 * - `keep`: those that a keep leaves
 * - `only`: those that show such faces or, with `outside`, the others
 * - `without`: those left once each die of another selection has cancelled an equal one
 */
export type Selection =
  | { part: number }
  | { faces: readonly number[] }
  | { all: Selection[] }
  | { of: Selection; keep: Keep }
  | { of: Selection; only: Faces; outside: boolean }
  | { of: Selection; without: Selection };

/**
 * A whole number that is read off a roll's kept dice. `fold` is all that the engines need: it
 * gives a reading its exact odds, and lets it be rolled. The optional parts only make it faster.
 */
export interface Reading {
  /** Equal keys mean an equal reading. */
  key: string;
  /** For `explain`: what it found, such as "a set of 3". */
  tell(value: number): string;
  /**
   * Updates the reading, which starts at 0, for `times` dice that show `face`. It is called once
   * for each face that came up, from the highest down.
   */
  fold(soFar: number, face: number, times: number): number;
  /** Only for a reading that is a sum over the dice: what a die with this face adds. */
  worth?(face: number): number;
  /** How the SIMD kernels read it. */
  inBulk?: {
    /** Its least and greatest value, for a number of dice and of faces in these ranges. */
    range(dice: { from: number; to: number }, faces: Faces): [least: number, most: number];
    read(hands: ManyHands): void;
  };
  /** The keeps that pick the dice it looks at, applied in order. */
  keeps?: readonly Keep[];
  /** @internal The dice that it looks at, in place of `keeps`. */
  selection?: Selection;
  /** Whether it ignores dice that an explosion added. The roll must then have no keep. */
  firstThrows?: boolean;
}

/** The `worth` and `fold` of a reading that is a sum over the dice. */
export function additive(worth: (face: number) => number): Pick<Reading, "worth" | "fold"> {
  return { worth, fold: (soFar, face, times) => soFar + times * worth(face) };
}
