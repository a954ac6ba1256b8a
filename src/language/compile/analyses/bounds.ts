// Interval arithmetic: the values that an operation or a roll can give, from those that its arguments can have.
// Bounds may be too wide, but never too narrow, as the compiled player leaves out any check that they rule out.
import { MOST_DICE, windowOf } from "../../../dice/roll.js";
import { LARGEST_NUMBER } from "../../syntax/formula.js";
import type { Applied, Need } from "../program.js";
import type { DiceNotation, Notation } from "../roll-notation.js";
import { MOST_HELPERS } from "../seats.js";

/** For a hand, `least` and `most` bound its faces, and it has from `fewest` to `dice` dice. For a list, they bound its items. */
export interface Bounds {
  least: number;
  most: number;
  whole: boolean;
  /** 1 if it is whole, and 2, 4 or 8 if it is in halves, quarters or eighths, which floating point holds exactly. Otherwise infinite. */
  denominator: number;
  isHand: boolean;
  fewest: number;
  dice: number;
}

/** A run of explosions that is less likely than this is taken never to happen. */
const NEVER = 1e-20;
const EXACT_DENOMINATORS = [1, 2, 4, 8];

export function between(least: number, most: number, whole = true): Bounds {
  // 0 × ∞ and ∞ − ∞ could be anything.
  const [low, high] = [
    Number.isNaN(least) ? -Infinity : least,
    Number.isNaN(most) ? Infinity : most,
  ];
  return {
    least: low,
    most: high,
    whole,
    denominator: whole ? 1 : Infinity,
    isHand: false,
    fewest: 0,
    dice: 0,
  };
}

export function exactly(value: number): Bounds {
  const denominator = EXACT_DENOMINATORS.find((each) => Number.isInteger(value * each)) ?? Infinity;
  return { ...between(value, value, denominator === 1), denominator };
}

export const ANY = between(-Infinity, Infinity, false);
export const TRUTH = between(0, 1);

export function union(a: Bounds, b: Bounds): Bounds {
  if (contains(a, b)) return a;
  return {
    least: Math.min(a.least, b.least),
    most: Math.max(a.most, b.most),
    whole: a.whole && b.whole,
    denominator: Math.max(a.denominator, b.denominator),
    isHand: a.isHand || b.isHand,
    fewest: Math.min(a.fewest, b.fewest),
    dice: Math.max(a.dice, b.dice),
  };
}

export function contains(outer: Bounds, inner: Bounds): boolean {
  return (
    outer.least <= inner.least &&
    outer.most >= inner.most &&
    outer.fewest <= inner.fewest &&
    outer.dice >= inner.dice &&
    outer.denominator >= inner.denominator &&
    (inner.whole || !outer.whole)
  );
}

/** Whether no value is further from 0 than `largest`. */
export function sizeWithin({ least, most }: Bounds, largest = LARGEST_NUMBER): boolean {
  return least >= -largest && most <= largest;
}

/** The bounds that take in some products or quotients. NaN comes from 0 × ∞, where the true product is 0. */
function spanning(values: number[], whole: boolean): Bounds {
  const known = values.map((value) => (Number.isNaN(value) ? 0 : value));
  return loosened(between(Math.min(...known), Math.max(...known), whole));
}

/** Sums come out as on paper, which may be a little to either side of what floating point gives. */
function loosened(bounds: Bounds): Bounds {
  if (bounds.whole) return bounds;
  const slack = (value: number): number => 1e-12 * Math.abs(value);
  return between(bounds.least - slack(bounds.least), bounds.most + slack(bounds.most), false);
}

/** The bounds of what a keep or a drop leaves of a hand. */
function kept(hand: Bounds, keep: Applied["keep"], dice: Bounds): Bounds {
  const taken = (of: number, some: number): number =>
    windowOf({ ...(keep as Required<Applied>["keep"]), dice: Math.max(0, some) }, of)[1];
  const [few, many] = keep?.drop ? [dice.most, dice.least] : [dice.least, dice.most];
  return { ...hand, fewest: taken(hand.fewest, few), dice: taken(hand.dice, many) };
}

function joined(hands: Bounds[]): Bounds {
  const total = (field: "fewest" | "dice"): number =>
    hands.reduce((all, hand) => all + hand[field], 0);
  return { ...hands.reduce(union), fewest: total("fewest"), dice: total("dice") };
}

