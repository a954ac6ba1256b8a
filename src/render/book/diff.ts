// What differs between two printings of a book, as a reader would see it: after rounding, and in
// the book's words.

import { isObject } from "../../arguments.js";
import { InputError } from "../../errors.js";
import { type exhibit, printing } from "../../shapes/printing.js";
import { faultyField, type TypeOf } from "../../shapes/values.js";

type StoredExhibit = TypeOf<typeof exhibit>;

/** The tables and figures of a book, as its JSON stores them. */
export type Printing = StoredExhibit[];

/** A value that is printed differently, or in only one of the two printings. */
export interface Erratum {
  kind: "changed" | "came" | "went";
  /** "Table 3": its name in the new printing, or in the old if it is gone. */
  part: string;
  /** Its name in the old printing, if that differs. */
  was?: string;
  /** Where in the exhibit. If a whole exhibit came or went, this has its `caption` and no place. */
  place?: string;
  caption?: string;
  old?: string;
  new?: string;
}

export interface PrintingDiff {
  differences: Erratum[];
  /** How many values both printings have. */
  matched: number;
}

/** Whether some parsed JSON is what `book` writes. */
export function isPrinting(json: unknown): boolean {
  return isObject(json) && ["schema", "parts"].every((key) => key in (json as object));
}

export function storedPrinting(json: unknown, file: string): Printing {
  const { schema, parts } = json as { schema: unknown; parts: StoredExhibit[] };
  if (Number(schema) > 1)
    throw new InputError(
      `${file} is from a later ritual-odds (schema ${schema}). Upgrade to read it`,
    );
  if (!faultyField(printing, json))
    return parts.filter(({ kind }) => kind === "table" || kind === "figure");
  throw new InputError(`${file} is a damaged printing. Make it again with book and --format json`);
}

/**
 * Pairs each new exhibit with the old one that it replaces, if any. Exhibits come, go and are
 * renumbered, so this is a greedy matching: each possible pair is scored, and the best are taken
 * first. The same caption counts most, then the share of values in common, and the same number
 * only breaks a tie.
 */
function matchExhibits(old: Printing, now: Printing): Map<StoredExhibit, StoredExhibit> {
  const texts = new Map(
    old.map((part) => [part, new Map(part.printed.map(({ id, text }) => [id, text]))]),
  );
  const pairs = now.flatMap((part) =>
    old.flatMap((earlier) => {
      const before = texts.get(earlier) as Map<string, string>;
      const size = Math.max(before.size, part.printed.length);
      const shared = part.printed.filter(({ id }) => before.has(id));
      const same = shared.filter(({ id, text }) => before.get(id) === text);
      const [sameCaption, sameNumber] = [
        part.caption === earlier.caption,
        part.name === earlier.name,
      ];
      const mayMatch = sameCaption || shared.length > (sameNumber ? 0 : size / 2);
      const score =
        4 * Number(sameCaption) + (shared.length + same.length) / size + Number(sameNumber) / 100;
      return mayMatch && part.kind === earlier.kind ? { part, earlier, score: score } : [];
    }),
  );
  const partners = new Map<StoredExhibit, StoredExhibit>();
  for (const { part, earlier } of pairs.sort((a, b) => b.score - a.score))
    if (!partners.has(part) && texts.delete(earlier)) partners.set(part, earlier);
  return partners;
}

export function diffOfPrintings(old: Printing, now: Printing): PrintingDiff {
  const partners = matchExhibits(old, now);
  const differences: Erratum[] = [];
  let matched = 0;
  for (const part of now) {
    const earlier = partners.get(part);
    if (!earlier) {
      differences.push({ kind: "came", part: part.name, caption: part.caption });
      continue;
    }
    const where = { part: part.name, was: earlier.name === part.name ? undefined : earlier.name };
    const unmatched = new Map(earlier.printed.map((each) => [each.id, each]));
    for (const { id, place, text } of part.printed) {
      const before = unmatched.get(id)?.text;
      if (unmatched.delete(id)) matched++;
      if (before !== text)
        differences.push({
          kind: before ? "changed" : "came",
          ...where,
          place,
          old: before,
          new: text,
        });
    }
    for (const { place, text } of unmatched.values())
      differences.push({ kind: "went", ...where, place, old: text });
  }
  const kept = new Set(partners.values());
  for (const { name, caption } of old.filter((part) => !kept.has(part)))
    differences.push({ kind: "went", part: name, caption });
  return { differences, matched };
}
