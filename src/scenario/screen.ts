import { CST, Lexer, Parser } from "yaml";
import { InputError } from "../errors.js";

const DEEPEST = 64;

/** The cause, if a piece of unquoted text is another language's, which YAML would read as part of a name. */
function foreignCause(source: string): string | undefined {
  if (/^(```|~~~)/m.test(source))
    return "this has a Markdown fence. Keep only the lines between the two fences";
  if (/^\s*\/[/*]/m.test(source))
    return "a scenario file has no // or /* comments. Take this one out, or start it with #";
  return undefined;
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
    if (cause) throw new InputError(`${name}, line ${line}: ${cause}`);
    Array.from(parser.next(source));
    if (parser.stack.length > DEEPEST)
      throw new InputError(`${name} is nested more than ${DEEPEST} deep, and a scenario needs 4`);
    line += source.split("\n").length - 1;
    plain = source === CST.SCALAR;
    opening = source.endsWith("\n") || (opening && /^[\s\p{Cc}]*$/u.test(source));
  }
}
