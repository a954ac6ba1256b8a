// A roll's notation as a template. Every number in it, such as `count` or `face`, is not a value
// but an index into the arguments of the roll's instruction.
import type { FaceTest } from "../../dice/faces.js";
import {
  type DiceOptions,
  dice,
  type Keep,
  MOST_DICE,
  type Roll,
  together,
} from "../../dice/roll.js";
import type { Comparison } from "../syntax/tree.js";

/** A test of a face. Its sign is "=", "<=" or ">=". */
export interface FaceTestTemplate {
  sign: Comparison;
  face: number;
}

export interface DiceNotation {
  count: number;
  /** The number of sides, or each face. */
  sides: number | number[];
  reroll?: { once: boolean; test: FaceTestTemplate };
  /** With no test, the highest face explodes. */
  explode?: { compound: boolean; test?: FaceTestTemplate };
}

export type Notation = { keep?: Keep } & (DiceNotation | { rolls: Notation[] });

/** Fills in a template with the arguments' values. */
export function rollOf(notation: Notation, values: number[]): Roll {
  const options: DiceOptions = {};
  const { keep } = notation;
  if (keep) {
    const name =
      `${keep.drop ? "drop" : "keep"}${keep.end === "highest" ? "Highest" : "Lowest"}` as const;
    options[name] = Math.min(MOST_DICE, values[keep.dice]);
  }
  if ("rolls" in notation)
    return together(
      notation.rolls.map((roll) => rollOf(roll, values)),
      options,
    );
  const { count, sides, reroll, explode } = notation;
  const faces = ({ sign, face }: FaceTestTemplate): FaceTest =>
    sign === "=" ? values[face] : (`${sign}${values[face]}` as FaceTest);
  if (reroll) options[reroll.once ? "rerollOnce" : "rerollUntilClear"] = faces(reroll.test);
  if (explode)
    options[explode.compound ? "compound" : "explode"] = explode.test ? faces(explode.test) : true;
  const die = typeof sides === "number" ? values[sides] : sides.map((face) => values[face]);
  return dice(values[count], die, options);
}
