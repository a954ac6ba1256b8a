// The messages for an unknown name or function, each with the likeliest correction.
import { listed, quoted } from "../../../words.js";
import { didYouMean, fail, type Span } from "../../source.js";
import { FUNCTIONS, isOnlyFunction } from "../../syntax/keywords.js";
import type { Frame } from "./scope.js";

/** What some functions take, for a call that has too few values or too many. */
export const USAGE = new Map([
  ["binomial", "a number of tries, and the chance of each: binomial(20, 80%)"],
  ["mod", "a number, and what to divide it by: mod(d100, 11)"],
  ["pick", "a place, and the values to pick from: pick(tier, 10, 14, 18)"],
  ["nth", "a roll, and a place from the highest die: nth(3d20, 2)"],
  ["only", "a roll, and which faces: only(5d6, >= 4)"],
  ["without", "a roll, and the dice to take from it: without(deck, hand)"],
  ["rolls", "how many, and a formula: rolls(6, 2d6 + 6)"],
  ["draw", "a deck, and perhaps how many cards: draw([1..13, 1..13], 3)"],
]);

/**
 * Refuses an unknown name. `special` is a hint from the caller, which is preferred to the nearest
 * known name.
 */
export function refuseName(
  name: string,
  at: Span,
  frame: Frame,
  special: string,
  hasPeople: boolean,
): never {
  const names = frame.outer;
  const known = new Set([
    ...frame.variables.keys(),
    ...frame.assigned,
    ...(frame.sees?.keys() ?? []),
    ...names.keys(),
  ]);
  const refuse = (advice: string): never => fail(at, `nothing is named ${quoted(name)}.${advice}`);
  const isValue = (part: string): boolean => known.has(part) || /^d\d+$/.test(part);
  // A name may have hyphens, so `a-b` is one name where a subtraction was meant.
  for (const { index } of name.slice(0, 200).matchAll(/-/g)) {
    const [left, right] = [name.slice(0, index), name.slice(index + 1)];
    if (isValue(left) && isValue(right)) refuse(` To subtract, write ${left} - ${right}`);
  }
  const [, count, die] = /^(.+)([dk]\d.*)$/.exec(name.slice(0, 200)) ?? [];
  if (known.has(count)) refuse(` For dice, write (${count})${die}`);
  if (name[0] === "d" && known.has(name.slice(1))) refuse(` For a die, write d(${name.slice(1)})`);
  if (isOnlyFunction(name) || (FUNCTIONS.has(name) && !special && !didYouMean(name, known)))
    refuse(` It takes brackets: ${name}(...)`);
  for (const each of names.values())
    if ("choices" in each && each.choices?.includes(name))
      refuse(` A choice goes in quotes: "${name}"`);
  if (name === "yes" || name === "no") refuse(` Did you mean ${name === "yes"}?`);
  const measures = [...names]
    .filter(([, each]) => "what" in each && /^(an outcome|a measure)$/.test(each.what))
    .map(([each]) => each);
  const offer = ` The measures are ${listed(measures)}. In a rule file, add ... to ${name} would make it one`;
  const people = hasPeople
    ? " For people, write leader, for person in helpers: or for person in everyone:"
    : "";
  return refuse(special || didYouMean(name, known) || (measures.length > 0 ? offer : people));
}

export function refuseFunction(name: string, at: Span, frame: Frame): never {
  const named = { ...at, to: at.from + name.length };
  if (frame.sees?.has(name) || frame.outer.has(name) || frame.variables.has(name))
    fail(named, `${name} takes no brackets. To multiply, write ${name} * (...)`);
  if (name === "list") fail(at, "a list is started on a line of its own: gifts = list(7)");
  const rules = [...frame.outer].filter(([, each]) => "body" in each).map(([each]) => each);
  const guess = didYouMean(name, [...FUNCTIONS.keys(), ...rules]);
  return fail(
    named,
    `there is no function ${quoted(name)}.${guess || ` There are ${listed([...FUNCTIONS.keys()])}`}`,
  );
}
