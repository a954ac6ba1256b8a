import type { Span } from "../../../source.js";
import type { Formula } from "../../../syntax/tree.js";
import type { Need, Operation, Term } from "../../program.js";
import type { Builder } from "../builder.js";
import type { Rule, Typed, Variable } from "../scope.js";

/**
 * What the files that compile one kind of formula need of the compiler, which calls them and which they call back
 * for a formula's parts. `FormulaCompiler` (../formulas.ts) describes each member.
 */
export interface FormulaContext {
  readonly out: Builder;
  variableNamed(name: string): Variable | undefined;
  ruleNamed(formula: Formula): Rule | undefined;
  needsInstructions(formula: Formula): boolean;
  value(formula: Formula): Typed;
  asNumber(typed: Typed, at: Span): Term;
  number(formula: Formula): Term;
  whole(formula: Formula, need: Need): Term;
  condition(formula: Formula): Term;
  person(formula: Formula): Term;
  hand(formula: Formula): Term;
  holdAcross(later: Formula[], term: Term, at: Span): Term;
  fold(parts: Formula[], ops: Operation[], at: Span, each?: (part: Formula) => Term): Term;
  takeResult(result: Variable, at: Span): Typed;
  deeper<T>(at: Span, compile: () => T): T;
  expand(rule: Rule, args: Formula[], at: Span, compile?: (body: Formula) => Typed): Typed;
}
