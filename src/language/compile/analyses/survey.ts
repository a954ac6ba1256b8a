// Bounds every value of a program without rolling (abstract interpretation, with intervals). It
// follows both sides of each condition, and a loop pass by pass. What is still growing after many
// passes is widened, which is to say taken to have no bound. The result is called a survey.
import type { Range } from "../../../systems/definition.js";
import type { Params } from "../../../systems/parameters.js";
import { RulesError } from "../../source.js";
import {
  AMOUNT,
  type InputTerm,
  type Instruction,
  MIRRORED,
  type Program,
  slotsIn,
  type Term,
} from "../program.js";
import type { Notation } from "../roll-notation.js";
import { MOST_HELPERS } from "../seats.js";
import {
  ANY,
  type Bounds,
  between,
  contains,
  drawnBounds,
  exactly,
  facesBounds,
  resultBounds,
  rollBounds,
  seatsWithin,
  TRUTH,
  union,
} from "./bounds.js";

export interface Survey {
  /** What each term can come to. One that is absent is never worked out. */
  terms: Map<Term, Bounds>;
  /** By slot: all that it can hold. */
  slots: Map<number, Bounds>;
  reached: Set<Instruction>;
  /** What each tally can come to by the end of a trial. */
  tallies: Map<string, Bounds>;
}

/** How far loops are followed before their bounds are widened: so many `passes` of a `while`, and so many `instructions` in all. */
export interface SurveyLimits {
  passes: number;
  instructions: number;
}

export const THOROUGH: SurveyLimits = { passes: 100, instructions: 200_000 };

/** The bounds at one point of the program: of each slot by its number, and of each tally by its name. */
type AbstractState = Map<number | string, Bounds>;

/** So many passes are enough for most values that level off to do so. */
const PASSES_BEFORE_WIDENING = 20;

