// A code-motion pass: it hoists each subexpression to where its last operand is assigned, if dice
// are rolled between there and its use. After `a = d6`, `b = d6`, `c = d6`, the sum `a + b + c`
// needs only `a + b` to be remembered while the third die is rolled.
import { textOf } from "../../source.js";
import {
  applied,
  type Budget,
  type Instruction,
  isLuck,
  leavesOf,
  type Program,
  predecessorsOf,
  seatingOf,
  slotsIn,
  substituted,
  type Term,
} from "../program.js";

/**
 * Limits on the work: how many instructions back it looks, and the size of a term that it moves.
 */
const FURTHEST_BACK = 100;
const LONGEST_PART = 200;

export function hoistPartialResults({ instructions, names, seats }: Program, budget: Budget): void {
  const predecessors = predecessorsOf(instructions);

  /**
   * The instruction that assigns the last of a term's operands, if a single path leads from there
   * to `from`, and passes a roll.
   */
  function hoistTarget(term: Term, from: number): Instruction | undefined {
    const leaves = leavesOf(term);
    if (leaves.some(({ op }) => op === "rolled")) return undefined;
    const slots = new Set(slotsIn(leaves));
    let passesRoll = isLuck(instructions[from]);
    for (let index = from; slots.size > 0 && from - index < FURTHEST_BACK; ) {
      if (predecessors[index].length !== 1 || predecessors[index][0] > index) break;
      [index] = predecessors[index];
      const instruction = instructions[index];
      // Nothing moves past a choice, since advice on it describes the state there in the author's own
      // names.
      if (instruction.kind === "choose") break;
      budget.spend(0.1 * (1 + instruction.sets.length), instruction.at);
      if (instruction.sets.some(({ slot }) => slots.has(slot)))
        return passesRoll && !isLuck(instruction) ? instruction : undefined;
      passesRoll ||= isLuck(instruction);
    }
    return undefined;
  }

  function rewrite(term: Term, index: number): Term {
    if (!("args" in term)) return term;
    budget.spend(0.02 * term.size, term.at);
    const isPlain = term.op !== "zeros" && !seatingOf(term, seats);
    const instruction = term.size <= LONGEST_PART && isPlain && hoistTarget(term, index);
    if (!instruction)
      return applied(
        term.op,
        term.args.map((arg) => rewrite(arg, index)),
        term.at,
        term,
      );
    const slot = names.push(`part of "${textOf(term.at)}"`) - 1;
    instruction.sets.push({ slot, term: substituted(term, instruction.sets), early: true });
    return { op: "slot", slot };
  }

  for (let index = instructions.length - 1; index >= 0; index--) {
    const instruction = instructions[index];
    if (instruction.kind === "chance" && instruction.named) continue;
    instruction.args = instruction.args.map((term) => rewrite(term, index));
    for (const set of instruction.sets) set.term = rewrite(set.term, index);
  }
}
