// What rules are compiled to: a program, which is a flat list of instructions with every define and
// step inlined. An instruction is a roll, a jump, some assignments or the like. Its operands are
// terms, which are expressions with no luck in them, and the values that it sets are kept in
// numbered slots.
//
// Nearly every value is a number: true is 1, a text is its index in the program's `texts`, and a
// person is a seat (see seats.ts). The others are lists of numbers, and hands. A hand is the kept
// dice of a roll, highest first.
import type { Keep, Roll } from "../../dice/roll.js";
import type { Params } from "../../systems/parameters.js";
import { fail, type Span } from "../source.js";
import type { Comparison, Operator } from "../syntax/tree.js";
import type { Notation } from "./roll-notation.js";
import { CIRCLE_OPERATIONS, type CircleOperation, type SeatKind, type Seats } from "./seats.js";

export type Type = "number" | "truth" | "text" | "roll" | "person";

/** The operations that ask for a number from a hand, which is their first argument. "meets" is `sum >= n`. */
const QUESTIONS = ["sum", "meets", "count", "size", "matches", "first-ones"] as const;
export type HandQuestion = (typeof QUESTIONS)[number];

export type Operation =
  | Comparison
  | Operator
  | HandQuestion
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

/** The range that a whole number must be in, and `what` it is for, to say so if it is not. */
export interface Need {
  what: string;
  least: number;
  most: number;
}

/** What one `add` may add. */
export const AMOUNT: Need = { what: "a total", least: -1e9, most: 1e9 };

/** A term that applies an operation to other terms. */
export interface Applied {
  op: Operation;
  args: Term[];
  at: Span;
  /** How many terms it is made of. */
  size: number;
  /** For "whole", which gives its argument, and faults unless that is as needed. */
  need?: Need;
  /** For "keep": which end of a hand. The number of dice is the second argument. */
  keep?: Omit<Keep, "dice">;
  /** For "count" and "only": how a face is compared with the second argument. */
  sign?: Comparison;
  /** For "without": whether the second hand is known to be part of the first. */
  isSubset?: boolean;
  /** For "require": the fault's message, with # for the value. If that is a text, `texts` has its words. */
  problem?: string;
  texts?: string[];
  /** For "item" and "plug-in": what the author calls it. */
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

/** An expression with no randomness in it. */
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
  /**
   * In a roll's instruction: the dice that it has just rolled. Where several rolls are made as one,
   * it is a `part` of them.
   */
  | { op: "rolled"; part?: number };

export type InputTerm = Term & { op: "input" };

export interface Assignment {
  slot: number;
  term: Term;
  /** Whether it is worked out ahead of a use that may never come. A fault then only spoils the slot (see run/terms.ts). */
  early?: boolean;
}

/** For `explain`: a piece of the source, and the slot with what it came to. */
export interface Telling {
  at?: Span;
  shows?: { slot: number; type: Type };
  /**
   * Or else the author's own words. The instruction's arguments, of these types, go between them.
   */
  says?: { words: string[]; types: Type[] };
}

export type ChoiceForm = "truth" | "range" | "values" | "person" | "dice";

/**
 * An instruction's `sets` are made all at once. In an instruction that leaves something to chance,
 * their terms can read what was "rolled".
 */
export type Instruction = {
  at: Span;
  args: Term[];
  sets: Assignment[];
} & ( // The argument of a "set", if it has one, is worked out only for the fault that it may raise.
  | { kind: "set" }
  /**
   * `roll` makes the dice from the values of its arguments, and `notation` says what each argument is for. One
   * that `draws` has no notation and takes cards: its first arguments are the deck and how many.
   */
  | { kind: "roll"; roll(args: number[], p: Params): Roll; notation?: Notation; draws?: boolean }
  /** It is `named` if its argument is a chance parameter, or picks among values of which one is. */
  | { kind: "chance"; named?: boolean }
  /**
   * Its first `options` arguments say what can be chosen. The rest are the scores so far that bear on the players'
   * goal, which must be kept live. `types` are those of the names that are set there, by slot. It sets one slot at most.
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
      /** The steps that it is inside, from the outermost in. */
      steps: string[];
    }
  /**
   * It goes to instruction `to` if its argument is false, or if it has none. A jump back closes a
   * loop, and is `counted` if the loop's passes are fixed as it starts. In a loop over people, slot
   * `over` has those who are still to come.
   */
  | { kind: "jump"; to: number; counted?: boolean; over?: number }
  /**
   * Counts successes. Its arguments are the tries, the chance of each, and perhaps a number that the count
   * is only ever capped at, so that counting may stop there.
   */
  | { kind: "binomial" }
  /** A line for `explain`. It does nothing otherwise. */
  | { kind: "tell"; telling: Telling }
  /** An `add` has the amount as its argument, and perhaps a second: the seat whose share it is, or −1. */
  | { kind: "end" | "mark" | "add"; name: string }
  /** Ends a formula's program, with its arguments as the result. One that `packs` gives its slots as `packed` (run/state.ts) does. */
  | { kind: "return"; packs?: boolean }
);