const ZERO = exactly(0);
const OPPOSITE = { "<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "=" } as const;
type Sign = keyof typeof OPPOSITE;

/** The bounds where two paths meet. It changes `a`. */
function joinStates(a: AbstractState | undefined, b: AbstractState): AbstractState {
  if (!a) return b;
  for (const [key, bounds] of b) a.set(key, union(a.get(key) ?? bounds, bounds));
  return a;
}

/** Widening: a bound that has moved since the last pass goes to infinity. A lower one tries 1 and 0 first, where a countdown stops. */
function widened(before: Bounds, after: Bounds): Bounds {
  const bounds = { ...union(before, after) };
  if (after.least < before.least)
    bounds.least = [1, 0].find((end) => end <= after.least) ?? -Infinity;
  if (after.most > before.most) bounds.most = Infinity;
  if (after.fewest < before.fewest) bounds.fewest = 0;
  if (after.dice > before.dice) bounds.dice = Infinity;
  return bounds;
}

/** The bounds of a whole number `x`, given that `x sign other` holds. */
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

function chosenBounds({ form, options }: Instruction & { kind: "choose" }, args: Bounds[]): Bounds {
  if (form === "truth") return TRUTH;
  if (form === "dice") return { ...args[0], fewest: 0 };
  return form === "person" ? between(0, MOST_HELPERS) : args.slice(0, options).reduce(union);
}

class Surveyor implements Survey {
  readonly terms = new Map<Term, Bounds>();
  readonly slots = new Map<number, Bounds>();
  readonly reached = new Set<Instruction>();
  readonly tallies = new Map<string, Bounds>();
  private readonly instructions: Instruction[];
  private readonly live: number[][];
  private readonly input: (term: InputTerm) => Bounds;
  private readonly jumpTargets = new Set<number>();
  private readonly tallyNames: Set<string>;
  /** The bounds of the latest roll, chance or choice. */
  private rolled = ZERO;

  constructor({ instructions }: Program, live: number[][], input: (term: InputTerm) => Bounds) {
    this.instructions = instructions;
    this.live = live;
    this.input = input;
    this.tallyNames = new Set(
      instructions.flatMap((instruction) => (instruction.kind === "add" ? instruction.name : [])),
    );
  }

  private boundsOf(term: Term, known: AbstractState): Bounds {
    let bounds: Bounds;
    if ("args" in term)
      bounds = resultBounds(
        term,
        term.args.map((arg) => this.boundsOf(arg, known)),
      );
    else if (term.op === "slot") bounds = known.get(term.slot) ?? ZERO;
    else if (term.op === "faces") bounds = facesBounds(term.faces);
    else if (term.op === "input") bounds = this.input(term);
    else bounds = term.op === "value" ? exactly(term.value) : this.rolled;
    const before = this.terms.get(term);
    if (!before || !contains(before, bounds)) this.terms.set(term, union(before ?? bounds, bounds));
    return bounds;
  }

  /** Narrows what is known to where a condition is true, or false. Returns whether that can be. */
  private assume(term: Term, truth: boolean, known: AbstractState): boolean {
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

  private compare(term: Term, sign: Sign, other: Bounds, known: AbstractState): boolean {
    const before = term.op === "slot" ? known.get(term.slot) : undefined;
    if (term.op !== "slot" || !before?.whole || !other.whole) return true;
    const after = narrowed(before, sign, other);
    known.set(term.slot, after);
    return after.least <= after.most;
  }

  /**
   * The condition of a jump. An `if` first puts its condition in a slot, and tests that. So this also gives the
   * term that the slot was just set to, if nothing that it reads has changed since.
   */
  private conditionsOf(index: number): Term[] {
    const [condition] = this.instructions[index].args;
    if (condition.op !== "slot") return [condition];
    let before = index - 1;
    // A "tell" only writes a line for `explain`.
    while (this.instructions[before]?.kind === "tell") before--;
    const { kind, sets } = this.instructions[before] ?? {};
    const isOnlyPath =
      kind === "set" && !this.jumpTargets.has(before + 1) && !this.jumpTargets.has(index);
    const term = isOnlyPath ? sets.find(({ slot }) => slot === condition.slot)?.term : undefined;
    const isCurrent =
      term && !slotsIn([term]).some((slot) => sets.some((set) => set.slot === slot));
    return isCurrent ? [condition, term] : [condition];
  }

  /**
   * The bounds on arriving at instruction `to`, if a jump's condition has that `truth`. It gives
   * nothing if that cannot be.
   */
  private branch(
    index: number,
    known: AbstractState,
    to: number,
    truth?: boolean,
  ): AbstractState | undefined {
    const after = truth === undefined ? known : new Map(known);
    const conditions = truth === undefined ? [] : this.conditionsOf(index);
    if (!conditions.every((term) => this.assume(term, truth as boolean, after))) return undefined;
    const kept: AbstractState = new Map();
    for (const slot of this.live[to]) kept.set(slot, after.get(slot) ?? ZERO);
    for (const name of this.tallyNames) kept.set(name, after.get(name) as Bounds);
    return kept;
  }

  private perform(instruction: Instruction, known: AbstractState): void {
    const args = instruction.args.map((term) => this.boundsOf(term, known));
    if (instruction.kind === "roll")
      this.rolled = instruction.draws
        ? drawnBounds(args)
        : rollBounds(instruction.notation as Notation, args);
    else if (instruction.kind === "chance") this.rolled = TRUTH;
    else if (instruction.kind === "binomial") this.rolled = between(0, args[0].most);
    else if (instruction.kind === "choose") this.rolled = chosenBounds(instruction, args);
    else if (instruction.kind === "add") {
      const { least, most } = known.get(instruction.name) as Bounds;
      known.set(instruction.name, between(least + args[0].least, most + args[0].most));
    } else if (instruction.kind === "end")
      for (const [name, bounds] of known)
        if (typeof name === "string")
          this.tallies.set(name, union(this.tallies.get(name) ?? bounds, bounds));
    const values = instruction.sets.map(({ term }) => this.boundsOf(term, known));
    for (const [index, { slot }] of instruction.sets.entries()) {
      known.set(slot, values[index]);
      this.slots.set(slot, union(this.slots.get(slot) ?? values[index], values[index]));
    }
  }

  /**
   * Goes through the instructions in order, and back over each loop until its bounds reach a fixed
   * point.
   */
  run(limits: SurveyLimits): void {
    const { instructions } = this;
    for (const instruction of instructions)
      if (instruction.kind === "jump") this.jumpTargets.add(instruction.to);
    // By instruction: the bounds that forward jumps bring to it.
    const waiting = new Map<number, AbstractState>();
    // By its first instruction: what was known as a loop's latest pass began, and how many passes
    // it has had.
    const loops = new Map<number, { known: AbstractState; passes: number }>();
    const loopStarts = new Set(
      instructions.flatMap((instruction, index) =>
        instruction.kind === "jump" && instruction.to <= index ? instruction.to : [],
      ),
    );
    let known: AbstractState | undefined = new Map(
      [...this.tallyNames].map((name) => [name, ZERO]),
    );
    for (let index = 0, work = 0, isRepeat = false; index < instructions.length; index++, work++) {
      const instruction = instructions[index];
      const arriving = waiting.get(index);
      if (arriving) known = joinStates(known, arriving);
      waiting.delete(index);
      if (!known) continue;
      if (loopStarts.has(index) && !isRepeat) {
        // Past the limit, an inner loop starts from the bounds that it reached last time, or the passes of nested loops would multiply.
        if (work > limits.instructions) known = joinStates(loops.get(index)?.known, known);
        loops.set(index, { known: new Map(known), passes: 0 });
      }
      isRepeat = false;
      this.reached.add(instruction);
      this.perform(instruction, known);
      if (instruction.kind === "end" || instruction.kind === "return") known = undefined;
      if (instruction.kind !== "jump" || !known) continue;
      const isConditional = instruction.args.length > 0;
      const taken = this.branch(index, known, instruction.to, isConditional ? false : undefined);
      known = isConditional ? this.branch(index, known, index + 1, true) : undefined;
      if (!taken) continue;
      if (instruction.to > index) {
        waiting.set(instruction.to, joinStates(waiting.get(instruction.to), taken));
        continue;
      }
      // A jump back: the loop is followed again, unless this pass has found nothing new.
      const loop = loops.get(instruction.to) as { known: AbstractState; passes: number };
      const before = (key: number | string): Bounds =>
        loop.known.get(key) ?? (taken.get(key) as Bounds);
      if ([...taken].every(([key, bounds]) => contains(before(key), bounds))) continue;
      // If no value's range has drawn in, more passes will never show that the loop must end.
      const isOnlyGrowing =
        ++loop.passes > PASSES_BEFORE_WIDENING &&
        [...taken].every(
          ([key, bounds]) => typeof key === "string" || contains(bounds, before(key)),
        );
      // A loop over people makes at most one pass for each seat.
      const people = instruction.over === undefined ? undefined : this.slots.get(instruction.over);
      if (people && loop.passes > seatsWithin(people)) continue;
      if (
        work > limits.instructions ||
        ((isOnlyGrowing || loop.passes > limits.passes) && !instruction.counted)
      )
        for (const [key, bounds] of taken) taken.set(key, widened(before(key), bounds));
      loop.known = taken;
      known = new Map(taken);
      index = instruction.to - 1;
      isRepeat = true;
    }
  }
}

/**
 * `live` has the slots that are live at each instruction, and `input` gives the bounds of each
 * value from outside.
 */
export function survey(
  program: Program,
  live: number[][],
  input: (term: InputTerm) => Bounds,
  limits: SurveyLimits,
): Survey {
  const surveyor = new Surveyor(program, live, input);
  surveyor.run(limits);
  return surveyor;
}

/** The bounds of an input in one situation. If it has no value there, reading it is a fault, so any bounds will do. */
export function valueBounds({ read }: InputTerm, p: Params): Bounds {
  try {
    return [read(p)].flat().map(exactly).reduce(union);
  } catch (error) {
    if (error instanceof RulesError) return ANY;
    throw error;
  }
}

/** A tally's bounds as a range. An end that is set only by the limit on one addition counts as unbounded. */
export function rangeOf({ least, most }: Bounds): Range {
  return [least <= AMOUNT.least ? -Infinity : least, most >= AMOUNT.most ? Infinity : most];
}
