// Bounds every value of a program without rolling (abstract interpretation, with intervals). It
// follows both sides of each condition, and a loop pass by pass. What is still growing after many
// passes is taken to have no bound.
import type { Range } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { RulesError } from "../source.js";
import {
  ANY,
  type Bounds,
  between,
  contains,
  drawnBounds,
  facesBounds,
  only,
  resultBounds,
  rollBounds,
  seatsWithin,
  TRUTH,
  union,
} from "./bounds.js";
import type { Notation } from "./notation.js";
import { MOST_HELPERS } from "./seats.js";
import {
  AMOUNT,
  type InputTerm,
  MIRRORED,
  type Program,
  type Step,
  slotsIn,
  type Term,
} from "./steps.js";

export interface Survey {
  /** What each term can come to. One that is absent is never worked out. */
  terms: Map<Term, Bounds>;
  /** By slot: all that it can hold. */
  slots: Map<number, Bounds>;
  reached: Set<Step>;
  /** What each tally can come to by the end of a trial. */
  tallies: Map<string, Bounds>;
}

/** How long loops are followed: the passes of a `while`, and in all the steps. */
export interface Patience {
  passes: number;
  steps: number;
}

export const THOROUGH: Patience = { passes: 100, steps: 200_000 };

/** What is known at one point: of each slot by its number, and of each tally by its name. */
type Known = Map<number | string, Bounds>;

/** So many passes are enough for most values that level off to do so. */
const SETTLING = 20;

