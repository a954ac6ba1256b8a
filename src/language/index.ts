// From text to a system. Each system that is made here has a recipe, which is plain data: a worker
// thread makes the same system from it.
import { InputError } from "../errors.js";
import type { NamedRule, System } from "../systems/definition.js";
import { listed, quoted } from "../words.js";
import { builtInSystems } from "./built-in.js";
import { didYouMean, sourceOf } from "./source.js";
import { parseFile } from "./syntax/file.js";
import { withSections } from "./syntax/sections.js";
import type { ReadText } from "./systems/file/bases.js";
import { type Formulas, formulaDefines } from "./systems/file/layers.js";
import { withConditionOf, withMeasure } from "./systems/formula/end-formulas.js";
import { systemOfRoll } from "./systems/formula/roll.js";
import { changesTo } from "./systems/game/changes.js";
import { textOfGame } from "./systems/game/text.js";
import { onPlugIn, rulesOfPlugIn } from "./systems/plug-in.js";
import { systemOfFile } from "./systems/rule-file.js";
import { type RuleSet, systemOfText } from "./systems/rule-set.js";

export { RulesError } from "./source.js";
export { readBases } from "./systems/file/bases.js";
export { type ParameterFormula, parameterFormula } from "./systems/formula/parameter.js";
export { looksLikeRoll } from "./systems/formula/roll.js";

/** A `base` is the recipe of the system that this one starts from, or else that system's name. */
export type Recipe =
  | {
      kind: "file";
      text: string;
      name: string;
      place: string;
      base?: Recipe | string;
      extended?: Record<string, string>;
    }
  | { kind: "roll"; formulas: string[] }
  | { kind: "rules" | "measures"; base: Recipe | string; formulas: Record<string, string> }
  | { kind: "when"; base: Recipe | string; formula: string };

export type Derived = System & { readonly recipe: Recipe };

const MOST_KEPT = 200;
/** The systems that were made, by what they were made from and then by recipe. */
const made = new WeakMap<object, Map<string, Derived>>();

export function recipeOf(system: System): Recipe | undefined {
  return (system as Partial<Derived>).recipe;
}

/** The text of a rule file's system, with that of each file that it extends. */
export function wholeTextOf(system: System): string | undefined {
  const recipe = recipeOf(system);
  return recipe?.kind === "file" ? withSections(recipe.text, recipe.extended) : undefined;
}

/** The text that a built-in game is played by, as a rule file that extends it. */
export function gameTextOf(system: System): string | undefined {
  const { game, files } = (system.origin ?? {}) as Partial<RuleSet>;
  return game && files?.length === 0 ? textOfGame(game) : undefined;
}

/** The built-in game that a rule file extends, and the parameters and named rules that it sets for itself. */
export function extendedGame(system: System): { name: string; overridden: string[] } | undefined {
  const { game, files = [] } = (system.origin ?? {}) as Partial<RuleSet>;
  if (!game || files.length === 0) return undefined;
  const parts = [
    ...files.flatMap(({ givens, stats }) => [...givens, ...stats]),
    ...changesTo(game, { game, files }).defines,
  ];
  return { name: game.name, overridden: parts.map(({ name }) => name) };
}

/** What the steps of a built-in game can name besides its parameters and named rules, each with its meaning. */
export function namesInGame(system: System): Record<string, string> {
  const { values = {}, circle } = (system.origin as RuleSet | undefined)?.game ?? {};
  const stats = listed(Object.keys(circle?.stats ?? {}));
  return {
    ...Object.fromEntries(Object.entries(values).map(([name, { help }]) => [name, help])),
    ...(circle && { "leader, helpers, everyone": `the circle, in which each person has ${stats}` }),
  };
}

/** By a system that was made from another: how to make it again with formulas for some named rules. */
const remakers = new WeakMap<System, (formulas: Formulas) => System>();

/** A rule text is compiled again with the formulas in it. A plug-in has its functions replaced. */
function remade(system: System, formulas: Formulas): System {
  const remake = remakers.get(system);
  if (remake) return remake(formulas);
  if (system.origin) return systemOfText(system.origin as RuleSet, formulas);
  const names = Object.keys(formulas).map((name) => ({ name }));
  return onPlugIn(system, { ...parseFile(sourceOf("")), defines: formulaDefines(formulas, names) });
}

/** The system of a recipe, which is made only once. */
function once(
  base: System | undefined,
  recipe: Recipe,
  make: () => System,
  remake?: (formulas: Formulas) => System,
): Derived {
  const known = made.get(base ?? made) ?? new Map<string, Derived>();
  made.set(base ?? made, known);
  const key = JSON.stringify(recipe);
  if (!known.has(key)) {
    if (known.size === MOST_KEPT) known.delete(known.keys().next().value as string);
    const system = Object.defineProperty(make(), "recipe", { value: recipe }) as Derived;
    if (remake) remakers.set(system, remake);
    system.play &&= { ...system.play, withHabits: (habits) => remade(system, habits) };
    known.set(key, system);
  }
  return known.get(key) as Derived;
}

