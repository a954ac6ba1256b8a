// Makes a program shorter, once its parameters have been written in as numbers: constant folding, copy
// propagation and jump threading. It no longer tells of its trials, and a fault's message may name less.
import type { Params } from "../../../systems/parameters.js";
import { eliminateDeadCode } from "../../compile/passes/liveness.js";
import {
  applied,
  Budget,
  constant,
  type Instruction,
  type Program,
  predecessorsOf,
  slotsIn,
  type Term,
} from "../../compile/program.js";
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

function forget(copies: Copies, { sets }: Instruction): void {
  for (const [slot, term] of copies)
    if (sets.some((set) => set.slot === slot || (term.op === "slot" && set.slot === term.slot)))
      copies.delete(slot);
}

/** Reads each value from where it was copied from, so that the copy is no longer needed. */
function propagateCopies({ instructions, seats }: Program): void {
  const before = predecessorsOf(instructions);
  // Copying one of these may be a fault, so that copy must stay.
  const early = new Set(
    instructions.flatMap(({ sets }) => sets.flatMap((set) => (set.early ? set.slot : []))),
  );
  const isCopy = (slot: number, term: Term): boolean =>
    term.op === "slot"
      ? !early.has(term.slot) && seats.kinds.get(slot) === seats.kinds.get(term.slot)
      : term.op === "value" && !seats.kinds.has(slot);
  const after: Copies[] = [];
  for (const [index, instruction] of instructions.entries()) {
    // A copy holds here if it does on every way in, and no instruction of a loop that starts here
    // undoes it.
    const [first = [], ...others] = before[index]
      .filter((each) => each < index)
      .map((each) => after[each]);
    const copies: Copies = new Map(
      [...first].filter(([slot, term]) => others.every((other) => other.get(slot) === term)),
    );
    const loopEnd = Math.max(index - 1, ...before[index]);
    for (const inLoop of instructions.slice(index, loopEnd + 1)) forget(copies, inLoop);

    instruction.args = instruction.args.map((term) => folded(term, copies));
    instruction.sets = instruction.sets.map((set) => ({ ...set, term: folded(set.term, copies) }));
    forget(copies, instruction);
    for (const { slot, term } of instruction.sets) {
      const isOutdated = instruction.sets.some(
        (set) => term.op === "slot" && set.slot === term.slot,
      );
      if (instruction.kind === "set" && isCopy(slot, term) && !isOutdated) copies.set(slot, term);
    }
    after[index] = copies;
  }
}

/** Makes each forward jump test its condition itself, and go straight to where it ends up. */
function shortenJumps(instructions: Instruction[]): void {
  const before = predecessorsOf(instructions);
  for (let index = instructions.length - 1; index > 0; index--) {
    const jump = instructions[index];
    if (jump.kind !== "jump" || jump.to <= index) continue;
    const next = instructions[jump.to];
    if (next.kind === "jump" && next.args.length === 0 && next.to > jump.to) jump.to = next.to;

    const [test] = jump.args;
    const { kind, sets } = instructions[index - 1];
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
    if (goesOn) instructions[index] = { kind: "set", at: jump.at, args: [], sets: [] };
  }
}

function isIdle({ kind, args, sets }: Instruction): boolean {
  return kind === "tell" || (kind === "set" && args.length + sets.length === 0);
}

function withoutIdle(instructions: Instruction[]): Instruction[] {
  let kept = 0;
  const places = instructions.map((instruction) => (isIdle(instruction) ? kept : kept++));
  return instructions
    .filter((instruction) => !isIdle(instruction))
    .map((instruction) =>
      instruction.kind === "jump"
        ? { ...instruction, to: places[instruction.to] }
        : { ...instruction },
    );
}

/** The program must read no parameter. */
export function simplified(program: Program): Program {
  const instructions = withoutIdle(program.instructions);
  propagateCopies({ ...program, instructions });
  shortenJumps(instructions);
  eliminateDeadCode(instructions, new Budget());
  return { ...program, instructions: withoutIdle(instructions) };
}
