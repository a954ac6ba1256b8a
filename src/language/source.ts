// A user's text, spans of it, and the errors that point at a span.
import { closest, distance } from "fastest-levenshtein";
import { InputError } from "../errors.js";
import { grouped } from "../words.js";
import { LINE_END } from "./syntax/keywords.js";

export const MOST_BYTES = 64 * 1024;
/** A message shows no more of a line than this. */
const WIDEST_LINE = 96;
/** A message quotes no more of a span than this. */
const LONGEST_QUOTE = 160;

export interface Source {
  text: string;
  /**
   * What messages call it, such as a file's name. A formula that stands alone has none, and no line
   * numbers.
   */
  place: string | undefined;
  /** Whether it is a built-in game's. `explain` gives only what such a text says, and does not trace its lines. */
  isBuiltIn?: boolean;
}

/** The characters of a source from `from` up to, but not including, `to`. */
export interface Span {
  source: Source;
  from: number;
  to: number;
}

/**
 * Checks a text's size, drops a byte order mark, and makes its line ends "\n". A lone formula
 * becomes one line.
 */
export function sourceOf(typed: string, place?: string): Source {
  if (typeof typed !== "string") throw new InputError("rules and formulas must be given as text");
  if (typed.length > MOST_BYTES || new TextEncoder().encode(typed).length > MOST_BYTES) {
    const what = place ?? "a formula";
    throw new InputError(`${what} is too long: the limit is 64 kB (${grouped(MOST_BYTES)} bytes)`);
  }
  const text = typed.replace(/^\uFEFF+/, "").replace(LINE_END, "\n");
  return { text: place === undefined ? text.replaceAll("\n", " ").trim() : text, place };
}

/**
 * Replaces line ends and control characters with spaces, so that a terminal prints the text as it
 * is.
 */
export function printable(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Cf}]/gu, " ");
}

/**
 * A span's text for a message or a label: on one line, without comments, and cut short if it is
 * long.
 */
export function textOf({ source, from, to }: Span): string {
  const end = Math.min(to, source.text.length);
  const lines = source.text.slice(from, Math.min(end, from + LONGEST_QUOTE)).split("\n");
  const text = lines.length > 1 ? lines.map((line) => line.replace(/#[^"]*$/, "").trim()) : lines;
  return printable(text.filter(Boolean).join(" ")) + (end - from > LONGEST_QUOTE ? "..." : "");
}

export function lineOf({ source, from }: Span): number {
  let line = 1;
  for (let at = source.text.indexOf("\n"); at >= 0 && at < from; line++)
    at = source.text.indexOf("\n", at + 1);
  return line;
}

/** What is wrong in some rules, and where. Lines and columns count from 1. */
export interface Mistake {
  line: number;
  column: number;
  length: number;
  /** The message without its place and its excerpt. */
  problem: string;
  /** If it is in a lone formula: that formula. */
  formula?: string;
  /** If it is in a file: what the file is called. */
  file?: string;
}

/** An error's place as plain data, which can pass between threads. */
export function mistakeIn(error: unknown): Mistake | undefined {
  if (!(error instanceof RulesError)) return undefined;
  const { line, column, length, problem, formula, file } = error;
  return { line, column, length, problem, formula, file };
}

/**
 * A fault in a rule file or a formula. Its message shows the line, with the span marked by carets.
 */
export class RulesError extends InputError implements Mistake {
  readonly line: number;
  readonly column: number;
  readonly length: number;
  readonly problem: string;
  readonly formula: string | undefined;
  readonly file: string | undefined;

  constructor(at: Span, problem: string) {
    const { text, place } = at.source;
    const start = at.from === 0 ? 0 : text.lastIndexOf("\n", at.from - 1) + 1;
    const end = `${text}\n`.indexOf("\n", at.from);
    const [line, column] = [lineOf(at), at.from - start + 1];
    const length = Math.max(1, Math.min(at.to, end) - at.from);
    const first = end - start > WIDEST_LINE ? Math.max(start, at.from - WIDEST_LINE / 2) : start;
    const excerpt = printable(text.slice(first, Math.min(end, first + WIDEST_LINE)));
    const mark = " ".repeat(at.from - first) + "^".repeat(Math.min(length, WIDEST_LINE / 2));
    const where = place === undefined ? "" : `${place}, line ${line}, column ${column}: `;
    super(`${where}${problem}\n  ${excerpt}\n  ${mark}`);
    this.line = line;
    this.column = column;
    this.length = length;
    this.problem = problem;
    this.formula = place === undefined ? text : undefined;
    this.file = place;
  }

  static override [Symbol.hasInstance](error: unknown): boolean {
    return error instanceof InputError && "problem" in error;
  }
}

export function fail(at: Span, problem: string): never {
  throw new RulesError(at, problem);
}

/** " Did you mean ring?", if one of the `known` names is near enough. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const [short, names] = [name.slice(0, 64), [...known].map((each) => each.slice(0, 64))];
  if (names.length === 0) return "";
  const nearest = closest(short, names);
  const near = distance(short, nearest) <= Math.max(short.length > 3 ? 2 : 1, short.length / 3);
  const guess = near ? nearest : names.find((each) => short.length > 2 && each.includes(short));
  return guess ? ` Did you mean ${guess}?` : "";
}