const ZERO = only(0);
const OPPOSITE = { "<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "=" } as const;
type Sign = keyof typeof OPPOSITE;

function either(a: Known | undefined, b: Known): Known {
  if (!a) return b;
  for (const [key, bounds] of b) a.set(key, union(a.get(key) ?? bounds, bounds));
  return a;
}

/** An end that has moved goes to 1 or 0, where a counter stops, or else all the way. */
function widened(before: Bounds, after: Bounds): Bounds {
  const bounds = { ...union(before, after) };
  if (after.least < before.least)
    bounds.least = [1, 0].find((end) => end <= after.least) ?? -Infinity;
  if (after.most > before.most) bounds.most = Infinity;
  if (after.fewest < before.fewest) bounds.fewest = 0;
  if (after.dice > before.dice) bounds.dice = Infinity;
  return bounds;
}

/** The part of whole numbers' bounds for which `sign other` holds. */
function narrowed({ least, most }: Bounds, sign: Sign, other: Bounds): Bounds {
  if (sign === "!=") {
    const value = other.least === other.most ? other.least : undefined;
    return between(least + Number(least === value), most - Number(most === value));
  }
  const strict = Number(!sign.includes("="));
  return between(
    sign[0] === "<" ? least : Math.max(least, other.least + strict),
    sign[0] === ">" ? most : Math.min(most, other.most - strict),
  );
}

function chosenBounds({ form, options }: Step & { kind: "choose" }, args: Bounds[]): Bounds {
  if (form === "truth") return TRUTH;
  if (form === "dice") return { ...args[0], fewest: 0 };
  return form === "person" ? between(0, MOST_HELPERS) : args.slice(0, options).reduce(union);
}

class Surveyor implements Survey {
  readonly terms = new Map<Term, Bounds>();
  readonly slots = new Map<number, Bounds>();
  readonly reached = new Set<Step>();
  readonly tallies = new Map<string, Bounds>();
  private readonly steps: Step[];
  private readonly live: number[][];
  private readonly input: (term: InputTerm) => Bounds;
  private readonly targets = new Set<number>();
  /** The tallies. */
  private readonly names: Set<string>;
  private rolled = ZERO;

  constructor({ steps }: Program, live: number[][], input: (term: InputTerm) => Bounds) {
    this.steps = steps;
    this.live = live;
    this.input = input;
    this.names = new Set(steps.flatMap((step) => (step.kind === "add" ? step.name : [])));
  }

  private boundsOf(term: Term, known: Known): Bounds {
    let bounds: Bounds;
    if ("args" in term)
      bounds = resultBounds(
        term,
        term.args.map((arg) => this.boundsOf(arg, known)),
      );
    else if (term.op === "slot") bounds = known.get(term.slot) ?? ZERO;
    else if (term.op === "faces") bounds = facesBounds(term.faces);
    else if (term.op === "input") bounds = this.input(term);
    else bounds = term.op === "value" ? only(term.value) : this.rolled;
    const before = this.terms.get(term);
    if (!before || !contains(before, bounds)) this.terms.set(term, union(before ?? bounds, bounds));
    return bounds;
  }

  /** Narrows what is known to where a condition is true, or false. Returns whether that can be. */
  private assume(term: Term, truth: boolean, known: Known): boolean {
    if (term.op === "value") return (term.value !== 0) === truth;
    if (term.op === "slot") return this.compare(term, truth ? "!=" : "=", ZERO, known);
    if (!("args" in term)) return true;
    const [left, right] = term.args;
    if (term.op === "not") return this.assume(left, !truth, known);
    if (term.op === (truth ? "and" : "or"))
      return this.assume(left, truth, known) && this.assume(right, truth, known);
    if (!Object.hasOwn(OPPOSITE, term.op)) return true;
    const sign = truth ? (term.op as Sign) : OPPOSITE[term.op as Sign];
    return (
      this.compare(left, sign, this.boundsOf(right, known), known) &&
      this.compare(right, MIRRORED[sign], this.boundsOf(left, known), known)
    );
  }

  private compare(term: Term, sign: Sign, other: Bounds, known: Known): boolean {
    const before = term.op === "slot" ? known.get(term.slot) : undefined;
    if (term.op !== "slot" || !before?.whole || !other.whole) return true;
    const after = narrowed(before, sign, other);
    known.set(term.slot, after);
    return after.least <= after.most;
  }

  /** The condition of a jump, and how it was worked out just before, if its values still stand. */
  private conditionsOf(index: number): Term[] {
    const [condition] = this.steps[index].args;
    if (condition.op !== "slot") return [condition];
    let before = index - 1;
    while (this.steps[before]?.kind === "tell") before--;
    const { kind, sets } = this.steps[before] ?? {};
    const isOwn = kind === "set" && !this.targets.has(before + 1) && !this.targets.has(index);
    const term = isOwn ? sets.find(({ slot }) => slot === condition.slot)?.term : undefined;
    const stands = term && !slotsIn([term]).some((slot) => sets.some((set) => set.slot === slot));
    return stands ? [condition, term] : [condition];
  }

  /** What is known at step `to`, if a jump's condition comes out so. */
  private branch(index: number, known: Known, to: number, truth?: boolean): Known | undefined {
    const after = truth === undefined ? known : new Map(known);
    const conditions = truth === undefined ? [] : this.conditionsOf(index);
    if (!conditions.every((term) => this.assume(term, truth as boolean, after))) return undefined;
    const kept: Known = new Map();
    for (const slot of this.live[to]) kept.set(slot, after.get(slot) ?? ZERO);
    for (const name of this.names) kept.set(name, after.get(name) as Bounds);
    return kept;
  }

  private perform(step: Step, known: Known): void {
    const args = step.args.map((term) => this.boundsOf(term, known));
    if (step.kind === "roll")
      this.rolled = step.draws ? drawnBounds(args) : rollBounds(step.notation as Notation, args);
    else if (step.kind === "chance") this.rolled = TRUTH;
    else if (step.kind === "binomial") this.rolled = between(0, args[0].most);
    else if (step.kind === "choose") this.rolled = chosenBounds(step, args);
    else if (step.kind === "add") {
      const { least, most } = known.get(step.name) as Bounds;
      known.set(step.name, between(least + args[0].least, most + args[0].most));
    } else if (step.kind === "end")
      for (const [name, bounds] of known)
        if (typeof name === "string")
          this.tallies.set(name, union(this.tallies.get(name) ?? bounds, bounds));
    const values = step.sets.map(({ term }) => this.boundsOf(term, known));
    for (const [index, { slot }] of step.sets.entries()) {
      known.set(slot, values[index]);
      this.slots.set(slot, union(this.slots.get(slot) ?? values[index], values[index]));
    }
  }

  run(patience: Patience): void {
    const { steps } = this;
    for (const step of steps) if (step.kind === "jump") this.targets.add(step.to);
    const waiting = new Map<number, Known>();
    // By its first step: what was known as a loop's latest pass began, and how many passes it has had.
    const loops = new Map<number, { known: Known; passes: number }>();
    const tops = new Set(
      steps.flatMap((step, index) => (step.kind === "jump" && step.to <= index ? step.to : [])),
    );
    let known: Known | undefined = new Map([...this.names].map((name) => [name, ZERO]));
    for (let index = 0, work = 0, again = false; index < steps.length; index++, work++) {
      const step = steps[index];
      const arriving = waiting.get(index);
      if (arriving) known = either(known, arriving);
      waiting.delete(index);
      if (!known) continue;
      if (tops.has(index) && !again) {
        // Out of patience, a loop goes on from what was known of it, or nested ones would multiply.
        if (work > patience.steps) known = either(loops.get(index)?.known, known);
        loops.set(index, { known: new Map(known), passes: 0 });
      }
      again = false;
      this.reached.add(step);
      this.perform(step, known);
      if (step.kind === "end" || step.kind === "return") known = undefined;
      if (step.kind !== "jump" || !known) continue;
      const isConditional = step.args.length > 0;
      const taken = this.branch(index, known, step.to, isConditional ? false : undefined);
      known = isConditional ? this.branch(index, known, index + 1, true) : undefined;
      if (!taken) continue;
      if (step.to > index) {
        waiting.set(step.to, either(waiting.get(step.to), taken));
        continue;
      }
      const loop = loops.get(step.to) as { known: Known; passes: number };
      const before = (key: number | string): Bounds =>
        loop.known.get(key) ?? (taken.get(key) as Bounds);
      if ([...taken].every(([key, bounds]) => contains(before(key), bounds))) continue;
      // If no value's range has drawn in, more passes will never show that the loop must end.
      const isHopeless =
        ++loop.passes > SETTLING &&
        [...taken].every(
          ([key, bounds]) => typeof key === "string" || contains(bounds, before(key)),
        );
      const people = step.over === undefined ? undefined : this.slots.get(step.over);
      if (people && loop.passes > seatsWithin(people)) continue;
      if (work > patience.steps || ((isHopeless || loop.passes > patience.passes) && !step.counted))
        for (const [key, bounds] of taken) taken.set(key, widened(before(key), bounds));
      loop.known = taken;
      known = new Map(taken);
      index = step.to - 1;
      again = true;
    }
  }
}

export function survey(
  program: Program,
  live: number[][],
  input: (term: InputTerm) => Bounds,
  patience: Patience,
): Survey {
  const surveyor = new Surveyor(program, live, input);
  surveyor.run(patience);
  return surveyor;
}

/** An input's value in one situation. One that has none there is never read, or fails if it is. */
export function valueBounds({ read }: InputTerm, p: Params): Bounds {
  try {
    return [read(p)].flat().map(only).reduce(union);
  } catch (error) {
    if (error instanceof RulesError) return ANY;
    throw error;
  }
}

/** A tally's bounds as a range. An end that only the limit on additions sets is no bound. */
export function rangeOf({ least, most }: Bounds): Range {
  return [least <= AMOUNT.least ? -Infinity : least, most >= AMOUNT.most ? Infinity : most];
}
