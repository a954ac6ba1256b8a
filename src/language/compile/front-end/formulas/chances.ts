// Compiles the luck that has no dice: `chance(x)` and `binomial(tries, x)`.
import { fail, type Span, textOf } from "../../../source.js";
import type { Formula, FormulaOf } from "../../../syntax/tree.js";
import { applied, isNamedChance, type Need, type Term } from "../../program.js";
import type { FormulaContext } from "./context.js";

const TRIES: Need = { what: "the number of tries", least: 0, most: 1_000_000 };

/** A formula that is used as a chance. If it is a plain number, it is checked now. */
function chanceTerm(compiler: FormulaContext, formula: Formula): Term {
  const term = compiler.number(formula);
  if (term.op === "value" && !(term.value >= 0 && term.value <= 1))
    fail(
      formula.at,
      `a chance is from 0% to 100%.${term.value > 1 && term.value <= 100 ? ` Did you mean ${term.value}%?` : ""}`,
    );
  return term;
}

export function chance(compiler: FormulaContext, of: Formula, at: Span): Term {
  const term = chanceTerm(compiler, of);
  const slot = compiler.out.slot(textOf(at));
  const sets = [{ slot, term: { op: "rolled" } as Term }];
  compiler.out.emit({ kind: "chance", at, args: [term], sets, named: isNamedChance(term) });
  return { op: "slot", slot };
}

/**
 * `binomial(tries, chance)`, or the `min` of that and a number. Nothing need be counted past that
 * number, which leaves the instruction few results. It gives nothing for any other call.
 */
export function binomial(compiler: FormulaContext, formula: FormulaOf<"call">): Term | undefined {
  const { out } = compiler;
  const isBinomial = (part: Formula): part is FormulaOf<"call"> =>
    part.kind === "call" &&
    part.name === "binomial" &&
    part.args.length === 2 &&
    !compiler.ruleNamed(part);
  const isMin = formula.name === "min" && formula.args.length === 2;
  const call = (isMin ? formula.args : [formula]).find(isBinomial);
  if (!call) return undefined;
  const cap = isMin ? formula.args.find((part) => part !== call) : undefined;
  const { args, at } = call;
  const enough = cap ? [out.toTemporary(compiler.number(cap), cap.at)] : [];
  const tries = compiler.holdAcross([args[1]], compiler.whole(args[0], TRIES), args[0].at);
  const each = chanceTerm(compiler, args[1]);
  const slot = out.slot(textOf(at));
  const sets = [{ slot, term: { op: "rolled" } as Term }];
  out.emit({ kind: "binomial", at, args: [tries, each, ...enough], sets });
  const count: Term = { op: "slot", slot };
  return cap ? applied("min", [...enough, count], formula.at) : count;
}
