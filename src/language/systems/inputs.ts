// Turns a system's parameters into inputs, which are the names that a formula reads from outside itself.
import type { System } from "../../systems/definition.js";
import { isNumeric, members, type Parameter, type Params } from "../../systems/parameters.js";
import type { Input } from "../compile/front-end/scope.js";
import { certaintyOf } from "../run/machine.js";
import { fail, MOST_BYTES } from "../source.js";

/** The parameters that a file adds to a game or a plug-in. */
const added = new WeakSet<Parameter>();

/** The field of `p` that holds a parameter. An added one has another name there, as the system's `derive` may use its own. */
export function fieldOf(name: string, parameter: Parameter): string {
  return added.has(parameter) ? `given ${name}` : name;
}

/** Notes which of some parameters are added to the `inherited` ones. What it returns gives their fields. */
export function aliasesOf(
  parameters: System["parameters"],
  inherited: System["parameters"],
): (p: Params) => Params {
  const own = Object.keys(parameters).filter((name) => !Object.hasOwn(inherited, name));
  for (const name of own) added.add(parameters[name]);
  return (p) => Object.fromEntries(own.map((name) => [fieldOf(name, parameters[name]), p[name]]));
}

/**
 * Inputs read a situation's `p`, or with `asGiven` the parameters alone. A program's own take each chance
 * by its name (`namesChances`), and its `p` must then have their `certainties`.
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

/** What it returns adds to some `derived` values whether each chance parameter is 0, 1, or between. */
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