export interface RulesOptions {
  /** The system's name, in kebab-case. */
  name?: string;
  /** What messages call the text, such as its file's name. */
  place?: string;
  /** The systems that `extends` may name: the built-in ones unless given. */
  systems?: readonly System[];
  /** The rule files that it may extend, by their paths from its own folder: their texts, or a way to read them. */
  files?: Record<string, string> | ReadText;
}

function readerOf(files: RulesOptions["files"] = {}): ReadText {
  return typeof files === "function"
    ? files
    : (path) => (Object.hasOwn(files, path) ? files[path] : undefined);
}

/** The system that a rule file's text describes. */
export function compileRules(
  text: string,
  { name = "rules", place = name, systems = builtInSystems, files }: RulesOptions = {},
): Derived {
  const { system, base, texts } = systemOfFile(
    sourceOf(text, place),
    name,
    systems,
    readerOf(files),
  );
  const recipe: Recipe = {
    kind: "file",
    text,
    name,
    place,
    ...(Object.keys(texts).length > 0 && { extended: texts }),
    ...(base && { base: recipeOf(base) ?? base.name }),
  };
  return once(base, recipe, () => system);
}

/** The system "roll". Its parameters are the formulas' free names, and `formula` if there are several. */
export function compileRoll(formulas: readonly string[]): Derived {
  return once(undefined, { kind: "roll", formulas: [...formulas] }, () => systemOfRoll(formulas));
}

/** The rules that a formula can replace, by name. */
export function namedRulesOf(system: System): (NamedRule & { name: string; sees: string[] })[] {
  return Object.entries(system.namedRules ?? rulesOfPlugIn(system)).map(
    ([name, { help, sees = [] }]) => ({
      name,
      help,
      sees: [...sees, "written"],
    }),
  );
}

function measured(system: System, formulas: Record<string, string>): System {
  return Object.entries(formulas).reduce(
    (base, [name, text]) => withMeasure(base, name, text),
    system,
  );
}

/** A system with some named rules replaced by formulas. */
export function withRules(system: System, formulas: Formulas): System {
  if (Object.keys(formulas).length === 0) return system;
  const known = namedRulesOf(system).map(({ name }) => name);
  const unknown = Object.keys(formulas).find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new InputError(
      `${system.name} has no rule named ${quoted(unknown)}.${didYouMean(unknown, known) || ` Its rules are ${listed(known) || "none"}`}`,
    );
  const base = recipeOf(system) ?? system.name;
  return once(
    system,
    { kind: "rules", base, formulas: { ...formulas } },
    () => remade(system, formulas),
    (more) => remade(system, { ...formulas, ...more }),
  );
}

/** A system with further measures, each of which may use those before it. */
export function withMeasures(system: System, formulas: Formulas): System {
  if (Object.keys(formulas).length === 0) return system;
  return once(
    system,
    { kind: "measures", base: recipeOf(system) ?? system.name, formulas: { ...formulas } },
    () => measured(system, formulas),
    (rules) => measured(remade(system, rules), formulas),
  );
}

/** A system whose measures are of just the trials that meet a condition. It may use all the system's measures. */
export function withCondition(system: System, formula: string): System {
  return once(
    system,
    { kind: "when", base: recipeOf(system) ?? system.name, formula },
    () => withConditionOf(system, formula),
    (rules) => withConditionOf(remade(system, rules), formula),
  );
}

/** The system that a recipe describes. `systems` are those that it may start from. */
export function rebuild(
  recipe: Recipe | string,
  systems: readonly System[] = builtInSystems,
): System {
  if (typeof recipe === "string") {
    const system = systems.find(({ name }) => name === recipe);
    if (!system) throw new InputError(`there is no system named ${quoted(recipe)}`);
    return system;
  }
  if (recipe.kind === "roll") return compileRoll(recipe.formulas);
  if (recipe.kind === "when") return withCondition(rebuild(recipe.base, systems), recipe.formula);
  if (recipe.kind !== "file")
    return (recipe.kind === "rules" ? withRules : withMeasures)(
      rebuild(recipe.base, systems),
      recipe.formulas,
    );
  const base = recipe.base === undefined ? undefined : rebuild(recipe.base, systems);
  return once(
    base,
    recipe,
    () =>
      systemOfFile(
        sourceOf(recipe.text, recipe.place),
        recipe.name,
        base ? [base] : [],
        readerOf(recipe.extended),
      ).system,
  );
}
