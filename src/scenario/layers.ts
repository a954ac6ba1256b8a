import { at, InputError } from "../errors.js";
import { BASE } from "../result.js";
import type { System } from "../systems/definition.js";
import type { Params, Value } from "../systems/parameters.js";
import { quoted } from "../words.js";
import type { NamedValues, TypedValue } from "./draft.js";
import { LONGEST_NAME } from "./limits.js";
import { findParameter } from "./lookup.js";
import { plain, wordsUpTo } from "./names.js";
import { parseValues } from "./values.js";

export interface Axis {
  name: string;
  values: Value[];
}

/** A case or a variant. */
export interface Layer {
  name: string;
  set: Params;
}

/** The parameters that cannot be in force together with `name`: a roster, or what it replaces. */
export function rivalsOf(system: System, name: string): readonly string[] {
  const { parameters } = system;
  const rosters = Object.keys(parameters).filter((other) =>
    parameters[other].replaces?.includes(name),
  );
  return parameters[name].replaces ?? rosters;
}

/** Whether a layer sets a parameter, or puts it out of force by setting its rival. */
export function touches(system: System, { set }: Layer, name: string): boolean {
  return name in set || rivalsOf(system, name).some((rival) => (set[rival] ?? null) !== null);
}

/** `earlier`, with `later` laid over it. */
export function overlay(system: System, earlier: Params, later: Params): Params {
  const params: Record<string, Value> = { ...earlier };
  for (const name in later) {
    if (later[name] !== null) for (const rival of rivalsOf(system, name)) delete params[rival];
  }
  return Object.assign(params, later);
}

export function isSet(values: Value[] | undefined): boolean {
  return values?.some((value) => value !== null) ?? false;
}

export function readLayer(system: System, entries: TypedValue[]): Map<string, Value[]> {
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

export function readNamed(system: System, what: string, all: NamedValues[], axes: Axis[]): Layer[] {
  const seen = new Set(what === "variant" ? [BASE] : []);
  return all.map(({ name: typedName, entries, place }) => {
    const name = at(place, () => wordsUpTo(LONGEST_NAME, `a ${what}'s name`, typedName));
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
