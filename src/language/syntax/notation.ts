// Parses dice notation, such as `4d6ro1kh3` and `7k3`. Anything that dice rollers disagree on is
// refused, with a suggestion for each meaning (dialects.ts).
import { MOST_FACES } from "../../dice/roll.js";
import { fail, textOf } from "../source.js";
import { numbersIn } from "./mistakes/anydice.js";
import { facesMeeting, type ModifiedRoll, refuseModifiers, SPACED } from "./mistakes/dialects.js";
import { suggest, typedAt } from "./mistakes/suggestions.js";
import type { Scanner } from "./scanner.js";
import type { Comparison, DiceFormula, FaceComparison, Formula, KeepSome } from "./tree.js";

/** The start of a die. After `dF` only a modifier may follow, or it is a name. */
export const DIE = /d(?=[\d%{(]|f(?:(?![\p{L}_])|k[hl\d]|d[hl]|r[or]))/iuy;

/** Parses the formulas inside a roll, such as the count in `(ring + 1)d10`. */
export interface SubParser {
  /** A formula in round brackets, which start just here. */
  bracketed(): Formula;
  /** Formulas with commas between them, up to the closing bracket of one that was opened at `from`. */
  listUpTo(closing: string, from: number): Formula[];
}

function literal(scan: Scanner, from: number, value: number): Formula {
  return { kind: "number", value, at: scan.spanFrom(from) };
}

/** Digits, or a formula in brackets. */
function amount(scan: Scanner, parser: SubParser, digits = /\d+/y): Formula | undefined {
  const from = scan.at;
  if (scan.peek(/\(/y)) return parser.bracketed();
  const typed = scan.takeHere(digits);
  return typed === undefined ? undefined : literal(scan, from, Number(typed));
}

/**
 * Refuses a test that no face meets, or an explosion that every face meets. After `!`, the user
 * most likely meant to compare the total. A face in brackets is not checked: `d10!>=(again)` may be
 * meant never to explode.
 */
function checkFaces(
  scan: Scanner,
  from: number,
  mark: string,
  all: number[] | undefined,
  test: FaceComparison,
): void {
  const [{ sign }, face] = [test, textOf(test.face.at)];
  // Three faces are enough to show whether none or all meet a test: the lowest, the highest and the
  // one that it names.
  const faces = all && [all[0], all[all.length - 1], ...(all.includes(+face) ? [+face] : [])];
  // A strict test is also tried with its end included, as Roll20 would read it.
  const [met, withEnd] = [sign, `${sign}=`].map(
    (each) => facesMeeting(faces, { sign: each, face })?.length,
  );
  if (!faces || met === undefined || (withEnd !== 0 && (met < faces.length || mark[0] === "r")))
    return;
  const reason =
    met === 0
      ? `no face of this die is ${sign === "=" ? "" : `${sign} `}${face}, so it would never ${mark[0] === "r" ? "be rerolled" : "explode"}`
      : "every face explodes, so this roll would never end";
  const total = { text: ` ${sign === "=" ? ">=" : sign} ${face}`, purpose: "for the total" };
  const highest = { text: "", purpose: "to explode on the highest face" };
  suggest(
    scan.spanFrom(from),
    reason,
    ...(mark[0] === "r" ? [] : sign === "=" ? [highest, total] : [total]),
  );
}

/** The faces that follow `mark`, which is `ro`, `rr`, `!` or `!!`. */
function faceTest(
  scan: Scanner,
  parser: SubParser,
  subject: ModifiedRoll,
  mark: string,
): FaceComparison | undefined {
  const from = scan.at;
  const typed = scan.takeHere(/[<>]=?|[=≥≤]/y);
  const sign = (typed === "≥" ? ">=" : typed === "≤" ? "<=" : (typed ?? "=")) as Comparison;
  const explodes = mark[0] === "!";
  const face = amount(scan, parser, typed || !explodes ? /-?\d+/y : /\d+/y);
  if (explodes && typed === "=") {
    const shown = face ? typedAt(face.at) : "";
    const suggestions = [
      ...(face ? [{ text: `!${shown}`, purpose: `to explode on ${shown}` }] : []),
      { text: ` != ${shown}`.trimEnd(), purpose: 'for "is not"' },
      { text: `! = ${shown}`.trimEnd(), purpose: "to compare an exploding total" },
    ];
    const canShow = facesMeeting(subject.dice?.faces, { sign, face: shown })?.length !== 0;
    suggest(
      scan.spanFrom(from - 1),
      "!= after dice can be read in several ways",
      ...suggestions.slice(face && !canShow ? 1 : 0),
    );
  }
  if (!face) {
    if (!typed) return undefined;
    fail(
      scan.spanFrom(from),
      `a face should follow with no space, or a formula in brackets. To compare the total, put a space before ${typed}`,
    );
  }
  checkFaces(scan, from, mark, subject.dice?.faces, { sign, face });
  if (sign === "<" || sign === ">") refuseModifiers(scan, subject, ["Roll20", "Foundry", "Avrae"]);
  return { sign, face };
}

/** Takes a keep or a drop, such as `kh3`, if one is at the cursor. */
export function keepAfter(scan: Scanner, parser: SubParser): KeepSome | undefined {
  const from = scan.at;
  const letters = scan.takeHere(/[kd][hl]|k(?![a-z]|[<>][^=])/iy);
  if (!letters) return undefined;
  const dice = amount(scan, parser) ?? literal(scan, from, 1);
  return { end: letters[1] === "l" ? "lowest" : "highest", drop: letters[0] === "d", dice };
}

/** Refuses whatever else touches the end of a roll: it is some other tool's notation. */
export function refuseDialects(scan: Scanner, subject: ModifiedRoll): void {
  const from = scan.at;
  const end = scan.takeHere(/-[lh](?![\p{L}\d_-])/iuy)?.[1];
  if (end)
    suggest(
      scan.spanFrom(from),
      "this could drop a die, or subtract",
      { text: `d${end}1`, purpose: "to drop one" },
      { text: ` - ${end}`, purpose: "to subtract" },
    );
  if (scan.peek(/[\p{L}!]/uy) || scan.peek(SPACED)) refuseModifiers(scan, subject);
}

/**
 * Whether a comparison straight after a roll might count its dice. `6d10>=8` does in most tools,
 * while `3d6<=12` can only be about the total.
 */
function hasAmbiguousTarget(scan: Scanner, { count, sides, keep }: DiceFormula): boolean {
  const found = scan.peek(/(?:[<>]=?|==?|[≥≤]) *(-?\d+)(?![\d.%]|[dk][\d%{(f])/iy);
  const isOne = (formula: Formula): boolean => formula.kind === "number" && formula.value <= 1;
  if (!found || isOne(count) || (keep && !keep.drop && isOne(keep.dice))) return false;
  const face = Number(found[1]);
  return Array.isArray(sides)
    ? sides.some((each) => each.kind !== "number" || each.value === face)
    : face >= 1 && (sides.kind !== "number" || face <= sides.value);
}

const ONE_TO_MOST = Array.from({ length: MOST_FACES }, (_, index) => index + 1);

/** A die's faces from the lowest, if they are plain numbers. */
function literalFaces(sides: Formula | Formula[]): number[] | undefined {
  const numbers = [sides].flat().map((each) => (each.kind === "number" ? each.value : Number.NaN));
  if (!numbers.every(Number.isInteger)) return undefined;
  if (Array.isArray(sides)) return numbers.sort((a, b) => a - b);
  const [length] = numbers;
  return length > 0 && length <= MOST_FACES ? ONE_TO_MOST.slice(0, length) : undefined;
}

/** Takes what follows the d: a number of sides, `%`, `F`, or a list of faces. */
function sidesOf(scan: Scanner, parser: SubParser): Formula | Formula[] {
  const from = scan.at;
  if (scan.takeHere(/%/y)) return literal(scan, from, 100);
  if (scan.takeHere(/f/iy)) return [-1, 0, 1].map((face) => literal(scan, from, face));
  const sequence = scan.takeHere(/\{[^}\n]*(?:\.\.|:)[^}\n]*\}/y);
  if (sequence) {
    const faces = numbersIn(sequence);
    suggest(scan.spanFrom(from), "list every face of the die", ...(faces ? [`{${faces}}`] : []));
  }
  if (scan.takeHere(/\{/y)) return parser.listUpTo("}", from);
  return amount(scan, parser) as Formula;
}

/**
 * Parses a roll, if the cursor is at its `d` or `k`. The roll starts at `start`, and its `count`
 * has been read.
 */
export function diceAfter(
  scan: Scanner,
  parser: SubParser,
  start: number,
  count = literal(scan, start, 1),
): DiceFormula | undefined {
  const letter = scan.at;
  // Roll and keep, as in 7k3, is d10 that compound, of which the highest are kept.
  const rollKeep = scan.at > start && scan.takeHere(/k(?=[\d(])/iy) !== undefined;
  if (!rollKeep && !scan.takeHere(DIE)) return undefined;
  const sides = rollKeep ? literal(scan, start, 10) : sidesOf(scan, parser);
  const roll: DiceFormula = { kind: "dice", at: scan.spanFrom(start), count, sides };
  if (rollKeep) roll.keep = { end: "highest", drop: false, dice: amount(scan, parser) as Formula };
  const typed = (from: number, to: number): string => typedAt({ source: scan.source, from, to });
  const [to, text] = [scan.at, typed(start, scan.at)];
  const subject: ModifiedRoll = {
    from: start,
    to,
    text,
    // Listing a die's faces is costly, and most rolls have no modifier.
    get dice() {
      return {
        count: typed(start, letter),
        die: typed(letter, to),
        faces: literalFaces(sides),
        rollKeep,
      };
    },
  };
  for (;;) {
    const from = scan.at;
    const once = (had: unknown, what: string): void => {
      if (had) fail(scan.spanFrom(from), `a roll may ${what} only once, and this one already does`);
    };
    const keep = keepAfter(scan, parser);
    const mark = keep ? undefined : scan.takeHere(/r[or]|!!?/iy);
    if (keep) {
      once(roll.keep, "keep or drop");
      roll.keep = keep;
    } else if (mark?.[0] === "r") {
      const test = faceTest(scan, parser, subject, mark);
      if (!test)
        fail(scan.spanFrom(from), `say which faces to reroll, as in ${mark}1 or ${mark}<=2`);
      once(roll.reroll, "reroll");
      roll.reroll = { once: mark === "ro", test };
    } else if (mark) {
      const test = faceTest(scan, parser, subject, mark);
      once(roll.explode, "explode");
      if (rollKeep && mark === "!")
        suggest(
          scan.spanFrom(start),
          "roll and keep adds an explosion to the same die",
          { text: `${typed(start, from)}!${typed(from, scan.at)}`, purpose: "for that" },
          {
            text: `${typed(start, letter)}d10${typed(to, scan.at)}kh${typed(letter + 1, to)}`,
            purpose: "for added dice",
          },
        );
      roll.explode = { compound: mark === "!!", test };
    } else break;
  }
  if (rollKeep) roll.explode ??= { compound: true };
  roll.at = scan.spanFrom(start);
  refuseDialects(scan, subject);
  if (hasAmbiguousTarget(scan, roll)) refuseModifiers(scan, subject);
  return roll;
}
