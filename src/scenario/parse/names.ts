// Matching the names that people type, with a suggestion where one is misspelt.
import { closest, distance } from "fastest-levenshtein";
import { InputError } from "../../errors.js";
import type { System } from "../../systems/definition.js";
import { grouped, listed, oneLine, quoted } from "../../words.js";

/** A name as it is compared: trimmed, and in plain lower case. */
export function plain(name: string): string {
  return name.normalize("NFKC").trim().toLowerCase();
}

/** The one of `known` that `typed` names. Otherwise it refuses, and suggests the nearest. */
export function nameAmong(typed: string, known: readonly string[], what: string): string {
  const name = plain(typed);
  if (known.includes(name)) return name;
  throw new InputError(`${quoted(typed.trim())} is not ${what}. ${suggestion(name, known)}`.trim());
}

/** A user's own words, such as a title, on one line. More than `longest` characters are refused, as laying them out takes great memory. */
export function wordsUpTo(longest: number, what: string, typed: string): string {
  const text = oneLine(typed);
  const { length } = [...text];
  if (length <= longest) return text;
  throw new InputError(
    `${what} has at most ${grouped(longest)} characters, and ${quoted(text)} has ${grouped(length)}`,
  );
}

function suggestion(name: string, known: readonly string[]): string {
  if (known.length === 0) return "";
  const short = name.slice(0, 64);
  const nearest = closest(short, [...known]);
  const near = distance(short, nearest) <= Math.max(2, short.length / 3);
  const longer = short.length > 2 ? known.find((each) => each.includes(short)) : undefined;
  const guess = near ? nearest : longer;
  const all = known.length <= 16 ? `Choose from ${listed(known, "or")}.` : "";
  if (guess) return `Did you mean ${guess}?${known.length <= 5 ? ` ${all}` : ""}`;
  // A name that differs in half its letters is a false lead. A flag's dashes do not count.
  const letters = Math.max(...[short, nearest].map((each) => each.replace(/^--/, "").length));
  const alike = distance(short, nearest) < letters / 2;
  return all || (alike ? `The nearest is ${nearest}.` : "");
}

export function isRuleFile(name: string): boolean {
  return /\.rules$/i.test(name.trim());
}

/** A name for the system of a rule file, from words of the user's. It is never another system's. */
export function systemName(words: string, systems: readonly System[]): string {
  const stem = plain(words.replace(/^.*[/\\]|\.rules$/gi, "")).normalize("NFD");
  const name =
    stem
      .replace(/\p{M}/gu, "")
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "rules";
  return systems.some((system) => system.name === name) ? `my-${name}` : name;
}