/** The most that a chance of exploding can be, for a die with up to so many sides. */
function explodingChance({ sides, explode }: DiceNotation, args: Bounds[]): number {
  if (typeof sides !== "number") return 1 - 1 / Math.max(2, sides.length);
  const { least, most } = args[sides];
  const { test } = explode ?? {};
  if (!test || test.sign === "=") return 1 / Math.max(2, least);
  const face = args[test.face];
  const chance = test.sign === ">=" ? 1 - (face.least - 1) / most : face.most / least;
  return Math.max(NEVER, Math.min(chance, 1 - 1 / Math.max(2, most)));
}

/** The dice that a roll throws, before its own keep. */
export function thrownBounds(notation: Notation, args: Bounds[]): Bounds {
  if ("rolls" in notation) return joined(notation.rolls.map((roll) => rollBounds(roll, args)));
  const { count, sides, explode } = notation;
  const faces =
    typeof sides === "number"
      ? between(1, args[sides].most)
      : sides.map((face) => args[face]).reduce(union);
  const hand = { ...faces, isHand: true, fewest: args[count].least, dice: args[count].most };
  if (!explode) return hand;
  const throws = 2 + Math.ceil(Math.log(NEVER) / Math.log(explodingChance(notation, args)));
  if (!explode.compound) return { ...hand, dice: hand.dice * throws };
  const [least, most] = [faces.least, faces.most].map((face) => face * throws);
  return { ...hand, least: Math.min(faces.least, least), most: Math.max(faces.most, most) };
}

export function rollBounds(notation: Notation, args: Bounds[]): Bounds {
  const hand = thrownBounds(notation, args);
  return notation.keep ? kept(hand, notation.keep, args[notation.keep.dice]) : hand;
}

export function facesBounds(faces: readonly number[]): Bounds {
  const { length } = faces;
  return {
    ...between(faces.at(-1) ?? 0, faces[0] ?? 0),
    isHand: true,
    fewest: length,
    dice: length,
  };
}

export function drawnBounds([deck, cards]: Bounds[]): Bounds {
  return kept(deck, { end: "highest", drop: false }, cards);
}

function powerBounds(base: Bounds, exponent: Bounds): Bounds {
  if (exponent.least < 0)
    return base.least >= 1 ? between(0, Math.max(1, base.most ** exponent.most) * 2, false) : ANY;
  const whole = base.whole && exponent.whole;
  const size = Math.max(1, base.most, -base.least) ** exponent.most;
  // `**` may round inexactly, so the bound allows for that.
  const most = whole && size < 2 ** 40 ? Math.round(size) : Math.ceil(size * (1 + 1e-9));
  return between(base.least >= 0 ? 0 : -most, most, whole);
}

/** Whether a comparison can be false (0), and whether it can be true (1). */
function compared(op: string, a: Bounds, b: Bounds): Bounds {
  if (!a.whole || !b.whole) return TRUTH;
  const [below, above] = [a.least < b.most, a.most > b.least];
  const equal = a.least <= b.most && b.least <= a.most;
  const canBe = (truth: boolean): boolean =>
    (below && (op[0] === "<" || op === "!=") === truth) ||
    (above && (op[0] === ">" || op === "!=") === truth) ||
    (equal && (op.endsWith("=") && op !== "!=") === truth);
  return between(Number(!canBe(false)), Number(canBe(true)));
}

function denominatorOf(op: Applied["op"], args: Bounds[]): number {
  const [a, b] = args;
  let denominator = Math.max(...args.map((arg) => arg.denominator));
  if (op === "*") denominator = a.denominator * b.denominator;
  else if (op === "^") denominator = Infinity;
  else if (op === "/")
    denominator = b.whole && b.least === b.most ? a.denominator * b.most : Infinity;
  return EXACT_DENOMINATORS.includes(denominator) ? denominator : Infinity;
}

/** What an operation can give if it does not fail, from what its arguments can be. */
export function resultBounds(term: Applied, args: Bounds[]): Bounds {
  const bounds = extentOf(term, args);
  return bounds.whole ? bounds : { ...bounds, denominator: denominatorOf(term.op, args) };
}

