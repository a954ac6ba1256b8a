// Syntax highlighting for rules. It looks at one line at a time, and only guesses: the parser
// decides what is right.
import {
  FUNCTIONS,
  HEADINGS,
  KEYWORDS,
  SOFT_HEADINGS,
  SOFT_STATEMENTS,
} from "../../language/syntax/keywords.js";

export type Colour = "comment" | "text" | "dice" | "number" | "keyword" | "function";

const AMOUNT = String.raw`(?:[<>]?=)?\d*`;
const DICE = String.raw`(?:\d*d(?:\d+|%|f(?![a-z])|(?=[({]))|(?:\d+|(?<=\)))k(?:\d+|(?=\()))(?:(?:!!?|r[or]|[kd][hl]|k)${AMOUNT})*`;

/** Matches each thing that may have a colour, and whole names, so that no part of one gets a colour. */
export const TOKENS = new RegExp(
  [
    "(?<comment>#.*|^=== .* ===)",
    `(?<text>["“][^"”]*["”]?)`,
    `(?<dice>${DICE})`,
    String.raw`(?<number>\d+(?:\.\d+)?%?)`,
    String.raw`[\p{L}_](?:[\p{L}\p{M}\d_]|(?<=\p{L})-(?=\p{L}))*`,
  ].join("|"),
  "giu",
);

/** The words that are keywords only where a statement starts, and are names anywhere else. */
const OPENERS = [...SOFT_HEADINGS, ...SOFT_STATEMENTS];

function isKeywordHere(word: string, before: string, after: string): boolean {
  if (word === "try")
    return /=\s*$/.test(before) && /^\s+(?!(and|or|in|then|else)\s)\p{L}/iu.test(after);
  if (word === "nothing") return /(^|:)\s*$/.test(before) && /^\s*(#|$)/.test(after);
  if (word === "for" && /^play\s+$/i.test(before)) return true;
  if (word === "from") return /\bchoose\s+\S+\s+$/i.test(before);
  return OPENERS.includes(word) && /(^|:)\s*$/.test(before) && /^\s+(?![-+*/]?=)\S/.test(after);
}

export function colourOf({
  groups = {},
  0: token,
  index,
  input,
}: RegExpExecArray): Colour | undefined {
  const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
  if (kind) return kind as Colour;
  const word = token.toLowerCase();
  const opens = index === 0 && HEADINGS.includes(word);
  if (opens || KEYWORDS.has(word) || word === "in") return "keyword";
  if (isKeywordHere(word, input.slice(0, index), input.slice(index + token.length)))
    return "keyword";
  return FUNCTIONS.has(word) && input[index + word.length] === "(" ? "function" : undefined;
}
