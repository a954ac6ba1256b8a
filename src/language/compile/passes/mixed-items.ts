// A check on the compiled program. In square brackets a roll gives all of its dice and a number gives
// one die, so `[x]` is ambiguous if x holds a roll on one path and a number on another. The front end
// takes such a name as a number, and this refuses it.
import { fail } from "../../source.js";
import { type Instruction, type Program, predecessorsOf, type Term } from "../program.js";
import { backToAssignments } from "./reaching.js";

/** Whether an instruction gives a slot the total of a roll. `Builder.assign` stores the dice beside it. */
function assignsRoll({ sets }: Instruction, slot: number): boolean {
  const [total, dice] = sets;
  if (!dice || !sets.some((set) => set.slot === slot)) return false;
  return total.term.op === "sum" && total.term.args[0] === dice.term;
}

export function refuseMixedItems({ instructions }: Program): void {
  let predecessors: number[][] | undefined;
  const check = (term: Term, from: number): void => {
    if (!("args" in term)) return;
    for (const arg of term.args) check(arg, from);
    const [face] = term.args;
    const name = term.op === "copies" && face.op === "whole" ? face.args[0] : undefined;
    // `rolls(n, x)` also makes dice of a number, but there the number has a span of its own.
    if (name?.op !== "slot" || (face as typeof term).at !== term.at) return;
    predecessors ??= predecessorsOf(instructions);
    for (const instruction of backToAssignments(instructions, predecessors, name.slot, from))
      if (assignsRoll(instruction, name.slot))
        fail(
          term.at,
          "this may be a roll or just a number, and in square brackets it must be one or the other. A roll of no dice is written [], and one die that shows 3 is [3]",
        );
  };
  for (const [index, { args, sets }] of instructions.entries())
    for (const term of args.concat(sets.map((set) => set.term))) check(term, index);
}
