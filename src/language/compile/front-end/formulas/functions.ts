// Compiles a call of one of the language's own functions.
import { fail, textOf } from "../../../source.js";
import type { FormulaOf } from "../../../syntax/tree.js";
import { applied, constant, type Operation, type Term } from "../../program.js";
import { isNotation, KEPT } from "../dice.js";
import { HAND_FUNCTIONS } from "../hands.js";
import type { Typed } from "../scope.js";
import { USAGE } from "../unknown-names.js";
import { binomial, chance } from "./chances.js";
import { pick } from "./conditionals.js";
import type { FormulaContext } from "./context.js";

type Call = FormulaOf<"call">;

/** Refuses a call that has too few values or too many. */
function checkArity({ name, args, at }: Call, [least, most]: [number, number]): void {
  if (args.length >= least && args.length <= most) return;
  if (USAGE.has(name)) fail(at, `${name} takes ${USAGE.get(name)}`);
  const forDice = `For one roll's ${name === "max" ? "best die, write highest" : "worst die, write lowest"}(...)`;
  if (least === 2) fail(at, `${name} takes two or more numbers. ${forDice}`);
  fail(
    at,
    most === 2
      ? `${name} takes a roll, and perhaps a number of dice. Several rolls go in square brackets: ${name}([d8, d6])`
      : `${name} takes one value`,
  );
}

/** `highest(roll, dice)` or `lowest(roll, dice)`. Two ways of mistaking them for `max` and `min` are refused. */
function keptEnd(
  compiler: FormulaContext,
  { args: [roll, many], at }: Call,
  end: "highest" | "lowest",
): Term {
  if (many && isNotation(many)) {
    const [first, second] = [textOf(roll.at), textOf(many.at)];
    if (roll.kind === "number")
      fail(
        at,
        `the roll goes first: ${end}(${second}, ${first}). For the ${end} of two numbers, use ${end === "highest" ? "max" : "min"}`,
      );
    if (isNotation(roll) && many.at.source.text[many.at.from] !== "(")
      fail(
        at,
        `for the ${end} die of both rolls, write ${end}([${first}, ${second}]). To roll for the number of dice, put (${second}) in brackets`,
      );
  }
  const dice = many ? compiler.holdAcross([roll], compiler.whole(many, KEPT), at) : constant(1);
  return applied("keep", [compiler.hand(roll), dice], at, { keep: { end, drop: false } });
}

/** `arity` is the fewest values that the function takes, and the most. */
export function builtInCall(compiler: FormulaContext, call: Call, arity: [number, number]): Typed {
  const { name, args, at } = call;
  checkArity(call, arity);
  const count = binomial(compiler, call);
  if (count) return { type: "number", term: count };
  if (name === "chance") return { type: "truth", term: chance(compiler, args[0], at) };
  if (name === "pick") return pick(compiler, args, at);
  if (Object.hasOwn(HAND_FUNCTIONS, name)) return HAND_FUNCTIONS[name](compiler, call);
  if (name === "matches" || name === "first-ones")
    return { type: "number", term: applied(name, [compiler.hand(args[0])], at) };
  if (name === "highest" || name === "lowest")
    return { type: "roll", term: keptEnd(compiler, call, name) };
  const op = name as Operation;
  const term =
    args.length > 1 ? compiler.fold(args, [op], at) : applied(op, [compiler.number(args[0])], at);
  return { type: "number", term };
}
