// The compiler's symbol table: what each name means at one point of a program. A `Flow` records which variables
// are sure to have been set there, and with what type (definite assignment analysis).
import type { RuleLimits } from "../../../systems/game.js";
import type { Params, Value } from "../../../systems/parameters.js";
import type { Span } from "../../source.js";
import type { Define } from "../../syntax/tree.js";
import type { InputTraits, Term, Type } from "../program.js";

export interface Typed {
  type: Type;
  term: Term;
  /** For a text: the only values that it may be compared with, if it is a choice. */
  choices?: readonly string[];
  /** For a text: each value that it can have here, and where that is written. */
  texts?: readonly Text[];
}

export interface Text {
  text: string;
  at: Span;
}

/** The texts of either of two values, in the order in which they were met. */
export function eitherText(a: Typed["texts"], b: Typed["texts"]): Typed["texts"] {
  if (!a || !b) return a ?? b;
  return [...a, ...b.filter(({ text }) => !a.some((other) => other.text === text))];
}

/** A value that comes from outside the program, such as a parameter. */
export interface Input extends InputTraits {
  type: Exclude<Type, "roll" | "person">;
  /** What it is, for a message: "a parameter". */
  what: string;
  read(p: Params, at: Span): Value;
  choices?: readonly string[];
}

/** A `define`, a fact or a named rule. */
export interface Rule extends Omit<Define, "takes"> {
  takes: { name: string }[];
  /** Names that only this rule sees, such as `written` for the rule that it replaces. */
  sees?: Names;
  /** The names around it, if it is from a game's own text. */
  outer?: Names;
  /**
   * For the rule that `written` stands for: the variables that are passed if it is called with no
   * arguments.
   */
  defaultArgs?: { name: string }[];
  /** What a game needs of this rule. */
  limits?: RuleLimits;
  /** A plug-in's function, which is called in place of the body. */
  call?(p: Params, args: number[]): number;
}

export type Names = ReadonlyMap<string, Input | Rule>;

/** A name that the program sets. A roll is held both as its hand and as its total. */
export interface Variable {
  name: string;
  slot: number;
  hand: number;
  person: number;
  /** The slot of its numbers, if it is ever a list. */
  list?: number;
}

/** The names of the main program, or of one use of a rule. */
export interface Frame {
  variables: Map<string, Variable>;
  /** Every name that is set somewhere in it. */
  assigned: Set<string>;
  sees?: Names;
  outer: Names;
}

/** What a variable is known to hold. If its value follows from the parameters alone, `alias` is used in place of its slot. */
export interface Held {
  type: Type | "list" | "mixed";
  alias?: Term;
  choices?: readonly string[];
  texts?: Typed["texts"];
}

/** What is sure on every path to a point. A variable that is absent may not have been set. */
export interface Flow {
  held: Map<Variable, Held>;
  reached: boolean;
}

/** The type of a value that is one or the other. A roll and a truth are also numbers. */
export function commonType(a: Held["type"], b: Held["type"]): Held["type"] {
  if (a === b) return a;
  return [a, b].some((type) => /^(text|person|list|mixed)$/.test(type)) ? "mixed" : "number";
}

/** What a variable holds where two paths meet. */
export function joinHeld(a: Held, b: Held): Held {
  return { type: commonType(a.type, b.type), texts: eitherText(a.texts, b.texts) };
}

export function copyOf({ held, reached }: Flow): Flow {
  return { held: new Map(held), reached };
}

/** What is sure where some paths meet. */
export function merged(flows: Flow[]): Flow {
  const [first, ...others] = flows.filter(({ reached }) => reached);
  if (!first) return copyOf(flows[0]);
  const { held } = copyOf(first);
  for (const other of others) {
    for (const [variable, mine] of held) {
      const theirs = other.held.get(variable);
      if (!theirs) held.delete(variable);
      else if (theirs !== mine) held.set(variable, joinHeld(mine, theirs));
    }
  }
  return { held, reached: true };
}
