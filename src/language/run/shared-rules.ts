// Rewrites a program so that one set of states serves all the circles of one leader. A circle that loses
// a helper then comes to the same state as the smaller circle that never had that helper.
//
// - People keep their seats in the party, so a group's bits mean the same in every circle, and a stat that
//   the rules never change is a constant list and no part of the state.
// - An input that differs between circles, such as their size, is remembered for as long as it may be read.
// - The count of an outermost `repeat` is left out of the state, for the engine to keep.
import { InputError } from "../../errors.js";
import type { SeatedCircle, SharedRules } from "../../systems/shared-rules.js";
import { pruneDead } from "../compile/liveness.js";
import { HELPERS_SLOT } from "../compile/seats.js";
import {
  applied,
  Budget,
  constant,
  type InputTerm,
  PASSES_OF,
  type Program,
  type Step,
  settersOf,
  type Term,
} from "../compile/steps.js";
import type { Span } from "../source.js";
import { Machine } from "./machine.js";
import { seatedAmong, vacate } from "./seats.js";
import { type Paused, packed, unpack } from "./table.js";
import type { Hand } from "./terms.js";

/** A `repeat` loop: the slot that counts its passes, the step that starts a pass, and the test that ends one. */
interface Repeat {
  counter: number;
  head: number;
  test: number;
}

/** In a counter: this is not the loop's first pass, and only the engine knows how many are left. */
const LATER_PASS = -1;

/** What an input comes to in some of the circles. It is null if reading it is an error. */
type Variant = number | number[] | null;

