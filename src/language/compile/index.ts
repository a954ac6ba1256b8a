// The compiler. Its front end turns a syntax tree into a program: a flat list of instructions over
// numbered slots, with every define and step inlined.
//
// The passes then rewrite that program so that a trial remembers as little as possible. Each thing
// remembered across a roll multiplies the states that the engines must visit, so they aim at fewer
// states, and not at fewer instructions.
import { Machine } from "../run/machine.js";
import type { Span } from "../source.js";
import { Builder } from "./front-end/builder.js";
import { Compiler } from "./front-end/procedure.js";
import type { Input, Names } from "./front-end/scope.js";
import { mergeEquivalentCards } from "./passes/card-classes.js";
import { eliminateDeadCode } from "./passes/liveness.js";
import { refuseMixedItems } from "./passes/mixed-items.js";
import { hoistPartialResults } from "./passes/partial-results.js";
import { hoistQuestions } from "./passes/questions.js";
import { truncateHands } from "./passes/truncate-hands.js";
import { Budget, isLuck, type Need, type Term } from "./program.js";

export interface Compiled {
  machine: Machine;
  /**
   * The names of the inputs that it mentions. An input is a value from outside, such as a
   * parameter.
   */
  inputs: Set<string>;
  inputsRead: Set<Input>;
  /**
   * The inputs that are used directly as a number of dice, sides or passes, with the range that
   * that allows.
   */
  needs: Map<string, Need>;
  /** Where it first leaves something to chance, if it does. */
  luck: Span | undefined;
}

/**
 * Compiles one program. `write` emits its body, and gives the terms that it returns. `names` are
 * those defined outside it.
 */
export function compile(
  names: Names,
  at: Span,
  write: (compiler: Compiler, out: Builder) => Term[],
  budget = new Budget(),
): Compiled {
  const out = new Builder(budget);
  const compiler = new Compiler(out, names, at);
  out.emit({ kind: "return", at, args: write(compiler, out) });
  const { program } = out;
  const luck = program.instructions.find(isLuck)?.at;
  refuseMixedItems(program);
  hoistQuestions(program, budget);
  truncateHands(program, budget);
  hoistPartialResults(program, budget);
  const live = eliminateDeadCode(program.instructions, budget);
  mergeEquivalentCards(program);
  return {
    machine: new Machine(program, live),
    inputs: compiler.inputs,
    inputsRead: compiler.inputsRead,
    needs: compiler.needs,
    luck,
  };
}
