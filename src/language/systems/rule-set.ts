// Compiles a rule set into a system. A rule set is some rule files, one on top of another, with or without
// a built-in game's text beneath them. The built-in games and users' own take this same path.
import type { System } from "../../systems/definition.js";
import type { Game, RuleFunctions } from "../../systems/game.js";
import { trusted } from "../../systems/trust.js";
import type { Compiled } from "../compile/index.js";
import { Budget } from "../compile/program.js";
import { fail, type Span } from "../source.js";
import type { RuleFile } from "../syntax/tree.js";
import { withCircleFacts } from "./file/circle-facts.js";
import { checkUnused, factsOf, illegalOf, isFlagName } from "./file/declarations.js";
import {
  checkReplacements,
  type Formulas,
  formulaDefines,
  procedureOf,
  sharedNameRemarks,
} from "./file/layers.js";
import { type MeasureGroups, measuresOf, ranked } from "./file/measures.js";
import { partyOf } from "./file/people.js";
import { addPlay, choicesIn, goalIn, habitsIn, watchedBy } from "./file/play.js";
import { type Layers, type Scopes, scopesOf, withDerivedRules } from "./file/scopes.js";
import { checkNewDefaults } from "./file/slips.js";
import { changesTo, factsOfGame, onGame } from "./game/changes.js";
import { addEndEvents, endEventsOf, inlined } from "./game/end-events.js";
import { followingRules, functionsOf } from "./game/rule-functions.js";
import { described, fileOfGame } from "./game/text.js";
import { certainties } from "./inputs.js";
import { compileProcedure, readsCircle, turnsOf } from "./program.js";

export interface RuleSet extends Omit<Layers, "formulas" | "habits"> {
  heading: Pick<System, "name" | "title">;
  /** The start of the top file, if there is a file. */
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

/** Refuses a file that works something out and reports nothing. It `replaces` statements if a file below has any. */
function checkReports(
  { body }: RuleFile,
  measures: MeasureGroups,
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

/**
 * `formulas` replace defines, give choices their habits, and say what the players play for. A game's
 * `rules` may be given, if those functions have been made already.
 */
export function systemOfText(
  ruleSet: RuleSet,
  formulas: Formulas = {},
  rules?: RuleFunctions,
): System {
  const { game, heading } = ruleSet;
  const gameFile = game && fileOfGame(game);
  const top = ruleSet.top ?? (gameFile as RuleFile).body[0].at;
  const { habits, files } = habitsIn(ruleSet.files, formulas);
  const stack = gameFile ? [gameFile, ...files] : files;
  const procedure = procedureOf(stack, Object.keys(game?.outcomes ?? {}));
  if (procedure.bodies.length === 0)
    fail(
      top,
      "these rules do nothing: they need a line such as end success or add 3d6 to total, or else extends and a system's name",
    );
  checkNewDefaults(files);

  // The declarations.
  const defines = stack.flatMap((file) => file.defines);
  const layers = {
    ...ruleSet,
    files,
    formulas: formulaDefines(formulas, defines),
    habits: [...habits.values()],
  };
  const scopes = scopesOf(layers);
  const { parameters, people, names } = scopes;
  const budget = new Budget();
  const facts = { ...factsOfGame(game, files), ...factsOf(scopes.facts, names, budget) };
  const illegal = illegalOf(
    files.flatMap(({ illegals }) => illegals),
    names,
    budget,
  );
  const remarks = sharedNameRemarks(stack);

  // The procedure.
  const goal = goalIn(files, formulas);
  const inlinedGoal = goal && inlined(goal, endEventsOf(game));
  const fixed = { ...parameters, ...facts };
  const watched = watchedBy(inlinedGoal, stack, (name) => Object.hasOwn(fixed, name));
  const hasChoices = choicesIn(files).some(({ name }) => !habits.has(name));
  const compiled = compileProcedure(
    {
      ...procedure,
      habits,
      watched: hasChoices ? watched : [],
      game: gameFile && {
        file: gameFile,
        names: withDerivedRules(scopes.gameNames, scopes, layers),
      },
    },
    withDerivedRules(withCircleFacts(names, scopes.facts, budget), scopes, layers),
    top,
    budget,
  );
  const changes = game && changesTo(game, layers);
  const functions = game && (rules ?? functionsOf(game, () => scopes, changes?.defines, budget));
  const measures = measuresOf(compiled.scorings, files, facts, game);
  const file = files.at(-1);
  if (file) {
    checkReports(file, measures, game ? {} : facts, procedure.bodies.length > 1);
    checkReplacements(stack, budget.rules);
    for (const define of file.defines)
      if (!budget.rules.has(define.name) && !scopes.gameNames.has(define.name))
        checkUnused(define, names, budget);
  }
  narrowRanges(files, scopes, compiled, game);

  // The system.
  const addCertainties = certainties(parameters);
  const illegalCircle = readsCircle(compiled) ? people?.illegal : undefined;
  let system: System = {
    ...heading,
    parameters,
    derive: (p) => addCertainties(people ? { scoresPeople: false, names: [] } : {}, p),
    ...measures,
    facts,
    illegal: (p) => illegal(p) ?? illegalCircle?.(p, parameters),
    ...(remarks.length > 0 && { remarks: () => remarks }),
    ...turnsOf(compiled, game !== undefined),
    namedRules: described([...defines, ...layers.formulas].filter(({ name }) => isFlagName(name))),
    steps: described(stack.flatMap(({ steps }) => steps)),
  };
  addEndEvents(system, game);
  Object.assign(system, ranked(system as MeasureGroups, facts, files));
  system.party = partyOf(people, system, compiled.scorings, game);
  if (game && changes) system = onGame(game, { ...system, rules: functions }, layers, changes);
  if (game && !ruleSet.functions)
    system.turn = followingRules(system, (own) =>
      systemOfText({ ...ruleSet, functions: own }, formulas),
    );
  addPlay(system, files, compiled.choices, { goal, inlinedGoal, habits, watched });
  // These describe this very text, so a plug-in that spreads the system must not copy them.
  for (const key of ["namedRules", "steps"])
    Object.defineProperty(system, key, { enumerable: false });
  return game?.rules ? system : trusted(system);
}
