// Writes a card's tests, and a whole card, as formulas of the rule language.
import type { Card, CardLine, FeatureTest } from "./card.js";

/** The formula for a test or, if `holds` is false, for its negation. */
function testText({ feature, least, most }: FeatureTest, holds: boolean): string {
  const { name, isTruth, texts, values } = feature;
  if (isTruth && (least === 1 || most === 0)) return (least === 1) === holds ? name : `not ${name}`;
  // A range that only one of the feature's values is in reads better as an equality.
  const only = [least, most].find((end) =>
    values.every((value) => value === end || !(value >= least && value <= most)),
  );
  if (only !== undefined && Number.isFinite(only))
    return `${name} ${holds ? "=" : "!="} ${texts ? `"${texts[only]}"` : only}`;
  if (most === Infinity && least > -Infinity) return `${name} ${holds ? ">=" : "<"} ${least}`;
  if (least === -Infinity && most < Infinity) return `${name} ${holds ? "<=" : ">"} ${most}`;
  // Only a name that is not always set can be tested with no ends.
  if (least === -Infinity) return `there is a ${name}`;
  return holds
    ? `${name} >= ${least} and ${name} <= ${most}`
    : `(${name} < ${least} or ${name} > ${most})`;
}

export function conditionText({ tests }: CardLine): string {
  return tests.map((test) => testText(test, true)).join(" and ");
}

/**
 * A card as one formula, which is a habit. Every feature and move of the card must have a formula.
 * A choice of yes or no is written with "and" and "or", and any other with "if".
 */
export function formulaOf([line, ...below]: Card): string {
  const take = line.move.formula as string;
  if (below.length === 0) return take;
  const rest = formulaOf(below);
  if (take === "true")
    return rest === "false" ? conditionText(line) : `${conditionText(line)} or ${rest}`;
  if (take !== "false") return `if ${conditionText(line)} then ${take} else ${rest}`;
  const fails = line.tests.map((test) => testText(test, false)).join(" or ");
  if (rest === "true") return fails;
  const factor = (text: string): string =>
    / or /.test(text.replace(/\([^()]*\)/g, "")) ? `(${text})` : text;
  return `${factor(fails)} and ${factor(rest)}`;
}
