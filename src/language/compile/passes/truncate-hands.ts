// A pass that truncates hands. If a hand is built up die by die, and only its best or worst few
// dice are ever looked at, it keeps only those. So `nth(rolls(6, 4d6kh3), 2)` remembers two dice,
// and not six.
//
// How deep each slot is looked into is found by a backward data-flow analysis, iterated to a fixed
// point.
import {
  applied,
  type Budget,
  constant,
  type Instruction,
  type Program,
  type Term,
} from "../program.js";

/**
 * Widening: a depth past this becomes the whole hand, so that one which grows in each pass of a
 * loop settles.
 */
const DEEPEST = 20;

/** By slot: how many dice from one end of it may be looked at. */
function depthsFrom(
  end: "highest" | "lowest",
  instructions: Instruction[],
  budget: Budget,
): Map<number, number> {
  const depths = new Map<number, number>();
  let changed = true;
  const demand = (term: Term, depth: number): void => {
    if (term.op === "slot" && depth > (depths.get(term.slot) ?? 0)) {
      depths.set(term.slot, depth > DEEPEST ? Infinity : depth);
      changed = true;
    }
    if (!("args" in term)) return;
    budget.spend(0.1, term.at);
    const { op, keep, args } = term;
    let inner = op === "join" ? depth : Infinity;
    if (keep?.end === end && args[1].op === "value")
      inner = keep.drop ? depth + args[1].value : Math.min(depth, args[1].value);
    for (const arg of args) demand(arg, inner);
  };
  while (changed) {
    changed = false;
    for (const { args, sets } of instructions.toReversed()) {
      for (const term of args) demand(term, Infinity);
      for (const { slot, term } of sets) demand(term, depths.get(slot) ?? 0);
    }
  }
  return depths;
}

export function truncateHands({ instructions }: Program, budget: Budget): void {
  const sets = instructions.flatMap((instruction) => instruction.sets);
  if (!sets.some(({ term }) => term.op === "join")) return;
  // Advice on a choice must describe the whole hand that the players see.
  if (instructions.some(({ kind }) => kind === "choose")) return;
  for (const end of ["highest", "lowest"] as const) {
    const depths = depthsFrom(end, instructions, budget);
    for (const set of sets) {
      const { term, slot } = set;
      const depth = depths.get(slot) ?? Infinity;
      if (term.op === "join" && depth < Infinity)
        set.term = applied("keep", [term, constant(depth)], term.at, {
          keep: { end, drop: false },
        });
    }
  }
}
