import { at } from "../errors.js";
import type { Draft, TypedValue } from "../scenario/draft.js";
import { loadLanguage } from "../scenario/language.js";
import { namesOtherRules } from "../scenario/layers.js";
import { isRuleFile } from "../scenario/subject.js";
import { readBeside, readText } from "./beside.js";

/**
 * Makes a draft ready for `buildScenario`, whatever formulas it has, and reads the rule files that it
 * names. If the draft came from the file `from`, they must lie beside or below that.
 */
export async function withRuleFiles(draft: Draft, from?: string): Promise<Draft> {
  await loadLanguage();
  const files = [...(draft.files ?? [])];
  const opened = async (entry: TypedValue): Promise<TypedValue> => {
    const file = String(entry.typed).trim();
    if (entry.file || file.includes("\n") || !isRuleFile(file)) return entry;
    const reading = from
      ? readBeside(file, from)
      : readText(file).then((text) => ({ path: file, text }));
    const { path, text } = await reading.catch((error) =>
      at(entry.place, () => {
        throw error;
      }),
    );
    files.push(path);
    return { ...entry, typed: text, file };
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
