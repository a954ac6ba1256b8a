// What a command is about: a system, an example, a rule file, a scenario file, or formulas to roll.

import { existsSync } from "node:fs";
import { InputError } from "../../errors.js";
import { looksLikeRoll } from "../../language/index.js";
import { type Draft, emptyDraft } from "../../scenario/draft.js";
import { isRuleFile, plain } from "../../scenario/parse/names.js";
import { exampleNames } from "../../scenario/subject.js";
import type { System } from "../../systems/definition.js";
import { withRuleFiles } from "./rule-files.js";
import { readText } from "./text-files.js";

/** `--name` or `--name=value`, perhaps with the dash that a word processor makes of two hyphens. */
export const FLAG = /^(?:--|[–—])([^=\d][^=]*)(?:=(.*))?$/s;

export async function readDraft(path: string): Promise<Draft> {
  const { draftFromYaml } = await import("../../scenario/files/scenario-file.js");
  return withRuleFiles(draftFromYaml(await readText(path), path), path);
}

/** The formulas before the first flag, as a draft. One that the shell has cut at its spaces is refused. */
function rollDraft(args: string[]): { draft: Draft; flags: string[] } {
  const first = args.findIndex((arg) => FLAG.test(arg));
  const formulas = first < 0 ? args : args.slice(0, first);
  if (formulas.length === 0)
    throw new InputError("roll needs a formula, in single quotes: roll '7k4 >= 30'");
  const isFragment = (formula: string, index: number): boolean =>
    (index > 0 && /^([+*/<>=]|-\d*$|and$|or$)/.test(formula)) || /^\S*[-+*/,(]$/.test(formula);
  if (formulas.length > 1 && formulas.some(isFragment))
    throw new InputError(`put the whole formula in single quotes: '${formulas.join(" ")}'`);
  const typed = formulas.length > 1 ? formulas : formulas[0];
  return {
    draft: { ...emptyDraft(), roll: { name: "roll", typed } },
    flags: args.slice(formulas.length),
  };
}

/** The draft that the first arguments stand for, and the parameters' flags that follow them. */
export async function readSubject(
  args: string[],
  systems: readonly System[],
): Promise<{ draft: Draft; flags: string[] }> {
  const [subject, ...flags] = args;
  if (subject === undefined || subject.startsWith("--")) {
    throw new InputError("name a system or a scenario file first, such as rokugan or circle.yaml");
  }
  const named = { ...emptyDraft(), system: { name: "system", typed: subject } };
  if (systems.some(({ name }) => name === plain(subject))) return { draft: named, flags };
  if (plain(subject) === "roll") return rollDraft(flags);
  if (exampleNames().includes(plain(subject))) return { draft: named, flags };
  if (isRuleFile(subject)) return { draft: await withRuleFiles(named), flags };
  if (/\.rules\.txt$/i.test(subject))
    throw new InputError(`a rule file's name ends in .rules. Take the .txt off ${subject}`);
  const exists = existsSync(subject);
  const isScenario = /\.(ya?ml|json)$/i.test(subject);
  if (!exists && !isScenario && looksLikeRoll(subject)) return rollDraft(args);
  if (!exists && !/[./\\]/.test(subject)) return { draft: named, flags };
  const draft = await readDraft(subject);
  return { draft: { ...draft, files: [subject, ...(draft.files ?? [])] }, flags };
}
