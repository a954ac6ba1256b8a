import type { Glossary, GlossaryEntry, WrittenAxis, WrittenTarget } from "../../result.js";
import { phrased, worded } from "../../systems/written.js";
import { listed } from "../../words.js";

/** "Ring 3 to 5", "Ring 3 or 5". With no glossary entry, the axis stands for the case. */
function scopeText(entry: GlossaryEntry | undefined, { values }: WrittenAxis): string {
  if (!entry) return `the case ${values[0]}`;
  if (values.length === 1) return phrased(entry, values[0]);
  const words = values.map((value) => worded(entry, value));
  const consecutive = values.every((value, i) => value === Number(values[0]) + i);
  return phrased(
    entry,
    consecutive && values.length > 2 ? `${words[0]} to ${words.at(-1)}` : listed(words, "or"),
  );
}

/** "Success ≥ 95% at Ring 5", in the words of a glossary, which a book may have replaced. */
export function targetText(
  { measure, condition, at }: WrittenTarget,
  { parameters, quantities }: Omit<Glossary, "title">,
): string {
  const requirement = `${quantities.find(({ name }) => name === measure)?.label} ${condition}`;
  const places = at.map((axis) => scopeText(parameters[axis.name], axis)).join(", ");
  return places ? `${requirement} at ${places}` : requirement;
}
