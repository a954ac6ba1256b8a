import type { Glossary, GlossaryEntry, WrittenAxis, WrittenTarget } from "../../result.js";
import { phrased, worded } from "../../scenario/written.js";
import { listed } from "../../words.js";

function scopeText(term: GlossaryEntry | undefined, { values }: WrittenAxis): string {
  if (!term) return `the case ${values[0]}`;
  if (values.length === 1) return phrased(term, values[0]);
  const words = values.map((value) => worded(term, value));
  const unbroken = values.every((value, i) => value === Number(values[0]) + i);
  return phrased(
    term,
    unbroken && values.length > 2 ? `${words[0]} to ${words.at(-1)}` : listed(words, "or"),
  );
}

/** "Success ≥ 95% at Ring 5", in a system's words or a book's. */
export function targetText(
  { measure, condition, at }: WrittenTarget,
  { parameters, quantities }: Omit<Glossary, "title">,
): string {
  const wish = `${quantities.find(({ name }) => name === measure)?.label} ${condition}`;
  const places = at.map((axis) => scopeText(parameters[axis.name], axis)).join(", ");
  return places ? `${wish} at ${places}` : wish;
}
