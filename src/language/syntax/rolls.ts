// Tells a list of rolls, one to a line, from a rule file. The calculator's editor takes either, and
// this decides without loading the parser.
import { breaksInBrackets } from "./brackets.js";
import { HEADINGS, LINE_END, SOFT_HEADINGS, SOFT_STATEMENTS, STATEMENTS } from "./keywords.js";

const OPENINGS = [...HEADINGS, ...STATEMENTS.filter((word) => word !== "if")].join("|");
/**
 * What only a rule file has: a keyword first, a colon, or an assignment. `d20 = 20` is a
 * comparison, as dice are not a name.
 */
const RULE_FILE_LINE = new RegExp(
  `^(?:${OPENINGS})(?![\\p{L}\\d_-])|:|^(?!d[\\d%]|df\\b)\\p{L}[\\p{L}\\p{M}\\d_-]*\\s*[-+*/]?=(?!=)`,
  "iu",
);
/**
 * A line that opens with a soft keyword and then a name, as no formula can, or that assigns to a
 * person's stat.
 */
const SOFT_KEYWORD_LINE = new RegExp(
  `^(?:${[...SOFT_HEADINGS, ...SOFT_STATEMENTS].join("|")})\\s+(?!(?:and|or|in)\\s)\\p{L}|^\\p{L}[^\\s.]*\\.\\p{L}\\S*\\s*[-+*/]?=(?!=)`,
  "iu",
);
/**
 * The start of a comment. The # in `6#4d6` is another dice roller's sign, and is left for the
 * parser to explain.
 */
const COMMENT = /(?<!\d)#|#(?!\d*[dk][\d%f])/i;

/**
 * A text's formulas with their places, if it is nothing but one formula to a line. For a rule file
 * it gives nothing.
 */
export function rollsIn(
  text: string,
): { formula: string; line: number; column: number }[] | undefined {
  const lines = text.split(LINE_END);
  const breaks = breaksInBrackets(lines.join("\n"));
  const rolls: { formula: string; line: number; column: number }[] = [];
  let start = 0;
  for (const [index, whole] of lines.entries()) {
    const formula = whole.split(COMMENT)[0].trim();
    if (formula && breaks.has(start - 1) && rolls.length > 0)
      rolls[rolls.length - 1].formula += ` ${formula}`;
    else if (formula) rolls.push({ formula, line: index + 1, column: whole.indexOf(formula) + 1 });
    start += whole.length + 1;
  }
  const isFile =
    rolls.length === 0 ||
    rolls.some(({ formula }) => RULE_FILE_LINE.test(formula) || SOFT_KEYWORD_LINE.test(formula));
  return isFile ? undefined : rolls;
}
