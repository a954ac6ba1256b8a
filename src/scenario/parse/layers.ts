// Reads what was typed for parameters and named rules into layers (see ../layers.ts).

import { at, InputError } from "../../errors.js";
import { parameterFormula, withRules } from "../../language/index.js";
import { BASE } from "../../result.js";
import type { System } from "../../systems/definition.js";
import type { Value } from "../../systems/parameters.js";
import { asFormula } from "../../systems/written.js";
import { oneLine, quoted } from "../../words.js";
import type { NamedValues, TypedValue } from "../draft.js";
import { type Axis, exclusiveWith, isSet, type Layer } from "../layers.js";
import { LONGEST_NAME } from "../limits.js";
import { type Formulas, ruleNamesOf } from "../rulebook.js";
import { otherSubject } from "../subject.js";
import { findParameter } from "./lookup.js";
import { plain, wordsUpTo } from "./names.js";
import { parseValues, type TypedText } from "./values.js";

/** A formula as one line. It drops a spreadsheet's leading "=", and joins what YAML has cut at commas. */
export function formulaText(typed: TypedText): string {
  return oneLine([typed].flat().join(", ")).replace(/^=\s*/, "");
}

/** Text that cannot be read as values is a formula, if it mentions another parameter. */
function valuesOrFormula(system: System, name: string, typed: TypedText): Value[] {
  try {
    return parseValues(system.parameters[name], typed);
  } catch (error) {
    const text = formulaText(typed);
    if (!parameterFormula(system, name, text)) throw error;
    return [asFormula(text)];
  }
}

/** Sorts some entries into the values of parameters, and the formulas that replace named rules. */
export function readLayer(
  system: System,
  entries: TypedValue[],
): { values: Map<string, Value[]>; rules: Formulas } {
  const layer = new Map<string, Value[]>();
  const rules: Formulas = {};
  for (const { name: typedName, typed, place } of entries) {
    at(place, () => {
      const isParameter = Object.hasOwn(system.parameters, plain(typedName));
      const name = findParameter(system, typedName, isParameter ? [] : ruleNamesOf(system));
      if (layer.has(name) || Object.hasOwn(rules, name))
        throw new InputError(`${name} is given twice`, name);
      if (!Object.hasOwn(system.parameters, name)) {
        rules[name] = formulaText(typed);
        // Read here, so that a mistake in it is reported with its flag or line.
        withRules(system, { [name]: rules[name] });
        return;
      }
      const label = place?.startsWith(`--${name}`) ? undefined : name;
      const values = at(label, () => valuesOrFormula(system, name, typed));
      const excluded =
        isSet(values) && exclusiveWith(system, name).find((other) => isSet(layer.get(other)));
      if (excluded)
        throw new InputError(
          `give ${excluded} or ${name}, not both: a roster lists every helper`,
          name,
        );
      layer.set(name, values);
    });
  }
  return { values: layer, rules };
}

/** Whether an entry of a variant's names a whole other system. */
export function namesOtherRules({ name }: TypedValue): boolean {
  return plain(name) === "rules";
}

/** Reads cases or variants. `systems` are those that a variant may name. */
export function readNamed(
  base: System,
  what: "case" | "variant",
  all: NamedValues[],
  axes: Axis[],
  systems: readonly System[],
): Layer[] {
  const seen = new Set(what === "variant" ? [BASE] : []);
  return all.map(({ name: typedName, entries, place }) => {
    const name = at(place, () => wordsUpTo(LONGEST_NAME, `a ${what}'s name`, typedName));
    const entry =
      what === "variant" && !base.parameters.rules ? entries.find(namesOtherRules) : undefined;
    const second = entry && entries.find((each) => each !== entry && namesOtherRules(each));
    if (second)
      throw new InputError(
        `the variant ${quoted(name)} can have only one rule file. To use two, have one of them extend the other`,
      );
    const other = entry && otherSubject(entry, name, systems);
    const system = other?.system ?? base;
    const { values: layer, rules } = readLayer(
      system,
      entries.filter((each) => each !== entry),
    );
    return at(place, () => {
      if (name === "") throw new InputError(`a ${what} needs a name`);
      if (seen.has(plain(name)))
        throw new InputError(`there is already a ${what} named ${quoted(name)}`);
      seen.add(plain(name));
      const set: Record<string, Value> = {};
      for (const [parameter, values] of layer) {
        const touched = [parameter, ...(isSet(values) ? exclusiveWith(system, parameter) : [])];
        const swept = axes.find((axis) => touched.includes(axis.name));
        const sets = `the ${what} ${quoted(name)} sets ${parameter}`;
        if (swept) throw new InputError(`${sets}, but the sweep runs over ${swept.name}`);
        if (values.length > 1)
          throw new InputError(`${sets} to several values, and only a sweep can`);
        set[parameter] = values[0];
      }
      return {
        name,
        set,
        ...(Object.keys(rules).length > 0 && { rules }),
        ...(other && { other }),
      };
    });
  });
}
