// Compiles rule files into a system. They may stand alone, or on top of a built-in game's text.
import { checkDefinition } from "../../systems/check.js";
import type { System } from "../../systems/definition.js";
import type { Game, RuleFunctions } from "../../systems/game.js";
import { trusted } from "../../systems/trust.js";
import { nameInWords } from "../../words.js";
import type { Compiled } from "../compile/index.js";
import type { Rule } from "../compile/scope.js";
import { Budget } from "../compile/steps.js";
import { fail, type Source, type Span } from "../source.js";
import type { RuleFile } from "../syntax/tree.js";
import { type ReadText, type Stack, stackOf } from "./bases.js";
import { withCircleFacts } from "./circle-facts.js";
import {
  checkUnused,
  factsOf,
  illegalOf,
  isFlagName,
  refuseUnused,
  wordsOf,
} from "./declarations.js";
import { addEndEvents, endEventsOf, inlined } from "./end-events.js";
import { described, fileOfGame } from "./game-text.js";
import { certainties } from "./inputs.js";
import {
  checkReplacements,
  type Formulas,
  formulaDefines,
  procedureOf,
  sharedNameRemarks,
} from "./layers.js";
import { type Measures, measuresOf, ranked } from "./measure-list.js";
import { changesTo, onGame } from "./on-game.js";
import { partyOf } from "./people.js";
import { choicesIn, goalIn, habitsIn, watchedBy, withPlay } from "./play.js";
import { onPlugIn } from "./plug-in.js";
import { compileProcedure, readsCircle, turnsOf } from "./program.js";
import { functionOf, functionsOf } from "./rule-functions.js";
import { type Layers, type Scopes, scopesOf } from "./scopes.js";
import { checkNewDefaults, checkSlips } from "./slips.js";

/** All that a system is compiled from. It is plain data, but for what a game's description holds. */
export interface RuleSet extends Pick<Layers, "game" | "files" | "functions"> {
  heading: Pick<System, "name" | "title">;
  /** The start of the top file. */
  top?: Span;
}

/** With no range of its own, a parameter that counts dice or passes takes their limits. */
function narrowRanges(
  files: RuleFile[],
  { parameters }: Scopes,
  { needs }: Compiled,
  game?: Game,
): void {
  for (const { name, range } of files.flatMap(({ givens }) => givens)) {
    const need = needs.get(name);
    const { min, max, kind, default: start } = parameters[name];
    if (range || !need || kind !== "whole" || game?.parameters[name]) continue;
    if ((start as number) >= need.least)
      Object.assign(parameters[name], {
        min: Math.max(min, need.least),
        max: Math.max(start as number, Math.min(max, need.most)),
      });
  }
}

function checkReports(
  { body }: RuleFile,
  measures: Measures,
  facts: object,
  replaces: boolean,
): void {
  const last = body.findLast((each) => each.kind === "set");
  const names = Object.keys(Object.assign({}, ...Object.values(measures), facts));
  if (!last || !measures.outcomes.done || names.length > 1) return;
  fail(
    last.at,
    replaces
      ? "these lines replace those of the file that this one extends, and report nothing. To carry those out too, add a line: do written"
      : `these rules remember ${last.target.name}, but report nothing. To see its odds, add a last line: add ${last.target.name} to total`,
  );
}

/** A plug-in may copy a game's system with other `rules`. Its turns are then those of the text with those functions in. */
function followingRules(
  system: System,
  compileWith: (functions: RuleFunctions) => System,
): System["turn"] {
  const { turn, rules: written } = system as System & { rules: RuleFunctions };
  const turns = new WeakMap<object, System["turn"]>();
  return (p, trial, state) => {
    const rules = p.rules as unknown as RuleFunctions;
    if (rules === written) return turn(p, trial, state);
    if (!turns.has(rules)) {
      const changed = Object.entries(rules).filter(([key, rule]) => rule !== written[key]);
      turns.set(rules, changed.length > 0 ? compileWith(Object.fromEntries(changed)).turn : turn);
    }
    return turns.get(rules)?.(p, trial, state);
  };
}

/**
 * `formulas` replace defines, give choices their habits, and say what the players play for. A game's
 * `rules` may be given, if its functions have been made already.
 */
