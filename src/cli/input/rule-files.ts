import { withPlace } from "../../errors.js";
import { readBases } from "../../language/index.js";
import type { Draft, TypedValue } from "../../scenario/draft.js";
import { namesOtherRules } from "../../scenario/parse/layers.js";
import { isRuleFile } from "../../scenario/parse/names.js";
import { baseReader, readReferenced, readText } from "./text-files.js";

/**
 * Reads the rule files that a draft names, and those that they extend, as `buildScenario` opens no
 * files. If the draft came from the file `from`, they must lie beside or below that.
 */
export async function withRuleFiles(draft: Draft, from?: string): Promise<Draft> {
  const files = [...(draft.files ?? [])];
  /** Lets an entry, whose rule text came from the file `path`, read the files that it extends. */
  const withBases = (entry: TypedValue, path: string): TypedValue => {
    const readBase = baseReader(path, files);
    // Reading them now puts them all in `files`.
    readBases(String(entry.typed), readBase);
    return { ...entry, readBase };
  };
  /** Replaces the name of a rule file with its text. */
  const opened = async (entry: TypedValue): Promise<TypedValue> => {
    const file = String(entry.typed).trim();
    if (entry.file) return entry;
    if (file.includes("\n") || !isRuleFile(file)) return from ? withBases(entry, from) : entry;
    const reading = async () =>
      from ? readReferenced(file, from) : { path: file, text: await readText(file) };
    const { path, text } = await reading().catch((error) => {
      throw withPlace(entry.place, error);
    });
    files.push(path);
    return withBases({ ...entry, typed: text, file }, path);
  };

  const system = draft.system && !draft.rules ? await opened(draft.system) : undefined;
  let { rules } = draft;
  if (system?.file) rules = system;
  else if (rules) rules = await opened(rules);
  const variants = await Promise.all(
    draft.variants.map(async (variant) => ({
      ...variant,
      entries: await Promise.all(
        variant.entries.map((entry) => (namesOtherRules(entry) ? opened(entry) : entry)),
      ),
    })),
  );
  const named = rules?.file && { name: "system", typed: rules.file };
  return { ...draft, system: draft.system ?? (named || undefined), rules, variants, files };
}
