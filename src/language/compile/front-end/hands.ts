// Compiles the formulas that make or pick from a hand of dice: square brackets, `rolls`, `nth`,
// `only`, `without` and `draw`.
import { drawn, MOST_DICE } from "../../../dice/roll.js";
import { inFigures } from "../../run/arithmetic.js";
import { fail, type Span, textOf } from "../../source.js";
import type { Formula, FormulaOf } from "../../syntax/tree.js";
import { applied, constant, type Need, type Term } from "../program.js";
import { DICE, FACE, KEPT } from "./dice.js";
import type { FormulaContext } from "./formulas/context.js";
import type { Typed } from "./scope.js";

type Call = FormulaOf<"call">;

const PLACE: Need = { what: "a die's place", least: 1, most: Infinity };
const CARDS: Need = { what: "the number of cards to draw", least: 0, most: Infinity };

export function checkSize(dice: number, at: Span): void {
  if (dice > MOST_DICE) fail(at, `a roll has at most 1,000 dice, and this has ${inFigures(dice)}`);
}

/** One die for each number from `most` down to `least`. */
export function facesBetween(least: number, most: number, at: Span): number[] {
  checkSize(most - least + 1, at);
  return Array.from({ length: most - least + 1 }, (_, index) => most - index);
}

/** A hand of so many dice that all show one face. */
function copies(face: Term, times: Term, at: Span): Term {
  return face.op === "value" && times.op === "value"
    ? { op: "faces", faces: Array(times.value).fill(face.value) }
    : applied("copies", [face, times], at);
}

/** The dice of one item in square brackets. */
function itemOf(compiler: FormulaContext, item: Formula): Term {
  const { at } = item;
  if (item.kind === "range") {
    const least = compiler.holdAcross([item.most], compiler.whole(item.least, FACE), item.least.at);
    const most = compiler.whole(item.most, FACE);
    if (least.op !== "value" || most.op !== "value") return applied("range", [least, most], at);
    if (least.value > most.value) fail(at, `a range goes upward: ${most.value}..${least.value}`);
    return { op: "faces", faces: facesBetween(least.value, most.value, at) };
  }
  if (item.kind === "number") return copies(compiler.whole(item, FACE), constant(1), at);
  const { type, term } = compiler.value(item);
  if (type === "roll") return term;
  if (type !== "number")
    fail(
      at,
      `square brackets hold rolls, numbers and ranges, and this is ${type === "text" ? "a text. Give each card a number" : "none of those"}`,
    );
  return copies(compiler.out.whole(term, FACE, at), constant(1), at);
}

/** The hand that square brackets make. */
export function joined(compiler: FormulaContext, { rolls, keep, at }: FormulaOf<"list">): Term {
  const dice = keep && compiler.holdAcross(rolls, compiler.whole(keep.dice, KEPT), at);
  const items = rolls.map((item) => itemOf(compiler, item));
  const faces = items.flatMap((item) => (item.op === "faces" ? item.faces : []));
  checkSize(faces.length, at);
  const parts: Term[] = items.filter(({ op }) => op !== "faces");
  if (faces.length > 0 || parts.length === 0)
    parts.push({ op: "faces", faces: faces.sort((a, b) => b - a) });
  const all = parts.length > 1 ? applied("join", parts, at) : parts[0];
  return dice ? applied("keep", [all, dice], at, { keep }) : all;
}

/** `rolls(n, formula)`: a loop that evaluates the formula n times, and makes each result a die. */
function rolls(compiler: FormulaContext, { args: [times, each], at }: Call): Typed {
  const { out } = compiler;
  const count = compiler.whole(times, DICE);
  if (!compiler.needsInstructions(each))
    return { type: "roll", term: copies(compiler.whole(each, FACE), count, at) };
  const left = { op: "slot", slot: out.slot(textOf(times.at)) } as const;
  const all = { op: "slot", slot: out.slot(textOf(at)) } as const;
  out.set(left.slot, count, at);
  out.set(all.slot, { op: "faces", faces: [] }, at);
  const top = out.next;
  const done = out.jumpForward(at, left);
  out.set(left.slot, applied("-", [left, constant(1)], at), at);
  const face = compiler.whole(each, FACE);
  out.set(all.slot, applied("join", [all, copies(face, constant(1), at)], at), at);
  Object.assign(out.jumpForward(at).jump, { to: top, counted: true });
  out.placeLabel([done]);
  return { type: "roll", term: all };
}

/** The face of the highest die of a hand, after skipping so many `above` it. */
export function dieBelow(hand: Term, above: Term, at: Span): Term {
  const rest = applied("keep", [hand, above], at, { keep: { end: "highest", drop: true } });
  const die = applied("keep", [rest, constant(1)], at, { keep: { end: "highest", drop: false } });
  return applied("sum", [die], at);
}

function nth(compiler: FormulaContext, { args: [roll, which], at }: Call): Typed {
  const place = compiler.holdAcross([roll], compiler.whole(which, PLACE), which.at);
  const above =
    place.op === "value" ? constant(place.value - 1) : applied("-", [place, constant(1)], at);
  return { type: "number", term: dieBelow(compiler.hand(roll), above, at) };
}

function only(compiler: FormulaContext, { args: [roll, test], sign = "=", at }: Call): Typed {
  const face = compiler.holdAcross([roll], compiler.number(test), test.at);
  return { type: "roll", term: applied("only", [compiler.hand(roll), face], at, { sign }) };
}

function without(compiler: FormulaContext, { args, at }: Call): Typed {
  const hands = args.map((roll) => compiler.hand(roll));
  return { type: "roll", term: applied("without", hands, at) };
}

function draw(compiler: FormulaContext, { args: [deck, many], at }: Call): Typed {
  const { out } = compiler;
  if (deck.kind === "number")
    fail(at, `the deck comes first: draw(${many ? textOf(many.at) : "deck"}, ${textOf(deck.at)})`);
  const cards = many
    ? compiler.holdAcross([deck], compiler.whole(many, CARDS), many.at)
    : constant(1);
  const args = [compiler.hand(deck), cards];
  const slot = out.slot(textOf(at));
  out.emit({
    kind: "roll",
    at,
    draws: true,
    roll: ([count, ...faces]) => drawn(count, faces),
    args,
    sets: [{ slot, term: { op: "rolled" } }],
  });
  return { type: "roll", term: { op: "slot", slot } };
}

export const HAND_FUNCTIONS: Record<string, typeof rolls> = { rolls, nth, only, without, draw };
