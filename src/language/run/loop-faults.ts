// Messages about a loop that does not end. An engine finds the states, and these point to the loop in the text.
import { MOST_TURNS } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { grouped, listed } from "../../words.js";
import type { Input } from "../compile/front-end/scope.js";
import { applied, leavesOf, type Program, type Term } from "../compile/program.js";
import { lineOf, RulesError, type Span, textOf } from "../source.js";
import type { Paused } from "./state.js";
import type { Memory } from "./terms.js";

/** What these need of the machine that runs the program. */
interface Inspected {
  program: Program;
  memory: Memory;
  fieldsOf(state: Paused): [name: string, value: string][];
}

/** A name that the author wrote. The compiler's own slots have spaces or signs in theirs. */
const AUTHORS_NAME = /^[\p{L}_][\p{L}\p{M}\d_-]*$/u;
const MOST_VALUES_NAMED = 6;

/** The place of a loop that holds all these states. A loop is a jump back, so the first such jump is the innermost's. */
function loopAround(
  { instructions }: Program,
  states: Paused[],
  which: "innermost" | "outermost",
): Span {
  const places = [...new Set(states.map(({ instruction }) => instruction))];
  const loop = instructions[which === "innermost" ? "find" : "findLast"](
    (each, index) =>
      each.kind === "jump" &&
      places.every((instruction) => each.to <= instruction && index >= instruction),
  );
  return (loop ?? instructions[places[0]]).at;
}

/** The error for a trial that is still in this state when its turns run out. */
export function tooLong(program: Program, state: Paused): RulesError {
  return new RulesError(
    loopAround(program, [state], "outermost"),
    `a trial was still in this loop after ${grouped(MOST_TURNS)} passes or rolls, which is the limit. Can it always finish?`,
  );
}

/** The numbers from outside, such as parameters, that the loop at this place reads. */
function numbersReadIn({ instructions }: Program, loop: Span): Term[] {
  const last = instructions.findLastIndex(({ kind, at }) => kind === "jump" && at === loop);
  const back = instructions[last];
  return instructions
    .slice(back?.kind === "jump" ? back.to : last + 1, last + 1)
    .flatMap(({ args, sets }) => [...args, ...sets.map(({ term }) => term)])
    .flatMap((term) => leavesOf(term))
    .filter(
      (leaf) =>
        leaf.op === "input" && (leaf.input as Input).type === "number" && !leaf.input.isList,
    );
}

/** The error for states that lead only to each other. */
export function trapped(machine: Inspected, states: Paused[], p?: Params): RulesError {
  const { program, memory } = machine;
  const at = loopAround(program, states, "innermost");
  const values = machine
    .fieldsOf(states[0])
    .filter(([name]) => AUTHORS_NAME.test(name))
    .slice(0, MOST_VALUES_NAMED)
    .map(([name, value]) => `${name} is ${value}`);
  const once = values.length > 0 ? ` once ${listed(values)}` : "";
  // `where` names the values in a term, so any operation will do to gather these into one.
  const where = p ? memory.where(applied("max", numbersReadIn(program, at), at), p) : "";
  const chosen = program.instructions.some(({ kind }) => kind === "choose") ? " or chosen" : "";
  return new RulesError(
    at,
    `this loop can never finish${once}${where}: whatever is rolled${chosen}, it goes round again`,
  );
}

/** A sentence on the loop of some states, in which the players can raise their `goal` for ever. */
export function exploited(program: Program, states: Paused[], goal: string): string {
  const at = loopAround(program, states, "innermost");
  const instructions = states.map(({ instruction }) => program.instructions[instruction]);
  const choices = new Set(
    instructions.flatMap((instruction) => (instruction.kind === "choose" ? instruction.name : [])),
  );
  return `the players can raise ${goal} without limit, by their choice of ${listed([...choices])} in the loop "${textOf(at)}" (${at.source.place}, line ${lineOf(at)})`;
}
