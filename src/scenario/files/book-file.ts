// Reads a book file. Each of its tables and figures is a scenario, and is checked as one later.

import { isMap, isScalar, isSeq, type Node, type YAMLMap } from "yaml";
import { at, errorAt, InputError } from "../../errors.js";
import { grouped } from "../../words.js";
import type { DocumentKey } from "../draft.js";
import { type Layout, readLayout } from "../layout.js";
import { LONGEST_DESCRIPTION, LONGEST_NAME } from "../limits.js";
import { nameAmong, plain, wordsUpTo } from "../parse/names.js";
import { parseSwitch } from "../parse/values.js";
import { YamlReader } from "./yaml.js";

/** A chapter is a heading that starts a new page, and a text is one paragraph. */
export interface Prose {
  kind: "chapter" | "heading" | "text";
  text: string;
}

/** A table or a figure, as it was typed. */
export interface ExhibitDraft {
  kind: "table" | "figure";
  place?: string;
  keys: DocumentKey[];
}

export interface BookDraft {
  title: string;
  compact: boolean;
  /** What holds for every part that does not say otherwise. */
  layout: Layout;
  /** Each is a label, or a system's name over labels for it alone. */
  labels: DocumentKey[];
  /** Each is a system's name over its values. */
  houseRules: DocumentKey[];
  parts: (Prose | ExhibitDraft)[];
}

const MOST_PARTS = 500;
/** The keys of a layout that can be given for the whole book. */
const STYLE = ["decimals", "shade", "width", "grey", "paper"];
const KEYS = ["title", "house-rules", "labels", "parts", "compact", ...STYLE];
const PARTS = ["chapter", "heading", "text", "table", "figure"] as const;

interface BookKey extends DocumentKey {
  /** The keys of each of its list's items. */
  items(): BookKey[][];
  /** Whether a line break in its text parts paragraphs. After `|` that takes a blank line. */
  folded: boolean;
}

/** A scenario's reader that also takes lists of maps. */
class BookReader extends YamlReader {
  protected override fieldsOf(map: YAMLMap): BookKey[] {
    return super.fieldsOf(map).map((key, index): BookKey => {
      const node = map.items[index].value as Node | null;
      const items = isSeq(node) ? (node.items as Node[]) : undefined;
      const name = plain(key.name);
      // With the wrong kind of dash, an item is read as one more key.
      if (/^[^\p{L}\d$]\s*(chapter|heading|text|table|figure)$/u.test(name))
        this.refuseTypos((map.items[index].key as Node).range ?? undefined);
      return {
        ...key,
        folded: !isScalar(node) || node.type !== "BLOCK_LITERAL",
        items: () => {
          if (items?.every(isMap)) return items.map((item) => this.fieldsOf(item));
          this.refuseTypos((items?.find((item) => !isMap(item)) ?? node)?.range ?? undefined, true);
          throw new InputError(
            `${name} takes a list, and each of its items starts with a dash, a kind and a colon, as in "- heading: Circles"`,
          );
        },
      };
    });
  }
}

function topKeysOf(text: string, name: string): BookKey[] {
  return (new BookReader(text, name).read() ?? []) as BookKey[];
}

/** Whether a file's text is meant for a book. No scenario has parts. */
export function isBook(text: string, name: string): boolean {
  return /parts/i.test(text) && topKeysOf(text, name).some((key) => plain(key.name) === "parts");
}

/** A key's text, which it must have. */
export function requiredText(key: DocumentKey): string {
  const text = [key.typed() ?? []].flat().join(", ").trim();
  if (text) return text;
  throw new InputError(`${key.name} has nothing after it`);
}

/** The parts that one item of the list stands for. That is one, but for a text of several paragraphs. */
function partsIn([key, extra]: BookKey[]): BookDraft["parts"] {
  if (!key) return [];
  const kind = at(key.place, () =>
    nameAmong(key.name, PARTS, "a kind of part"),
  ) as (typeof PARTS)[number];
  const exhibit = kind === "table" || kind === "figure";
  if (extra) {
    const remedy = exhibit
      ? `Indent it further, to put it inside the ${kind}`
      : "Start each part with a dash, and put quotes round text with a comma in { }";
    throw errorAt(extra.place, `${extra.name} stands beside ${kind}. ${remedy}`);
  }
  return at(key.place, (): BookDraft["parts"] => {
    if (exhibit) return [{ kind, place: key.place, keys: key.fields() }];
    if (kind !== "text")
      return [{ kind, text: wordsUpTo(LONGEST_NAME, "a heading", requiredText(key)) }];
    return [key.typed() ?? []]
      .flat()
      .flatMap((text) => text.split(key.folded ? "\n" : /\n\s*\n/))
      .map((paragraph) => ({
        kind,
        text: wordsUpTo(LONGEST_DESCRIPTION, "a paragraph", paragraph),
      }))
      .filter(({ text }) => text);
  });
}

/** Reads a book file's text, which is YAML or JSON. `name` is for messages. */
export function bookFromYaml(text: string, name: string): BookDraft {
  const given = topKeysOf(text, name).filter((key) => key.name !== "$schema");
  if (given.some((key) => key.name === "glossary"))
    throw new InputError(
      `${name} is a stored result, and not a book. For its table, use: ritual-odds table`,
    );
  if (given.some((key) => key.name === "schema"))
    throw new InputError(`${name} is a stored printing, for diff. Give the book's own file`);
  if (!given.some((key) => plain(key.name) === "parts")) {
    const scenario = given.some((key) => plain(key.name) === "system");
    throw new InputError(
      scenario
        ? `${name} is a scenario, and a book has a list of parts. For one table, use: ritual-odds table`
        : `${name} has no parts. Add "parts:", and under it lines such as "- heading: Circles"`,
    );
  }
  const keys = new Map<string, BookKey>();
  for (const key of given) {
    at(key.place, () => {
      const known = nameAmong(key.name, KEYS, "a book's key");
      if (keys.has(known)) throw new InputError(`${known} is given twice`);
      keys.set(known, { ...key, name: known });
    });
  }
  const read = <T>(known: string, reader: (key: BookKey) => T): T | undefined => {
    const key = keys.get(known);
    return key && at(key.place, () => reader(key));
  };
  const items = read("parts", (key) => key.items()) ?? [];
  if (items.length > MOST_PARTS)
    throw new InputError(
      `${name} has ${grouped(items.length)} parts, and a book has at most ${MOST_PARTS}`,
    );
  const parts = items.flatMap(partsIn);
  if (parts.length === 0) throw new InputError(`${name} has an empty list of parts`);
  return {
    title: read("title", (key) => wordsUpTo(LONGEST_NAME, "a title", requiredText(key))) ?? "",
    compact: read("compact", (key) => parseSwitch(requiredText(key))) ?? false,
    layout: readLayout(STYLE.flatMap((known) => keys.get(known) ?? [])),
    labels: read("labels", (key) => key.fields()) ?? [],
    houseRules: read("house-rules", (key) => key.fields()) ?? [],
    parts,
  };
}
