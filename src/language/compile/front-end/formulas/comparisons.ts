// Compiles comparisons, and `x in a..b`.
import { listed, quoted } from "../../../../words.js";
import { fail, textOf } from "../../../source.js";
import type { Formula, FormulaOf } from "../../../syntax/tree.js";
import { applied, type Term } from "../../program.js";
import { isSmall } from "../builder.js";
import type { Typed } from "../scope.js";
import type { FormulaContext } from "./context.js";

/** A comparison with a number that does not roll, such as `>= 12`. */
interface Threshold {
  test(term: Term): Term;
  /** Whether it is high values that pass. */
  rising: boolean;
}

export function inRange(compiler: FormulaContext, { of, least, most, at }: FormulaOf<"in">): Term {
  const [low, high] = [least, most].map((end) =>
    compiler.holdAcross([most, of], compiler.number(end), end.at),
  );
  if (low.op === "value" && high.op === "value" && low.value > high.value)
    fail(at, `a range goes upward: ${textOf(most.at)}..${textOf(least.at)}`);
  const number = compiler.number(of);
  const held = isSmall(number) ? number : compiler.out.toTemporary(number, of.at);
  return applied("and", [applied(">=", [held, low], at), applied("<=", [held, high], at)], at);
}

export function compare(
  compiler: FormulaContext,
  { sign, left, right, at }: FormulaOf<"compare">,
): Term {
  if (
    sign !== "=" &&
    sign !== "!=" &&
    compiler.needsInstructions(left) &&
    !compiler.needsInstructions(right)
  ) {
    const limit = compiler.number(right);
    const small = isSmall(limit) ? limit : compiler.out.toTemporary(limit, right.at);
    return against(compiler, left, {
      test: (term) => applied(sign, [term, small], at),
      rising: sign[0] === ">",
    });
  }
  const first = compiler.value(left);
  if (first.type === "person") {
    if (sign !== "=" && sign !== "!=") fail(at, "people can only be compared with = or !=");
    return applied(
      sign,
      [compiler.holdAcross([right], first.term, left.at), compiler.person(right)],
      at,
    );
  }
  const held = compiler.holdAcross(
    [right],
    first.type === "text" ? first.term : compiler.asNumber(first, left.at),
    left.at,
  );
  const second = compiler.value(right);
  if (first.type !== "text" && second.type !== "text")
    return applied(sign, [held, compiler.asNumber(second, right.at)], at);
  if (first.type !== second.type) fail(at, "this compares a text with a number");
  if (sign !== "=" && sign !== "!=") fail(at, "texts can only be compared with = or !=");
  for (const [{ choices }, other] of [
    [first, right],
    [second, left],
  ] as const) {
    if (
      choices &&
      other.kind === "text" &&
      other.at.to > other.at.from &&
      !choices.includes(other.value.toLowerCase().normalize())
    )
      fail(other.at, `it can only be ${listed(choices.map(quoted), "or")}`);
  }
  return applied(sign, [held, second.term], at);
}

/**
 * Compares a formula that rolls with a threshold. `max(3d6, 3d6) >= 12` becomes a test of each roll, so that
 * neither total need be known. It looks inside a define that is one formula, unless that must be checked as a whole.
 */
function against(compiler: FormulaContext, formula: Formula, threshold: Threshold): Term {
  const { at } = formula;
  const rule = compiler.ruleNamed(formula);
  if (rule && !Array.isArray(rule.body) && !rule.call && !(rule.limits && rule.sees)) {
    const args = formula.kind === "call" ? formula.args : [];
    const compile = (body: Formula): Typed => ({
      type: "truth",
      term: against(compiler, body, threshold),
    });
    return compiler.deeper(at, () => compiler.expand(rule, args, at, compile)).term;
  }
  if (formula.kind !== "call" || !/^(min|max)$/.test(formula.name) || formula.args.length < 2)
    return threshold.test(compiler.number(formula));
  const either = (formula.name === "max") === threshold.rising;
  return compiler.deeper(at, () =>
    compiler.fold(formula.args, [either ? "max" : "min"], at, (part) =>
      against(compiler, part, threshold),
    ),
  );
}
