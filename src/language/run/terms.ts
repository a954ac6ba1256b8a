// The interpreter's side of terms: each becomes a closure that reads the program's slots and the parameters `p`.
// Nothing of the user's text is ever run as JavaScript.
import { facesWithout } from "../../dice/readings/selection.js";
import { windowOf } from "../../dice/roll.js";
import type { Params } from "../../systems/parameters.js";
import { listed, quoted } from "../../words.js";
import { checkSize, facesBetween } from "../compile/front-end/hands.js";
import type { Applied, Need, Term } from "../compile/program.js";
import { fail, RulesError, type Span } from "../source.js";
import { LARGEST_NUMBER } from "../syntax/formula.js";
import type { Comparison } from "../syntax/tree.js";
import {
  COMPARISONS,
  checkWhole,
  inFigures,
  meetsNeed,
  power,
  remainder,
  rounded,
  summed,
  tidy,
} from "./arithmetic.js";
import { circleFunction } from "./seats.js";

export type Hand = readonly number[];
export type Evaluate<Result = number> = (p: Params) => Result;

/**
 * What a slot holds if it is spoilt. The compiler may work a value out ahead of its use, as with `6 / x` in
 * `x > 0 and d6 > 6 / x`. A fault there must not count unless the value is read, so it only spoils the slot.
 */
export const SPOILT = Infinity;

/** The most dice that show one face. The hand must be in order. */
export function largestSet(hand: Hand): number {
  return hand.reduce((most, face, index) => Math.max(most, index + 1 - hand.indexOf(face)), 0);
}

/** A running program's slots, and the maker of the closures that read them. */
export class Memory {
  readonly slots: (number | Hand)[];
  /** Whether cards keep their real faces, as `explain` needs. Otherwise one card may stand for a class of them: see `cards`. */
  showsCards = false;
  /** By slot: why it was last spoilt. */
  private readonly errors: RulesError[];

  /**
   * Part of a program may be run as a program of its own (routine.ts). Its memory shares the errors
   * of the `whole` program's, as spoilt values pass between them.
   */
  constructor(size: number, whole?: Memory) {
    this.slots = Array(size).fill(0);
    this.errors = whole?.errors ?? [];
  }

  /** What `evaluate` gives, or else `SPOILT`, with its error kept for whoever reads the slot. */
  leniently<Result>(slot: number, evaluate: Evaluate<Result>): Evaluate<Result | number> {
    return (p) => {
      try {
        return evaluate(p);
      } catch (error) {
        if (!(error instanceof RulesError)) throw error;
        this.errors[slot] = error;
        return SPOILT;
      }
    };
  }

  /** The values of the names in a term, to end a message: ", where ring is 3 and power is 0". */
  where(term: Term, p: Params): string {
    const values = new Map<string, string>();
    const named = (part: Term): Term[] =>
      "args" in part && !part.name ? part.args.flatMap(named) : [part];
    for (const leaf of named(term)) {
      if (!("name" in leaf) || !leaf.name) continue;
      const value = this.leniently(this.slots.length, this.function<number | Hand>(leaf))(p);
      if (value !== SPOILT && typeof value === "number")
        values.set(leaf.name, `${leaf.name} is ${inFigures(value)}`);
    }
    return values.size > 0 ? `, where ${listed([...values.values()].slice(0, 6))}` : "";
  }

  /** Returns `chance`, which is the value of `term`, and faults unless it is from 0 to 1. */
  checkedChance(chance: number, term: Term, at: Span, p: Params): number {
    if (chance >= 0 && chance <= 1) return chance;
    return fail(
      at,
      `a chance is from 0% to 100%, not ${inFigures(100 * chance)}%${this.where(term, p)}`,
    );
  }

  /** The closure that works a term out. */
  function<Result = number>(term: Term): Evaluate<Result> {
    if ("args" in term) return this.operation(term) as Evaluate<Result>;
    if (term.op === "input") return term.read as Evaluate<Result>;
    if (term.op === "faces") return () => term.faces as Result;
    if (term.op !== "slot") {
      const value = term.op === "value" ? term.value : 0;
      return () => value as Result;
    }
    const [{ slots }, { slot }] = [this, term];
    return () => {
      const value = slots[slot];
      if (typeof value === "number" && value === SPOILT) throw this.errors[slot];
      return value as Result;
    };
  }

  /**
   * Evaluates a hand, with each card replaced by one that stands for all those that no rule can
   * tell from it. `classes` are from compile/passes/card-classes.ts: the faces that the text lists,
   * and then the cuts, which are the faces at which a new class starts.
   */
  cards(term: Term, classes: Term[]): Evaluate<Hand> {
    const hand = this.function<Hand>(term);
    if (classes[0]?.op !== "faces") return hand;
    const { faces: known } = classes[0];
    // A cut that meets a fault divides no cards, as the test that it comes from fails for them all.
    const terms = classes
      .slice(1)
      .map((cut) => this.leniently(this.slots.length, this.function(cut)));
    let cuts: number[] = [];
    const standIns = new Map<number, number>();
    const standInFor = (face: number): number => {
      const least = Math.max(...cuts.filter((cut) => cut <= face));
      const most = Math.min(...cuts.filter((cut) => cut > face)) - 1;
      const standIn =
        known.find((card) => card >= least && card <= most) ?? Math.max(least, Math.min(most, 0));
      standIns.set(face, standIn);
      return standIn;
    };
    return (p) => {
      if (this.showsCards) return hand(p);
      if (terms.some((cut, index) => cut(p) !== cuts[index])) {
        cuts = terms.map((cut) => cut(p));
        standIns.clear();
      }
      return hand(p).map((face) => standIns.get(face) ?? standInFor(face));
    };
  }

