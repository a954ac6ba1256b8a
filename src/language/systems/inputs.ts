// Turns a system's parameters into inputs, which are the names that a formula reads from outside itself.
import type { System } from "../../systems/definition.js";
import { isNumeric, members, type Parameter, type Params } from "../../systems/parameters.js";
import type { Input } from "../compile/front-end/scope.js";
import { certaintyOf } from "../run/machine.js";
import { fail, MOST_BYTES } from "../source.js";

/** The parameters that a file adds to a game or a plug-in. */
const added = new WeakSet<Parameter>();

/**
 * The field of `p` that holds a parameter. An added one gets a prefix, so that it cannot clash with
 * a field that the system's `derive` sets.
 */
export function fieldOf(name: string, parameter: Parameter): string {
  return added.has(parameter) ? `given ${name}` : name;
}

/** Marks the parameters that are not `inherited` as added, for `fieldOf`, and returns their names. */
export function markAdded(
  parameters: System["parameters"],
  inherited: System["parameters"],
): string[] {
  const names = Object.keys(parameters).filter((name) => !Object.hasOwn(inherited, name));
  for (const name of names) added.add(parameters[name]);
  return names;
}

/** Marks the added parameters, and returns a function that gives their values under their fields' names. */
export function aliasesOf(
  parameters: System["parameters"],
  inherited: System["parameters"],
): (p: Params) => Params {
  const names = markAdded(parameters, inherited);
  return (p) => Object.fromEntries(names.map((name) => [fieldOf(name, parameters[name]), p[name]]));
}

/**
 * An input for each parameter. It reads a situation's `p`, or with `asGiven` the parameters before
 * `derive`. With `namesChances`, a turn asks the engine for a chance by its parameter's name and
 * never sees its value. `p` must then have the fields that `certainties` adds.
 */
export function parameterInputs(
  parameters: System["parameters"],
  { asGiven = false, namesChances = false } = {},
): Map<string, Input> {
  const entries = Object.entries(parameters);
  const rosters = entries.filter(([, { replaces }]) => replaces);
  return new Map(
    entries.map(([name, parameter]): [string, Input] => {
      const field = asGiven ? name : fieldOf(name, parameter);
      const isChance = parameter.kind === "chance";
      const [roster, list] = rosters.find(([, { replaces }]) => replaces?.includes(name)) ?? [];
      const read: Input["read"] = (p, at) => {
        if (parameter.kind === "roster") fail(at, `${name} is a list, which a formula cannot use`);
        const party = roster && p[roster];
        if (!party) return p[field] ?? fail(at, `${name} is not set, so a formula cannot use it`);
        if (list?.replaces?.[0] === name)
          return members(party as string).length + (list.unlisted ?? 0);
        return fail(at, `${name} has no one value while ${roster} is given`);
      };
      const type = parameter.kind === "switch" ? "truth" : parameter.choices ? "text" : "number";
      const choices = parameter.choices && Object.keys(parameter.choices);
      // A file's parameter may have its range narrowed after it is compiled. A text is its number in the file.
      const range: Input["range"] = isNumeric(parameter)
        ? () => ({ least: parameter.min, most: parameter.max, whole: parameter.kind === "whole" })
        : () => ({ least: 0, most: type === "truth" ? 1 : MOST_BYTES, whole: true });
      return [
        name,
        {
          type,
          what: "a parameter",
          isChance,
          namedChance: isChance && namesChances ? field : undefined,
          read,
          choices,
          range,
        },
      ];
    }),
  );
}

/**
 * Returns a function that adds a field to `derived` for each chance parameter: 0 or 1 if the chance
 * is that, and otherwise −1.
 */
export function certainties(
  parameters: System["parameters"],
): (derived: Record<string, unknown>, p: Params) => Params {
  const fields = Object.entries(parameters)
    .filter(([, { kind }]) => kind === "chance")
    .map(([name, parameter]) => fieldOf(name, parameter))
    .map((field) => [field, certaintyOf(field)]);
  return (derived, p) => {
    for (const [field, certainty] of fields) {
      const chance = derived[field] ?? p[field];
      derived[certainty] = chance === 0 || chance === 1 ? chance : -1;
    }
    return derived as Params;
  };
}
