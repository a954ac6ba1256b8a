import { InputError } from "../errors.js";
import { wordsFor } from "../render/wording.js";
import type { Glossary } from "../result.js";
import type { DocumentKey } from "../scenario/draft.js";
import { nestedIn } from "../scenario/draft.js";
import { type Label, readLabels } from "../scenario/layout.js";
import { plain } from "../scenario/names.js";

/** A system's words, and the names that a book may call it by. */
export interface Scope {
  names: string[];
  glossary: Glossary;
}

function suits({ glossary }: Scope, label: Label): boolean {
  try {
    return wordsFor(glossary, [label]).size > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Refuses a label that suits none of `scopes`, and suggests the nearest name in any of them. */
function checkAmong(labels: Label[], scopes: Scope[]): void {
  const glossaries = scopes.map(({ glossary }) => glossary);
  const all = {
    title: "",
    parameters: Object.assign({}, ...glossaries.toReversed().map(({ parameters }) => parameters)),
    quantities: glossaries.flatMap(({ quantities }) => quantities),
  };
  wordsFor(
    all,
    labels.filter((label) => !scopes.some((scope) => suits(scope, label))),
  );
}

/** Reads a book's labels. A system gets those of the whole book that suit it, and then those under its name. */
export function labelsOf(keys: DocumentKey[], scopes: Scope[]): (scope: Scope) => Label[] {
  const shared: Label[] = [];
  const own: [name: string, labels: Label[]][] = [];
  for (const key of keys) {
    const named = scopes.filter(({ names }) => names.includes(plain(key.name)));
    const nested = named.length > 0 && nestedIn(key);
    const labels = readLabels(nested || [key]);
    checkAmong(labels, nested ? named : scopes);
    if (nested) own.push([plain(key.name), labels]);
    else shared.push(...labels);
  }
  return (scope) =>
    [
      ...shared,
      ...own.flatMap(([name, labels]) => (scope.names.includes(name) ? labels : [])),
    ].filter((label) => suits(scope, label));
}
