// Compiles a rule file's statements into a program, and wraps that as a system's `start`, `turn` and `states`.
import type { Range, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { shareOf } from "../../systems/party.js";
import type { Decision } from "../../systems/play.js";
import { rangeOf, survey, THOROUGH, valueBounds } from "../compile/analyses/survey.js";
import type { Builder } from "../compile/front-end/builder.js";
import {
  type Compiler,
  DONE,
  type Procedure,
  type Scoring,
} from "../compile/front-end/procedure.js";
import type { Names } from "../compile/front-end/scope.js";
import { type Compiled, compile } from "../compile/index.js";
import { type Budget, forks, type Program } from "../compile/program.js";
import { HELPERS_SLOT, MOST_HELPERS } from "../compile/seats.js";
import { vocabularyOf } from "../run/choices/moves.js";
import { choiceViewOf, optionsIn } from "../run/choices/view.js";
import { exploited, tooLong, trapped } from "../run/loop-faults.js";
import type { Machine } from "../run/machine.js";
import { sharingOf } from "../run/shared/index.js";
import type { Paused } from "../run/state.js";
import { fail, type Span } from "../source.js";
import { playerOf } from "../wasm/player.js";

/**
 * Refuses rules in which a trial can finish with no outcome. If the last statement is a built-in
 * game's, the blame goes to the user's step that replaced one of the game's.
 */
function refuseNoOutcome({ bodies }: Procedure, { lastRewritten }: Compiler, top: Span): never {
  const last = bodies.flat().at(-1)?.at ?? top;
  if (last.source.isBuiltIn && lastRewritten)
    fail(
      lastRewritten.at,
      `the step that this replaces ends the trial, but this one can finish with no outcome. Add a last line to it: do written, or end and an outcome`,
    );
  return fail(
    last,
    "a trial can get past this with no outcome. Add a last line that is not indented, such as: end failure",
  );
}

export function compileProcedure(
  procedure: Procedure,
  names: Names,
  at: Span,
  budget: Budget,
): Compiled & Pick<Compiler, "scorings" | "choices"> {
  let scorings: Scoring[] = [];
  let choices = new Map<string, string[]>();
  const write = (compiler: Compiler, out: Builder): [] => {
    compiler.run(procedure);
    ({ scorings, choices } = compiler);
    if (!scorings.some(({ kind }) => kind === "end"))
      scorings.unshift({ kind: "end", target: { name: DONE, at } });
    else if (out.flow.reached) refuseNoOutcome(procedure, compiler, at);
    out.emit({ kind: "end", name: DONE, at });
    return [];
  };
  return { ...compile(names, at, write, budget), scorings, choices };
}

/**
 * Whether a trial has no loop, no choice, and at most one roll or chance. Its first turn is then
 * its last.
 */
function isOneRoll({ instructions }: Program): boolean {
  const forksFrom: number[] = Array(instructions.length + 1).fill(0);
  for (let index = instructions.length - 1; index >= 0; index--) {
    const instruction = instructions[index];
    if (instruction.kind === "choose" || (instruction.kind === "jump" && instruction.to <= index))
      return false;
    const goesOn =
      instruction.kind === "jump" ? instruction.args.length > 0 : instruction.kind !== "end";
    const ahead = [
      goesOn ? forksFrom[index + 1] : 0,
      instruction.kind === "jump" ? forksFrom[instruction.to] : 0,
    ];
    forksFrom[index] = Math.max(...ahead) + Number(forks(instruction));
  }
  return forksFrom[0] <= 1;
}

/** What each tally can come to in a situation, from the text alone. */
function tallyBounds({ program, live }: Machine, p: Params): Map<string, Range> {
  const { tallies, terms } = survey(program, live, (input) => valueBounds(input, p), THOROUGH);
  const ranges = new Map([...tallies].map(([name, bounds]) => [name, rangeOf(bounds)]));
  for (const [name, [least, most]] of p.scoresPeople ? [...ranges] : []) {
    const amounts = program.instructions.flatMap((instruction) =>
      instruction.kind === "add" && instruction.name === name
        ? (terms.get(instruction.args[0]) ?? [])
        : [],
    );
    // A share is some of the additions. If those go both ways, their total does not bound it.
    const [rises, falls] = [amounts.some((a) => a.most > 0), amounts.some((a) => a.least < 0)];
    const range: Range =
      rises && falls ? [-Infinity, Infinity] : [Math.min(0, least), Math.max(0, most)];
    for (let seat = 0; seat <= MOST_HELPERS; seat++) ranges.set(shareOf(name, seat), range);
  }
  return ranges;
}

/** Whether a program needs to know who its helpers are. */
export function readsCircle({ machine: { program, live } }: Compiled): boolean {
  const { kinds } = program.seats;
  return live.some((slots) =>
    slots.some((slot) => kinds.get(slot) === "list" || program.names[slot] === HELPERS_SLOT),
  );
}

/**
 * A plug-in may call a game's turn from its own, with a state of its own. So if the game is one roll, its
 * turn plays the whole trial and leaves the state alone.
 */
export function turnsOf(
  { machine }: Compiled,
  ofGame = false,
): Pick<System, "start" | "turn" | "states"> {
  const show = machine.shown.bind(machine);
  const isStateless = ofGame && isOneRoll(machine.program);
  return {
    start: () => machine.start(),
    turn(p, trial, state) {
      const from = isStateless ? machine.start() : (state as Paused);
      return machine.turn(p, trial, from) as string | undefined;
    },
    states: {
      fieldsOf: (state) => machine.fieldsOf(state as Paused),
      endless: (state) => tooLong(machine.program, state as Paused),
      trapped: (states, p) => trapped(machine, states as Paused[], p),
      decisionAt: (state) => machine.decisionAt(state as Paused),
      choiceAt: (state) => machine.chooserAt(state as Paused).instruction.name,
      optionsAt: (state, p) => optionsIn(machine.chooserAt(state as Paused), p, show),
      choiceViewAt: (state, p) => choiceViewOf(machine.chooserAt(state as Paused), p, show),
      vocabularyOf: (decisions, p) => vocabularyOf(machine, decisions as Decision<Paused>[], p),
      exploited: (states, goal) => exploited(machine.program, states as Paused[], goal),
      bounds: (p) => tallyBounds(machine, p),
      shared: sharingOf(machine.program),
      player: (system, only) => playerOf(system, machine, only),
    },
  };
}