function extentOf({ op, need, keep }: Applied, args: Bounds[]): Bounds {
  const [a, b, c] = args;
  const whole = a.whole && (b?.whole ?? true);
  switch (op) {
    case "+":
    case "-": {
      const [low, high] = op === "+" ? [b.least, b.most] : [-b.most, -b.least];
      if (whole) return between(a.least + low, a.most + high);
      const slack = (x: number, y: number): number => 1e-12 * (Math.abs(x) + Math.abs(y));
      return between(
        a.least + low - slack(a.least, low),
        a.most + high + slack(a.most, high),
        false,
      );
    }
    case "*":
      return spanning(
        [a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most],
        whole,
      );
    case "/": {
      const ends = [b.least, b.most];
      // A whole divisor that is not 0 is at least 1 in size.
      if (b.least <= 0 && b.most >= 0) {
        if (!b.whole) return ANY;
        ends.splice(
          0,
          2,
          ...[b.least, -1, 1, b.most].filter((end) => end !== 0 && end >= b.least && end <= b.most),
        );
      }
      return ends.length > 0
        ? spanning(
            ends.flatMap((end) => [a.least / end, a.most / end]),
            false,
          )
        : ANY;
    }
    case "mod": {
      const short = Number(whole);
      return between(Math.min(0, b.least + short), Math.max(0, b.most - short), whole);
    }
    case "^":
      return powerBounds(a, b);
    case "pick":
      return args.slice(1).reduce(union);
    case "and":
    case "min":
      return between(Math.min(a.least, b.least), Math.min(a.most, b.most), whole);
    case "or":
    case "max":
      return between(Math.max(a.least, b.least), Math.max(a.most, b.most), whole);
    case "not":
      return between(1 - a.most, 1 - a.least);
    case "if":
      return union(b, c);
    case "abs":
      return between(Math.max(0, a.least, -a.most), Math.max(a.most, -a.least), whole);
    case "floor":
    case "ceil":
      return between(Math[op](a.least), Math[op](a.most));
    case "round":
      return between(Math.floor(a.least), Math.ceil(a.most));
    case "whole": {
      const { least, most } = need as Need;
      const within = (value: number): number => Math.min(most, Math.max(least, value));
      return between(
        within(Math.ceil(a.least)),
        within(Math.max(Math.ceil(a.least), Math.floor(a.most))),
      );
    }
    case "keep":
      return kept(a, keep, b);
    case "join": {
      const hand = joined(args);
      return {
        ...hand,
        fewest: Math.min(MOST_DICE, hand.fewest),
        dice: Math.min(MOST_DICE, hand.dice),
      };
    }
    case "copies":
      return { ...a, isHand: true, fewest: b.least, dice: b.most };
    case "range": {
      const [fewest, dice] = [b.least - a.most, b.most - a.least].map((span) =>
        Math.max(0, Math.min(MOST_DICE, span + 1)),
      );
      return { ...between(a.least, Math.max(a.least, b.most)), isHand: true, fewest, dice };
    }
    case "only":
      return { ...a, fewest: 0 };
    case "without":
      return { ...a, fewest: Math.max(0, a.fewest - b.dice) };
    case "sum":
      return spanning(
        [a.fewest, a.dice].flatMap((dice) => [dice * a.least, dice * a.most]),
        true,
      );
    case "size":
      return between(a.fewest, a.dice);
    case "count":
    case "first-ones":
    case "matches":
      return between(0, a.dice);
    case "require":
    case "item":
      return a;
    case "zeros":
      return exactly(0);
    case "with":
      return union(a, c);
    case "alone":
      return between(0, 2 ** Math.min(MOST_HELPERS, a.most));
    case "union":
      return between(0, 2 ** Math.max(seatsWithin(a), seatsWithin(b)) - 1);
    case "common":
    case "less":
      return between(0, 2 ** seatsWithin(a) - 1);
    case "next":
      return between(0, Math.max(0, seatsWithin(a) - 1));
    case "members":
      return between(0, seatsWithin(a));
    case "meets":
      return TRUTH;
    case "plug-in":
      return ANY;
    default:
      return compared(op, a, b);
  }
}

/** How many seats, from the first, can hold the people of a group with these bounds. */
export function seatsWithin({ most }: Bounds): number {
  return most < 2 ** MOST_HELPERS ? 32 - Math.clz32(most) : MOST_HELPERS + 1;
}