  private operation(term: Applied): Evaluate<number | Hand> {
    const { op, at } = term;
    if (op === "without") {
      const [all, some] = [0, 1].map((side) => this.cards(term.args[side], term.args.slice(2)));
      return (p) => facesWithout(all(p), some(p));
    }
    const parts = term.args.map((arg) => this.function(arg));
    const [a, b, c] = parts;
    const hand = a as unknown as Evaluate<Hand>;
    const checked = (value: number, p: Params): number =>
      Math.abs(value) <= LARGEST_NUMBER
        ? value
        : fail(at, `this comes to more than 15 digits${this.where(term, p)}`);
    const total = (p: Params): number => hand(p).reduce((all, face) => all + face, 0);
    switch (op) {
      case "+":
      case "-": {
        const sign = op === "+" ? 1 : -1;
        return (p) => {
          const left = a(p);
          const right = b(p);
          // Most sums are of small whole numbers, which need no correction or check.
          if ((left | 0) === left && (right | 0) === right) return left + sign * right;
          return checked(summed(left, sign * right), p);
        };
      }
      case "*":
        return (p) => checked(tidy(a(p) * b(p)), p);
      case "/":
        return (p) =>
          checked(tidy(a(p) / (b(p) || fail(at, `this divides by 0${this.where(term, p)}`))), p);
      case "mod":
        return (p) => remainder(a(p), b(p) || fail(at, `this divides by 0${this.where(term, p)}`));
      case "^":
        return (p) => {
          const [base, exponent] = [a(p), b(p)];
          if (base === 0 && exponent < 0) fail(at, `this divides by 0${this.where(term, p)}`);
          if (base < 0 && !Number.isInteger(exponent))
            fail(at, `a number below 0 has only whole powers${this.where(term, p)}`);
          return checked(power(base, exponent), p);
        };
      case "pick":
        return (p) => parts[a(p)](p);
      case "and":
        return (p) => a(p) && b(p);
      case "or":
        return (p) => a(p) || b(p);
      case "require":
        return (p) =>
          b(p)
            ? a(p)
            : fail(
                at,
                `${term.problem}`.replace("#", () =>
                  term.texts ? quoted(term.texts[a(p)]) : inFigures(a(p)),
                ),
              );
      case "zeros":
        return (p) => Array(a(p)).fill(0);
      case "item":
      case "with":
      case "alone":
      case "union":
      case "common":
      case "less":
      case "next":
      case "members":
        return circleFunction(op, parts);
      case "plug-in": {
        const { call } = term as Required<Applied>;
        return (p) =>
          call(
            p,
            parts.map((part) => part(p)),
          );
      }
      case "not":
        return (p) => 1 - a(p);
      case "if":
        return (p) => (a(p) ? b(p) : c(p));
      case "min":
        return (p) => Math.min(a(p), b(p));
      case "max":
        return (p) => Math.max(a(p), b(p));
      case "abs":
        return (p) => Math.abs(a(p));
      case "floor":
        return (p) => Math.floor(a(p));
      case "ceil":
        return (p) => Math.ceil(a(p)) + 0;
      case "round":
        return (p) => rounded(a(p));
      case "whole": {
        const need = term.need as Need;
        return (p) => {
          const value = a(p);
          return meetsNeed(value, need) ? value : checkWhole(value, need, at, this.where(term, p));
        };
      }
      case "keep":
        return (p) => {
          const dice = hand(p);
          const [skip, take] = windowOf(
            { ...(term.keep as Required<Applied>["keep"]), dice: b(p) },
            dice.length,
          );
          return dice.slice(skip, skip + take);
        };
      case "join":
        return (p) => {
          const dice = parts.flatMap((part) => part(p));
          checkSize(dice.length, at);
          return dice.sort((x, y) => y - x);
        };
      case "copies":
        return (p) => Array.from({ length: b(p) }, () => a(p));
      case "range":
        return (p) => facesBetween(a(p), b(p), at);
      case "only": {
        const holds = COMPARISONS[term.sign as Comparison];
        return (p) => {
          const wanted = b(p);
          return hand(p).filter((face) => holds(face, wanted));
        };
      }
      case "sum":
        return total;
      case "meets":
        return (p) => Number(total(p) >= b(p));
      case "size":
        return (p) => hand(p).length;
      case "first-ones":
        return (p) => hand(p).filter((face) => face === 1).length;
      case "count": {
        const holds = COMPARISONS[term.sign as Comparison];
        return (p) => {
          const wanted = b(p);
          return hand(p).filter((face) => holds(face, wanted)).length;
        };
      }
      case "matches":
        return (p) => largestSet(hand(p));
      default: {
        const holds = COMPARISONS[op];
        const [ifBelow, ifEqual, ifAbove] = [-1, 0, 1].map((side) => Number(holds(side, 0)));
        return (p) => {
          const left = a(p);
          const right = b(p);
          if (left === right) return ifEqual;
          // Numbers that are far apart need no allowance for rounding.
          if (left <= right - 1) return ifBelow;
          return left >= right + 1 ? ifAbove : Number(holds(left, right));
        };
      }
    }
  }
}
