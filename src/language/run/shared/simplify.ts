// Makes a program shorter, once its parameters have been written in as numbers: constant folding, copy
// propagation and jump threading. It no longer tells of its trials, and a fault's message may name less.
import type { Params } from "../../../systems/parameters.js";
import { pruneDead } from "../../compile/liveness.js";
import {
  applied,
  Budget,
  constant,
  type Program,
  predecessorsOf,
  type Step,
  slotsIn,
  type Term,
} from "../../compile/steps.js";
import { RulesError } from "../../source.js";
import { Memory } from "../terms.js";

/** By slot: the number or the other slot that it is sure to equal. */
type Copies = Map<number, Term>;

/** A term with `copies` written in, and with each part that is then all numbers worked out. */
function folded(term: Term, copies: Copies): Term {
  if (term.op === "slot") return copies.get(term.slot) ?? term;
  if (!("args" in term)) return term;
  const args = term.args.map((arg) => folded(arg, copies));
  if (term.op === "if" && args[0].op === "value") return args[args[0].value ? 1 : 2];
  const rebuilt = applied(term.op, args, term.at, term);
  if (args.some(({ op }) => op !== "value")) return rebuilt;
  try {
    const value = new Memory(0).function<unknown>(rebuilt)({} as Params);
    return typeof value === "number" ? constant(value) : rebuilt;
  } catch (error) {
    // It is a fault only if a trial comes to it.
    if (error instanceof RulesError) return rebuilt;
    throw error;
  }
}

function forget(copies: Copies, { sets }: Step): void {
  for (const [slot, term] of copies)
    if (sets.some((set) => set.slot === slot || (term.op === "slot" && set.slot === term.slot)))
      copies.delete(slot);
}

/** Reads each value from where it was copied from, so that the copy is no longer needed. */
function propagateCopies({ steps, seats }: Program): void {
  const before = predecessorsOf(steps);
  // Copying one of these may be a fault, so that copy must stay.
  const early = new Set(
    steps.flatMap(({ sets }) => sets.flatMap((set) => (set.early ? set.slot : []))),
  );
  const isCopy = (slot: number, term: Term): boolean =>
    term.op === "slot"
      ? !early.has(term.slot) && seats.kinds.get(slot) === seats.kinds.get(term.slot)
      : term.op === "value" && !seats.kinds.has(slot);
  const after: Copies[] = [];
  for (const [index, step] of steps.entries()) {
    // A copy holds here if it does on every way in, and no step of a loop that starts here undoes it.
    const [first = [], ...others] = before[index]
      .filter((each) => each < index)
      .map((each) => after[each]);
    const copies: Copies = new Map(
      [...first].filter(([slot, term]) => others.every((other) => other.get(slot) === term)),
    );
    const loopEnd = Math.max(index - 1, ...before[index]);
    for (const inLoop of steps.slice(index, loopEnd + 1)) forget(copies, inLoop);

    step.args = step.args.map((term) => folded(term, copies));
    step.sets = step.sets.map((set) => ({ ...set, term: folded(set.term, copies) }));
    forget(copies, step);
    for (const { slot, term } of step.sets) {
      const isOutdated = step.sets.some((set) => term.op === "slot" && set.slot === term.slot);
      if (step.kind === "set" && isCopy(slot, term) && !isOutdated) copies.set(slot, term);
    }
    after[index] = copies;
  }
}

/** Makes each forward jump test its condition itself, and go straight to where it ends up. */
function shortenJumps(steps: Step[]): void {
  const before = predecessorsOf(steps);
  for (let index = steps.length - 1; index > 0; index--) {
    const jump = steps[index];
    if (jump.kind !== "jump" || jump.to <= index) continue;
    const next = steps[jump.to];
    if (next.kind === "jump" && next.args.length === 0 && next.to > jump.to) jump.to = next.to;

    const [test] = jump.args;
    const { kind, sets } = steps[index - 1];
    const isJustSet =
      test?.op === "slot" &&
      `${before[index]}` === `${index - 1}` &&
      kind === "set" &&
      sets.length === 1 &&
      sets[0].slot === test.slot &&
      !slotsIn([sets[0].term]).includes(test.slot);
    if (isJustSet) jump.args = [sets[0].term];
    if (test?.op === "value" && !test.value) jump.args = [];
    const goesOn = jump.args.length === 0 ? jump.to === index + 1 : test.op === "value";
    if (goesOn) steps[index] = { kind: "set", at: jump.at, args: [], sets: [] };
  }
}

function isIdle({ kind, args, sets }: Step): boolean {
  return kind === "tell" || (kind === "set" && args.length + sets.length === 0);
}

function withoutIdle(steps: Step[]): Step[] {
  let kept = 0;
  const places = steps.map((step) => (isIdle(step) ? kept : kept++));
  return steps
    .filter((step) => !isIdle(step))
    .map((step) => (step.kind === "jump" ? { ...step, to: places[step.to] } : { ...step }));
}

/** The program must read no parameter. */
export function simplified(program: Program): Program {
  const steps = withoutIdle(program.steps);
  propagateCopies({ ...program, steps });
  shortenJumps(steps);
  pruneDead(steps, new Budget());
  return { ...program, steps: withoutIdle(steps) };
}
