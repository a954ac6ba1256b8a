import { type Budget, isLuck, predecessorsOf, type Step, slotsIn } from "./steps.js";

/**
 * By step: the slots that are live as it starts, which are those whose values may yet bear on how
 * the trial goes. A value that is only used to work out dead ones is dead itself, and assignments
 * to dead slots are taken out of the steps.
 */
export function pruneDead(steps: Step[], budget: Budget): Set<number>[] {
  const before = predecessorsOf(steps);
  const live = steps.map(() => new Set<number>());
  const needed = steps.map(() => new Set<number>());
  const setBy = steps.map(({ sets }) => new Map(sets.map(({ slot, term }) => [slot, term])));
  const waiting: [step: number, slot: number][] = [];
  const use = (index: number, slots: number[]): void => {
    for (const slot of slots) {
      if (live[index].has(slot)) continue;
      budget.spend(2, steps[index].at);
      live[index].add(slot);
      waiting.push([index, slot]);
    }
  };

  for (const [index, step] of steps.entries()) if (!isLuck(step)) use(index, slotsIn(step.args));
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [after, slot] = next;
    for (const index of before[after]) {
      const term = setBy[index].get(slot);
      if (!term) use(index, [slot]);
      else if (!needed[index].has(slot)) {
        needed[index].add(slot);
        use(index, slotsIn([term, ...steps[index].args]));
      }
    }
  }
  for (const [index, step] of steps.entries()) {
    step.sets = step.sets.filter(({ slot }) => needed[index].has(slot));
    if (isLuck(step) && step.sets.length === 0) steps[index] = { ...step, kind: "set", args: [] };
  }
  return live;
}
