// Emits a program's instructions for the front end, and allocates its slots. As it goes it tracks
// the `flow`: which variables are definitely assigned at the present point, with their types.
import type { Params, Value } from "../../../systems/parameters.js";
import { fail, type Span, textOf } from "../../source.js";
import {
  applied,
  type Budget,
  DICE_OF,
  type Instruction,
  type Need,
  type Program,
  seatingOf,
  sizeOf,
  slotsIn,
  type Telling,
  type Term,
  type Type,
} from "../program.js";
import type { SeatKind } from "../seats.js";
import { copyOf, type Flow, type Input, merged, type Typed, type Variable } from "./scope.js";

/** An instruction whose `args` and `sets` may be left out. */
type Draft<Each = Instruction> = Each extends Instruction
  ? Omit<Each, "args" | "sets"> & Partial<Each>
  : never;
export type Jump = Instruction & { kind: "jump" };

/**
 * A forward jump whose target is still to be filled in (backpatching), and the flow where it is
 * taken.
 */
export interface Exit {
  jump: Jump;
  flow: Flow;
}

/** A term up to this size may be copied to where it is used, in place of being stored in a slot. */
const SMALL_TERM = 16;
/** What each instruction takes from the budget, besides its terms. */
const INSTRUCTION_COST = 50;

export function isSmall(term: Term): boolean {
  return sizeOf(term) <= SMALL_TERM;
}

export class Builder {
  readonly program: Program = {
    instructions: [],
    names: [],
    texts: [],
    lists: new Set(),
    seats: { kinds: new Map(), saved: new Set(), helpersChange: false },
  };
  readonly budget: Budget;
  flow: Flow = { held: new Map(), reached: true };
  private readonly textNumbers = new Map<string, number>();

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** The index that the next instruction will have. */
  get next(): number {
    return this.program.instructions.length;
  }

  emit(draft: Draft): Instruction {
    const instruction = { args: [], sets: [], ...draft } as Instruction;
    const terms = instruction.args.concat(instruction.sets.map(({ term }) => term));
    this.budget.spend(
      terms.reduce((all, term) => all + 10 * sizeOf(term), INSTRUCTION_COST),
      instruction.at,
    );
    this.program.instructions.push(instruction);
    return instruction;
  }

  /** Allocates a slot. `seating` is given if it holds a person, a group or a stat's list. */
  slot(name: string, seating?: SeatKind): number {
    const { names, seats } = this.program;
    if (seating) seats.kinds.set(names.length, seating);
    return names.push(name) - 1;
  }

  set(slot: number, term: Term, at: Span): void {
    this.emit({ kind: "set", at, sets: [{ slot, term }] });
  }

  /** Evaluates a term only for the fault that it may raise. */
  check(term: Term, at: Span): void {
    this.emit({ kind: "set", at, args: [term] });
  }

  /** The term that reads an input. Texts are read as their numbers. */
  input(name: string, input: Input, at: Span): Typed {
    const { type, choices } = input;
    for (const choice of choices ?? []) this.textNumber(choice);
    const numberOf =
      type === "text" ? (value: unknown) => this.textNumber(value as string) : Number;
    const read = input.isList
      ? (p: Params) => (input.read(p, at) as unknown as Value[]).map(numberOf) as unknown as number
      : (p: Params) => numberOf(input.read(p, at));
    const texts = choices?.map((text) => ({ text, at }));
    return { type, choices, texts, term: { op: "input", name, read, input } };
  }

  /**
   * For `explain`: the slot that shows a variable's value. A roll needs none, as its dice are shown
   * when rolled.
   */
  shownOf(variable: Variable, type: Type): Telling["shows"] {
    return type === "roll"
      ? undefined
      : { slot: type === "person" ? variable.person : variable.slot, type };
  }

  /**
   * A variable has a slot for each kind of thing that it may hold: a number, a roll's dice, or a
   * person.
   */
  variable(name: string): Variable {
    return {
      name,
      slot: this.slot(name),
      hand: this.slot(DICE_OF + name),
      person: this.slot(name, "person"),
    };
  }

  /** Interns a text. At run time a text is its index in the program's `texts`. */
  textNumber(text: string): number {
    // A parameter's text comes here each time that a trial reads it, and is already plain.
    const known = this.textNumbers.get(text);
    if (known !== undefined) return known;
    const plain = text.toLowerCase().normalize();
    if (!this.textNumbers.has(plain))
      this.textNumbers.set(plain, this.program.texts.push(plain) - 1);
    return this.textNumbers.get(plain) as number;
  }

  assign(variable: Variable, { type, term, choices, texts }: Typed, at: Span): void {
    const sets = [
      {
        slot: type === "person" ? variable.person : variable.slot,
        term: type === "roll" ? applied("sum", [term], at) : term,
      },
    ];
    if (type === "roll") sets.push({ slot: variable.hand, term });
    this.emit({ kind: "set", at, sets });
    // Constant propagation: a value that depends only on inputs is used directly, so its slot need
    // not be remembered.
    const alias = isSmall(term) && slotsIn([term]).length === 0 ? term : undefined;
    this.flow.held.set(variable, { type, alias, choices, texts });
  }

  /** Reads a variable. It gives nothing unless the variable is definitely assigned. */
  valueOf(variable: Variable, at: Span): Typed | undefined {
    const held = this.flow.held.get(variable);
    if (!held) return undefined;
    const { type, alias, choices, texts } = held;
    if (type === "list")
      fail(at, `${textOf(at)} is a list, so say which place of it: ${textOf(at)}[1]`);
    if (type === "mixed" && variable.list !== undefined)
      fail(at, `${textOf(at)} may be a list here, or may not: give the list a name of its own`);
    if (type === "mixed")
      fail(
        at,
        `${textOf(at)} may be a text, a person or a number here: it must be just one of those`,
      );
    const slot =
      type === "roll" ? variable.hand : type === "person" ? variable.person : variable.slot;
    return { type, choices, texts, term: alias ?? { op: "slot", slot, name: variable.name } };
  }

  /**
   * Stores a term in a temporary slot, so that only its value is remembered while other dice are
   * rolled.
   */
  toTemporary(term: Term, at: Span): Term {
    if (!("args" in term) || (isSmall(term) && slotsIn([term]).length === 0)) return term;
    const slot = this.slot(
      textOf({ ...at, to: Math.min(at.to, at.from + 40) }),
      seatingOf(term, this.program.seats),
    );
    this.set(slot, term, at);
    return { op: "slot", slot };
  }

  /** A term with a run-time check that it is a whole number in the range of `need`. */
  whole(term: Term, need: Need, at: Span): Term {
    return applied("whole", [term], at, { need });
  }

  /** Emits a forward jump, which is taken if `unless` is false, or always if there is none. */
  jumpForward(at: Span, unless?: Term): Exit {
    this.budget.spend(this.flow.held.size, at);
    const jump = this.emit({ kind: "jump", to: -1, at, args: unless ? [unless] : [] }) as Jump;
    const exit = { jump, flow: copyOf(this.flow) };
    if (!unless) this.flow.reached = false;
    return exit;
  }

  /**
   * Makes the next instruction the target of some jumps, and merges their flows into the present
   * one.
   */
  placeLabel(exits: Exit[]): void {
    for (const { jump } of exits) jump.to = this.next;
    this.flow = merged([this.flow, ...exits.map(({ flow }) => flow)]);
  }
}
