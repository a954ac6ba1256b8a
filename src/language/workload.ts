// Estimates from the text alone which line of a rule file does the most work in a trial, to tell an
// author why their rules are slow.
import { lineOf, sourceOf } from "./source.js";
import { parseFile } from "./syntax/file.js";
import {
  blocksIn,
  type Formula,
  formulasIn,
  type Statement,
  subformulasOf,
} from "./syntax/tree.js";

export interface Workload {
  line: number;
  /** How often the line is reached in a trial, if every condition holds and every `while` runs once. */
  times: number;
  /** The dice that it rolls in all those times. */
  dice: number;
}

/**
 * The line with the most passes and dice. A count that is neither a plain number nor one of
 * `values` is taken as 1.
 */
export function heaviestLine(text: string, values: Record<string, unknown>): Workload | undefined {
  const sizeOf = (formula: Formula): number => {
    if (formula.kind === "number") return formula.value;
    return (formula.kind === "name" && Number(values[formula.name])) || 1;
  };
  const file = parseFile(sourceOf(text, "the rules"));
  const steps = new Map(file.steps.map(({ name, body }) => [name, body]));
  const loadsOf = (body: Statement[], times: number): Workload[] =>
    body.flatMap((statement): Workload[] => {
      const load = (formula: Formula): Workload => {
        const rolls = subformulasOf(formula).map((part) =>
          part.kind === "dice" ? sizeOf(part.count) : 0,
        );
        return { line: lineOf(formula.at), times, dice: times * rolls.reduce((a, b) => a + b) };
      };
      const passes = statement.kind === "repeat" ? sizeOf(statement.times) : 1;
      const step = "call" in statement ? steps.get(statement.call.name) : undefined;
      // A step is counted only at its first call, so steps that call each other cannot make this
      // loop.
      if ("call" in statement) steps.delete(statement.call.name);
      const inner = step ?? blocksIn(statement).flat();
      return [...formulasIn(statement).map(load), ...loadsOf(inner, times * passes)];
    });
  const loads = loadsOf(file.body, 1);
  return loads.sort((a, b) => b.dice + b.times - (a.dice + a.times))[0];
}
