// A draft is a question as it was typed: on the command line, in a file or in a program. Every source
// makes one, and `buildScenario` (scenario.ts) alone checks it.
import { errorAt, InputError } from "../errors.js";
import { quoted } from "../words.js";
import { changesIn, definitionIn } from "./parse/formula-lists.js";
import type { TypedText } from "./parse/values.js";

/** A name and what was typed for it. `place` is where: a flag, or a file and line. */
export interface TypedValue {
  name: string;
  typed: TypedText;
  place?: string;
  /** If `typed` is the text of a rule file: that file, as it was named. */
  file?: string;
  /** For such a text: reads a file that it extends, or gives nothing if there is no such file. */
  readBase?(path: string): string | undefined;
}

/** A case or a variant, as it was typed. */
export interface NamedValues {
  name: string;
  entries: TypedValue[];
  place?: string;
}

/** One key of a scenario document, whether that is a YAML file or a program's object. */
export interface DocumentKey {
  name: string;
  place?: string;
  /** Its text, or its list's. Gives nothing if it is empty, and throws if it is a map. */
  typed(): TypedText | undefined;
  /** Its own fields. Gives none if it is empty, and throws if it is not a map. */
  fields(): DocumentKey[];
}

/** A key's own keys, if it is a map. */
export function nestedIn(key: DocumentKey): DocumentKey[] | undefined {
  try {
    const fields = key.fields();
    return fields.length > 0 ? fields : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A scenario as it was typed, from any source, before anything in it has been checked. */
export interface Draft {
  system?: TypedValue;
  /** The text of a rule file. `system` is then only a name for it. */
  rules?: TypedValue;
  /** A formula, or several, in place of a system. */
  roll?: TypedValue;
  /** The paths of the rule files that were read for it. */
  files?: string[];
  title?: string;
  description?: string;
  /** Parameters: the file's, then the flags'. A later layer wins. */
  layers: TypedValue[][];
  cases: NamedValues[];
  variants: NamedValues[];
  /** Trials, seed and so on, and `measures`. A later entry wins. */
  settings: TypedValue[];
  layout: DocumentKey[];
  party?: DocumentKey;
  needs?: TypedValue;
  /** Who of the party takes part: `leader`, `with` and `without`. */
  circle?: TypedValue[];
  /** Whether the circle is still to be chosen, so that those entries only narrow the choice. */
  choosing?: boolean;
  /** Whether it is opened in a form, where a party's needs can be filled in later. */
  editing?: boolean;
}

export function emptyDraft(): Draft {
  return { layers: [], cases: [], variants: [], settings: [], layout: [] };
}

/** Reads a variant on one line: `gentler: break-tn=3, effort-cap=12`. The name may be left out. */
export function variantFromText(text: string, place: string): NamedValues {
  const colon = text.lastIndexOf(":", text.indexOf("="));
  const changes = text.slice(colon + 1).trim();
  const entries = changesIn(changes).map((change) => {
    const pair = definitionIn(change);
    if (pair) return { name: pair[0], typed: pair[1], place };
    const example = /\.rules\b/i.test(text)
      ? "mine: rules = mine.rules"
      : "gentler: break-tn=3, effort-cap=12";
    throw errorAt(place, `${quoted(text)} should look like "${example}"`);
  });
  return { name: text.slice(0, Math.max(0, colon)).trim() || changes, entries, place };
}
