// The one function of a module, which plays a block of trials and keeps their scores.
import { MOST_TURNS, type System } from "../../systems/definition.js";
import { ANY, type Bounds, between, TRUTH } from "../compile/bounds.js";
import { MOST_HELPERS } from "../compile/seats.js";
import type { InputTerm } from "../compile/steps.js";
import { type Patience, survey } from "../compile/survey.js";
import { type Machine, STEPS_A_TURN } from "../run/machine.js";
import { assemble } from "./assembler.js";
import { Binomials, type BinomialTable } from "./binomials.js";
import { Choices, type ChoiceTable } from "./choices.js";
import { LIST_BYTES, type List } from "./circle.js";
import type { Code } from "./folding.js";
import { as, Frame, increase, Local, type NumberType, typeOf, UNFIT, type Value } from "./frame.js";
import { StepWriter, type Surroundings } from "./steps.js";
import { count, type TallyPlaces, tallyKeeper } from "./tallies.js";
import { type Tray, Trays } from "./trays.js";

/** A trial that takes more steps than this is left to the plain machine, which has the last word on limits. */
export const FUEL = MOST_TURNS * STEPS_A_TURN;
/** What a call returns if it wants to know a choice, played every trial, left one to the plain machine, or emptied a tray, less that tray's number. */
export const ASKS = 0;
export const PLAYED = -1;
const GAVE_UP = -2;
export const EMPTIED = -3;

export const BRIEF: Patience = { passes: 3, steps: 1500 };
const SEATS = Array.from({ length: MOST_HELPERS + 1 }, (_, seat) => seat);
const MOST_LETTERS = 8_000_000;

/** A formula over a trial's end, and the measure that it gives. The condition has none. */
export interface Closing {
  machine: Machine;
  name?: string;
}

/** A module, and the addresses that it uses. */
export interface Compiled {
  module: WebAssembly.Module;
  pages: number;
  constants: Frame["constants"];
  trays: Tray[];
  binomials: BinomialTable[];
  choices: ChoiceTable | undefined;
  /** Where each input goes, and what it must be within. */
  inputs: { term: InputTerm; address: number; bounds: Bounds }[];
  /** As 32-bit numbers: the trials that a call left unplayed, and the trials of each outcome and event. */
  left: number;
  hits: number;
  tallies: TallyPlaces[];
}

/** All that an input can be in any situation, so that one module serves a sweep. */
function inputBounds({ input }: InputTerm): Bounds {
  const range = input.range?.();
  return range ? between(range.least, range.most, range.whole) : ANY;
}

/** Throws `UNFIT` if the rules cannot be compiled. */
export function compileModule(
  system: System,
  machine: Code,
  closings: Closing[],
  records: boolean,
): Compiled {
  const frame = new Frame(records);
  const trays = new Trays(frame);
  const binomials = new Binomials(frame, trays);
  const choices = new Choices(frame);
  const [outcomes, events, tallies] = [system.outcomes, system.events, system.tallies].map(
    (group) => Object.keys(group ?? {}),
  );
  const [trials, allowance] = [new Local("i32", 0), new Local("i32", 1)];
  const [fuel, outcome, status] = [0, 1, 2].map(() => frame.local("i32"));
  const [left, hits] = [frame.reserve(4), frame.reserve(4 * (outcomes.length + events.length))];

  const main = survey(machine.program, machine.live, inputBounds, BRIEF);
  const scoreBounds = (name: string): Bounds =>
    tallies.includes(name) ? (main.tallies.get(name) ?? between(-Infinity, Infinity)) : TRUTH;
  const scores = new Map(
    [...events, ...tallies].map((name) => [name, frame.local(typeOf(scoreBounds(name)))]),
  );
  const score = (name: string): Local => scores.get(name) as Local;
  const keepers = tallies.map((name) => tallyKeeper(frame, score(name), scoreBounds(name)));

  const inputs: (Compiled["inputs"][number] & { local: Local })[] = [];
  const input = (term: InputTerm): Value => {
    const { measure } = term.input;
    if (measure === "outcome")
      return { type: "i32", code: `${outcome} i32.const ${outcomes.indexOf(term.name)} i32.eq` };
    if (measure) return score(term.name).value;
    let known = inputs.find((each) => each.term.input === term.input);
    if (!known) {
      const bounds = inputBounds(term);
      known = { term, bounds, address: frame.reserve(8), local: frame.local(typeOf(bounds)) };
      inputs.push(known);
    }
    return known.local.value;
  };
  const lists: Compiled["inputs"] = [];
  const list = (term: InputTerm): List => {
    let known = lists.find((each) => each.term.input === term.input);
    if (!known) {
      known = { term, bounds: inputBounds(term), address: frame.reserve(LIST_BYTES) };
      lists.push(known);
    }
    return { address: known.address, type: typeOf(known.bounds) };
  };
  const around: Surroundings = {
    frame,
    trays,
    binomials,
    choices,
    input,
    list,
    shares: (name, scoreOf) => SEATS.flatMap((seat) => scores.get(scoreOf(name, seat)) ?? []),
    score,
    end: (name) => frame.assign(outcome, `i32.const ${outcomes.indexOf(name)}`),
    return: () => "br $plain",
    pass: (steps) =>
      `${fuel} i32.const ${steps} i32.sub ${fuel.tee} i32.const 0 i32.lt_s br_if $plain`,
  };
  const body = new StepWriter(machine, main, around).write();
  const closed = closings.map(({ machine: formula, name }) => {
    const bounds = (term: InputTerm): Bounds =>
      term.input.measure ? scoreBounds(term.name) : inputBounds(term);
    const finish = (value: Value): string =>
      name
        ? `${as(score(name).type as NumberType, value)} ${score(name).set}`
        : `${as("i32", value)} i32.eqz br_if $next`;
    return new StepWriter(formula, survey(formula.program, formula.live, bounds, BRIEF), {
      ...around,
      return: finish,
    }).write();
  });

  const code = `
    ${inputs.map(({ address, local }) => `i32.const 0 ${local.type}.load ${address} ${local.set}`).join(" ")}
    ${frame.loadReals()} ${trays.load}
    block $stop block $plain block $ask ${trays.all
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
          ${keepers.map((keeper) => keeper.code).join(" ")}
        end
        ${increase(trials, "i32.const -1")} ${trials} br_if $trial
      end
      ${trays.store} i32.const ${PLAYED} ${status.set} br $stop
    ${trays.all.map((_, index) => `end i32.const ${EMPTIED - index} ${status.set} br $stop`).join(" ")}
    end i32.const ${ASKS} ${status.set} br $stop
    end
    ${records ? trays.store : ""} i32.const ${GAVE_UP} ${status.set}
    end
    i32.const 0 ${trials} i32.store ${left} ${status}`;
  if (code.length > MOST_LETTERS) throw UNFIT;
  const { constants } = frame;
  const pages = Math.ceil(frame.bytes / 65_536);
  return {
    module: assemble(code, frame.locals, pages),
    pages,
    constants,
    trays: trays.all,
    binomials: binomials.tables,
    choices: choices.table,
    inputs: [...inputs, ...lists],
    left,
    hits,
    tallies: keepers,
  };
}
