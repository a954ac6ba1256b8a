// The goal that a rule file's players maximise, and their habits. A habit is a formula that makes
// one of their choices, in place of best play.
import { BEST_PLAY } from "../../../result.js";
import type { NamedRule, Objective, System } from "../../../systems/definition.js";
import { type Procedure, WRITTEN } from "../../compile/front-end/procedure.js";
import { fail, type Span, sourceOf, textOf } from "../../source.js";
import { parseFormula } from "../../syntax/formula.js";
import {
  type Formula,
  isScore,
  partsOf,
  type RuleFile,
  statementsOf,
  subformulasOf,
} from "../../syntax/tree.js";
import { endFormulaOf } from "../formula/end-formulas.js";
import { checkPublic } from "./declarations.js";
import type { Formulas } from "./layers.js";

/** The named rule that is the goal of a game with choices. */
export const PLAY_FOR = "play-for";

export function choicesIn(files: RuleFile[]): { name: string; at: Span }[] {
  return statementsOf(files).flatMap((each) => (each.kind === "choose" ? each.target : []));
}

/** A choice's name is a flag, beside those of the parameters. */
function checkChoiceNames(files: RuleFile[], { parameters }: System): void {
  for (const choice of choicesIn(files)) {
    checkPublic(choice);
    if (choice.name === PLAY_FOR || Object.hasOwn(parameters, choice.name))
      fail(
        choice.at,
        `${choice.name} is already a flag, so it cannot name a choice. Choose another name`,
      );
  }
}

/** A define that is named for a choice is its habit, unless `formulas` give another. This gives the habits, and the files without those defines. */
export function habitsIn(
  files: RuleFile[],
  formulas: Formulas,
): { habits: Map<string, Formula>; files: RuleFile[] } {
  const choices = new Set(choicesIn(files).map(({ name }) => name));
  const habits = new Map<string, Formula>();
  for (const file of files) {
    for (const { name, at, takes, body } of file.defines.filter((each) => choices.has(each.name))) {
      if (takes.length > 0 || Array.isArray(body))
        fail(
          at,
          `${name} is a choice, so this is its habit, which is one formula: define ${name} = ...`,
        );
      habits.set(name, body);
    }
  }
  for (const name of choices) {
    const text = Object.hasOwn(formulas, name) ? formulas[name] : WRITTEN;
    if (text === BEST_PLAY) habits.delete(name);
    else if (text !== WRITTEN) habits.set(name, parseFormula(sourceOf(text)));
  }
  const others = files.map((file) => ({
    ...file,
    defines: file.defines.filter(({ name }) => !choices.has(name)),
    habits: file.defines.filter(({ name }) => choices.has(name)),
  }));
  return { habits, files: others };
}

export function goalIn(files: RuleFile[], formulas: Formulas): Formula | undefined {
  const { [PLAY_FOR]: goal = WRITTEN } = formulas;
  return goal === WRITTEN
    ? files.findLast((file) => file.goal)?.goal
    : parseFormula(sourceOf(goal));
}

function namesIn(formula: Formula): string[] {
  return subformulasOf(formula).flatMap((part) => (part.kind === "name" ? part.name : []));
}

/**
 * The names in which a goal is not linear. In `success - 2 * wounds` each wound costs 2 whenever it comes,
 * but in `wounds >= 5` what it costs depends on the total so far, which the state must then remember.
 */
function nonlinearIn(formula: Formula, isFixed: (name: string) => boolean): string[] {
  const inParts = (parts: Formula[]): string[] =>
    parts.flatMap((part) => nonlinearIn(part, isFixed));
  if (formula.kind === "name") return [];
  if (formula.kind === "minus" || (formula.kind === "chain" && /[+-]/.test(formula.signs[0])))
    return inParts(partsOf(formula));
  if (formula.kind === "chain" && /[*/]/.test(formula.signs[0])) {
    const varying = formula.parts.filter((part) => !namesIn(part).every(isFixed));
    if (varying.length === 1 && formula.signs[formula.parts.indexOf(varying[0]) - 1] !== "/")
      return inParts(varying);
  }
  return namesIn(formula);
}

/** The events and tallies whose values so far can change the best choice, and so must be part of the state. */
export function watchedBy(
  goal: Formula | undefined,
  files: RuleFile[],
  isFixed: (name: string) => boolean,
): NonNullable<Procedure["watched"]> {
  const scores = statementsOf(files).filter(isScore);
  const each = (kind: "mark" | "add", names: string[]): { kind: "mark" | "add"; name: string }[] =>
    [...new Set(names)]
      .filter((name) => scores.some((score) => score.kind === kind && score.target.name === name))
      .map((name) => ({ kind, name }));
  return goal ? [...each("mark", namesIn(goal)), ...each("add", nonlinearIn(goal, isFixed))] : [];
}

interface PlaySettings {
  goal: Formula | undefined;
  /**
   * The goal, with each event that a game defines by a formula (game/end-events.ts) replaced by
   * that formula.
   */
  inlinedGoal: Formula | undefined;
  habits: Map<string, Formula>;
  watched: NonNullable<Procedure["watched"]>;
}

/**
 * With no goal, the players play for the headline outcome. `choices` are those that no habit makes.
 */
function playOf(system: System, settings: PlaySettings, choices: string[], at: Span): Objective {
  const { goal, inlinedGoal, habits, watched } = settings;
  const [headline, other] = Object.keys(system.outcomes);
  if (!goal && !other)
    fail(
      at,
      "the players have nothing to choose for, as every trial ends alike. Add a line such as: play for gold - wounds",
    );
  const formula = inlinedGoal ?? parseFormula(sourceOf(headline));
  const { compiled } = endFormulaOf(system, formula, "what the players play for", (compiler) =>
    compiler.number(formula),
  );
  const linear = compiled.reads.filter(
    (name) => Object.hasOwn(system.tallies ?? {}, name) && !watched.some((it) => it.name === name),
  );
  const texts = Object.fromEntries([...habits].map(([name, habit]) => [name, textOf(habit.at)]));
  return { for: textOf((goal ?? formula).at), goal: compiled, linear, choices, habits: texts };
}

/** Each choice is a named rule, whose formula is a habit. So is the goal. */
function rulesOfChoices(
  choices: Map<string, string[]>,
  { habits, for: goal }: Objective,
): Record<string, NamedRule> {
  const help = "a choice, which a formula makes a habit";
  return {
    ...Object.fromEntries(
      [...choices].map(([name, sees]) => [
        name,
        {
          help,
          sees,
          formula: Object.hasOwn(habits, name) ? habits[name] : BEST_PLAY,
          isChoice: true,
        },
      ]),
    ),
    [PLAY_FOR]: { help: "what the players play for, written like a measure", formula: goal },
  };
}

/** Adds to a system the `choices` that its program came to, each with the names that a habit may use. */
export function addPlay(
  system: System,
  files: RuleFile[],
  choices: Map<string, string[]>,
  settings: PlaySettings,
): void {
  const { goal } = files.at(-1) ?? {};
  if (choices.size === 0 && goal)
    fail(
      goal.at,
      "the players have nothing to choose. Add a line such as choose push where they decide, or take this line out",
    );
  if (choices.size === 0) return;
  checkChoiceNames(files, system);
  const open = [...choices.keys()].filter((name) => !settings.habits.has(name));
  const { derive } = system;
  system.play = playOf(system, settings, open, choicesIn(files)[0].at);
  system.namedRules = { ...rulesOfChoices(choices, system.play), ...system.namedRules };
  // The engine puts the play that it finds in place of this.
  system.derive = (p, rules) => ({ ...derive?.(p, rules), policy: null });
}
