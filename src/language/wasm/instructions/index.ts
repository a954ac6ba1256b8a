// The code for each kind of instruction but a jump, which control-flow.ts writes.
import { anyShareOf, shareOf } from "../../../systems/party.js";
import type { Survey } from "../../compile/analyses/survey.js";
import { type Instruction, isLuck } from "../../compile/program.js";
import { MOST_HELD } from "../../run/machine.js";
import {
  as,
  type Expression,
  type FunctionBuilder,
  type Local,
  type NumberType,
} from "../code/function-builder.js";
import type { Trays } from "../code/trays.js";
import type { ProgramCode } from "../folding.js";
import { type Inputs, Terms } from "../terms/terms.js";
import { Assignments } from "./assignments.js";
import type { Binomials } from "./binomials.js";
import { chanceCode } from "./chance.js";
import type { Choices } from "./choices.js";
import { rollCode } from "./rolls.js";

/** What a program's instructions need of the module that they are written into. */
export interface ModuleContext {
  fn: FunctionBuilder;
  trays: Trays;
  binomials: Binomials;
  choices: Choices;
  inputs: Inputs;
  /** By seat: the locals of the scores that `scoreOf` names for people's shares of a tally, if those are kept. */
  shares(name: string, scoreOf: typeof shareOf): Local[];
  /** The local of an event or a tally. */
  score(name: string): Local;
  /** Code that notes the outcome. */
  end(outcome: string): string;
  /** Code that takes the value which a formula's program returns. */
  return(value: Expression): string;
  /** Code that counts so many instructions toward the trial's limit. */
  spendFuel(instructions: number): string;
}

export class InstructionWriter {
  readonly terms: Terms;
  private readonly instructions: Instruction[];
  private readonly live: number[][];
  private readonly context: ModuleContext;
  private readonly assignments: Assignments;

  constructor({ program, live }: ProgramCode, survey: Survey, context: ModuleContext) {
    this.instructions = program.instructions;
    this.live = live;
    this.context = context;
    this.terms = new Terms(context.fn, program, survey, context.inputs);
    this.assignments = new Assignments(context.fn, this.terms);
  }

  /**
   * The code for one instruction. Under a predicate, `stillNeeded` are the slots that it may change
   * only if that holds.
   */
  write(index: number, stillNeeded = new Set<number>()): string {
    const instruction = this.instructions[index];
    this.assignments.stillNeeded = stillNeeded;
    const code = `${isLuck(instruction) ? this.checkHeld(index) : ""} ${this.perform(instruction, index)}`;
    this.context.fn.endInstruction();
    return code;
  }

  private perform(instruction: Instruction, index: number): string {
    const { terms, context, assignments } = this;
    const { fn, trays } = context;
    const [first] = instruction.args;
    const store = (code: string): string => {
      const [{ slot }] = instruction.sets;
      const { local } = terms.slots.storageOf(slot);
      return assignments.set(slot, local, as(local.type as NumberType, { type: "i32", code }));
    };
    switch (instruction.kind) {
      case "set":
        // Its argument is worked out only for the fault that it may have.
        return `${first ? `${terms.value(first).code} drop` : ""} ${assignments.all(instruction.sets)}`;
      case "jump":
      case "tell":
        return "";
      case "roll":
        return rollCode(instruction, { fn, trays, terms, assignments });
      case "chance":
        return store(chanceCode(first, terms, trays, fn));
      case "binomial":
        return store(context.binomials.write(instruction, terms));
      case "choose":
        return context.choices.write(index, this.live[index], instruction.sets[0]?.slot, terms);
      case "mark":
        return `${context.score(instruction.name)} ${fn.predicate ?? "i32.const 1"} i32.or ${context.score(instruction.name).set}`;
      case "add":
        return this.add(instruction);
      case "end":
        return context.end(instruction.name);
      case "return":
        return first ? context.return(terms.value(first)) : "br $interpret";
    }
  }

  private add({ name, args: [amount, owner] }: Instruction & { name: string }): string {
    const { terms, context } = this;
    const { fn } = context;
    const [tally, value] = [context.score(name), terms.value(amount)];
    const shares = owner ? context.shares(name, shareOf) : [];
    if (shares.length === 0) return fn.increase(tally, as(tally.type as NumberType, value));
    const [added, seat] = [fn.temporary("i64"), fn.temporary("i32")];
    const own = shares.map((share, index) =>
      fn.increase(
        share,
        as(share.type as NumberType, {
          type: "i64",
          code: fn.select("i64", `${added}`, "i64.const 0", `${seat} i32.const ${index} i32.eq`),
        }),
      ),
    );
    const gains = `${added} i64.const 0 i64.gt_s ${fn.predicate ?? "i32.const 1"} i32.and`;
    const marks = context
      .shares(name, anyShareOf)
      .map(
        (mark, index) =>
          `${gains} ${seat} i32.const ${index} i32.eq i32.and ${mark} i32.or ${mark.set}`,
      );
    return `${as("i64", value)} ${added.set} ${as("i32", terms.value(owner))} ${seat.set}
      ${fn.increase(tally, as(tally.type as NumberType, added.value))} ${[...own, ...marks].join(" ")}`;
  }

  /** Leaves a trial to the interpreter if it may be remembering more than `MOST_HELD` numbers and dice. */
  private checkHeld(index: number): string {
    const { slots } = this.terms;
    const hands = this.live[index].filter((slot) => slots.bounds.get(slot)?.isHand);
    const room = MOST_HELD - this.live[index].length - hands.length;
    if (hands.reduce((all, slot) => all + slots.storageOf(slot).most, 0) <= room) return "";
    const sizes = hands.map((slot) => `${slots.storageOf(slot).local} i32.add`);
    return this.context.fn.giveUpIf(`i32.const 0 ${sizes.join(" ")} i32.const ${room} i32.gt_s`);
  }
}
