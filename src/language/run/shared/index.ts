// Rewrites a program so that one set of states serves all the circles of one leader. A circle that loses
// a helper then comes to the same state as the smaller circle that never had that helper.
//
// - People keep their seats in the party, so a group's bits mean the same in every circle, and a stat that
//   the rules never change is a constant list and no part of the state.
// - An input that differs between circles, such as their size, is remembered for as long as it may be read.
// - The count of an outermost `repeat` is left out of the state, for the engine to keep.
import type { SeatedCircle, SharedRules } from "../../../systems/shared-rules.js";
import { eliminateDeadCode } from "../../compile/passes/liveness.js";
import { Budget, constant, PASSES_OF, type Program } from "../../compile/program.js";
import { HELPERS_SLOT } from "../../compile/seats.js";
import { Machine } from "../machine.js";
import { seatedAmong, vacate } from "../seats.js";
import { closedOver } from "./inputs.js";
import { simplified } from "./simplify.js";
import { StateTable } from "./states.js";

/**
 * A `repeat` loop: the slot that counts its passes, the instruction that starts a pass, and the
 * test that ends one.
 */
interface Repeat {
  counter: number;
  head: number;
  test: number;
}

/** In a counter: this is not the loop's first pass, and only the engine knows how many are left. */
const LATER_PASS = -1;

/** The `repeat` loops that are inside no other loop, in order. */
function outermostRepeats({ instructions, names }: Program): Repeat[] {
  const loops = instructions.flatMap((instruction, index) =>
    instruction.kind === "jump" && instruction.to <= index
      ? [{ head: instruction.to, test: index - 1 }]
      : [],
  );
  return loops.flatMap(({ head, test }) => {
    const [condition] = instructions[test].args;
    const counter = condition?.op === "slot" ? condition.slot : -1;
    const isInner = loops.some((other) => other.head <= head && other.test > test);
    const counts =
      names[counter]?.startsWith(PASSES_OF) && instructions[head].sets[0]?.slot === counter;
    return counts && !isInner ? [{ counter, head, test }] : [];
  });
}

/**
 * The instructions that start a loop over people. Many trials arrive at one in the same state, so
 * ending the turn there lets them share the loop.
 */
function loopsOverPeople({ instructions }: Program): number[] {
  return instructions
    .flatMap((jump) =>
      jump.kind === "jump" && jump.over !== undefined
        ? instructions.findIndex(({ sets }) => sets.some(({ slot }) => slot === jump.over))
        : [],
    )
    .filter((instruction) => instruction >= 0);
}

function sharedRulesOf(program: Program, circles: SeatedCircle[]): SharedRules {
  const { closed: unsimplified, picks } = closedOver(program, circles);
  const closed = simplified(unsimplified);
  const repeats = outermostRepeats(closed);
  // A pass still needs the count as it starts, but then forgets it, so that every pass is the last.
  for (const { counter: slot, head } of repeats)
    Object.assign(closed.instructions[head], {
      args: [{ op: "slot", slot }],
      sets: [{ slot, term: constant(0) }],
    });
  const machine = new Machine(closed, eliminateDeadCode(closed.instructions, new Budget()));
  machine.pauseAt([
    ...loopsOverPeople(closed),
    ...repeats.flatMap(({ head, test }) => [head, test]),
  ]);

  const { live, slots } = machine;
  const seated = live.map((some) => seatedAmong(some, closed.seats));
  // Stage 0 is before the first loop, 1 is that loop, 2 is after it, and so on. What can only leave a loop no
  // longer needs its count, and so is already in the stage after it.
  const stages = live.map((some, instruction) => {
    const begun = repeats.filter(({ head }) => head <= instruction);
    return 2 * begun.length - Number(begun.some(({ counter }) => some.includes(counter)));
  });
  const repeatAt = (place: "head" | "test"): (Repeat | undefined)[] =>
    live.map((_, instruction) => repeats.find((each) => each[place] === instruction));
  const [heads, tests] = [repeatAt("head"), repeatAt("test")];
  const choosing = closed.instructions.map(({ kind }) => kind === "choose");
  const states = new StateTable(slots, live);
  const save = (instruction: number): number => {
    const people = seated[instruction];
    if (people && people.lists.length > 0) vacate(slots, people);
    return states.save(instruction);
  };
  // With no policy, a choice is left to the trial, as if it were a roll.
  const p = { ...circles[0].p, policy: null };
  return {
    starts: circles.map((_, circle) => {
      for (const [slot, pick] of picks) slots[slot] = pick[circle];
      return states.save(0);
    }),
    turn(trial, state) {
      const next = machine.run(p, trial, states.load(state), 0);
      return typeof next === "number" ? save(next) : (next as string);
    },
    isChoice: (state) => choosing[states.instructionOf(state)],
    stageOf: (state) => stages[states.instructionOf(state)],
    passesFrom(state) {
      const repeat = heads[states.instructionOf(state)];
      if (!repeat) return undefined;
      states.load(state);
      const passes = slots[repeat.counter] as number;
      return passes === LATER_PASS ? undefined : passes;
    },
    endsPass: (state) => tests[states.instructionOf(state)] !== undefined,
    nextPass(state) {
      const { counter, head } = tests[states.load(state)] as Repeat;
      slots[counter] = LATER_PASS;
      return save(head);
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
