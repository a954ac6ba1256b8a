import type { Params, Value } from "../../systems/parameters.js";
import { fail, type Span, textOf } from "../source.js";
import { copyOf, type Flow, type Input, merged, type Typed, type Variable } from "./scope.js";
import type { Seating } from "./seats.js";
import {
  applied,
  type Budget,
  DICE_OF,
  type Need,
  type Program,
  type Step,
  seatingOf,
  sizeOf,
  slotsIn,
  type Telling,
  type Term,
  type Type,
} from "./steps.js";

type Draft<Each = Step> = Each extends Step ? Omit<Each, "args" | "sets"> & Partial<Each> : never;
export type Jump = Step & { kind: "jump" };

/** A jump whose target is still to come, and what is sure when it is taken. */
export interface Exit {
  jump: Jump;
  flow: Flow;
}

/** A term up to this size is written out again in place of a name for it. */
const SMALL_TERM = 16;
const STEP_COST = 50;

export function isSmall(term: Term): boolean {
  return sizeOf(term) <= SMALL_TERM;
}

/** Writes a program's steps, and keeps track of what is sure at the last of them. */
export class Builder {
  readonly program: Program = {
    steps: [],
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

  get next(): number {
    return this.program.steps.length;
  }

  emit(draft: Draft): Step {
    const step = { args: [], sets: [], ...draft } as Step;
    const terms = step.args.concat(step.sets.map(({ term }) => term));
    this.budget.spend(
      terms.reduce((all, term) => all + 10 * sizeOf(term), STEP_COST),
      step.at,
    );
    this.program.steps.push(step);
    return step;
  }

  slot(name: string, seating?: Seating): number {
    const { names, seats } = this.program;
    if (seating) seats.kinds.set(names.length, seating);
    return names.push(name) - 1;
  }

  set(slot: number, term: Term, at: Span): void {
    this.emit({ kind: "set", at, sets: [{ slot, term }] });
  }

  /** A value from outside the program. A list of texts becomes a list of their numbers. */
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

  /** For `explain`: where a variable's value can be seen, unless it is a roll, which tells of itself. */
  shownOf(variable: Variable, type: Type): Telling["shows"] {
    return type === "roll"
      ? undefined
      : { slot: type === "person" ? variable.person : variable.slot, type };
  }

  variable(name: string): Variable {
    return {
      name,
      slot: this.slot(name),
      hand: this.slot(DICE_OF + name),
      person: this.slot(name, "person"),
    };
  }

  textNumber(text: string): number {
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
    // What follows from the parameters alone need not be remembered.
    const alias = isSmall(term) && slotsIn([term]).length === 0 ? term : undefined;
    this.flow.held.set(variable, { type, alias, choices, texts });
  }

  /** What a variable holds, if it is sure to have been set. */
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

  /** Works a term out here, so that only its value is remembered while other dice are rolled. */
  settle(term: Term, at: Span): Term {
    if (!("args" in term) || (isSmall(term) && slotsIn([term]).length === 0)) return term;
    const slot = this.slot(
      textOf({ ...at, to: Math.min(at.to, at.from + 40) }),
      seatingOf(term, this.program.seats),
    );
    this.emit({ kind: "set", at, sets: [{ slot, term }] });
    return { op: "slot", slot };
  }

  whole(term: Term, need: Need, at: Span): Term {
    return applied("whole", [term], at, { need });
  }

  /** Leaves this point if `unless` is false, or in any case if there is none. */
  leave(at: Span, unless?: Term): Exit {
    this.budget.spend(this.flow.held.size, at);
    const jump = this.emit({ kind: "jump", to: -1, at, args: unless ? [unless] : [] }) as Jump;
    const exit = { jump, flow: copyOf(this.flow) };
    if (!unless) this.flow.reached = false;
    return exit;
  }

  /** Makes some jumps arrive here. */
  arrive(exits: Exit[]): void {
    for (const { jump } of exits) jump.to = this.next;
    this.flow = merged([this.flow, ...exits.map(({ flow }) => flow)]);
  }
}
