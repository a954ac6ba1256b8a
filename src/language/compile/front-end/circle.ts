// Compiles what a rule file does with its people. The circle is kept in slots: the leader's seat, a bit mask of
// the helpers' seats, and a list for each stat with a value for every seat.
import { listed } from "../../../words.js";
import { didYouMean, fail, type Span, textOf } from "../../source.js";
import type { Name } from "../../syntax/tree.js";
import { applied, constant, type Operation, type Term } from "../program.js";
import { HELPERS_SLOT, LEADER_SLOT, type SeatKind, STATS_OF } from "../seats.js";
import type { Builder } from "./builder.js";
import type { Input, Names, Rule, Typed } from "./scope.js";

/** The circle as it starts. Each stat gives a list, with the leader's value first. */
export interface CircleInputs {
  stats: Map<string, Input>;
  /**
   * By stat: the chance parameters that a person with no value of their own falls back on. In the
   * stat's list, −1 stands for the first of them, −2 for the second, and so on. So a state does not
   * hold their values, and a sweep over them shares its states.
   */
  follows: Map<string, (readonly [name: string, input: Input])[]>;
  helpers: Input;
  /** Whether it is a game's own circle. */
  ofGame?: boolean;
  /** For each person, their seat if shares of tallies are being kept, or else −1. */
  owners: Input;
}

/** The circle that goes with a file's names, if it has one. */
export const circles = new WeakMap<Names, CircleInputs>();

/** A copy of some names with `more` laid over them. It has the same circle. */
export function namesWith(names: Names, more: Iterable<readonly [string, Input | Rule]>): Names {
  const all = new Map([...names, ...more]);
  const circle = circles.get(names);
  if (circle) circles.set(all, circle);
  return all;
}

export const CIRCLE_WORDS = ["leader", "helpers", "everyone"];

type Slot = Term & { op: "slot" };

export class CircleCompiler {
  readonly leader: Slot;
  readonly helpers: Slot;
  private readonly out: Builder;
  private readonly inputs: CircleInputs;
  private readonly lists = new Map<Input, Slot>();

  /** Writes the instructions that seat everyone. Those that nothing needs are pruned later. */
  constructor(out: Builder, inputs: CircleInputs, at: Span) {
    this.out = out;
    this.inputs = inputs;
    const seat = (name: string, kind: SeatKind, input: Input): Slot =>
      this.newSlot(name, kind, out.input(name, input, at).term, at);
    this.leader = this.newSlot(LEADER_SLOT, "person", constant(0), at);
    this.helpers = seat(HELPERS_SLOT, "group", inputs.helpers);
    // A choice's description shows the lists named with `STATS_OF`. One that holds −1 and −2 for
    // parameters would mean nothing there, so it goes without the prefix.
    for (const [name, input] of inputs.stats)
      this.lists.set(input, seat(inputs.follows.has(name) ? name : STATS_OF + name, "list", input));
    this.lists.set(inputs.owners, seat("who is who", "list", inputs.owners));
  }

  newSlot(name: string, kind: SeatKind, term: Term, at: Span): Slot {
    const slot: Slot = { op: "slot", slot: this.out.slot(name, kind) };
    this.out.set(slot.slot, term, at);
    return slot;
  }

  get isOfGame(): boolean {
    return this.inputs.ofGame === true;
  }

  get statNames(): string[] {
    return [...this.inputs.stats.keys()];
  }

  /** By the slot of each stat's list. */
  get statTypes(): [number, Typed["type"]][] {
    return [...this.inputs.stats.values()].map((input) => [
      (this.lists.get(input) as Slot).slot,
      input.type,
    ]);
  }

  group(word: string, at: Span): Term {
    const { leader, helpers } = this;
    return word === "helpers"
      ? helpers
      : applied("union", [helpers, applied("alone", [leader], at)], at);
  }

  private statNamed({ name, at }: Name): [Input, Slot] {
    const input = this.inputs.stats.get(name);
    if (input) return [input, this.lists.get(input) as Slot];
    const known = this.statNames;
    return fail(
      at,
      `nobody has a stat named ${name}.${didYouMean(name, known) || ` There ${known.length > 1 ? "are" : "is"} ${listed(known)}. For another, add a line: stat ${name} = 1`}`,
    );
  }

  stat(person: Term, name: Name, at: Span): Typed {
    const [{ type, choices }, list] = this.statNamed(name);
    const item: Term = applied("item", [list, person], at, { name: textOf(at) });
    const term = (this.inputs.follows.get(name.name) ?? []).reduce(
      (other: Term, [parameter, input], index) => {
        const isIt = applied("=", [item, constant(-1 - index)], at);
        return applied("if", [isIt, this.out.input(parameter, input, at).term, other], at);
      },
      item,
    );
    return { type, choices, texts: choices?.map((text) => ({ text, at })), term };
  }

  /** The type that a stat's new value must have, and a function that emits the assignment. */
  change(person: Term, name: Name, at: Span): [Typed["type"], (value: Term) => void] {
    const [{ type }, list] = this.statNamed(name);
    if (person !== this.leader) this.out.program.seats.helpersChange = true;
    return [
      type,
      (value) => this.out.set(list.slot, applied("with", [list, person, value], at), at),
    ];
  }

  ownerOf(person: Term, at: Span): Term {
    return applied("item", [this.lists.get(this.inputs.owners) as Slot, person], at);
  }

  private without(person: Term, at: Span): Term {
    return applied("less", [this.helpers, applied("alone", [person], at)], at);
  }

  /**
   * Emits a check that faults with `problem` unless the condition holds. It is never removed as
   * dead code.
   */
  private check(person: Term, condition: Term, problem: string, at: Span): void {
    this.out.emit({
      kind: "set",
      at,
      args: [applied("require", [person, condition], at, { problem })],
    });
  }

  remove(person: Term, at: Span): void {
    const problem =
      "this is the leader, and only a helper can be removed. To hand over, write leader = a helper";
    this.check(person, applied("!=", [person, this.leader], at), problem, at);
    this.out.set(this.helpers.slot, this.without(person, at), at);
  }

  handOver(heir: Term, at: Span): void {
    const of = (op: Operation, ...args: Term[]): Term => applied(op, args, at);
    const helps = of("!=", of("common", this.helpers, of("alone", heir)), constant(0));
    this.check(heir, helps, "only a helper who is still in the circle can take the lead", at);
    const sets = [
      { slot: this.helpers.slot, term: this.without(heir, at) },
      { slot: this.leader.slot, term: heir },
    ];
    this.out.emit({ kind: "set", at, sets });
    this.out.program.seats.helpersChange = true;
  }

  /**
   * Saves who leads and who helps. The function that it returns emits the instructions that restore
   * them.
   */
  save(at: Span): () => void {
    const [leader, helpers] = [
      this.newSlot("who led before", "person", this.leader, at),
      this.newSlot("who was in the circle before", "group", this.helpers, at),
    ];
    this.out.program.seats.saved.add(helpers.slot);
    return () => {
      this.out.set(this.leader.slot, leader, at);
      this.out.set(this.helpers.slot, helpers, at);
    };
  }
}
