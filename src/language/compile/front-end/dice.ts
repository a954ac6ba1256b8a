// Separates a roll in the syntax tree into its numbers, which may be formulas, and a template of
// the rest. At run time the numbers' values fill the template in, to make a `Roll`.
import { isAmong } from "../../../dice/faces.js";
import { type Dice, groupsOf, MOST_DICE, MOST_FACES, type Roll } from "../../../dice/roll.js";
import { RunError } from "../../../errors.js";
import { grouped } from "../../../words.js";
import { fail } from "../../source.js";
import { suggest, typedAt } from "../../syntax/mistakes/suggestions.js";
import type { DiceFormula, FaceComparison, Formula, KeepSome } from "../../syntax/tree.js";
import type { Need } from "../program.js";
import { type FaceTestTemplate, type Notation, rollOf } from "../roll-notation.js";

export const DICE: Need = { what: "the number of dice", least: 0, most: MOST_DICE };
const SIDES: Need = { what: "a die's sides", least: 1, most: MOST_FACES };
export const KEPT: Need = { what: "the number of dice to keep or drop", least: 0, most: Infinity };
export const FACE: Need = { what: "a face", least: -1e6, most: 1e6 };

/** The most throws that a roll may take on average, counting rerolls and explosions. */
export const MOST_THROWS = 20_000;

/** The mean number of throws that some dice take, or for a single reroll, the most. */
function throwsOf({ count, die: { faces, reroll, explode } }: Dice): number {
  const untilClear = (again: typeof reroll | typeof explode): number =>
    again ? faces.length / faces.filter((face) => !isAmong(face, again)).length : 1;
  return count * ((reroll?.once ? 2 : untilClear(reroll)) + untilClear(explode) - 1);
}

export interface RollTemplate {
  /**
   * The formulas in its notation, each with the range that it must be in. `faceOf` is set for a
   * listed face.
   */
  numbers: { formula: Formula; need: Need; faceOf?: DiceFormula }[];
  notation: Notation;
  /** Makes the roll from the values of `numbers`, or reports why it is not allowed. */
  roll(values: number[]): Roll;
}

/** Whether a formula is nothing but dice notation, and so is rolled as one. */
export function isNotation(formula: Formula): boolean {
  return (
    formula.kind === "dice" ||
    (formula.kind === "list" && formula.rolls.length > 0 && formula.rolls.every(isNotation))
  );
}

/**
 * Refuses dice among a die's faces. They would be rolled once for all the dice, which is never what
 * `6d{2d6 + 6}` is meant to say.
 */
export function refuseRolledFaces({ at, count, sides, reroll, explode, keep }: DiceFormula): never {
  const reason = "a die's faces cannot be rolled";
  if (reroll || explode)
    fail(at, `${reason}. For separate results of a formula, use rolls(n, formula)`);
  const faces = (sides as Formula[]).map((face) => typedAt(face.at));
  const each = faces.reduceRight(
    (others, face, index) => `if d${faces.length - index} = 1 then ${face} else ${others}`,
  );
  const all = `rolls(${typedAt(count.at) || 1}, ${each})`;
  const kept = typedAt(at).slice(typedAt(at).lastIndexOf("}") + 1);
  return suggest(at, reason, keep ? `[${all}]${kept}` : all);
}

export function rollTemplateOf(whole: Formula): RollTemplate {
  const numbers: RollTemplate["numbers"] = [];
  const number = (formula: Formula, need: Need, faceOf?: DiceFormula): number =>
    numbers.push({ formula, need, faceOf }) - 1;
  const testOf = ({ sign, face }: FaceComparison): FaceTestTemplate => ({
    sign,
    face: number(face, FACE),
  });
  const keepOf = (keep: KeepSome | undefined): Notation["keep"] =>
    keep && { ...keep, dice: number(keep.dice, KEPT) };
  const notationOf = (formula: Formula): Notation => {
    if (formula.kind === "list")
      return { rolls: formula.rolls.map(notationOf), keep: keepOf(formula.keep) };
    const { count, sides, reroll, explode, keep } = formula as DiceFormula;
    return {
      count: number(count, DICE),
      sides: Array.isArray(sides)
        ? sides.map((face) => number(face, FACE, formula as DiceFormula))
        : number(sides, SIDES),
      reroll: reroll && { once: reroll.once, test: testOf(reroll.test) },
      explode: explode && {
        compound: explode.compound,
        test: explode.test && testOf(explode.test),
      },
      keep: keepOf(keep),
    };
  };
  const notation = notationOf(whole);
  return {
    numbers,
    notation,
    roll(values) {
      try {
        const roll = rollOf(notation, values);
        if (groupsOf(roll).reduce((all, group) => all + throwsOf(group), 0) <= MOST_THROWS)
          return roll;
        throw new RunError(
          `this roll explodes or rerolls so often that it takes over ${grouped(MOST_THROWS)} throws`,
        );
      } catch (error) {
        if (!(error instanceof RunError)) throw error;
        const worked = numbers.some(({ formula }) => formula.kind !== "number");
        return fail(
          whole.at,
          `${error.message}${worked ? `. Its numbers came to ${values.slice(0, 8).join(", ")}` : ""}`,
        );
      }
    },
  };
}
