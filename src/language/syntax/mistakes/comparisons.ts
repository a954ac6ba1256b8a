// Refuses comparisons that leave out their subject: `1 < x < 5` and `x = 7 or 11`. Written in full
// they mention the subject twice, which would roll any dice twice, so for dice the suggestion is a
// spelling that mentions them once.
import { fail, type Span } from "../../source.js";
import { isOnlyFunction } from "../keywords.js";
import { type Comparison, type Formula, subformulasOf } from "../tree.js";
import { suggest, typedAt } from "./suggestions.js";

/** Whether each mention of a formula may give another value. Any function might roll. */
function mayRoll(formula: Formula): boolean {
  return subformulasOf(formula).some(({ kind }) => kind === "dice" || kind === "call");
}

/** Whether a formula's syntax alone shows that it gives only whole numbers. */
function isWhole(formula: Formula): boolean {
  if (formula.kind === "number") return Number.isInteger(formula.value);
  if (formula.kind === "chain")
    return formula.signs.every((sign) => "+-*".includes(sign)) && formula.parts.every(isWhole);
  return formula.kind === "dice" || formula.kind === "count";
}

/** Refuses `a < b < c`. */
export function refuseBetween(
  at: Span,
  [first, middle, last]: Formula[],
  [before, after]: Comparison[],
): never {
  const reason = "compare two things at a time";
  const [a, b, c] = [first, middle, last].map((each) => typedAt(each.at));
  if (middle.kind === "name" && isOnlyFunction(middle.name)) fail(at, reason);
  if (!mayRoll(middle)) {
    const both = `${a} ${before} ${b} and ${b} ${after} ${c}`;
    const isNegated = /\bnot *$/i.test(at.source.text.slice(0, at.from).slice(-40));
    suggest(at, reason, isNegated ? `(${both})` : both);
  }
  // An end of a range that includes it. A strict bound can be moved inward by 1 only for whole
  // numbers.
  const endOf = (end: Formula, sign: Comparison, inward: number): string | undefined => {
    if (sign.endsWith("=")) return typedAt(end.at);
    const isNext = end.kind === "number" && isWhole(end) && isWhole(middle);
    return isNext ? `${end.value + inward}` : undefined;
  };
  if (before[0] === after[0] && "<>".includes(before[0])) {
    const up = before[0] === "<" ? 1 : -1;
    const ends = [endOf(first, before, up), endOf(last, after, -up)];
    if (up < 0) ends.reverse();
    if (ends.every(Boolean)) suggest(at, reason, `${b} in ${ends.join("..")}`);
  }
  return fail(
    at,
    `${reason}. Dice are rolled at each mention, so name the value first, in a rule file: x = ${b}, and then ${a} ${before} x and x ${after} ${c}`,
  );
}

/** Refuses `x = 7 or 11`, if that is what some formulas joined by `or` are. */
export function refuseAlternatives(at: Span, [test, ...others]: Formula[]): void {
  if (test.kind !== "compare" || test.sign !== "=") return;
  const values = [test.right, ...others].map((each) => typedAt(each.at));
  if (!values.every((value) => /^-?\d+$/.test(value))) return;
  const subject = typedAt(test.left.at);
  const reason = 'each side of "or" must be a whole test';
  if (!mayRoll(test.left))
    suggest(at, reason, values.map((value) => `${subject} = ${value}`).join(" or "));
  const isRun = values.every((value, index) => Number(value) === Number(values[0]) + index);
  suggest(
    at,
    `${reason}, and dice are rolled at each mention`,
    isRun && isWhole(test.left)
      ? `${subject} in ${values[0]}..${values.at(-1)}`
      : `count([${values.join(", ")}], ${subject}) > 0`,
  );
}
