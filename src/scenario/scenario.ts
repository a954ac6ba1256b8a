// A scenario is a question that has been checked: a system, its values, and what to compare.
// `buildScenario` makes one from a draft, and `plannedCells` (plan.ts) lays it out as cells.
import { at, InputError } from "../errors.js";
import type { Glossary } from "../result.js";
import type { Settings } from "../settings.js";
import type { System } from "../systems/definition.js";
import type { Params, Value } from "../systems/parameters.js";
import { oneLine, quoted } from "../words.js";
import type { Draft, TypedValue } from "./draft.js";
import { checkComparable, glossaryOf } from "./glossary.js";
import { type Axis, exclusiveWith, isSet, type Layer } from "./layers.js";
import { type Layout, readLayout } from "./layout.js";
import { checkSize, LONGEST_DESCRIPTION, LONGEST_NAME, MOST_CELLS } from "./limits.js";
import { definitionIn, itemsIn } from "./parse/formula-lists.js";
import { formulaText, readLayer, readNamed } from "./parse/layers.js";
import { findQuantities } from "./parse/lookup.js";
import { plain, wordsUpTo } from "./parse/names.js";
import { settingParsers } from "./parse/settings.js";
import { type PartyFields, withParty } from "./party/circle.js";
import { type Formulas, Rulebook } from "./rulebook.js";
import { casesOf, type Subject, subjectOf } from "./subject.js";

/** A question, checked and ready to run. */
export interface Scenario extends Omit<Subject, "system">, PartyFields {
  /**
   * The system before any case or variant, with the scenario's own formulas applied: its replaced
   * named rules, added measures and condition.
   */
  system: System;
  /** The formulas that change the system. `rulebookOf` gives an empty one if this is absent. */
  rulebook?: Rulebook;
  /** All the systems that were available by name: the built-in ones, and any from plug-ins. */
  known?: readonly System[];
  title?: string;
  description?: string;
  /** The values that hold in every cell. */
  set: Params;
  /** The names in `set` that a book gives to all its tables. No note is made if one of them has no effect. */
  houseRules?: string[];
  /** The parameters that are swept. */
  axes: Axis[];
  cases: Layer[];
  variants: Layer[];
  /** The measures and facts to show first, if any were asked for. */
  featured: string[];
  settings: Settings;
  layout?: Layout;
}

function placeOf({ name, place }: TypedValue): string {
  return place?.startsWith("--") ? place : [place, name].filter(Boolean).join(": ");
}

/** The measures that are defined as `name = formula`. A flag can choose one that the file defines. */
function measuresDefinedIn(entries: TypedValue[]): Formulas {
  const definitions = entries
    .flatMap(({ typed }) => itemsIn(typed).map(definitionIn))
    .filter((definition) => definition !== undefined);
  return Object.fromEntries(definitions.map(([name, formula]) => [plain(name), oneLine(formula)]));
}

