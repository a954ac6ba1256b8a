import { CST, Lexer, Parser } from "yaml";
import { errorAt, InputError } from "../../errors.js";
import { quoted, withoutInvisible } from "../../words.js";

const DEEPEST = 64;

/** The cause, if a piece of unquoted text is another language's, which YAML would read as part of a name. */
function foreignCause(source: string): string | undefined {
  if (/^(```|~~~)/m.test(source))
    return "this has a Markdown fence. Keep only the lines between the two fences";
  if (/^\s*\/[/*]/m.test(source))
    return "a scenario file has no // or /* comments. Take this one out, or start it with #";
  return undefined;
}

/** A file without what only looks like YAML's spaces and line ends. Text in another script keeps its marks. */
export function tidied(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ")
    .replace(/[^\n]+/g, withoutInvisible);
}

/** What is mistyped in a line that YAML could not read as it was meant, if it is a common slip. */
export function slipIn(line: string): string | undefined {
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
 * Goes through a file piece by piece, for what the YAML reader would misreport or misread. It stops
 * at once in deep nesting, which would overflow the reader's stack or take half a gigabyte.
 */
export function screen(text: string, name: string): void {
  const parser = new Parser();
  // `opening` holds until a line has had some text, and `plain` says that unquoted text comes next.
  let [line, opening, plain] = [1, true, false];
  for (const source of new Lexer().lex(text)) {
    const within = parser.stack.at(-1)?.type;
    const bracketed = parser.stack.some(({ type }) => type === "flow-collection");
    const amongNames = plain && within !== "block-scalar" && (opening || bracketed);
    const cause = amongNames && foreignCause(source);
    if (cause) throw errorAt(`${name}, line ${line}`, cause);
    Array.from(parser.next(source));
    if (parser.stack.length > DEEPEST)
      throw new InputError(`${name} is nested more than ${DEEPEST} deep, and a scenario needs 4`);
    line += source.split("\n").length - 1;
    plain = source === CST.SCALAR;
    opening = source.endsWith("\n") || (opening && /^[\s\p{Cc}]*$/u.test(source));
  }
}
