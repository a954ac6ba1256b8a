import { existsSync } from "node:fs";
import { at, InputError } from "../errors.js";
import { type Draft, emptyDraft, type TypedValue, variantFromText } from "../scenario/draft.js";
import { findSystem } from "../scenario/lookup.js";
import { nameAmong, plain } from "../scenario/names.js";
import { buildScenario, type Scenario } from "../scenario/scenario.js";
import { settingParsers } from "../scenario/settings.js";
import type { System } from "../systems/definition.js";
import { quoted } from "../words.js";
import { readText } from "./beside.js";
import type { Options } from "./options.js";

/** One use of the command, with its options picked out. */
export interface Invocation {
  /** The rest: a system or a file, then the parameters' flags. */
  args: string[];
  options: Options;
  optionNames: readonly string[];
  plugins: string[];
  systems: readonly System[];
}

export interface Request {
  scenario: Scenario;
  /** The files that were read, which no output may replace. */
  sources: string[];
}

export async function readDraft(path: string): Promise<Draft> {
  const { draftFromYaml } = await import("../scenario/file.js");
  return draftFromYaml(await readText(path), path);
}

/** `--name value`, `--name=value` or a switch alone. Words that the shell has split are joined again. */
function flagEntries(args: string[], system: System, optionNames: readonly string[]): TypedValue[] {
  const flags: { name: string; words: string[] }[] = [];
  for (const arg of args) {
    const flag = /^(?:--|[–—])([^=\d][^=]*)(?:=(.*))?$/s.exec(arg);
    if (flag) flags.push({ name: flag[1], words: flag[2] === undefined ? [] : [flag[2]] });
    else if (flags.length > 0) flags[flags.length - 1].words.push(arg);
    else
      throw new InputError(`${quoted(arg)} follows no flag. Parameters are given as --name value`);
  }
  const known = [...Object.keys(system.parameters), ...optionNames].map((name) => `--${name}`);
  return flags.map(({ name: typedName, words }) => {
    const place = nameAmong(`--${typedName}`, known, `a flag of ${system.name} here`);
    const name = place.slice(2);
    const alone = words.length === 0 && system.parameters[name]?.kind === "switch";
    return { name, typed: alone ? "true" : words.join(" "), place };
  });
}

/** Lays the options that a scenario file can also hold over a draft. */
export function applyOptions(draft: Draft, options: Options): Draft {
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
        given(name, name, options[name as keyof Options]),
      ),
      ...given("measures", "measure", options.measure),
    ],
  };
}

export async function requestOf({
  args,
  options,
  optionNames,
  plugins,
  systems,
}: Invocation): Promise<Request> {
  const [subject, ...flags] = args;
  if (subject === undefined || subject.startsWith("--")) {
    throw new InputError("name a system or a scenario file first, such as rokugan or circle.yaml");
  }
  const named = systems.some(({ name }) => name === plain(subject));
  const isFile = !named && (/[./\\]/.test(subject) || existsSync(subject));
  const draft = isFile
    ? await readDraft(subject)
    : { ...emptyDraft(), system: { name: "system", typed: subject } };
  const system = at(draft.system?.place, () => findSystem(systems, String(draft.system?.typed)));
  draft.layers.push(flagEntries(flags, system, optionNames));
  return {
    scenario: buildScenario(applyOptions(draft, options), systems),
    sources: isFile ? [subject, ...plugins] : plugins,
  };
}
