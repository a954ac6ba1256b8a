// Finds a program's stretches: runs of instructions with several rolls, whose dice are all forgotten by the run's
// end. Each is played as a single experiment (see run/routine.ts).
//
// Suppose that a wall
// is rolled, and then a wave, and that a high wave adds to the flood. Roll by roll, every state is
// multiplied by each wall and again by each wave. As a program of its own, the stretch is summed up
// once for each value of the flood, which is all that it reads.
import type { Span } from "../../source.js";
import { eliminateDeadCode } from "../passes/liveness.js";
import {
  applied,
  Budget,
  constant,
  type InputTerm,
  type Instruction,
  isLuck,
  PASSES_OF,
  type Program,
  slotsIn,
  type Term,
} from "../program.js";

type Effect = Instruction & { kind: "mark" | "add" | "end" };

export interface Stretch {
  at: Span;
  /** The instruction that follows it. */
  to: number;
  /** The stretch as a program of its own. It reads the outer program's slots, and no parameter. */
  program: Program;
  live: Set<number>[];
  /** The parameters that it needs, by the slots that they must be put in before it starts. */
  inputs: Map<number, InputTerm>;
  /** It returns a number for each of these (the amount added, or 1 if it marked or ended), and then the slots that it `writes`. */
  effects: Effect[];
  writes: number[];
}

/** The most instructions in a stretch. */
const LONGEST = 200;

function termsOf({ args, sets }: Instruction): Term[] {
  return args.concat(sets.map(({ term }) => term));
}

/**
 * The instruction after a stretch that starts at `from`: the first where only slots that were live
 * at `from` are live. No jump may pass it, or come into the stretch from outside. It gives `from`
 * if there is no such instruction.
 */
function endOf(
  instructions: Instruction[],
  live: Set<number>[],
  firstJumpTo: number[],
  from: number,
): number {
  let furthest = from + 1;
  for (let index = from; index < Math.min(instructions.length - 1, from + LONGEST); index++) {
    const instruction = instructions[index];
    if (index > from && firstJumpTo[index] < from) break;
    if (
      instruction.kind === "return" ||
      instruction.kind === "choose" ||
      instruction.kind === "binomial" ||
      (instruction.kind === "add" && instruction.args.length > 1) ||
      (instruction.kind === "roll" && !instruction.notation && !instruction.draws)
    )
      break;
    // A chance that is a parameter stays out of stretches, so that one turn can serve all of its values.
    if (instruction.kind === "chance" && instruction.named) break;
    if (instruction.kind === "jump") {
      if (instruction.to <= index) break;
      furthest = Math.max(furthest, instruction.to);
    }
    if (index + 1 >= furthest && [...live[index + 1]].every((slot) => live[from].has(slot)))
      return index + 1;
  }
  return from;
}

/**
 * Makes a program of some instructions (outlining). Its marks, additions and ends become numbers
 * that it returns.
 */
function outlined(outer: Program, from: number, to: number, writes: number[]): Stretch {
  const names = [...outer.names];
  const inputs = new Map<number, InputTerm>();
  const slotFor = new Map<object, Term>();
  const slot = (number: number, name?: string): Term => ({ op: "slot", slot: number, name });
  const closed = (term: Term): Term => {
    if ("args" in term) return { ...term, args: term.args.map(closed) };
    if (term.op !== "input") return term;
    if (!slotFor.has(term.input)) {
      inputs.set(names.length, term);
      slotFor.set(term.input, slot(names.push(term.name) - 1, term.name));
    }
    return slotFor.get(term.input) as Term;
  };
  const inside = outer.instructions.slice(from, to);
  const effects = inside.filter((instruction): instruction is Effect => "name" in instruction);
  const totals = effects.map((): number => names.push("") - 1);
  const totalOf = (instruction: Effect): number =>
    totals[
      effects.findIndex(({ kind, name }) => kind === instruction.kind && name === instruction.name)
    ];
  const { at } = inside[0];
  const returning = (slots: number[]): Instruction => ({
    kind: "return",
    at,
    args: slots.map((each) => slot(each)),
    sets: [],
    packs: true,
  });
  const instructions = inside.map((instruction): Instruction => {
    const args = instruction.args.map(closed);
    const sets = instruction.sets.map((set) => ({ ...set, term: closed(set.term) }));
    if (instruction.kind === "jump") return { ...instruction, args, to: instruction.to - from + 1 };
    if (instruction.kind === "choose" || !("name" in instruction))
      return { ...instruction, args, sets };
    const total = totalOf(instruction);
    if (instruction.kind === "end")
      return {
        ...returning([]),
        args: totals.map((each) => (each === total ? constant(1) : slot(each))),
        packs: false,
      } as Instruction;
    const term =
      instruction.kind === "add"
        ? applied("+", [slot(total), args[0]], instruction.at)
        : constant(1);
    return { kind: "set", at: instruction.at, args: [], sets: [{ slot: total, term }] };
  });
  const zeros = totals.map((total) => ({ slot: total, term: constant(0) }));
  instructions.unshift({ kind: "set", at, args: [], sets: zeros });
  instructions.push(returning([...totals, ...writes]));
  const program = { ...outer, instructions, names };
  return {
    at,
    to,
    program,
    live: eliminateDeadCode(instructions, new Budget()),
    inputs,
    effects,
    writes,
  };
}

/**
 * The stretches that are worth having, by their first instructions. Those roll more than once, and
 * leave alone some slot that the trial remembers, so that states which differ only in it share
 * their work. Each is made when first wanted.
 */
export function stretchesOf(program: Program, live: Set<number>[]): Map<number, () => Stretch> {
  const { instructions } = program;
  // A plug-in's function may read any parameter, and a stretch is given only those that its terms name.
  if (program.callsPlugIn) return new Map();
  const firstJumpTo = instructions.map(() => Infinity);
  for (const [index, instruction] of instructions.entries())
    if (instruction.kind === "jump")
      firstJumpTo[instruction.to] = Math.min(
        firstJumpTo[instruction.to],
        instruction.to <= index ? -1 : index,
      );
  const stretches = new Map<number, () => Stretch>();
  for (const [from, instruction] of instructions.entries()) {
    if (!isLuck(instruction) || live[from].size === 0) continue;
    const to = endOf(instructions, live, firstJumpTo, from);
    const inside = instructions.slice(from, to);
    const rolls = inside.filter(isLuck).length;
    if (rolls < 2) continue;
    const written = new Set(inside.flatMap(({ sets }) => sets.map((set) => set.slot)));
    const read = new Set(slotsIn(inside.flatMap(termsOf)));
    // Pooled trials are all in the same pass of a loop, so leaving its counter alone saves little, unless the stretch is long.
    const isSpared = (slot: number): boolean =>
      !read.has(slot) &&
      !written.has(slot) &&
      (rolls > 2 || !program.names[slot].startsWith(PASSES_OF));
    if (![...live[from]].some(isSpared)) continue;
    const writes = [...live[to]].filter((slot) => written.has(slot));
    stretches.set(from, () => outlined(program, from, to, writes));
  }
  return stretches;
}