/** An input's value in one circle, with people renumbered to their seats in the party. */
function variantIn({ seats, p }: SeatedCircle, input: InputTerm, isGroup: boolean): Variant {
  let value: number | number[];
  try {
    value = input.read(p);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
  if (!isGroup) return value;
  return seats.reduce((group, seat, place) => group | (((value >> place) & 1) << seat), 0);
}

/** The different values of an input, and which of them each circle has. Lists that agree wherever both have a seat are merged. */
function variantsOf(
  input: InputTerm,
  circles: SeatedCircle[],
  isGroup: boolean,
): { variants: Variant[]; ofCircle: number[] } {
  const variants: Variant[] = [];
  const places = new Map<Variant, number>();
  const ofCircle = circles.map((circle) => {
    const value = variantIn(circle, input, isGroup);
    if (!Array.isArray(value)) {
      if (!places.has(value)) places.set(value, variants.push(value) - 1);
      return places.get(value) as number;
    }
    const { seats } = circle;
    const agrees = (list: Variant): boolean =>
      Array.isArray(list) && value.every((item, i) => (list[seats[i]] ?? item) === item);
    let place = variants.findIndex(agrees);
    if (place < 0) place = variants.push([]) - 1;
    for (let i = 0; i < value.length; i++) (variants[place] as number[])[seats[i]] = value[i];
    return place;
  });
  return { variants, ofCircle };
}

function isIdle({ kind, args, sets }: Step): boolean {
  return kind === "tell" || (kind === "set" && args.length + sets.length === 0);
}

/** The steps that do something other than tell of the trial. */
function withoutIdle(steps: Step[]): Step[] {
  let kept = 0;
  const places = steps.map((step) => (isIdle(step) ? kept : kept++));
  return steps
    .filter((step) => !isIdle(step))
    .map((step) => (step.kind === "jump" ? { ...step, to: places[step.to] } : step));
}

/**
 * A copy of a program that reads nothing from its parameters. For each input that differs between the
 * circles it has a new slot, which says which of the input's values this trial has. `choices` has what
 * each circle starts with in those slots.
 */
function closedOver(
  program: Program,
  circles: SeatedCircle[],
): { closed: Program; choices: Map<number, number[]> } {
  const names = [...program.names];
  const { kinds } = program.seats;
  const choices = new Map<number, number[]>();
  const setters = settersOf(program.steps);
  const groups = [...setters].flatMap(([slot, sets]) => (kinds.get(slot) === "group" ? sets : []));
  const replacements = new Map<object, Term>();

  const replace = (input: InputTerm, at: Span): Term => {
    const isGroup = groups.some(({ term }) => term === input);
    const { variants, ofCircle } = variantsOf(input, circles, isGroup);
    const terms = variants.map((value, place): Term => {
      if (typeof value === "number") return constant(value);
      const list = value && Array.from(value, (each) => each ?? 0);
      const read = list ? () => list : () => input.read(circles[ofCircle.indexOf(place)].p);
      return { ...input, input: {}, read: read as InputTerm["read"] };
    });
    if (terms.length === 1) return terms[0];
    const slot = names.push(input.name) - 1;
    choices.set(
      slot,
      ofCircle.map((place) => place + 1),
    );
    return applied("pick", [{ op: "slot", slot }, ...terms], at);
  };
  const close = (term: Term, at: Span): Term => {
    if ("args" in term) return { ...term, args: term.args.map((arg) => close(arg, at)) };
    if (term.op === "slot" && kinds.get(term.slot) === "list") {
      const [first, ...changes] = setters.get(term.slot) ?? [];
      if (changes.length === 0 && first?.term.op === "input") return close(first.term, at);
    }
    if (term.op !== "input") return term;
    if (!replacements.has(term.input)) replacements.set(term.input, replace(term, at));
    return replacements.get(term.input) as Term;
  };
  const steps = program.steps.map((step) => ({
    ...step,
    args: step.args.map((term) => close(term, step.at)),
    sets: step.sets.map((set) => ({ ...set, term: close(set.term, step.at) })),
  }));
  return { closed: { ...program, names, steps: withoutIdle(steps) }, choices };
}

/** The `repeat` loops that are inside no other loop, in order. */
function outermostRepeats({ steps, names }: Program): Repeat[] {
  const loops = steps.flatMap((step, index) =>
    step.kind === "jump" && step.to <= index ? [{ head: step.to, test: index - 1 }] : [],
  );
  return loops.flatMap(({ head, test }) => {
    const counter = steps[head].sets[0]?.slot;
    const isInner = loops.some((other) => other.head <= head && other.test > test);
    return names[counter]?.startsWith(PASSES_OF) && !isInner ? [{ counter, head, test }] : [];
  });
}

/** The steps that start a loop over people. Many trials come to one alike, so a turn that ends there saves going through it again. */
function loopsOverPeople({ steps }: Program): number[] {
  return steps.flatMap((jump) =>
    jump.kind === "jump" && jump.over !== undefined
      ? steps.findIndex(({ sets }) => sets.some(({ slot }) => slot === jump.over))
      : [],
  );
}

function sharedRulesOf(program: Program, circles: SeatedCircle[]): SharedRules {
  const { closed, choices } = closedOver(program, circles);
  const repeats = outermostRepeats(closed);
  // A pass still needs the count as it starts, but then forgets it, so that every pass is the last.
  for (const { counter: slot, head } of repeats)
    Object.assign(closed.steps[head], {
      args: [{ op: "slot", slot }],
      sets: [{ slot, term: constant(0) }],
    });
  const machine = new Machine(closed, pruneDead(closed.steps, new Budget()));
  machine.pauseAt([
    ...loopsOverPeople(closed),
    ...repeats.flatMap(({ head, test }) => [head, test]),
  ]);

  const { live } = machine;
  const seated = live.map((slots) => seatedAmong(slots, closed.seats));
  const stages = live.map((slots, step) => {
    const begun = repeats.filter(({ head }) => head <= step);
    return 2 * begun.length - Number(begun.some(({ counter }) => slots.includes(counter)));
  });
  const slots: (number | Hand)[] = [];
  const slotsOf = ({ step, held }: Paused): typeof slots => {
    unpack(slots, live[step], held);
    return slots;
  };
  const repeatAt = (place: "head" | "test"): (Repeat | undefined)[] =>
    live.map((_, step) => repeats.find((each) => each[place] === step));
  const [heads, tests] = [repeatAt("head"), repeatAt("test")];
  const [{ p }] = circles;
  return {
    starts: circles.map((_, circle) => ({
      step: 0,
      held: live[0].map((slot) => choices.get(slot)?.[circle] ?? 0),
    })),
    turn(trial, state) {
      const outcome = machine.turn(p, trial, state, 0) as string | undefined;
      const people = seated[state.step];
      if (outcome === undefined && people && people.lists.length > 0) {
        vacate(slotsOf(state), people);
        state.held = packed(slots, live[state.step]);
      }
      return outcome;
    },
    stageOf: ({ step }) => stages[step],
    passesFrom(state) {
      const repeat = heads[state.step];
      const passes = repeat && (slotsOf(state)[repeat.counter] as number);
      return passes === LATER_PASS ? undefined : passes;
    },
    nextPass(state) {
      const repeat = tests[state.step];
      if (!repeat) return undefined;
      slotsOf(state)[repeat.counter] = LATER_PASS;
      return { step: repeat.head, held: packed(slots, live[repeat.head]) };
    },
  };
}

/** There is no way to share a program that has no people, or one whose plug-in may read any parameter. */
export function sharingOf(
  program: Program,
): ((circles: SeatedCircle[]) => SharedRules) | undefined {
  if (!program.names.includes(HELPERS_SLOT) || program.callsPlugIn) return undefined;
  return (circles) => sharedRulesOf(program, circles);
}
