// A system's parameters and facts, as formulas see them.
import type { System } from "../../systems/definition.js";
import { isNumeric, members, type Parameter, type Params } from "../../systems/parameters.js";
import type { Input } from "../compile/scope.js";
import { certaintyOf } from "../run/machine.js";
import { fail, MOST_BYTES } from "../source.js";

export interface Field extends Input {
  /** The fields of `p` that it reads. */
  fields: string[];
}

/** Parameters that a file adds to a system. They are read under another name, as the system's `derive` may use theirs. */
export const added = new WeakSet<Parameter>();

export function aliasOf(name: string): string {
  return `given ${name}`;
}

export function parameterInputs(
  parameters: System["parameters"],
  aliased = true,
): Map<string, Field> {
  const entries = Object.entries(parameters);
  const rosters = entries.filter(([, { replaces }]) => replaces);
  return new Map(
    entries.map(([name, parameter]): [string, Field] => {
      const field = aliased && added.has(parameter) ? aliasOf(name) : name;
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
          isChance: parameter.kind === "chance",
          read,
          choices,
          range,
          fields: roster ? [field, roster] : [field],
        },
      ];
    }),
  );
}

/** The inputs of a system that is all a program, with the `derive` that its named chances need. */
export function programInputs(parameters: System["parameters"]): {
  inputs: Map<string, Field>;
  derive(p: Params): Params;
} {
  const inputs = parameterInputs(parameters);
  const chances = [...inputs].filter(([name]) => parameters[name].kind === "chance");
  for (const [name, input] of chances) input.namedChance = name;
  const fields = chances.map(([name]) => [name, certaintyOf(name)]);
  return {
    inputs,
    derive: (p) =>
      Object.fromEntries(
        fields.map(([name, field]) => [field, p[name] === 0 || p[name] === 1 ? p[name] : -1]),
      ),
  };
}
