// Brings a result up to date before it is shown, and tags it with its kind. Earlier versions stored
// assumptions and targets only as sentences, and this is the one place where those are parsed.

import type { Assumed, Glossary, Result, WrittenTarget } from "../../result.js";
import type { Best } from "../best/index.js";
import type { Sensitivity } from "../sensitivity.js";
import type { Tuning } from "../tune/index.js";
import { kindOf } from "./kind.js";

/** A result that says which command made it. */
export type Tagged =
  | (Result & { kind: "odds" | "solve" })
  | (Sensitivity & { kind: "sensitivity" })
  | (Tuning & { kind: "tune" })
  | (Best & { kind: "best" });

/** Parses "Tens: two hits (tens)." into its parameter and values. Any other sentence stays as text. */
function assumedIn(assumption: string, { parameters }: Glossary): Assumed {
  const [, sentence, parameter] = /^(.*) \(([^\s()]+)\)\.$/s.exec(assumption) ?? [];
  if (!parameter || !Object.hasOwn(parameters, parameter)) return { text: assumption };
  const { label, choices } = parameters[parameter];
  if (!sentence.startsWith(`${label}: `)) return { parameter, text: `${sentence}.` };
  const words = sentence.slice(label.length + 2);
  const keyOf = (text: string): string | undefined =>
    Object.entries(choices ?? {}).find(([, each]) => each === text)?.[0];
  const values = (keyOf(words) ? [words] : words.split(/, | or /)).map((each) =>
    choices ? keyOf(each) : each,
  );
  return values.every((value) => value !== undefined)
    ? { parameter, values }
    : { parameter, text: `${sentence}.` };
}

/** Parses "Success ≥ 95%", which starts with its measure's label. */
function targetIn(text: string, { quantities }: Glossary): WrittenTarget | undefined {
  const [quantity] = quantities
    .filter(({ label }) => text.startsWith(`${label} `))
    .sort((a, b) => b.label.length - a.label.length);
  return (
    quantity && { measure: quantity.name, condition: text.slice(quantity.label.length + 1), at: [] }
  );
}

export function upgraded<Given extends Result>(result: Given): Given & Tagged {
  const { assumptions, assumed, search, glossary } = result;
  const parts = search && (search.parts ?? search.targets.map((text) => targetIn(text, glossary)));
  return {
    ...result,
    kind: kindOf(result),
    assumed:
      assumed?.length === assumptions.length
        ? assumed
        : assumptions.map((each) => assumedIn(each, glossary)),
    ...(parts?.every(Boolean) && { search: { ...search, parts } }),
  } as Given & Tagged;
}
