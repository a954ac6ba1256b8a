// Works out each part of a formula as soon as its values are known, if dice are rolled between then
// and its use. After `a = d6`, `b = d6`, `c = d6`, the sum `a + b + c` needs only `a + b` to be
// remembered while the third die is rolled.
import { textOf } from "../source.js";
import {
  applied,
  type Budget,
  isLuck,
  leavesOf,
  type Program,
  predecessorsOf,
  type Step,
  seatingOf,
  slotsIn,
  substituted,
  type Term,
} from "./steps.js";

const FURTHEST_BACK = 100;
const LONGEST_PART = 200;

export function workOutEarly({ steps, names, seats }: Program, budget: Budget): void {
  const before = predecessorsOf(steps);

  /** The step that sets the last of a term's values, if the only way from there passes a roll. */
  function readyAt(term: Term, from: number): Step | undefined {
    const leaves = leavesOf(term);
    if (leaves.some(({ op }) => op === "rolled")) return undefined;
    const slots = new Set(slotsIn(leaves));
    let waits = isLuck(steps[from]);
    for (let index = from; slots.size > 0 && from - index < FURTHEST_BACK; ) {
      if (before[index].length !== 1 || before[index][0] > index) break;
      [index] = before[index];
      const step = steps[index];
      // What the players have before them as they choose stays in the author's names.
      if (step.kind === "choose") break;
      budget.spend(0.1 * (1 + step.sets.length), step.at);
      if (step.sets.some(({ slot }) => slots.has(slot)))
        return waits && !isLuck(step) ? step : undefined;
      waits ||= isLuck(step);
    }
    return undefined;
  }

  function rewrite(term: Term, index: number): Term {
    if (!("args" in term)) return term;
    budget.spend(0.02 * term.size, term.at);
    const isPlain = term.op !== "zeros" && !seatingOf(term, seats);
    const step = term.size <= LONGEST_PART && isPlain && readyAt(term, index);
    if (!step)
      return applied(
        term.op,
        term.args.map((arg) => rewrite(arg, index)),
        term.at,
        term,
      );
    const slot = names.push(`part of "${textOf(term.at)}"`) - 1;
    step.sets.push({ slot, term: substituted(term, step.sets), early: true });
    return { op: "slot", slot };
  }

  for (let index = steps.length - 1; index >= 0; index--) {
    const step = steps[index];
    if (step.kind === "chance" && step.named) continue;
    step.args = step.args.map((term) => rewrite(term, index));
    for (const set of step.sets) set.term = rewrite(set.term, index);
  }
}
