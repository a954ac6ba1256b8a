// A program as a flat list of steps, with every `define` written out in place. Values live in
// numbered slots. True is 1, a text is its number in the program's list, and a hand is the kept
// dice of a roll, highest first.
import type { Keep, Roll } from "../../dice/roll.js";
import type { Params } from "../../systems/parameters.js";
import { fail, type Span } from "../source.js";
import type { Comparison, Operator } from "../syntax/tree.js";
import type { Notation } from "./notation.js";
import { CIRCLE_OPERATIONS, type CircleOperation, type Seating, type Seats } from "./seats.js";

export type Type = "number" | "truth" | "text" | "roll" | "person";

/** What may be asked of a hand, which is its first argument. */
export const QUESTIONS = ["sum", "meets", "count", "size", "matches", "first-ones"] as const;
export type Question = (typeof QUESTIONS)[number];

export type Operation =
  | Comparison
  | Operator
  | Question
  | CircleOperation
  /** Its first argument, unless its second is false, which is a fault. */
  | "require"
  /** A named rule that a plug-in has replaced with a JavaScript function. */
  | "plug-in"
  /** A list of so many zeros. "item" and "with" read and change it, as they do a stat's list. */
  | "zeros"
  | ("mod" | "pick" | "only" | "without" | "copies" | "range")
  | ("not" | "if" | "min" | "max" | "abs" | "floor" | "ceil" | "round" | "whole" | "keep" | "join");

/** The comparison that says the same with its sides swapped. */
export const MIRRORED = {
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
  "=": "=",
  "!=": "!=",
} as const;

/** What a whole number is for, and the values that it may have. */
export interface Need {
  what: string;
  least: number;
  most: number;
}

export const AMOUNT: Need = { what: "a total", least: -1e9, most: 1e9 };

export interface Applied {
  op: Operation;
  args: Term[];
  at: Span;
  /** How many terms it is made of. */
  size: number;
  /** For "whole", "keep", "count" and "only". */
  need?: Need;
  keep?: Omit<Keep, "dice">;
  sign?: Comparison;
  /** For "without": whether the second hand is known to be part of the first. */
  isSubset?: boolean;
  /** For "require": what is wrong, with # for the value, which may be one of some `texts`. For "item": what the author calls it. */
  problem?: string;
  texts?: string[];
  name?: string;
  /** For "plug-in". */
  call?(p: Params, args: number[]): number;
}

/** What is known of a value from outside the program. */
export interface InputTraits {
  isChance?: boolean;
  /** Whether it has a value for each seat of the circle. */
  isList?: boolean;
  /** For a chance parameter that the engine can take by name, without the turn seeing its value: its field of `p`. */
  namedChance?: string;
  /** All that it can be in any situation, if that is known. */
  range?(): { least: number; most: number; whole: boolean };
  /** For a formula over how a trial ended: which outcome, event or tally it is. */
  measure?: "outcome" | "event" | "tally";
}

/** A formula with no luck in it. */
export type Term =
  | Applied
  | { op: "value"; value: number }
  /** A fixed hand. */
  | { op: "faces"; faces: readonly number[] }
  | {
      op: "input";
      name: string;
      read(p: Params): number;
      input: InputTraits;
    }
  | { op: "slot"; slot: number; name?: string }
  /** In a roll's step: the dice that it has just rolled. Where several rolls are made as one, it is a `part` of them. */
  | { op: "rolled"; part?: number };

export type InputTerm = Term & { op: "input" };

export interface Assignment {
  slot: number;
  term: Term;
  /** Whether it is worked out ahead of its use, which may never come: an error waits until then. */
  early?: boolean;
}

/** For `explain`: a piece of the source, and the slot with what it came to. */
export interface Telling {
  at?: Span;
  shows?: { slot: number; type: Type };
  /** Or else the author's own words. The step's arguments, of these types, go between them. */
  says?: { words: string[]; types: Type[] };
}

export type ChoiceForm = "truth" | "range" | "values" | "person" | "dice";

/** The assignments of one step are made all at once. */
export type Step = { at: Span; args: Term[]; sets: Assignment[] } & (
  | { kind: "set" }
  /**
   * One that `draws` takes cards: its first arguments are the deck and how many. Any other with no notation
   * rolls dice that are handed to the program.
   */
  | { kind: "roll"; roll(args: number[], p: Params): Roll; notation?: Notation; draws?: boolean }
  /** It is `named` if its argument is a chance parameter, or picks among values of which one is. */
  | { kind: "chance"; named?: boolean }
  /**
   * Its first `options` arguments say what can be chosen, and the rest are scores that the players bear in
   * mind. `types` are those of the author's names that are set there, by slot. It sets one slot at most.
   */
  | {
      kind: "choose";
      name: string;
      form: ChoiceForm;
      type: Type;
      options: number;
      types: Map<number, Type>;
      /** The text of those first arguments. */
      written: string[];
    }
  /** It goes to `to` if its argument is false, or if it has none. A jump back is `counted` if its loop has a number of passes, which may be one for each in the group that slot `over` starts with. */
  | { kind: "jump"; to: number; counted?: boolean; over?: number }
  /**
   * Counts successes. Its arguments are the tries, the chance of each, and perhaps a number that the count
   * is only ever capped at, so that counting may stop there.
   */
  | { kind: "binomial" }
  | { kind: "tell"; telling: Telling }
  /** An addition's second argument is the seat whose share it is, or −1. */
  | { kind: "end" | "mark" | "add"; name: string }
  /** One that `packs` gives its slots as they are held between turns. */
  | { kind: "return"; packs?: boolean }
);

