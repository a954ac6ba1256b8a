// What the lines of some rule files can name. A game's own text has a scope apart, so a name that a
// user's file adds never changes what the game's lines mean.
import type { System } from "../../../systems/definition.js";
import {
  type Game,
  type GameValue,
  LARGEST_RULE,
  type RuleFunctions,
} from "../../../systems/game.js";
import { CIRCLE_WORDS, circles, namesWith } from "../../compile/front-end/circle.js";
import type { Input, Names, Rule } from "../../compile/front-end/scope.js";
import { fail } from "../../source.js";
import { type Define, type Formula, type RuleFile, statementsOf } from "../../syntax/tree.js";
import { peopleOfGame } from "../game/people.js";
import { definesOf } from "../game/rule-functions.js";
import { changesCircle } from "../game/stat-changes.js";
import { fileOfGame } from "../game/text.js";
import { markAdded, parameterInputs } from "../inputs.js";
import { checkNewNames, namesOf, parametersOf } from "./declarations.js";
import { withReplacements } from "./layers.js";
import { ownPeople, type People } from "./people.js";
import { formulasOf } from "./slips.js";

/** A game, or none, and the files on top of it from the base up. */
export interface Layers {
  game?: Game;
  files: RuleFile[];
  /** The formulas that a question gives for named rules. */
  formulas?: Define[];
  /** The habits that are in force, whether a file or the question gives them. */
  habits?: Formula[];
  /** The functions that a plug-in has put in place of named rules. They come last of all. */
  functions?: RuleFunctions;
}

export interface Scopes {
  parameters: System["parameters"];
  people: People | undefined;
  facts: Define[];
  /** What the users' files see, and what the game's text does. */
  names: Names;
  gameNames: Names;
}

const LARGEST_VALUE = 1e15;

function inputOf({ kind, min = -LARGEST_VALUE, max = LARGEST_VALUE, of }: GameValue): Input {
  const range = kind === "switch" ? { least: 0, most: 1 } : { least: min, most: max };
  return {
    type: kind === "switch" ? "truth" : "number",
    what: "worked out by the game",
    read: of,
    range: () => ({ ...range, whole: kind !== "decimal" }),
  };
}

/** Refuses a name that the circle needs. A file above the first with stats may give the circle's parameters new defaults. */
function checkCircleNames(files: RuleFile[], people: People): void {
  const first = files.findIndex((file) => file.stats.length > 0);
  const givens = files.slice(0, first + 1).flatMap((file) => file.givens);
  const rules = first < 0 ? [] : files.flatMap((file) => [...file.facts, ...file.defines]);
  const taken =
    givens.find(({ name }) => Object.hasOwn(people.parameters, name)) ??
    [...givens, ...rules].find(({ name }) => CIRCLE_WORDS.includes(name) && !people.ofGame);
  if (taken)
    fail(
      taken.at,
      `${taken.name} already belongs to the circle, as this file has stats. Choose another name`,
    );
}

/**
 * Refuses a name that would hide one of the game's values from the files' steps, but not from the game's own.
 * Files with no steps or statements may have been written before the value existed, and cannot be confused.
 */
function checkValueNames(files: RuleFile[], { name: game, values = {} }: Game): void {
  if (statementsOf(files).length === 0) return;
  for (const { name, at } of files.flatMap((file) => [
    ...file.givens,
    ...file.facts,
    ...file.defines,
  ]))
    if (Object.hasOwn(values, name))
      fail(at, `${name} is worked out by ${game}. Choose another name, and use that in a step`);
}

export function scopesOf(layers: Layers): Scopes {
  const { game, files, formulas = [], habits = [], functions = {} } = layers;
  const gameDefines = game ? fileOfGame(game).defines : [];
  const isOfGame = (rule: Define | Rule): boolean =>
    gameDefines.some(({ name }) => name === rule.name);
  const people = game?.circle
    ? peopleOfGame(game, files, [...formulasOf({ defines: formulas }), ...habits])
    : ownPeople(files, game);
  if (people) checkCircleNames(files, people);
  if (game) checkValueNames(files, game);
  for (const file of game ? files : [])
    checkNewNames(
      file,
      game as Game,
      gameDefines.map(({ name }) => name),
    );
  const parameters = files.reduce((all, file) => parametersOf(file.givens, all), {
    ...game?.parameters,
    ...people?.defaults,
    ...people?.parameters,
  });
  if (game) markAdded(parameters, game.parameters);
  const inputs = parameterInputs(parameters, { namesChances: true });
  for (const name in people?.parameters) inputs.delete(name);

  const values = Object.entries(game?.values ?? {}).map(
    ([name, it]) => [name, inputOf(it)] as const,
  );
  const gameNames = new Map<string, Input | Rule>([
    ...[...inputs].filter(([name]) => Object.hasOwn(game?.parameters ?? {}, name)),
    ...values,
  ]);
  const defines = withReplacements<Define & Rule>([
    gameDefines.map((define) => ({
      ...define,
      outer: gameNames,
      limits: game?.limits[define.name],
    })),
    game ? definesOf((game.rules ?? {}) as RuleFunctions, game, gameDefines) : [],
    ...files.map((file) => file.defines),
    formulas,
    game ? definesOf(functions, game, gameDefines) : [],
  ]);
  const ofGame = defines.filter(isOfGame).map((rule) => [rule.name, rule] as const);
  for (const [name, rule] of ofGame) gameNames.set(name, rule);

  const facts = withReplacements(files.map((file) => file.facts));
  const own = namesOf(inputs, [...facts, ...defines.filter((rule) => !isOfGame(rule))]);
  const names = new Map<string, Input | Rule>([...values, ...ofGame, ...own]);
  if (people) circles.set(names, people.inputs(parameters, inputs));
  return { parameters, people, facts, names, gameNames };
}

/**
 * A scope as a trial sees it. Where the game's `derive` has already worked out a define's value,
 * the trial reads that as an input, and the define is not inlined.
 */
export function withDerivedRules(
  names: Names,
  { gameNames }: Scopes,
  { game, files }: Layers,
): Names {
  const derived = Object.entries(game?.limits ?? {}).flatMap(([name, limits]) => {
    if (limits.followsCircle && changesCircle(files)) return [];
    const { derived: of, least: min = -LARGEST_RULE, most: max = LARGEST_RULE } = limits;
    const input = of && { ...inputOf({ help: "", min, max, of }), what: "a named rule" };
    return input && names.get(name) === gameNames.get(name) ? [[name, input] as const] : [];
  });
  return derived.length === 0 ? names : namesWith(names, derived);
}
