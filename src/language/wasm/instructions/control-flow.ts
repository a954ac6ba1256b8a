// Lays a program's instructions out as WebAssembly, which has no goto. Each loop of the program
// becomes a `loop`, and each target of a forward jump becomes the end of a `block`. Short
// conditional runs of instructions are instead predicated, as branches.ts decides.

import type { Survey } from "../../compile/analyses/survey.js";
import { type Instruction, isLuck } from "../../compile/program.js";
import { INSTRUCTIONS_PER_TURN } from "../../run/machine.js";
import type { Local } from "../code/function-builder.js";
import type { ProgramCode } from "../folding.js";
import { branchFreeRuns, finalTarget } from "./branches.js";
import { InstructionWriter, type ModuleContext } from "./index.js";

/** The code that plays a program once. It falls out at its end when the program reaches an outcome or returns. */
export function programCode(program: ProgramCode, survey: Survey, context: ModuleContext): string {
  return new ControlFlow(program, survey, context).write();
}

class ControlFlow {
  private readonly instructions: Instruction[];
  private readonly live: number[][];
  private readonly reached: Set<Instruction>;
  private readonly context: ModuleContext;
  private readonly writer: InstructionWriter;
  /** By its first instruction: the instruction after each predicated run. */
  private readonly runs: Map<number, number>;
  /** By its first instruction: the last instruction of each loop. */
  private readonly loops = new Map<number, number>();
  /** The instructions that a real branch goes forward to. */
  private readonly targets = new Set<number>();

  constructor(code: ProgramCode, survey: Survey, context: ModuleContext) {
    const { instructions } = code.program;
    this.instructions = instructions;
    this.live = code.live;
    this.reached = survey.reached;
    this.context = context;
    this.writer = new InstructionWriter(code, survey, context);
    this.runs = branchFreeRuns(instructions, survey);
    for (let index = 0, runEnd = 0; index < instructions.length; index++) {
      const instruction = instructions[index];
      runEnd = this.runs.get(index) ?? runEnd;
      if (instruction.kind !== "jump") continue;
      if (instruction.to <= index) this.loops.set(instruction.to, index);
      else if (finalTarget(instructions, instruction.to) > runEnd)
        this.targets.add(finalTarget(instructions, instruction.to));
    }
  }

  /**
   * That a slot can be spoilt shows only where it is set, which in a loop may be after it is read.
   * So the code is written again until no more such slots turn up.
   */
  write(): string {
    const { spoiltFlags } = this.writer.terms.slots;
    for (;;) {
      const { size } = spoiltFlags;
      const code = this.level(0, this.instructions.length, false);
      if (spoiltFlags.size === size) return `block $to${this.instructions.length} ${code} end`;
    }
  }

  /**
   * The instructions of one loop, or of the whole program. All their blocks open at the start, the
   * last target's outermost.
   */
  private level(from: number, to: number, isLoop: boolean): string {
    const parts: string[] = [];
    const labels: string[] = [];
    for (let index = from; index < to; ) {
      const isOwnTop = isLoop && index === from;
      if (this.targets.has(index) && !isOwnTop) {
        parts.push("end");
        labels.push(`block $to${index}`);
      }
      const last = isOwnTop ? undefined : this.loops.get(index);
      const end = last === undefined ? (this.runs.get(index) ?? index + 1) : last + 1;
      if (last !== undefined) parts.push(`loop $top${index} ${this.level(index, end, true)} end`);
      else parts.push(this.runs.has(index) ? this.branchFree(index, end) : this.instruction(index));
      index = end;
    }
    return `${labels.reverse().join(" ")} ${parts.join("\n")}`;
  }

  /**
   * Writes a run of instructions with no branch. Each is carried out under the predicate `applies`,
   * which its jumps turn off until their targets. A jump whose target lies past the run becomes one
   * branch at its end.
   */
  private branchFree(from: number, to: number): string {
    const { instructions, writer } = this;
    const { fn } = this.context;
    const applies = fn.local("i32");
    // By target: whether the trial has jumped there, and so is skipping the present instruction.
    const skipping = new Map<number, Local>();
    const parts: string[] = [];
    for (let index = from; index < to; index++) {
      const instruction = instructions[index];
      const arriving = skipping.get(index);
      skipping.delete(index);
      if (arriving) parts.push(`${applies} ${arriving} i32.or ${applies.set}`);
      fn.predicate = index > from ? applies : undefined;
      if (!this.reached.has(instruction)) continue;
      if (instruction.kind !== "jump") {
        const stillNeeded = [...skipping.keys()].flatMap((target) => this.live[target] ?? []);
        parts.push(writer.write(index, new Set(stillNeeded)));
      }
      if (instruction.kind === "jump" || instruction.kind === "end") {
        const target =
          instruction.kind === "jump"
            ? finalTarget(instructions, instruction.to)
            : instructions.length;
        const before = skipping.get(target);
        const [skips, stays] = [before ?? fn.local("i32"), fn.temporary("i32")];
        const condition = instruction.args[0]
          ? writer.terms.truth(instruction.args[0])
          : "i32.const 0";
        const applied = fn.predicate ?? "i32.const 1";
        parts.push(`${condition} ${fn.predicate ? `${applies} i32.and` : ""} ${stays.tee}
          ${applied} i32.xor ${before ? `${before} i32.or` : ""} ${skips.set} ${stays} ${applies.set}`);
        skipping.set(target, skips);
        fn.endInstruction();
      }
    }
    const next = to < instructions.length && finalTarget(instructions, to);
    for (const target of [...skipping.keys()].filter((each) => each > to && each !== next))
      parts.push(
        instructions[to - 1].kind === "end"
          ? `br $to${target}`
          : `${applies} i32.eqz br_if $to${target}`,
      );
    fn.predicate = undefined;
    return parts.join("\n");
  }

  private instruction(index: number): string {
    const { instructions, writer, context } = this;
    const instruction = instructions[index];
    if (!this.reached.has(instruction)) return "";
    if (instruction.kind === "end") return `${writer.write(index)} br $to${instructions.length}`;
    if (instruction.kind !== "jump") return writer.write(index);
    if (instruction.to <= index)
      return `${context.spendFuel(this.fewestInstructions(instruction.to, index))} br $top${instruction.to}`;
    const target = `$to${finalTarget(instructions, instruction.to)}`;
    if (instruction.args.length === 0) return `br ${target}`;
    const condition = writer.terms.truth(instruction.args[0]);
    context.fn.endInstruction();
    return `${condition} i32.eqz br_if ${target}`;
  }

  /**
   * The fuel that one pass of a loop takes: the fewest instructions that the interpreter would
   * count for it. There each roll is a turn, which is worth `INSTRUCTIONS_PER_TURN` instructions.
   */
  private fewestInstructions(top: number, last: number): number {
    let [rolls, others] = [0, 0];
    for (let index = top; index <= last; index++) {
      const instruction = this.instructions[index];
      if (isLuck(instruction)) rolls++;
      else others++;
      if (instruction.kind === "jump" && instruction.to > index && instruction.to <= last) {
        // Neither side of an `if` is sure to be taken, and the first ends by jumping over the second.
        const before = this.instructions[instruction.to - 1];
        const hasElse = before.kind === "jump" && before.to > instruction.to && before.to <= last;
        index = (hasElse ? before.to : instruction.to) - 1;
      } else if (index > top) index = this.loops.get(index) ?? index;
    }
    return rolls * INSTRUCTIONS_PER_TURN || Math.min(others, INSTRUCTIONS_PER_TURN);
  }
}
