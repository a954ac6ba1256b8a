// A book's labels are its own words for parameters and measures. As its tables may be of several
// systems, each label goes only to the systems that have the name which it is for.
import { InputError } from "../../errors.js";
import { resolveLabels } from "../../render/sentences/labels.js";
import type { Glossary } from "../../result.js";
import type { DocumentKey } from "../../scenario/draft.js";
import { nestedIn } from "../../scenario/draft.js";
import { type Label, readLabels } from "../../scenario/layout.js";
import { plain } from "../../scenario/parse/names.js";

/** A system's words, and the names that a book may call it by. The labels under a later name win. */
export interface SystemWords {
  names: string[];
  glossary: Glossary;
}

/** Whether the system has the name that a label is for. */
function suits({ glossary }: SystemWords, label: Label): boolean {
  try {
    return resolveLabels(glossary, [label]).size > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Refuses a label that suits none of `vocabularies`, and suggests the nearest name in any of them. */
function checkAmong(labels: Label[], vocabularies: SystemWords[]): void {
  const glossaries = vocabularies.map(({ glossary }) => glossary);
  const all = {
    title: "",
    parameters: Object.assign({}, ...glossaries.toReversed().map(({ parameters }) => parameters)),
    quantities: glossaries.flatMap(({ quantities }) => quantities),
  };
  resolveLabels(
    all,
    labels.filter((label) => !vocabularies.some((vocabulary) => suits(vocabulary, label))),
  );
}

/** Reads a book's labels. A system gets those of the whole book that suit it, and then those under its name. */
export function labelsOf(
  keys: DocumentKey[],
  vocabularies: SystemWords[],
): (vocabulary: SystemWords) => Label[] {
  const shared: Label[] = [];
  const own: [name: string, labels: Label[]][] = [];
  for (const key of keys) {
    const named = vocabularies.filter(({ names }) => names.includes(plain(key.name)));
    const nested = named.length > 0 && nestedIn(key);
    const labels = readLabels(nested || [key]);
    checkAmong(labels, nested ? named : vocabularies);
    if (nested) own.push([plain(key.name), labels]);
    else shared.push(...labels);
  }
  return (vocabulary) =>
    [
      ...shared,
      ...vocabulary.names.flatMap((name) =>
        own.flatMap(([owner, labels]) => (owner === name ? labels : [])),
      ),
    ].filter((label) => suits(vocabulary, label));
}
