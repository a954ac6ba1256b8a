// Liveness analysis and dead-code elimination. A slot is live at a point if its value may still
// affect the trial. Only live slots are part of a trial's state, so this is what lets trials pool.
//
// It is a backward data-flow analysis with a work list, of the kind called strong liveness: a value
// that is used only to compute dead values is dead too.
import { type Budget, type Instruction, isLuck, predecessorsOf, slotsIn } from "../program.js";

/**
 * Gives the slots that are live at the start of each instruction. It also removes assignments to
 * dead slots, and rolls whose results are all dead.
 */
export function eliminateDeadCode(instructions: Instruction[], budget: Budget): Set<number>[] {
  const predecessors = predecessorsOf(instructions);
  const live = instructions.map(() => new Set<number>());
  // By instruction: the slots that it assigns which are live afterwards.
  const needed = instructions.map(() => new Set<number>());
  const setBy = instructions.map(({ sets }) => new Map(sets.map(({ slot, term }) => [slot, term])));
  const worklist: [instruction: number, slot: number][] = [];
  const markLive = (index: number, slots: number[]): void => {
    for (const slot of slots) {
      if (live[index].has(slot)) continue;
      budget.spend(2, instructions[index].at);
      live[index].add(slot);
      worklist.push([index, slot]);
    }
  };

  // Arguments are always live, except those of a roll, which matter only if one of its results
  // does.
  for (const [index, instruction] of instructions.entries())
    if (!isLuck(instruction)) markLive(index, slotsIn(instruction.args));
  for (let next = worklist.pop(); next; next = worklist.pop()) {
    const [after, slot] = next;
    for (const index of predecessors[after]) {
      const term = setBy[index].get(slot);
      if (!term) markLive(index, [slot]);
      else if (!needed[index].has(slot)) {
        needed[index].add(slot);
        markLive(index, slotsIn([term, ...instructions[index].args]));
      }
    }
  }
  for (const [index, instruction] of instructions.entries()) {
    instruction.sets = instruction.sets.filter(({ slot }) => needed[index].has(slot));
    if (isLuck(instruction) && instruction.sets.length === 0)
      instructions[index] = { ...instruction, kind: "set", args: [] };
  }
  return live;
}
