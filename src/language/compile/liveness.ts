// Liveness analysis and dead-code elimination. A slot is live at a point if its value may still
// affect the trial. Only live slots are part of a trial's state, so this is what lets trials pool.
//
// It is a backward data-flow analysis with a work list, of the kind called strong liveness: a value
// that is used only to compute dead values is dead too.
import { type Budget, isLuck, predecessorsOf, type Step, slotsIn } from "./steps.js";

/**
 * Gives the slots that are live at the start of each instruction. It also removes assignments to
 * dead slots, and rolls whose results are all dead.
 */
export function pruneDead(steps: Step[], budget: Budget): Set<number>[] {
  const predecessors = predecessorsOf(steps);
  const live = steps.map(() => new Set<number>());
  // By instruction: the slots that it assigns which are live afterwards.
  const needed = steps.map(() => new Set<number>());
  const setBy = steps.map(({ sets }) => new Map(sets.map(({ slot, term }) => [slot, term])));
  const worklist: [step: number, slot: number][] = [];
  const markLive = (index: number, slots: number[]): void => {
    for (const slot of slots) {
      if (live[index].has(slot)) continue;
      budget.spend(2, steps[index].at);
      live[index].add(slot);
      worklist.push([index, slot]);
    }
  };

  // Arguments are always live, except those of a roll, which matter only if one of its results
  // does.
  for (const [index, step] of steps.entries())
    if (!isLuck(step)) markLive(index, slotsIn(step.args));
  for (let next = worklist.pop(); next; next = worklist.pop()) {
    const [after, slot] = next;
    for (const index of predecessors[after]) {
      const term = setBy[index].get(slot);
      if (!term) markLive(index, [slot]);
      else if (!needed[index].has(slot)) {
        needed[index].add(slot);
        markLive(index, slotsIn([term, ...steps[index].args]));
      }
    }
  }
  for (const [index, step] of steps.entries()) {
    step.sets = step.sets.filter(({ slot }) => needed[index].has(slot));
    if (isLuck(step) && step.sets.length === 0) steps[index] = { ...step, kind: "set", args: [] };
  }
  return live;
}