export function systemOfText(
  ruleSet: RuleSet,
  formulas: Formulas = {},
  rules?: RuleFunctions,
): System {
  const { game, heading } = ruleSet;
  const written = game ? [fileOfGame(game)] : [];
  const top = ruleSet.top ?? written[0].body[0].at;
  const { habits, files } = habitsIn(ruleSet.files, formulas);
  const stack = [...written, ...files];
  const procedure = procedureOf(stack);
  if (procedure.bodies.length === 0)
    fail(
      top,
      "these rules do nothing: they need a line such as end success or add 3d6 to total, or else extends and a system's name",
    );
  checkNewDefaults(files);
  const defines = stack.flatMap((file) => file.defines);
  const layers: Layers = { ...ruleSet, files, formulas: formulaDefines(formulas, defines) };
  const scopes = scopesOf(layers);
  const { parameters, people, names, gameNames } = scopes;

  const budget = new Budget();
  const facts = { ...structuredFacts(game), ...factsOf(scopes.facts, names, budget) };
  const illegal = illegalOf(
    files.flatMap(({ illegals }) => illegals),
    names,
    budget,
  );
  const remarks = sharedNameRemarks(stack);
  const goal = goalIn(files, formulas);
  const plainGoal = goal && inlined(goal, endEventsOf(game));
  const watched = watchedBy(plainGoal, stack, (name) =>
    Object.hasOwn({ ...parameters, ...facts }, name),
  );
  const hasChoices = choicesIn(files).some(({ name }) => !habits.has(name));
  const compiled = compileProcedure(
    {
      ...procedure,
      measures: new Set([...procedure.measures, ...Object.keys(game?.outcomes ?? {})]),
      habits,
      watched: hasChoices ? watched : [],
      ...(game && { game: { file: written[0], names: gameNames } }),
    },
    withCircleFacts(names, scopes.facts, budget),
    top,
    budget,
  );
  const find = (name: string): [Rule, typeof names] => [gameNames.get(name) as Rule, names];
  // These are compiled now, so that a mistake in one is reported with the rest.
  for (const { name } of game ? changesTo(game, layers).defines : [])
    if (game?.limits[name]?.settled === "before") functionOf(...find(name), budget);

  const scored = measuresOf(compiled.scorings, files, facts, game);
  const file = files.at(-1);
  if (file) {
    checkReports(file, scored, game ? {} : facts, procedure.bodies.length > 1);
    const isOwn = ({ name }: Rule): boolean => !gameNames.has(name);
    const known = written.flatMap((each) => each.defines.map(({ name }) => name));
    if (
      game &&
      files.length === 1 &&
      !procedure.steps.has(
        file.defines.find(({ name }) => !budget.rules.has(name) && !known.includes(name))?.name ??
          "",
      )
    )
      refuseUnused(file.defines.filter(isOwn), budget, game.name, known);
    checkReplacements(stack, budget.rules);
    for (const define of file.defines.filter(isOwn))
      if (!budget.rules.has(define.name)) checkUnused(define, names, budget);
  }
  narrowRanges(files, scopes, compiled, game);

  const addCertainties = certainties(parameters);
  const tellsPeopleApart = people?.illegal && readsCircle(compiled);
  const all = [...defines, ...(layers.formulas ?? [])];
  let system: System = {
    ...heading,
    parameters,
    derive: (p) => addCertainties(people ? { scoresPeople: false, names: [] } : {}, p),
    ...scored,
    facts,
    illegal: (p) => illegal(p) ?? (tellsPeopleApart ? people.illegal?.(p, parameters) : undefined),
    ...(remarks.length > 0 && { remarks: () => remarks }),
    ...turnsOf(compiled, Boolean(game)),
    namedRules: described(all.filter(({ name }) => isFlagName(name))),
    steps: described(stack.flatMap(({ steps }) => steps)),
  };
  addEndEvents(system, game);
  system = { ...system, ...ranked(system as Measures, facts, files) };
  system = withPlay(system, files, compiled.choices, { goal, plainGoal, habits, watched });
  system.party = partyOf(people, system, compiled.scorings, game);
  if (game) {
    system = onGame(game, { ...system, rules: rules ?? functionsOf(game, find) }, layers);
    if (!ruleSet.functions)
      system.turn = followingRules(system, (functions) =>
        systemOfText({ ...ruleSet, functions }, formulas),
      );
  }
  if (system.play) {
    const { derive } = system;
    system.derive = (p, inForce) => ({ ...derive?.(p, inForce), policy: null });
  }
  // These hold for this very text, so a plug-in that spreads the system must not copy them.
  Object.defineProperties(system, {
    namedRules: { enumerable: false },
    steps: { enumerable: false },
  });
  return game?.rules ? system : trusted(system);
}

/** Copies of a game's facts, which a `good` or `bad` line may change. */
function structuredFacts(game?: Game): NonNullable<System["facts"]> {
  return Object.fromEntries(
    Object.entries(game?.facts ?? {}).map(([name, fact]) => [name, { ...fact }]),
  );
}

export interface Made {
  system: System;
  /** The system that it starts from, if it names one. */
  base?: System;
  texts: Stack["texts"];
}

export function systemOfFile(
  source: Source,
  name: string,
  systems: readonly System[],
  read: ReadText,
): Made {
  const stack = stackOf(
    source,
    read,
    systems.map((each) => each.name),
  );
  const { files, texts } = stack;
  const top = { source, from: 0, to: 0 };
  const base = systems.find((each) => each.name === stack.system?.name);
  const [own, ...below] = files.toReversed().map((file) => wordsOf(file.title ?? "", top));
  const baseTitle = below.find(Boolean) ?? base?.title;
  const heading = {
    name,
    title: own || (baseTitle ? `${baseTitle}, with house rules` : nameInWords(name)),
  };
  const under = base?.origin as RuleSet | undefined;
  const origin = { ...under, heading, top, files: [...(under?.files ?? []), ...files] };
  const system =
    base && !under
      ? { ...files.reduce(onPlugIn, base), ...heading }
      : Object.defineProperty(systemOfText(origin), "origin", { value: origin });
  checkSlips(under?.game ? [fileOfGame(under.game), ...files] : files);
  checkDefinition(system);
  return { system, base, texts };
}
