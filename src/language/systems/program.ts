// Statements as a system's measures and turns.

import type { Measure, Range, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { shareOf } from "../../systems/party.js";
import type { Decision } from "../../systems/play.js";
import { nameInWords } from "../../words.js";
import type { Builder } from "../compile/builder.js";
import { type Compiled, compile } from "../compile/index.js";
import { type Compiler, DONE, type Procedure, type Scoring } from "../compile/procedure.js";
import type { Names } from "../compile/scope.js";
import { MOST_HELPERS } from "../compile/seats.js";
import type { Budget } from "../compile/steps.js";
import { rangeOf, survey, THOROUGH, valueBounds } from "../compile/survey.js";
import type { Machine } from "../run/machine.js";
import { vocabularyOf } from "../run/moves.js";
import { sharedRulesOf } from "../run/shared-rules.js";
import { optionsIn, standingOf } from "../run/standing.js";
import type { Paused } from "../run/table.js";
import { fail, type Span } from "../source.js";
import { everyStatement, isScore, type RuleFile } from "../syntax/tree.js";
import { playerOf } from "../wasm/player.js";
import { checkPublic, wordsOf } from "./declarations.js";

const KINDS = { end: "an outcome", mark: "an event", add: "a tally" };

export type Scored = Record<"outcomes" | "events" | "tallies", Record<string, Measure>>;

/** The labels that some files' lines give their measures. A later file's come before an earlier one's. */
function labelsIn(files: RuleFile[]): Map<string, string> {
  const labels = files.flatMap(({ body, steps }) => {
    const own = new Map<string, string>();
    for (const { target, label, at } of everyStatement(
      [body, ...steps.map((step) => step.body)].flat(),
    ).filter(isScore)) {
      const words = wordsOf(label ?? "", at);
      if (words && (own.get(target.name) ?? words) !== words)
        fail(at, `${target.name} already has the label "${own.get(target.name)}". Once is enough`);
      if (words) own.set(target.name, words);
    }
    return [...own];
  });
  return new Map(labels);
}

/** Using an outcome, an event or a tally declares it. */
export function measuresOf(scorings: Scoring[], files: RuleFile[], facts: object): Scored {
  const kinds = new Map<string, keyof typeof KINDS>();
  const labels = labelsIn(files);
  for (const { kind, target } of scorings) {
    const known = kinds.get(target.name);
    if (!known) checkPublic(target, kinds.size);
    const other = Object.hasOwn(facts, target.name)
      ? "a fact"
      : known && known !== kind && KINDS[known];
    if (other === "a fact" && target.name === DONE)
      fail(target.at, "done is the outcome of a file with no end, so it cannot name a fact");
    if (other)
      fail(target.at, `${target.name} is already ${other}, so it cannot be ${KINDS[kind]} too`);
    kinds.set(target.name, kind);
  }
  const group = (wanted: string): Record<string, Measure> =>
    Object.fromEntries(
      [...kinds]
        .filter(([, kind]) => kind === wanted)
        .map(([name]) => [name, { label: labels.get(name) ?? nameInWords(name) }]),
    );
  return { outcomes: group("end"), events: group("mark"), tallies: group("add") };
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
    else if (out.flow.reached)
      fail(
        procedure.bodies.flat().at(-1)?.at ?? at,
        "a trial can get past this with no outcome. Add a last line that is not indented, such as: end failure",
      );
    out.emit({ kind: "end", name: DONE, at });
    return [];
  };
  return { ...compile(names, at, write, budget), scorings, choices };
}

/** What each tally can come to in a situation, from the text alone. */
function tallyBounds({ program, live }: Machine, p: Params): Map<string, Range> {
  const { tallies, terms } = survey(program, live, (input) => valueBounds(input, p), THOROUGH);
  const ranges = new Map([...tallies].map(([name, bounds]) => [name, rangeOf(bounds)]));
  for (const [name, [least, most]] of p.scoresPeople ? [...ranges] : []) {
    const amounts = program.steps.flatMap((step) =>
      step.kind === "add" && step.name === name ? (terms.get(step.args[0]) ?? []) : [],
    );
    // A share is some of the additions. If those go both ways, their total does not bound it.
    const [rises, falls] = [amounts.some((a) => a.most > 0), amounts.some((a) => a.least < 0)];
    const range: Range =
      rises && falls ? [-Infinity, Infinity] : [Math.min(0, least), Math.max(0, most)];
    for (let seat = 0; seat <= MOST_HELPERS; seat++) ranges.set(shareOf(name, seat), range);
  }
  return ranges;
}

export function turnsOf({ machine }: Compiled): Pick<System, "start" | "turn" | "states"> {
  const show = machine.shown.bind(machine);
  return {
    start: () => machine.start(),
    turn: (p, trial, state) => machine.turn(p, trial, state as Paused) as string | undefined,
    states: {
      fieldsOf: (state) => machine.fieldsOf(state as Paused),
      endless: (state) => machine.endless(state as Paused),
      trapped: (states, p) => machine.trapped(states as Paused[], p),
      decisionAt: (state) => machine.decisionAt(state as Paused),
      choiceAt: (state) => machine.chooserAt(state as Paused).step.name,
      optionsAt: (state, p) => optionsIn(machine.chooserAt(state as Paused), p, show),
      standingAt: (state, p) => standingOf(machine.chooserAt(state as Paused), p, show),
      vocabularyOf: (decisions, p) => vocabularyOf(machine, decisions as Decision<Paused>[], p),
      exploited: (states, goal) => machine.exploited(states as Paused[], goal),
      bounds: (p) => tallyBounds(machine, p),
      shared: (circles) => sharedRulesOf(machine.program, circles),
      player: (system, only) => playerOf(system, machine, only),
    },
  };
}
