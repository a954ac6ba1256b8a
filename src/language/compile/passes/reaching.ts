import type { Instruction } from "../program.js";

/**
 * Searches the control-flow graph backward from instruction `from`, along every path, and stops each
 * path at an assignment to `slot`. It yields those assignments (the slot's reaching definitions) and
 * every instruction between them and `from`. `predecessors` is what `predecessorsOf` gives.
 */
export function* backToAssignments(
  instructions: Instruction[],
  predecessors: number[][],
  slot: number,
  from: number,
): Generator<Instruction> {
  const seen = new Set(predecessors[from]);
  for (const index of seen) {
    yield instructions[index];
    if (instructions[index].sets.some((set) => set.slot === slot)) continue;
    for (const earlier of predecessors[index]) seen.add(earlier);
  }
}