export interface Program {
  steps: Step[];
  /** By slot: what the author calls it. */
  names: string[];
  /** The slots that hold the author's lists. */
  lists: Set<number>;
  texts: string[];
  seats: Seats;
  callsPlugIn?: boolean;
}

/** A hand's slot is called this, and then the name that holds it. The name alone is its total. */
export const DICE_OF = "the dice of ";

/** The slot that counts a `repeat` down is called this, and then the loop's first line. */
export const PASSES_OF = "the passes left of ";

export function constant(value: number): Term {
  return { op: "value", value };
}

export function sizeOf(term: Term): number {
  return "args" in term ? term.size : 1;
}

export function applied(op: Operation, args: Term[], at: Span, more?: Partial<Applied>): Applied {
  return { ...more, op, args, at, size: args.reduce((all, arg) => all + sizeOf(arg), 1) };
}

export function leavesOf(term: Term, found: Term[] = []): Term[] {
  if ("args" in term) for (const arg of term.args) leavesOf(arg, found);
  else found.push(term);
  return found;
}

export function slotsIn(terms: Term[]): number[] {
  const leaves: Term[] = [];
  for (const term of terms) leavesOf(term, leaves);
  return leaves.filter((leaf) => leaf.op === "slot").map(({ slot }) => slot);
}

/** A term as it reads just before some assignments are made. */
export function substituted(term: Term, sets: Assignment[]): Term {
  if (term.op === "slot") return sets.find(({ slot }) => slot === term.slot)?.term ?? term;
  if (!("args" in term)) return term;
  return applied(
    term.op,
    term.args.map((arg) => substituted(arg, sets)),
    term.at,
    term,
  );
}

/** Whether a term is a person, a group of them, or a stat's list. */
export function seatingOf(term: Term, seats: Seats): Seating | undefined {
  if (term.op === "slot") return seats.kinds.get(term.slot);
  if (term.op === "input") return term.input.isList ? "list" : undefined;
  if (!("args" in term)) return undefined;
  if (term.op === "if") return seatingOf(term.args[1], seats);
  if (term.op === "require") return seatingOf(term.args[0], seats);
  return CIRCLE_OPERATIONS[term.op as CircleOperation];
}

/** Whether a term is a list: a stat's, or one of the author's. */
export function isList(term: Term, { lists, seats }: Program): boolean {
  if (term.op === "zeros" || (term.op === "slot" && lists.has(term.slot))) return true;
  return seatingOf(term, seats) === "list";
}

/** The arguments of a term that are hands whose dice it gives some or all of. */
export function handsIn(term: Term): Term[] {
  if (!("args" in term)) return [];
  if (term.op === "join") return term.args;
  return term.args.slice(0, term.op === "without" ? 2 : Number(/^(keep|only)$/.test(term.op)));
}

export function isQuestion({ op }: Term): boolean {
  return (QUESTIONS as readonly string[]).includes(op);
}

/** By slot: each step that sets it, and what to. */
export function settersOf(steps: Step[]): Map<number, { step: Step; term: Term }[]> {
  const setters = new Map<number, { step: Step; term: Term }[]>();
  for (const step of steps)
    for (const { slot, term } of step.sets) {
      if (!setters.has(slot)) setters.set(slot, []);
      setters.get(slot)?.push({ step, term });
    }
  return setters;
}

/** Whether a term may come to a chance parameter as it stands. */
export function isNamedChance(term: Term): boolean {
  if (term.op === "if") return term.args.slice(1).some(isNamedChance);
  return term.op === "input" && term.input.namedChance !== undefined;
}

export function isLuck({ kind }: Step): boolean {
  return kind === "roll" || kind === "chance" || kind === "binomial";
}

/** Whether a trial can go more than one way from a step. */
export function forks(step: Step): boolean {
  return isLuck(step) || step.kind === "choose";
}

/** By step: the steps that can come just before it. A step that is never reached comes before none. */
export function predecessorsOf(steps: Step[]): number[][] {
  const before: number[][] = steps.map(() => []);
  const reached = new Set([0]);
  for (const index of reached) {
    const step = steps[index];
    const after = step.kind === "end" || step.kind === "return" ? [] : [index + 1];
    if (step.kind === "jump") after.splice(step.args.length, 1, step.to);
    for (const next of after) {
      before[next].push(index);
      reached.add(next);
    }
  }
  return before;
}

const MOST_WORK = 3_000_000;

/** Bounds the time and memory of compiling one text, as a few short `define`s can multiply without end. */
export class Budget {
  /** The rules that have been written out at its expense. */
  readonly rules = new Set<string>();
  private left = MOST_WORK;

  spend(work: number, at: Span): void {
    this.left -= work;
    if (this.left < 0)
      fail(
        at,
        "the rules are too large by here, with every define and fact written out where it is used. A loop takes less room",
      );
  }
}