/** The name in one item of `measures`, which is a name alone or `name = formula`. */
function measureNameIn(item: string): string {
  const name = definitionIn(item)?.[0];
  if (name || !/[<>=+*/(]|\s(and|or|-)\s|^not\s/i.test(item)) return name ?? item;
  throw new InputError(`a formula needs a name, as in ${quoted(`mine = ${item}`)}`);
}

/**
 * The rulebook with the measures and the condition among `entries`. Each is compiled here, so that
 * an error names the flag or line that it came from.
 */
function rulebookFor(origin: System, rules: Formulas, entries: TypedValue[]): Rulebook {
  const measured = entries.filter(({ name }) => name === "measures");
  const unconditional = new Rulebook(origin, rules, measuresDefinedIn(measured));
  at(measured.map(placeOf).at(-1), () => unconditional.systemUnder());
  const when = entries.findLast(({ name }) => name === "when");
  if (!when) return unconditional;
  const rulebook = new Rulebook(origin, rules, unconditional.measures, formulaText(when.typed));
  at(placeOf(when), () => rulebook.systemUnder());
  return rulebook;
}

function readSettings(
  [system, ...others]: System[],
  entries: TypedValue[],
): Pick<Scenario, "settings" | "featured"> {
  const settings: Record<string, unknown> = {};
  let featured: string[] = [];
  for (const entry of entries) {
    const { name, typed } = entry;
    at(placeOf(entry), () => {
      const names = (): string[] => itemsIn(typed).map(measureNameIn);
      if (name === "measures") featured = findQuantities(system, names(), others);
      else if (name !== "when")
        settings[name] = settingParsers[name as keyof Settings]([typed].flat().join(", "));
    });
  }
  return { settings, featured };
}

export function cellCount({
  axes,
  cases,
  variants,
}: Pick<Scenario, "axes" | "cases" | "variants">): number {
  const layers = Math.max(1, cases.length) * (variants.length + 1);
  return axes.reduce((cells, { values }) => cells * values.length, layers);
}

export function rulebookOf({ system, rulebook }: Pick<Scenario, "system" | "rulebook">): Rulebook {
  return rulebook ?? new Rulebook(system, {}, {});
}

/** The base's system, and then each other that a variant has. */
export function systemsOf(scenario: Pick<Scenario, "system" | "rulebook" | "variants">): System[] {
  const others = scenario.variants.filter(({ other }) => other);
  return [scenario.system, ...others.map((variant) => rulebookOf(scenario).systemUnder(variant))];
}

/** The parameters of all those systems. Of two with one name, the earlier system's stands for both. */
export function parametersOf(scenario: Scenario): System["parameters"] {
  const all = systemsOf(scenario).map(({ parameters }) => parameters);
  return Object.assign({}, ...all, ...[...all].reverse());
}

/** The names and labels that a scenario's result will have. */
export function scenarioGlossary(scenario: Scenario): Glossary {
  const { cases, variants } = scenario;
  const [system, ...others] = systemsOf(scenario);
  const ruleNames = [rulebookOf(scenario), ...cases, ...variants].flatMap(({ rules = {} }) =>
    Object.keys(rules),
  );
  return glossaryOf(system, others, others.length > 0 ? [...ruleNames, "rules"] : ruleNames);
}

/** Refuses a sweep, cases and variants, for a command that looks at one situation. */
export function checkSingle({ axes, cases, variants }: Scenario, command: string): void {
  if (axes.length > 0)
    throw new InputError(`${command} takes one situation, but ${axes[0].name} has several values`);
  if (cases.length + variants.length > 0)
    throw new InputError(`${command} takes one situation, with no cases or variants`);
}

/** Merges the draft's layers, the last winning. A parameter with several values becomes an axis. */
function mergeLayers(
  system: System,
  layers: TypedValue[][],
): Pick<Scenario, "set" | "axes"> & { rules: Formulas } {
  const rules: Formulas = {};
  const given = new Map<string, Value[]>();
  for (const entries of layers) {
    const layer = readLayer(system, entries);
    Object.assign(rules, layer.rules);
    for (const [name, values] of layer.values) {
      if (isSet(values)) for (const excluded of exclusiveWith(system, name)) given.delete(excluded);
      // A map keeps its order of entry, so an axis that is given again stays in its place.
      if (given.get(name)?.length === 1) given.delete(name);
      given.set(name, values);
    }
  }
  const set: Record<string, Value> = {};
  const axes: Axis[] = [];
  for (const [name, values] of given) {
    if (values.length > 1) axes.push({ name, values });
    else set[name] = values[0];
  }
  return { set, axes, rules };
}

/** Checks a draft against its system. `systems` are those that it can name. */
export function buildScenario(
  draft: Draft,
  systems: readonly System[],
  subject = subjectOf(draft, systems),
): Scenario {
  const origin = subject.system;
  const { set, axes, rules } = mergeLayers(origin, draft.layers);
  const cases = readNamed(origin, "case", casesOf(subject, draft), axes, systems);
  const variants = readNamed(origin, "variant", draft.variants, axes, systems);
  checkSize(cellCount({ axes, cases, variants }), MOST_CELLS, "a sweep");
  const rulebook = rulebookFor(origin, rules, draft.settings);
  const system = rulebook.systemUnder();
  const title = draft.title && wordsUpTo(LONGEST_NAME, "a title", draft.title);
  const description =
    draft.description && wordsUpTo(LONGEST_DESCRIPTION, "a description", draft.description);
  const compared = systemsOf({ system, rulebook, variants });
  checkComparable(compared);
  const { settings, featured } = readSettings(compared, draft.settings);
  // A roll with no sweep shows its distribution by default.
  if (subject.roll && system.tallies && axes.length === 0) settings.distribution ??= true;
  const scenario = {
    ...subject,
    system,
    rulebook,
    known: systems,
    title,
    description,
    set,
    axes,
    cases,
    variants,
    layout: readLayout(draft.layout),
    settings,
    featured,
  };
  return withParty(scenario, draft);
}
