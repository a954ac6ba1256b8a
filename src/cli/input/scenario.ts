// From a command line to a checked scenario: the subject's draft, with options and flags laid over it.

import { InputError } from "../../errors.js";
import { type Draft, type TypedValue, variantFromText } from "../../scenario/draft.js";
import { nameAmong } from "../../scenario/parse/names.js";
import { settingParsers } from "../../scenario/parse/settings.js";
import { CIRCLE_KEYS } from "../../scenario/party/circle.js";
import { ruleNamesOf } from "../../scenario/rulebook.js";
import { buildScenario, type Scenario } from "../../scenario/scenario.js";
import { subjectOf } from "../../scenario/subject.js";
import type { System } from "../../systems/definition.js";
import { quoted } from "../../words.js";
import type { CommandOptions, Invocation } from "../options.js";
import { withRuleFiles } from "./rule-files.js";
import { FLAG, readSubject } from "./subject.js";

export interface LoadedScenario {
  scenario: Scenario;
  /** The files that were read, which no output may replace. */
  sources: string[];
}

/** `--name value`, `--name=value` or a switch alone. Words that the shell has split are joined again. */
function flagEntries(args: string[], system: System, optionNames: readonly string[]): TypedValue[] {
  const flags: { name: string; words: string[] }[] = [];
  for (const arg of args) {
    const flag = FLAG.exec(arg);
    if (flag) flags.push({ name: flag[1], words: flag[2] === undefined ? [] : [flag[2]] });
    else if (flags.length > 0) flags[flags.length - 1].words.push(arg);
    else
      throw new InputError(`${quoted(arg)} follows no flag. Parameters are given as --name value`);
  }
  const names = [...Object.keys(system.parameters), ...ruleNamesOf(system), ...optionNames];
  const known = names.map((name) => `--${name}`);
  return flags.map(({ name: typedName, words }) => {
    const place = nameAmong(`--${typedName}`, known, `a flag of ${system.name} here`);
    const name = place.slice(2);
    const alone = words.length === 0 && system.parameters[name]?.kind === "switch";
    return { name, typed: alone ? "true" : words.join(" "), place };
  });
}

/** Lays the options that a scenario file can also hold over a draft. */
export function applyOptions(draft: Draft, options: CommandOptions): Draft {
  const given = (name: string, flag: string, typed: unknown): TypedValue[] =>
    typed === undefined ? [] : [{ name, typed: String(typed), place: `--${flag}` }];
  return {
    ...draft,
    title: options.title ?? draft.title,
    variants: [
      ...draft.variants,
      ...(options.variant ?? []).map((text) => variantFromText(text, "--variant")),
    ],
    settings: [
      ...draft.settings,
      ...Object.keys(settingParsers).flatMap((name) =>
        given(name, name, options[name as keyof CommandOptions]),
      ),
      ...given("measures", "measure", options.measure),
      ...given("when", "when", options.when),
    ],
  };
}

/** Lays a party's flags over a draft. Those that name people replace the file's whole circle. */
function withPartyFlags(draft: Draft, entries: TypedValue[], choosing: boolean): Draft {
  const circle = entries.filter(({ name }) => name !== "needs");
  return {
    ...draft,
    choosing,
    needs: entries.findLast(({ name }) => name === "needs") ?? draft.needs,
    circle: choosing || circle.length > 0 ? circle : draft.circle,
  };
}

/**
 * The scenario that a command line asks about. With `choosing`, a party's circle is not fixed:
 * flags such as --leader only limit who may be in it.
 */
export async function loadScenario(
  { args, options, optionNames, plugins, systems }: Invocation,
  { choosing = false } = {},
): Promise<LoadedScenario> {
  const { draft: read, flags } = await readSubject(args, systems);
  const subject = subjectOf(read, systems);
  const draft = await withRuleFiles(applyOptions(read, options));
  const { parameters } = subject.system;
  const ofParty = [...CIRCLE_KEYS, "needs"].filter((name) => draft.party && !parameters[name]);
  const entries = flagEntries(flags, subject.system, [...optionNames, ...ofParty]);
  const forParty = entries.filter(({ name }) => ofParty.includes(name));
  draft.layers.push(entries.filter((entry) => !forParty.includes(entry)));
  return {
    scenario: buildScenario(withPartyFlags(draft, forParty, choosing), systems, subject),
    sources: [...(draft.files ?? []), ...plugins],
  };
}
