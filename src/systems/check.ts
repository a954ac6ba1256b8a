// Checks a system's definition when it is made, and what a plug-in's amended rules return.
import { closest, distance } from "fastest-levenshtein";
import { InputError, RunError } from "../errors.js";
import { listed, quoted } from "../words.js";
import type { System } from "./definition.js";
import { isNumeric } from "./parameters.js";

const NAME = /^[a-z0-9]+(-[a-z0-9]+)*$/;

/** A parameter is also a flag and a key in a link, so it cannot take one of these names. */
export const RESERVED = new Set(
  `case columns decimals distribution engine for format help largest measure out paper plugin
  precision rows seed shade target title trials until variant version workers`.split(/\s+/),
);

/** A definition's keys. Most may be left out, so nothing else would show them to be misspelt. */
const KEYS =
  `name title game parameters outcomes turn summary rules derive events tallies facts rulings illegal unfunded unfundedEnds idle
  remarks roll long signatures start`.split(/\s+/);

/** Refuses a definition that would fail later, and less clearly. A JavaScript plug-in has no types. */
export function checkDefinition(system: System, base?: System): void {
  const refuse = (problem: string): never => {
    throw new InputError(`the system ${quoted(String(system.name))} ${problem}`);
  };
  if (typeof system.name !== "string" || !system.title) refuse("needs a name and a title");
  if (typeof system.turn !== "function") refuse("needs a turn function");
  if (!system.parameters) refuse("needs parameters");
  if (Object.keys(system.outcomes ?? {}).length === 0) refuse("needs at least one outcome");
  for (const key of Object.keys(system)) {
    if (KEYS.includes(key)) continue;
    const meant = closest(key, KEYS);
    if (distance(key, meant) <= (key.length > 5 ? 2 : 1))
      refuse(`has the key ${key}. Did you mean ${meant}?`);
  }
  const { unfundedEnds = "unfunded" } = system;
  if (system.unfunded && !system.outcomes[unfundedEnds])
    refuse(`needs an outcome named "${unfundedEnds}"`);

  const measures = [system.outcomes, system.events, system.tallies, system.facts].flatMap((group) =>
    Object.entries(group ?? {}),
  );
  const parameters = Object.entries(system.parameters);
  for (const name of [system.name, ...[...parameters, ...measures].map(([key]) => key)]) {
    if (!NAME.test(name)) refuse(`has the name ${quoted(name)}, which is not kebab-case`);
  }
  for (const [name, described] of [...parameters, ...measures]) {
    if (!described?.label) refuse(`gives ${name} no label`);
  }
  const names = measures.map(([name]) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) refuse(`has two measures or facts named ${twice}`);

  for (const [name, parameter] of parameters) {
    const value = parameter.default;
    if (RESERVED.has(name)) refuse(`cannot have a parameter named ${name}: that is an option`);
    if (!parameter.kind) refuse(`must make ${name} with whole(), chance(), choice() or the like`);
    if (parameter.kind === "choice" && (!parameter.choices || Array.isArray(parameter.choices)))
      refuse(
        `must give ${name} its choices, as in choices: { fast: "in haste", slow: "with care" }`,
      );
    const fits = isNumeric(parameter)
      ? (value as number) >= parameter.min && (value as number) <= parameter.max
      : !parameter.choices || Object.hasOwn(parameter.choices, String(value));
    if (value !== null && !fits) refuse(`gives ${name} a default that is not among its values`);
  }

  const known = Object.keys(base?.rules ?? {});
  const unknown = base && Object.keys(system.rules ?? {}).find((name) => !known.includes(name));
  if (unknown)
    refuse(`replaces ${unknown}, but ${base.name}'s rules are ${listed(known) || "none"}`);
}

type Rule = (...given: unknown[]) => unknown;

/** Rules that replace a system's own, each made to refuse an answer that would pass for false or 0. */
export function checkedRules(base: System, rules: object = {}): Record<string, Rule> {
  const checked = Object.entries(rules).map(([name, rule]: [string, Rule]): [string, Rule] => [
    name,
    (...given) => {
      const answer = rule(...given);
      if (typeof answer === "number" && !Number.isNaN(answer)) return answer;
      const written = (base.rules as Record<string, Rule>)[name](...given);
      if (
        !Number.isNaN(answer) &&
        typeof answer === typeof written &&
        (answer === null) === (written === null)
      )
        return answer;
      const gave = typeof answer === "string" ? `the text ${quoted(answer)}` : String(answer);
      throw new RunError(
        `the rule ${name} gave ${gave}, where the written rule gives ${JSON.stringify(written)}`,
      );
    },
  ]);
  return Object.fromEntries(checked);
}
