// Decides which jumps need no branch (if-conversion). A processor predicts each branch, and dice make it
// predict wrongly, which costs as much as some thirty operations. So a short `if` is carried out whatever
// its condition, under a predicate, and its results are kept only if the condition holds.

import type { Survey } from "../../compile/analyses/survey.js";
import { type Instruction, sizeOf, type Term } from "../../compile/program.js";

/**
 * The most that a run of instructions may cost, in about as many machine operations, if its jump cannot
 * be predicted at all.
 */
const MOST_COST = 45;
const ROLL_COST = 10;

/**
 * What it costs to carry out an instruction needlessly. That is infinite for one which cannot be
 * predicated.
 */
function costOf(instruction: Instruction, { terms, reached }: Survey): number {
  if (!reached.has(instruction)) return 0;
  if (/^(return|choose|binomial)$/.test(instruction.kind)) return Infinity;
  const isPlain = (term: Term): boolean =>
    term.op === "rolled" ||
    (!terms.get(term)?.isHand && (!("args" in term) || term.args.every(isPlain)));
  const all = instruction.args.concat(instruction.sets.map(({ term }) => term));
  if (!all.every(isPlain)) return Infinity;
  const cost = all.reduce((sum, term) => sum + sizeOf(term) / 2, instruction.sets.length);
  if (instruction.kind !== "roll") return cost + (instruction.kind === "chance" ? ROLL_COST : 0);
  const { notation, args, sets } = instruction;
  const isSimple =
    notation &&
    "count" in notation &&
    !(notation.keep || notation.reroll || notation.explode) &&
    typeof notation.sides === "number" &&
    args[notation.sides].op === "value" &&
    (terms.get(args[notation.count])?.most as number) <= 8 &&
    sets.every(({ term }) => isAdditive(term));
  return isSimple ? cost + ROLL_COST : Infinity;
}

/** How hard a jump is to predict, from 0 to 1. It is taken to be 1, unless the jump follows a binomial, or a chance near 0% or 100%. */
function unpredictabilityOf(instructions: Instruction[], jump: number, { terms }: Survey): number {
  let index = jump - 1;
  while (index >= 0 && /^(tell|set)$/.test(instructions[index].kind)) index--;
  const before = instructions[index];
  // The successes of many tries keep near their mean, so a test of them mostly goes one way.
  if (before?.kind === "binomial") return 0;
  const odds =
    before?.kind === "chance" && jump - index <= 4 ? terms.get(before.args[0]) : undefined;
  return odds ? Math.min(1, 3 * odds.most, 3 * (1 - odds.least)) : 1;
}

/** Whether a term is a question about the dice just rolled that can be read off them as they fall. */
export function isAdditive(term: Term): boolean {
  return (
    "args" in term &&
    /^(sum|meets|count|first-ones|size)$/.test(term.op) &&
    term.args[0].op === "rolled"
  );
}

/**
 * Where a trial that jumps to an instruction really goes on, if that instruction only jumps forward
 * again.
 */
export function finalTarget(instructions: Instruction[], to: number): number {
  const instruction = instructions[to];
  return instruction.kind === "jump" && instruction.args.length === 0 && instruction.to > to
    ? finalTarget(instructions, instruction.to)
    : to;
}

/**
 * By the conditional jump that opens it: the instruction after each run of instructions that needs
 * no branch.
 */
export function branchFreeRuns(instructions: Instruction[], survey: Survey): Map<number, number> {
  const sources: number[][] = instructions.map(() => []);
  for (const [index, instruction] of instructions.entries())
    if (instruction.kind === "jump") sources[finalTarget(instructions, instruction.to)].push(index);
  const runs = new Map<number, number>();
  for (let from = 0; from < instructions.length; from++) {
    const first = instructions[from];
    if (
      first.kind !== "jump" ||
      first.args.length === 0 ||
      first.to <= from ||
      !survey.reached.has(first)
    )
      continue;
    // `pending` are the targets that the run's jumps have not yet reached. The run is grown an
    // instruction at a time, while it is cheap and no jump comes into it from outside. It can end
    // where none is pending, or just after a jump or an `end` that goes to the only one which is.
    const pending = new Set([finalTarget(instructions, first.to)]);
    const mostCost = MOST_COST * unpredictabilityOf(instructions, from, survey);
    let [end, hasReachedTarget] = [from, false];
    for (let index = from + 1, cost = 0; ; index++) {
      hasReachedTarget = pending.delete(index) || hasReachedTarget;
      // All paths meet here if no target is pending, or if this instruction only jumps to the one
      // that is, as the first side of an `if` does to pass over the second.
      const allPathsMeet = pending.size === Number(pending.has(finalTarget(instructions, index)));
      if (allPathsMeet) end = index;
      if (allPathsMeet || sources[index].some((source) => source < from || source >= index)) break;
      const instruction = instructions[index];
      cost +=
        instruction.kind === "jump" && instruction.to <= index
          ? Infinity
          : costOf(instruction, survey);
      if (cost > mostCost) break;
      if (instruction.kind === "end" && pending.add(instructions.length).size === 1) {
        end = index + 1;
        break;
      }
      if (instruction.kind !== "jump") continue;
      if (
        hasReachedTarget &&
        instruction.args.length > 0 &&
        pending.size === 1 &&
        pending.has(finalTarget(instructions, instruction.to))
      )
        end = index + 1;
      pending.add(finalTarget(instructions, instruction.to));
    }
    if (end === from) continue;
    runs.set(from, end);
    from = end - 1;
  }
  return runs;
}
