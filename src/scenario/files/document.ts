// Turns the keys of a scenario document into a draft. The document is a YAML file (see yaml.ts) or a
// program's object. Both are seen as `DocumentKey`s, so that they accept just the same.
import { at, errorAt, InputError } from "../../errors.js";
import { quoted } from "../../words.js";
import {
  type DocumentKey,
  type Draft,
  emptyDraft,
  type NamedValues,
  type TypedValue,
} from "../draft.js";
import { LAYOUT_SCHEMA } from "../layout.js";
import { nameAmong } from "../parse/names.js";
import { settingParsers } from "../parse/settings.js";

const SETTINGS = [...Object.keys(settingParsers), "measures", "when"];
const LAYOUT = Object.keys(LAYOUT_SCHEMA);
const KEYS = [
  "system",
  "rules",
  "roll",
  "title",
  "description",
  "set",
  "sweep",
  "cases",
  "variants",
  "party",
  "needs",
  "circle",
  "play-for",
  ...SETTINGS,
  ...LAYOUT,
];

function entryOf(field: DocumentKey): TypedValue {
  const typed = at(field.place, () => field.typed());
  if (typed !== undefined) return { name: field.name, typed, place: field.place };
  throw errorAt(
    field.place,
    `${quoted(field.name)} has no value. Write it as "name: value", with the space`,
  );
}

function entriesOf(field: DocumentKey): TypedValue[] {
  return at(field.place, () => field.fields()).map(entryOf);
}

function namedOf(field: DocumentKey): NamedValues[] {
  return at(field.place, () => field.fields()).map((named) => ({
    name: named.name,
    entries: entriesOf(named),
    place: named.place,
  }));
}

export function draftFromFields(fields: DocumentKey[]): Draft {
  const draft = emptyDraft();
  const layer: TypedValue[] = [];
  const seen = new Set<string>();
  draft.layers.push(layer);
  for (const field of fields) {
    if (field.name === "$schema") continue;
    const key = at(field.place, () => {
      const name = nameAmong(
        field.name,
        KEYS,
        "a scenario's key (parameters go under set or sweep)",
      );
      if (seen.has(name)) throw new InputError(`${name} is given twice`);
      return name;
    });
    seen.add(key);
    if (key === "set" || key === "sweep") for (const entry of entriesOf(field)) layer.push(entry);
    else if (key === "cases" || key === "variants") draft[key] = namedOf(field);
    else if (key === "play-for") layer.push({ ...entryOf(field), name: key });
    else if (key === "party") draft.party = field;
    else if (key === "circle") draft.circle = entriesOf(field);
    else if (LAYOUT.includes(key)) draft.layout.push({ ...field, name: key });
    else {
      const typed = at(field.place, () => field.typed());
      if (typed === undefined) continue;
      const entry = { name: key, typed, place: field.place };
      if (key === "system" || key === "rules" || key === "roll" || key === "needs")
        draft[key] = entry;
      else if (key === "title" || key === "description")
        draft[key] = [typed].flat().join(", ").trim();
      else draft.settings.push(entry);
    }
  }
  return draft;
}

type Scalar = string | number | boolean;
type Values = Record<string, Scalar | readonly Scalar[] | undefined>;

export interface CircleNames {
  leader?: string;
  with?: string | readonly string[];
  without?: string | readonly string[];
}

/** A scenario as a program gives it: the keys of a scenario file, read by the same parser. */
export interface ScenarioDocument {
  /** A system's name or an example's. With `rules`, a name for those. */
  system?: string;
  /** The text of a rule file. */
  rules?: string;
  /** A formula, or several to stand side by side. */
  roll?: string | readonly string[];
  title?: string;
  description?: string;
  set?: Values;
  sweep?: Values;
  cases?: Record<string, Values>;
  variants?: Record<string, Values>;
  /** Each member's stats, by name. A Fallen's `lores` are an object too. */
  party?: Record<string, Record<string, Scalar | Record<string, number>>>;
  /** For a Demon party: the Lores that the ritual needs. */
  needs?: string | readonly string[];
  /** Who of the party takes part. */
  circle?: CircleNames;
  /** The measures and facts that are shown first. `name = formula` defines one. */
  measures?: string | readonly string[];
  /** A true-or-false formula. Only the trials that meet it are counted. */
  when?: string;
  /** For a game with choices: what the players play for, in place of its own `play for`. */
  "play-for"?: string;
  trials?: number | string;
  precision?: number | string;
  seed?: number | string;
  engine?: "simulate" | "exact";
  distribution?: boolean;
}

/** An object's entries as document keys. */
export function fieldsOf(object: object): DocumentKey[] {
  const given = Object.entries(object).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => {
    const isMap = typeof value === "object" && value !== null && !Array.isArray(value);
    return {
      name,
      typed() {
        if (isMap) throw new InputError(`${name} must be a value or a list`);
        if (value === null) return undefined;
        return Array.isArray(value) ? value.map(String) : String(value);
      },
      fields() {
        if (isMap || value === null) return fieldsOf(value ?? {});
        throw new InputError(`${name} must be an object of names and values`);
      },
    };
  });
}

export function draftFromObject(document: ScenarioDocument): Draft {
  return draftFromFields(fieldsOf(document));
}
