// Lays a program's steps out as WebAssembly, which has no goto. Each loop of the program becomes a
// `loop`, and each target of a forward jump becomes the end of a `block`. Short conditional runs of
// steps are instead predicated, as branches.ts decides.
import { isLuck, type Step } from "../../compile/steps.js";
import type { Survey } from "../../compile/survey.js";
import { STEPS_A_TURN } from "../../run/machine.js";
import type { Local } from "../code/function-builder.js";
import type { ProgramSteps } from "../folding.js";
import { branchFreeRuns, finalTarget } from "./branches.js";
import { type ModuleContext, StepWriter } from "./steps.js";

/** The code that plays a program once. It falls out at its end when the program reaches an outcome or returns. */
export function programCode(program: ProgramSteps, survey: Survey, context: ModuleContext): string {
  return new ControlFlow(program, survey, context).write();
}

class ControlFlow {
  private readonly steps: Step[];
  private readonly live: number[][];
  private readonly reached: Set<Step>;
  private readonly context: ModuleContext;
  private readonly writer: StepWriter;
  /** By its first step: the step after each predicated run. */
  private readonly runs: Map<number, number>;
  /** By its first step: the last step of each loop. */
  private readonly loops = new Map<number, number>();
  /** The steps that a real branch goes forward to. */
  private readonly targets = new Set<number>();

  constructor(code: ProgramSteps, survey: Survey, context: ModuleContext) {
    const { steps } = code.program;
    this.steps = steps;
    this.live = code.live;
    this.reached = survey.reached;
    this.context = context;
    this.writer = new StepWriter(code, survey, context);
    this.runs = branchFreeRuns(steps, survey);
    for (let index = 0, runEnd = 0; index < steps.length; index++) {
      const step = steps[index];
      runEnd = this.runs.get(index) ?? runEnd;
      if (step.kind !== "jump") continue;
      if (step.to <= index) this.loops.set(step.to, index);
      else if (finalTarget(steps, step.to) > runEnd) this.targets.add(finalTarget(steps, step.to));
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
      const code = this.level(0, this.steps.length, false);
      if (spoiltFlags.size === size) return `block $to${this.steps.length} ${code} end`;
    }
  }

  /** The steps of one loop, or of the whole program. All their blocks open at the start, the last target's outermost. */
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
      else parts.push(this.runs.has(index) ? this.branchFree(index, end) : this.step(index));
      index = end;
    }
    return `${labels.reverse().join(" ")} ${parts.join("\n")}`;
  }

  /**
   * Writes a run of steps with no branch. Each is carried out under the predicate `applies`, which its
   * jumps turn off until their targets. A jump whose target lies past the run becomes one branch at its end.
   */
  private branchFree(from: number, to: number): string {
    const { steps, writer } = this;
    const { fn } = this.context;
    const applies = fn.local("i32");
    // By target: whether the trial has jumped there, and so is skipping the present step.
    const skipping = new Map<number, Local>();
    const parts: string[] = [];
    for (let index = from; index < to; index++) {
      const step = steps[index];
      const arriving = skipping.get(index);
      skipping.delete(index);
      if (arriving) parts.push(`${applies} ${arriving} i32.or ${applies.set}`);
      fn.predicate = index > from ? applies : undefined;
      if (!this.reached.has(step)) continue;
      if (step.kind !== "jump") {
        const stillNeeded = [...skipping.keys()].flatMap((target) => this.live[target] ?? []);
        parts.push(writer.write(index, new Set(stillNeeded)));
      }
      if (step.kind === "jump" || step.kind === "end") {
        const target = step.kind === "jump" ? finalTarget(steps, step.to) : steps.length;
        const before = skipping.get(target);
        const [skips, stays] = [before ?? fn.local("i32"), fn.temporary("i32")];
        const condition = step.args[0] ? writer.terms.truth(step.args[0]) : "i32.const 0";
        const applied = fn.predicate ?? "i32.const 1";
        parts.push(`${condition} ${fn.predicate ? `${applies} i32.and` : ""} ${stays.tee}
          ${applied} i32.xor ${before ? `${before} i32.or` : ""} ${skips.set} ${stays} ${applies.set}`);
        skipping.set(target, skips);
        fn.endStep();
      }
    }
    const next = to < steps.length && finalTarget(steps, to);
    for (const target of [...skipping.keys()].filter((each) => each > to && each !== next))
      parts.push(
        steps[to - 1].kind === "end" ? `br $to${target}` : `${applies} i32.eqz br_if $to${target}`,
      );
    fn.predicate = undefined;
    return parts.join("\n");
  }

  private step(index: number): string {
    const { steps, writer, context } = this;
    const step = steps[index];
    if (!this.reached.has(step)) return "";
    if (step.kind === "end") return `${writer.write(index)} br $to${steps.length}`;
    if (step.kind !== "jump") return writer.write(index);
    if (step.to <= index)
      return `${context.spendFuel(this.leastSteps(step.to, index))} br $top${step.to}`;
    const target = `$to${finalTarget(steps, step.to)}`;
    if (step.args.length === 0) return `br ${target}`;
    const condition = writer.terms.truth(step.args[0]);
    context.fn.endStep();
    return `${condition} i32.eqz br_if ${target}`;
  }

  /**
   * The fuel that one pass of a loop takes: the fewest steps that the interpreter would count for it.
   * There each roll is a turn, which is worth `STEPS_A_TURN` steps.
   */
  private leastSteps(top: number, last: number): number {
    let [rolls, others] = [0, 0];
    for (let index = top; index <= last; index++) {
      const step = this.steps[index];
      if (isLuck(step)) rolls++;
      else others++;
      if (step.kind === "jump" && step.to > index && step.to <= last) {
        // Neither side of an `if` is sure to be taken, and the first ends by jumping over the second.
        const before = this.steps[step.to - 1];
        const hasElse = before.kind === "jump" && before.to > step.to && before.to <= last;
        index = (hasElse ? before.to : step.to) - 1;
      } else if (index > top) index = this.loops.get(index) ?? index;
    }
    return rolls * STEPS_A_TURN || Math.min(others, STEPS_A_TURN);
  }
}
