// The system that a scenario is about: one that has a name, a rule file, or a roll.

import { at, errorAt, InputError } from "../errors.js";
import { EXAMPLES } from "../generated/examples.js";
import { compileRoll, compileRules, wholeTextOf } from "../language/index.js";
import { rollsIn } from "../language/syntax/rolls.js";
import type { System } from "../systems/definition.js";
import { quoted } from "../words.js";
import type { Draft, NamedValues, TypedValue } from "./draft.js";
import { LONGEST_NAME } from "./limits.js";
import { itemsIn } from "./parse/formula-lists.js";
import { findSystem } from "./parse/lookup.js";
import { isRuleFile, nameAmong, plain, systemName } from "./parse/names.js";

export interface Subject {
  system: System;
  /** The text of its rule file, if it has one, and of those that this extends. */
  text?: string;
  /** Its formulas, if it is a roll. */
  roll?: string[];
}

export function exampleNames(): string[] {
  return Object.keys(EXAMPLES);
}

function textIn({ typed }: TypedValue): string {
  return [typed].flat().join("\n").replace(/\r\n?/g, "\n");
}

/** Compiles the rule file whose text is in `entry`. */
function compiled(entry: TypedValue, name: string, systems: readonly System[]): Subject {
  const text = textIn(entry);
  const place = entry.file ?? (entry.place ? `${entry.place}: rules` : "rules");
  const options = { name: systemName(name, systems), place, systems, files: entry.readBase };
  const system = compileRules(text, options);
  return { system, text: wholeTextOf(system) };
}

/** A system or an example, by name. An example's own system is named for `alias`, if that is given. */
function named({ typed, place }: TypedValue, systems: readonly System[], alias?: string): Subject {
  return at(place, () => {
    const typedName = String(typed);
    if (isRuleFile(typedName))
      throw new InputError(
        `no file is read here. Put the text of ${quoted(typedName)} under "rules"`,
      );
    const names = systems.map(({ name }) => name);
    const name = nameAmong(typedName, [...names, ...exampleNames()], "a system");
    if (names.includes(name)) return { system: findSystem(systems, name) };
    const entry = { name, typed: EXAMPLES[name], file: `${name}.rules` };
    return compiled(entry, alias ?? name, systems);
  });
}

/** Finds or compiles the system that a draft asks about. `systems` are those that it can name. */
export function subjectOf({ system, rules, roll }: Draft, systems: readonly System[]): Subject {
  if (roll) {
    const formulas = typeof roll.typed === "string" ? [roll.typed.trim()] : itemsIn(roll.typed);
    return at(roll.place, () => {
      if (system || rules)
        throw new InputError("give a roll or a system, and not both. Parameters go under set");
      return { system: compileRoll(formulas), roll: formulas };
    });
  }
  if (!rules) return named(system ?? { name: "system", typed: "" }, systems);
  const name = String(system?.typed ?? "rules");
  if (!rules.file && (isRuleFile(name) || systems.some((each) => each.name === plain(name)))) {
    const hint = isRuleFile(name)
      ? ""
      : `. To change ${name}, start the rules with "extends ${name}"`;
    throw errorAt(rules.place, `give a system or rules, and not both${hint}`);
  }
  // The text may be only a list of rolls, with no statements.
  const rolls = rollsIn(textIn(rules))?.map(({ formula }) => formula);
  if (!rolls) return compiled(rules, name, systems);
  return at(rules.file ?? rules.place, () => ({
    system: compileRoll(rolls),
    roll: rolls,
  }));
}

/**
 * What a variant's `rules` stands for: a system's name, or a rule file's text. The system of a text
 * is named for the variant, as its name chooses its dice and must be the same when it is run again.
 */
export function otherSubject(
  entry: TypedValue,
  variant: string,
  systems: readonly System[],
): Subject & { name: string } {
  const typed = String(entry.typed).trim();
  const isText = entry.file || (/\s/.test(typed) && !isRuleFile(typed));
  return isText
    ? { ...compiled(entry, variant, systems), name: entry.file ?? "its own" }
    : { ...named(entry, systems, variant), name: plain(typed) };
}

/** Several formulas stand side by side as cases, each named by its text. */
export function casesOf({ roll = [] }: Subject, { cases, roll: typed }: Draft): NamedValues[] {
  if (roll.length < 2) return cases;
  if (cases.length > 0)
    throw errorAt(
      typed?.place,
      "several formulas are already cases. Give one formula, or no cases",
    );
  return roll.map((formula, index) => ({
    name: formula.length > LONGEST_NAME ? `formula ${index + 1}` : formula,
    entries: [{ name: "formula", typed: String(index + 1) }],
  }));
}
