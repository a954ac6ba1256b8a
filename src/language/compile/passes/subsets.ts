// Proves that one hand is a sub-multiset of another, as a hand is of the deck that it was drawn
// from. It works backward along every path by weakest preconditions: each assignment is substituted
// into the claim, until the claim is true by its form alone. It may fail to prove a true claim.

import {
  type Assignment,
  applied,
  constant,
  handsIn,
  type Instruction,
  predecessorsOf,
  sizeOf,
  substituted,
  type Term,
} from "../program.js";
import { termKey } from "./questions.js";

const LARGEST_CLAIM = 60;
const MOST_CLAIMS = 2000;

/**
 * Gives a function for whether `part` is surely within `whole` at the start of instruction `at`.
 */
export function subsetProver(
  instructions: Instruction[],
): (part: Term, whole: Term, at: number) => boolean {
  const predecessors = predecessorsOf(instructions);
  const inputs = new Map<object, number>();
  let unknowns = 0;

  function isObvious(part: Term, whole: Term): boolean {
    if (part.op === "faces" && part.faces.length === 0) return true;
    if (termKey(part, inputs) === termKey(whole, inputs)) return true;
    if (whole.op === "join" && whole.args.some((each) => isObvious(part, each))) return true;
    if (part.op !== "join") return handsIn(part).length > 0 && isObvious(handsIn(part)[0], whole);
    let left = whole;
    return part.args.every((each) => {
      const fits = isObvious(each, left);
      left = applied("without", [left, each], part.at);
      return fits;
    });
  }

  /**
   * An instruction's assignments, with each random result as a unique placeholder that equals
   * nothing else. A draw is written as a keep of its deck, so that it is still known to be part of
   * that.
   */
  function effectsOf(instruction: Instruction): Assignment[] {
    if (instruction.kind === "set") return instruction.sets;
    return instruction.sets.map(({ slot, term }) => {
      const unknown = constant(--unknowns - 0.5);
      const isHand = instruction.kind === "roll" && instruction.draws && term.op === "rolled";
      return {
        slot,
        term: applied(
          isHand ? "keep" : "item",
          [isHand ? instruction.args[0] : unknown, unknown],
          instruction.at,
        ),
      };
    });
  }

  return (part, whole, at) => {
    const claims: [part: Term, whole: Term, at: number][] = [[part, whole, at]];
    const seen = new Set<string>();
    for (const [some, all, index] of claims) {
      const key = `${index} ${termKey(some, inputs)} ${termKey(all, inputs)}`;
      if (seen.has(key) || isObvious(some, all)) continue;
      if (index === 0 || seen.add(key).size > MOST_CLAIMS) return false;
      for (const earlier of predecessors[index]) {
        const sets = effectsOf(instructions[earlier]);
        const terms = [substituted(some, sets), substituted(all, sets)] as const;
        if (sizeOf(terms[0]) + sizeOf(terms[1]) > LARGEST_CLAIM) return false;
        claims.push([...terms, earlier]);
      }
    }
    return true;
  };
}
