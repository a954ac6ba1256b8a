// Checks on a YAML file's raw text, which give plain messages for common typos.

import { CST, Lexer, Parser } from "yaml";
import { errorAt, InputError } from "../../errors.js";
import { quoted, withoutInvisible } from "../../words.js";

const DEEPEST = 64;

/**
 * A message if unquoted text has a Markdown fence or a // comment, which YAML would read as part of
 * a key.
 */
function foreignSyntaxIn(source: string): string | undefined {
  if (/^(```|~~~)/m.test(source))
    return "this has a Markdown fence. Keep only the lines between the two fences";
  if (/^\s*\/[/*]/m.test(source))
    return "a scenario file has no // or /* comments. Take this one out, or start it with #";
  return undefined;
}

/**
 * Turns line ends into \n and no-break spaces into spaces, and removes invisible characters, except
 * where a script needs them.
 */
export function withPlainWhitespace(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ")
    .replace(/[^\n]+/g, withoutInvisible);
}

/** What is mistyped in a line that YAML could not read as it was meant, if it is a common typo. */
export function typoIn(line: string): string | undefined {
  const [, dash] = /^\s*([–—−‐‑•·])\s*[\w-]+:/.exec(line) ?? [];
  if (dash) return `this line starts with ${dash}, and a list's item needs a plain hyphen: -`;
  if (/^\s*-[a-z]+:/i.test(line)) return "a list's hyphen needs a space after it";
  if (/^[^:]*:\s+[“„‘«].*:\s/.test(line))
    return 'YAML does not take curly quotes for quotes. Put straight ones round the text: "like this"';
  const [, name, value] = /^[\s-]*(\p{L}[\p{L}\d-]*)(?::(?=\S)|\s*[=：]\s*)(.+)/u.exec(line) ?? [];
  return (
    name && `a name takes a colon and then a space. Write ${quoted(`${name}: ${value.trim()}`)}`
  );
}

/**
 * Scans a file's tokens before it is parsed, and refuses what the parser would misreport or
 * misread. It stops at once in deep nesting, which would overflow the reader's stack or take half a
 * gigabyte.
 */
export function checkTokens(text: string, name: string): void {
  const parser = new Parser();
  let [line, atLineStart, unquotedNext] = [1, true, false];
  for (const source of new Lexer().lex(text)) {
    const within = parser.stack.at(-1)?.type;
    const bracketed = parser.stack.some(({ type }) => type === "flow-collection");
    const mayBeKey = unquotedNext && within !== "block-scalar" && (atLineStart || bracketed);
    const cause = mayBeKey && foreignSyntaxIn(source);
    if (cause) throw errorAt(`${name}, line ${line}`, cause);
    Array.from(parser.next(source));
    if (parser.stack.length > DEEPEST)
      throw new InputError(`${name} is nested more than ${DEEPEST} deep, and a scenario needs 4`);
    line += source.split("\n").length - 1;
    unquotedNext = source === CST.SCALAR;
    atLineStart = source.endsWith("\n") || (atLineStart && /^[\s\p{Cc}]*$/u.test(source));
  }
}
