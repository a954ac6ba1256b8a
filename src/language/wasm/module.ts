// Writes a module. Its one function, `run(trials, fuel)`, plays so many trials and counts how they
// end. It stops early at a trial that it cannot finish, and says why. `fuel` is the most
// instructions that one trial may take.
import { MOST_TURNS, type System } from "../../systems/definition.js";
import { type Bounds, between, TRUTH } from "../compile/analyses/bounds.js";
import { type SurveyLimits, survey } from "../compile/analyses/survey.js";
import type { InputTerm } from "../compile/program.js";
import { MOST_HELPERS } from "../compile/seats.js";
import { INSTRUCTIONS_PER_TURN, type Machine } from "../run/machine.js";
import { assemble } from "./code/assembler.js";
import {
  as,
  CANNOT_COMPILE,
  type Expression,
  FunctionBuilder,
  increase,
  Local,
  type NumberType,
  typeOf,
} from "./code/function-builder.js";
import { type Tray, Trays } from "./code/trays.js";
import type { ProgramCode } from "./folding.js";
import { Binomials, type BinomialTable } from "./instructions/binomials.js";
import { Choices, type PolicyTable } from "./instructions/choices.js";
import { programCode } from "./instructions/control-flow.js";
import type { ModuleContext } from "./instructions/index.js";
import { inputBounds, Parameters } from "./parameters.js";
import { count, type TallyAddresses, tallyCounter } from "./tallies.js";

/**
 * A trial that takes more instructions than this is left to the interpreter, which has the last
 * word on limits.
 */
export const FUEL = MOST_TURNS * INSTRUCTIONS_PER_TURN;
// What `run` returns.
/** A trial has come to a choice that is not yet in the table. */
export const NEEDS_CHOICE = 0;
export const PLAYED = -1;
/** A trial is left to the interpreter. */
const GAVE_UP = -2;
/** Tray 0 is empty. For tray 1 it is one less, and so on. */
export const TRAY_EMPTY = -3;

/** The code needs only rough bounds, and must be written quickly. */
export const BRIEF: SurveyLimits = { passes: 3, instructions: 1500 };
const SEATS = Array.from({ length: MOST_HELPERS + 1 }, (_, seat) => seat);
const LONGEST_CODE = 8_000_000;

/** A formula over how a trial ended: the measure with this `name`, or with no name, the condition on which trials count. */
export interface EndProgram {
  machine: Machine;
  name?: string;
}

/** A module, and the addresses that it uses. */
export interface CompiledModule {
  module: WebAssembly.Module;
  pages: number;
  constants: FunctionBuilder["constants"];
  trays: Tray[];
  binomials: BinomialTable[];
  choices: PolicyTable | undefined;
  parameters: Parameters;
  /** The address of an i32: how many trials the last call left unplayed. */
  left: number;
  /** The address of an i32 for each outcome and then each event: how many trials have had it. */
  hits: number;
  tallies: TallyAddresses[];
}

/** Throws `CANNOT_COMPILE` if the rules cannot be compiled. A module that `records` tells the host of every throw. */
export function compileModule(
  system: System,
  machine: ProgramCode,
  endPrograms: EndProgram[],
  records: boolean,
): CompiledModule {
  const fn = new FunctionBuilder(records);
  const trays = new Trays(fn);
  const binomials = new Binomials(fn, trays);
  const choices = new Choices(fn);
  const [outcomes, events, tallies] = [system.outcomes, system.events, system.tallies].map(
    (group) => Object.keys(group ?? {}),
  );
  const [trials, allowance] = [new Local("i32", 0), new Local("i32", 1)];
  const [fuel, outcome, status] = [0, 1, 2].map(() => fn.local("i32"));
  const [left, hits] = [fn.reserve(4), fn.reserve(4 * (outcomes.length + events.length))];

  const main = survey(machine.program, machine.live, inputBounds, BRIEF);
  const scoreBounds = (name: string): Bounds =>
    tallies.includes(name) ? (main.tallies.get(name) ?? between(-Infinity, Infinity)) : TRUTH;
  const scores = new Map(
    [...events, ...tallies].map((name) => [name, fn.local(typeOf(scoreBounds(name)))]),
  );
  const score = (name: string): Local => scores.get(name) as Local;
  const counters = tallies.map((name) => tallyCounter(fn, score(name), scoreBounds(name)));

  const parameters = new Parameters(fn);
  const number = (term: InputTerm): Expression => {
    const { measure } = term.input;
    if (measure === "outcome")
      return { type: "i32", code: `${outcome} i32.const ${outcomes.indexOf(term.name)} i32.eq` };
    return measure ? score(term.name).value : parameters.number(term);
  };
  const context: ModuleContext = {
    fn,
    trays,
    binomials,
    choices,
    inputs: { number, list: (term) => parameters.list(term) },
    shares: (name, scoreOf) => SEATS.flatMap((seat) => scores.get(scoreOf(name, seat)) ?? []),
    score,
    end: (name) => fn.assign(outcome, `i32.const ${outcomes.indexOf(name)}`),
    return: () => "br $interpret",
    spendFuel: (instructions) =>
      `${fuel} i32.const ${instructions} i32.sub ${fuel.tee} i32.const 0 i32.lt_s br_if $interpret`,
  };
  const body = programCode(machine, main, context);
  const closed = endPrograms.map(({ machine: formula, name }) => {
    const bounds = (term: InputTerm): Bounds =>
      term.input.measure ? scoreBounds(term.name) : inputBounds(term);
    const finish = (value: Expression): string =>
      name
        ? `${as(score(name).type as NumberType, value)} ${score(name).set}`
        : `${as("i32", value)} i32.eqz br_if $next`;
    return programCode(formula, survey(formula.program, formula.live, bounds, BRIEF), {
      ...context,
      return: finish,
    });
  });

  // Leaving each of the outer blocks is one way for the call to end.
  const code = `
    ${parameters.load}
    ${fn.loadReals()} ${trays.load}
    block $stop block $interpret block $ask ${trays.all
      .map((_, index) => `block $empty${index}`)
      .reverse()
      .join(" ")}
      loop $trial
        ${trays.store} ${allowance} ${fuel.set}
        ${[...scores.values()].map((local) => `${local.type}.const 0 ${local.set}`).join(" ")}
        block $next
          ${body}
          ${closed.join(" ")}
          ${count(`${outcome} i32.const 2 i32.shl`, hits)}
          ${events.map((name, i) => count(`i32.const ${hits + 4 * (outcomes.length + i)}`, 0, `${score(name)}`)).join(" ")}
          ${counters.map((counter) => counter.code).join(" ")}
        end
        ${increase(trials, "i32.const -1")} ${trials} br_if $trial
      end
      ${trays.store} i32.const ${PLAYED} ${status.set} br $stop
    ${trays.all.map((_, index) => `end i32.const ${TRAY_EMPTY - index} ${status.set} br $stop`).join(" ")}
    end i32.const ${NEEDS_CHOICE} ${status.set} br $stop
    end
    ${records ? trays.store : ""} i32.const ${GAVE_UP} ${status.set}
    end
    i32.const 0 ${trials} i32.store ${left} ${status}`;
  if (code.length > LONGEST_CODE) throw CANNOT_COMPILE;
  const { constants } = fn;
  const pages = Math.ceil(fn.bytes / 65_536);
  return {
    module: assemble(code, fn.locals, pages),
    pages,
    constants,
    trays: trays.all,
    binomials: binomials.tables,
    choices: choices.table,
    parameters,
    left,
    hits,
    tallies: counters,
  };
}
