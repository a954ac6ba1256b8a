// Says what is wrong with a line that is no statement, which is often one from another language.
import { didYouMean, fail } from "../../source.js";
import { HEADINGS, SOFT_HEADINGS, SOFT_STATEMENTS, STATEMENTS } from "../keywords.js";
import type { Scanner } from "../scanner.js";
import { refuseAnyDiceLine } from "./anydice.js";

/** Other languages' words for a line, and ours. */
const FOREIGN = new Map([
  ["elif", "else if"],
  ["elseif", "else if"],
  ["otherwise", "else:"],
  ["loop", "repeat 5:"],
  ["until", "while not ...:"],
  ["switch", "on d6:"],
  ["break", "stop"],
  ["continue", "if not ...:, with the rest of the loop indented below it"],
  ["call", "do"],
  ["def", "define"],
  ["function", "define"],
  ["output", "add ... to total"],
  ["print", "add ... to total"],
  ["let", "name = ..."],
  ["set", "name = ..."],
  ["var", "name = ..."],
]);

/** Refuses the line that starts at the cursor. */
export function refuseLine(scan: Scanner): never {
  refuseAnyDiceLine(scan, true);
  const [word, at] = [scan.word() ?? "", scan.next()];
  if (word === "else") fail(at, 'this "else" has no "if" above it that is indented as far');
  if ([...HEADINGS, ...SOFT_HEADINGS].includes(word))
    fail(at, `a "${word}" line cannot be inside a block`);
  if (FOREIGN.has(word)) fail(at, `here that is written: ${FOREIGN.get(word)}`);
  if (scan.peek(/\/\/|\\|;/y)) fail(at, "a comment starts with #");
  const [, counter, sign] = scan.peek(/([\p{L}\d_-]+?) *([-+])\2(?![\p{L}\d])/uy) ?? [];
  if (counter) fail(at, `here that is written: ${counter} ${sign}= 1`);
  if (scan.peek(/```/y)) fail(at, "leave out the lines of backticks around the rules");
  if (word === "try") fail(at, "give a name to how it ends, as in how = try written");
  if (/^(nothing|pass|skip)$/.test(word))
    fail(
      at,
      'only a table\'s row can do nothing, and it says so on its own line, as in "1..3: nothing"',
    );
  const steps = scan.text.matchAll(/^step[ \t]+([\p{L}\p{M}\d_-]+)/gimu);
  if ([...steps].some(([, name]) => name.toLowerCase() === word))
    fail(at, `to carry out a step, put "do" before it: do ${word}`);
  const guess =
    word && didYouMean(word, [...HEADINGS, ...SOFT_HEADINGS, ...STATEMENTS, ...SOFT_STATEMENTS]);
  return fail(
    at,
    `a line cannot start like this.${guess || " To remember a value, write name = ...; to report one, add ... to total"}`,
  );
}
