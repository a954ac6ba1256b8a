// Compiles the formulas that work out only some of their parts: `and`, `or`, `if` and `pick`. If no part
// rolls, the whole is one term. Otherwise it becomes jumps, and each path sets a variable for the result.
import { fail, type Span, textOf } from "../../../source.js";
import type { Formula, FormulaOf } from "../../../syntax/tree.js";
import { applied, constant, type Term } from "../../program.js";
import type { Exit } from "../builder.js";
import { commonType, eitherText, type Held, type Typed } from "../scope.js";
import type { FormulaContext } from "./context.js";

/**
 * Tries to `compile` a conditional as one term. That is right only if its `parts` write no
 * instructions, as instructions would run whether or not their part is taken. If they do, it
 * removes those instructions and gives nothing.
 */
function asOneTerm(
  compiler: FormulaContext,
  parts: Formula[],
  compile: () => Typed,
): Typed | undefined {
  if (parts.some((part) => compiler.needsInstructions(part))) return undefined;
  const start = compiler.out.next;
  const typed = compile();
  if (compiler.out.next === start) return typed;
  compiler.out.program.instructions.length = start;
  return undefined;
}

export function andOr(compiler: FormulaContext, { parts, signs, at }: FormulaOf<"chain">): Typed {
  const { out } = compiler;
  const plain = asOneTerm(compiler, parts, () => ({
    type: "truth",
    term: compiler.fold(parts, signs, at, (part) => compiler.condition(part)),
  }));
  if (plain) return plain;
  const result = out.variable(textOf(parts[0].at));
  const known: Term = { op: "slot", slot: result.slot };
  const exits: Exit[] = [];
  for (const [index, part] of parts.entries()) {
    if (index > 0)
      exits.push(out.jumpForward(at, signs[0] === "and" ? known : applied("not", [known], at)));
    out.assign(result, { type: "truth", term: compiler.condition(part) }, at);
  }
  out.placeLabel(exits);
  out.flow.held.delete(result);
  return { type: "truth", term: known };
}

export function ifThenElse(
  compiler: FormulaContext,
  { condition, yes, no, at }: FormulaOf<"if">,
): Typed {
  const { out } = compiler;
  const test = compiler.condition(condition);
  const plain = asOneTerm(compiler, [yes, no], () => {
    const arms = [compiler.value(yes), compiler.value(no)];
    const type = commonType(arms[0].type, arms[1].type);
    if (type === "mixed" || type === "list")
      fail(at, "one side of this is a text or a person, and the other is not");
    const terms = arms.map((arm) => (type === "number" ? compiler.asNumber(arm, at) : arm.term));
    return {
      type,
      texts: eitherText(arms[0].texts, arms[1].texts),
      term: applied("if", [test, ...terms], at),
    };
  });
  if (plain) return plain;
  const result = out.variable(textOf(condition.at));
  const otherwise = out.jumpForward(at, test);
  out.assign(result, compiler.value(yes), at);
  const done = out.jumpForward(at);
  out.placeLabel([otherwise]);
  out.assign(result, compiler.value(no), at);
  out.placeLabel([done]);
  return compiler.takeResult(result, at);
}

export function pick(compiler: FormulaContext, [which, ...values]: Formula[], at: Span): Typed {
  const { out } = compiler;
  const place = compiler.whole(which, { what: "the place to pick", least: 1, most: values.length });
  const plain = asOneTerm(compiler, values, () => {
    const arms = values.map((value) => compiler.value(value));
    const type = arms.map((arm): Held["type"] => arm.type).reduce(commonType);
    if (type === "mixed" || type === "list")
      fail(at, "some of these values are texts, and some are not");
    const terms = arms.map((arm) => (type === "number" ? compiler.asNumber(arm, at) : arm.term));
    return { type, term: applied("pick", [place, ...terms], at) };
  });
  if (plain && plain.type !== "roll") return plain;
  const held = out.toTemporary(place, which.at);
  const result = out.variable(textOf(at));
  const done = values.map((value, index) => {
    const isLast = index === values.length - 1;
    const others = isLast
      ? []
      : [out.jumpForward(at, applied("=", [held, constant(index + 1)], at))];
    // With one value to pick from, nothing else would check the place.
    if (values.length === 1) out.emit({ kind: "set", at, args: [held] });
    out.assign(result, compiler.value(value), at);
    const exit = out.jumpForward(at);
    out.placeLabel(others);
    return exit;
  });
  out.placeLabel(done);
  return compiler.takeResult(result, at);
}