export interface Program {
  instructions: Instruction[];
  /** By slot: what the author calls it. */
  names: string[];
  /** The slots that hold the author's lists. */
  lists: Set<number>;
  texts: string[];
  seats: Seats;
  callsPlugIn?: boolean;
}

/** After `x = 3d6`, the slot with the dice is named "the dice of x", and the slot with their total "x". */
export const DICE_OF = "the dice of ";

/** The start of the name of the slot that counts a `repeat` down. The loop's first line follows. */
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

/** A term that has, before some assignments are made, the value that this one has after them. */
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
export function seatingOf(term: Term, seats: Seats): SeatKind | undefined {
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

/** For a term that makes a hand out of other hands: those hands. */
export function handsIn(term: Term): Term[] {
  if (!("args" in term)) return [];
  if (term.op === "join") return term.args;
  return term.args.slice(0, term.op === "without" ? 2 : Number(/^(keep|only)$/.test(term.op)));
}

export function isQuestion({ op }: Term): boolean {
  return (QUESTIONS as readonly string[]).includes(op);
}

/** By slot: each instruction that sets it, and what to. */
export function settersOf(
  instructions: Instruction[],
): Map<number, { instruction: Instruction; term: Term }[]> {
  const setters = new Map<number, { instruction: Instruction; term: Term }[]>();
  for (const instruction of instructions)
    for (const { slot, term } of instruction.sets) {
      if (!setters.has(slot)) setters.set(slot, []);
      setters.get(slot)?.push({ instruction, term });
    }
  return setters;
}

/** Whether a term is a chance parameter, or an `if` with one as a branch. */
export function isNamedChance(term: Term): boolean {
  if (term.op === "if") return term.args.slice(1).some(isNamedChance);
  return term.op === "input" && term.input.namedChance !== undefined;
}

/** Whether an instruction leaves something to chance. */
export function isLuck({ kind }: Instruction): boolean {
  return kind === "roll" || kind === "chance" || kind === "binomial";
}

/** Whether a trial can go more than one way from an instruction. */
export function forks(instruction: Instruction): boolean {
  return isLuck(instruction) || instruction.kind === "choose";
}

/**
 * By instruction: the instructions that can come just before it. An instruction that is never
 * reached comes before none.
 */
export function predecessorsOf(instructions: Instruction[]): number[][] {
  const before: number[][] = instructions.map(() => []);
  const reached = new Set([0]);
  for (const index of reached) {
    const instruction = instructions[index];
    const after = instruction.kind === "end" || instruction.kind === "return" ? [] : [index + 1];
    if (instruction.kind === "jump") after.splice(instruction.args.length, 1, instruction.to);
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
  /** The names of the defines and steps that have been written out so far. */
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
