import { BASE } from "../engine/result.js";
import { at, InputError } from "../errors.js";
import type { System } from "../systems/definition.js";
import type { Params, Value } from "../systems/parameters.js";
import { grouped, oneLine, quoted } from "../words.js";
import type { Draft, Entry, NamedEntries } from "./draft.js";
import { quantitiesOf } from "./glossary.js";
import { MOST_CELLS } from "./limits.js";
import { nameAmong, plain } from "./names.js";
import { type Settings, settingParsers } from "./settings.js";
import { parseValues, type Typed } from "./values.js";

export interface Axis {
  name: string;
  values: Value[];
}

/** A case or a variant. */
export interface Layer {
  name: string;
  set: Params;
}

/** A question, checked and ready to run. */
export interface Scenario {
  system: System;
  title?: string;
  description?: string;
  set: Params;
  axes: Axis[];
  cases: Layer[];
  variants: Layer[];
  /** The measures and facts to show first, if any were asked for. */
  featured: string[];
  settings: Settings;
}

export function findSystem(systems: readonly System[], typed: string): System {
  const names = systems.map(({ name }) => name);
  return systems[names.indexOf(nameAmong(typed, names, "a system"))];
}

export function findParameter(system: System, typed: string): string {
  return nameAmong(typed, Object.keys(system.parameters), `a parameter of ${system.name}`);
}

export function findQuantities(system: System, typed: Typed): string[] {
  const known = quantitiesOf(system).map(({ name }) => name);
  const names = [typed].flat().flatMap((text) => text.split(","));
  return [
    ...new Set(names.map((name) => nameAmong(name, known, `a measure or fact of ${system.name}`))),
  ];
}

/** The parameters that cannot be in force together with `name`: a roster, or what it replaces. */
export function rivalsOf(system: System, name: string): readonly string[] {
  const { parameters } = system;
  const rosters = Object.keys(parameters).filter((other) =>
    parameters[other].replaces?.includes(name),
  );
  return parameters[name].replaces ?? rosters;
}

/** `earlier`, with `later` laid over it. */
export function overlay(system: System, earlier: Params, later: Params): Params {
  const params: Record<string, Value> = { ...earlier };
  for (const name in later) {
    if (later[name] !== null) for (const rival of rivalsOf(system, name)) delete params[rival];
  }
  return Object.assign(params, later);
}

function isSet(values: Value[] | undefined): boolean {
  return values?.some((value) => value !== null) ?? false;
}

function readLayer(system: System, entries: Entry[]): Map<string, Value[]> {
  const layer = new Map<string, Value[]>();
  for (const { name: typedName, typed, place } of entries) {
    at(place, () => {
      const name = findParameter(system, typedName);
      if (layer.has(name)) throw new InputError(`${name} is given twice`, name);
      const label = place?.startsWith(`--${name}`) ? undefined : name;
      const values = at(label, () => parseValues(system.parameters[name], typed));
      const rival =
        isSet(values) && rivalsOf(system, name).find((other) => isSet(layer.get(other)));
      if (rival)
        throw new InputError(
          `give ${rival} or ${name}, not both: a roster lists every helper`,
          name,
        );
      layer.set(name, values);
    });
  }
  return layer;
}

function readNamed(system: System, what: string, all: NamedEntries[], axes: Axis[]): Layer[] {
  const seen = new Set(what === "variant" ? [BASE] : []);
  return all.map(({ name: typedName, entries, place }) => {
    const name = oneLine(typedName);
    const layer = readLayer(system, entries);
    return at(place, () => {
      if (name === "") throw new InputError(`a ${what} needs a name`);
      if (seen.has(plain(name)))
        throw new InputError(`there is already a ${what} named ${quoted(name)}`);
      seen.add(plain(name));
      const set: Record<string, Value> = {};
      for (const [parameter, values] of layer) {
        const touched = [parameter, ...(isSet(values) ? rivalsOf(system, parameter) : [])];
        const swept = axes.find((axis) => touched.includes(axis.name));
        const sets = `the ${what} ${quoted(name)} sets ${parameter}`;
        if (swept) throw new InputError(`${sets}, but the sweep runs over ${swept.name}`);
        if (values.length > 1)
          throw new InputError(`${sets} to several values, and only a sweep can`);
        set[parameter] = values[0];
      }
      return { name, set };
    });
  });
}

function readSettings(system: System, entries: Entry[]): Pick<Scenario, "settings" | "featured"> {
  const settings: Record<string, unknown> = {};
  let featured: string[] = [];
  for (const { name, typed, place } of entries) {
    at(place?.startsWith("--") ? place : [place, name].filter(Boolean).join(": "), () => {
      if (name === "measures") featured = findQuantities(system, typed);
      else settings[name] = settingParsers[name as keyof Settings]([typed].flat().join(", "));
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

export function checkSize(cells: number, most: number, what: string): void {
  if (cells <= most) return;
  const count = cells < 1e21 ? grouped(cells) : cells.toExponential(0);
  throw new InputError(
    `that is ${count} cells, and ${what} has at most ${grouped(most)}. Use fewer values or wider steps`,
  );
}

/** Refuses a sweep, cases and variants, for a command that looks at one situation. */
export function checkSingle({ axes, cases, variants }: Scenario, command: string): void {
  if (axes.length > 0)
    throw new InputError(`${command} takes one situation, but ${axes[0].name} has several values`);
  if (cases.length + variants.length > 0)
    throw new InputError(`${command} takes one situation, with no cases or variants`);
}

/** Checks a draft against its system, and settles which layer wins. */
export function buildScenario(draft: Draft, systems: readonly System[]): Scenario {
  const system = at(draft.system?.place, () =>
    findSystem(systems, String(draft.system?.typed ?? "")),
  );
  const given = new Map<string, Value[]>();
  for (const entries of draft.layers) {
    for (const [name, values] of readLayer(system, entries)) {
      if (isSet(values)) for (const rival of rivalsOf(system, name)) given.delete(rival);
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
  const cases = readNamed(system, "case", draft.cases, axes);
  const variants = readNamed(system, "variant", draft.variants, axes);
  checkSize(cellCount({ axes, cases, variants }), MOST_CELLS, "a sweep");
  const [title, description] = [draft.title, draft.description].map(
    (text) => text && oneLine(text),
  );
  return {
    system,
    title,
    description,
    set,
    axes,
    cases,
    variants,
    ...readSettings(system, draft.settings),
  };
}
