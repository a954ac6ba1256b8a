// Specialises a program for one situation: its parameters are written in as numbers, and whatever follows
// from them is worked out (constant folding). The code for such a program is shorter and quicker.
import type { Params } from "../../systems/parameters.js";
import { type SurveyLimits, survey, valueBounds } from "../compile/analyses/survey.js";
import {
  type Applied,
  applied,
  constant,
  type InputTerm,
  type Instruction,
  isList,
  type Term,
} from "../compile/program.js";
import type { Machine } from "../run/machine.js";
import { Memory } from "../run/terms.js";
import { RulesError } from "../source.js";

/** What the code is written from: a program, and the slots that are live at each instruction. */
export type ProgramCode = Pick<Machine, "program" | "live">;

/** A term less what its constant arguments make needless, such as the side of an `if` that is never taken. */
function simplified(term: Applied): Term {
  const { op, args } = term;
  const [first, second] = args.map((arg) => (arg.op === "value" ? arg.value : undefined));
  if (op === "if" && first !== undefined) return args[first ? 1 : 2];
  if (op === "pick" && first !== undefined) return args[first];
  if (op !== "and" && op !== "or") return term;
  const neutral = Number(op === "and");
  if (first !== undefined) return first === neutral ? args[1] : args[0];
  return second === neutral ? args[0] : term;
}

/** The first instruction that does anything, for a trial that comes to this one. */
function nextWork(instructions: Instruction[], from: number): number {
  for (let index = from; ; ) {
    const instruction = instructions[index];
    if (instruction.kind === "tell") index++;
    else if (instruction.kind === "jump" && instruction.args.length === 0 && instruction.to > index)
      index = instruction.to;
    else return index;
  }
}

export function folded(
  { program, live }: ProgramCode,
  p: Params,
  limits: SurveyLimits,
): ProgramCode {
  const { terms } = survey(program, live, (term: InputTerm) => valueBounds(term, p), limits);
  // These slots can be spoilt, so reading one may be a fault even if its bounds allow just one value.
  const early = new Set(
    program.instructions.flatMap(({ sets }) =>
      sets.filter((set) => set.early).map(({ slot }) => slot),
    ),
  );
  const lists = new Map<InputTerm["input"], InputTerm["input"]>();
  const memory = new Memory(0);

  function workedOut(term: Term): Term {
    try {
      const value = memory.function<unknown>(term)(p);
      return typeof value === "number" ? constant(value) : term;
    } catch (error) {
      if (error instanceof RulesError) return term;
      throw error;
    }
  }

  /** A stat's list, with its range narrowed to the values that it has in this situation. */
  function narrowed(term: InputTerm): Term {
    const bounds = valueBounds(term, p);
    const input = lists.get(term.input) ?? { ...term.input, range: () => bounds };
    lists.set(term.input, input);
    return { ...term, input };
  }

  /** Whether reading it cannot be a fault. */
  function isPlainItem({ args }: Applied): boolean {
    return args.every((arg) => !("args" in arg) && !(arg.op === "slot" && early.has(arg.slot)));
  }

  function fold(term: Term): Term {
    const isNumber = !isList(term, program);
    if (term.op === "input" && term.input.isList) return narrowed(term);
    // A stat that is the same for everyone is a constant.
    const alike = term.op === "item" ? terms.get(term) : undefined;
    if (alike && alike.least === alike.most && isPlainItem(term as Applied))
      return constant(alike.most);
    if ("args" in term) {
      const rebuilt = applied(term.op, term.args.map(fold), term.at, term);
      const isKnown = rebuilt.args.every(({ op }) => op === "value");
      return isNumber && isKnown ? workedOut(rebuilt) : simplified(rebuilt);
    }
    const bounds = terms.get(term);
    if (!isNumber || !bounds || bounds.isHand || bounds.least !== bounds.most) return term;
    const isSure = term.op === "input" || (term.op === "slot" && !early.has(term.slot));
    return isSure ? constant(bounds.most) : term;
  }

  const instructions = program.instructions.map((instruction, index): Instruction => {
    const args = instruction.args.map(fold);
    const nothing: Instruction = { kind: "set", at: instruction.at, args: [], sets: [] };
    // An `if` with nothing to do on either side, such as an empty step, needs no jump.
    const isIdle =
      instruction.kind === "jump" &&
      args[0]?.op === "slot" &&
      !early.has(args[0].slot) &&
      nextWork(program.instructions, index + 1) === nextWork(program.instructions, instruction.to);
    if (isIdle) return nothing;
    // A jump whose condition is known is either never taken or always.
    if (instruction.kind === "jump" && args[0]?.op === "value")
      return args[0].value ? nothing : { ...instruction, args: [] };
    return {
      ...instruction,
      args,
      sets: instruction.sets.map((set) => ({ ...set, term: fold(set.term) })),
    };
  });
  return { program: { ...program, instructions }, live };
}
