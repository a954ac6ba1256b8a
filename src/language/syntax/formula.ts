// Parses formulas by recursive descent. From the loosest to the tightest, the levels are: `or`,
// `and`, `not`, comparisons, `+ -`, `* /`, a leading sign, `^`, and single values.
//
// The functions named `refuse...` look for a likely mistake at the cursor. They throw with a
// suggestion if they find it, and otherwise return.
import { fail, type Source, textOf } from "../source.js";
import { FUNCTIONS, KEYWORDS } from "./keywords.js";
import { countAmong, refuseAnyDiceFormula, refuseAnyDiceLine } from "./mistakes/anydice.js";
import { refuseAlternatives, refuseBetween } from "./mistakes/comparisons.js";
import {
  refuseCommand,
  refuseGroup,
  refuseInline,
  refuseRepeats,
  refuseSigns,
  refuseWords,
} from "./mistakes/idioms.js";
import { parseWithSuggestions, suggest, typedAt } from "./mistakes/suggestions.js";
import { DIE, diceAfter, keepAfter, refuseDialects, type SubParser } from "./notation.js";
import { Scanner } from "./scanner.js";
import {
  type Comparison,
  type Formula,
  type FormulaOf,
  type Name,
  type Operator,
  subformulasOf,
} from "./tree.js";

export const LARGEST_NUMBER = 1e15;

const COMPARISON = /[<>!=]=|<>|=[<>]|[<>=≥≤≠]/y;
/** What follows `if` in `IF(a, b, c)`: a bracket with a comma of its own. */
const SPREADSHEET_IF = /\((?:[^()[{",\n]|\([^()\n]*\))*,/y;
/** The rest of `count(4d6, {5, 6})`, or of the same with `5, 6`, `5 or 6` or `5..6`. */
const SEVERAL_FACES = /, *(?:\{[^}\n]*\}|\d+(?: *(?:,|or|\.\.) *\d+)+) *\)/iy;
/** Other ways to write a comparison. */
const SPELLINGS = new Map([
  ["==", "="],
  ["<>", "!="],
  ["≠", "!="],
  ["≥", ">="],
  ["≤", "<="],
]);

export class FormulaParser implements SubParser {
  protected readonly scan: Scanner;

  constructor(source: Source) {
    this.scan = new Scanner(source);
  }

  /** The whole text, as one formula. */
  wholeText(): Formula {
    refuseCommand(this.scan);
    if (!this.scan.peek(/output(?!\s)/iy)) refuseAnyDiceLine(this.scan, false);
    const formula = this.formula();
    if (this.scan.skip() && this.scan.peek(/,(?!\d+(?![\dk]|d[\d%f]))/iy))
      fail(
        this.scan.next(),
        subformulasOf(formula).some(({ kind }) => kind === "dice")
          ? "to compare several rolls, give each by itself, in its own quotes or on its own line, with no comma"
          : 'this takes one formula. To join two conditions, write "or" or "and" in place of the comma',
      );
    if (!this.scan.atLineEnd) {
      const last = subformulasOf(formula).at(-1) as Formula;
      const word = this.scan.word();
      const isSplit = last.kind === "name" && last.at.to === formula.at.to && word !== undefined;
      refuseWords(this.scan);
      if (isSplit && !KEYWORDS.has(word) && !FUNCTIONS.has(word) && !this.scan.peek(DIE))
        fail(
          this.scan.next(),
          `a sign is missing before "${word}". If this is one name, write ${last.name}-${word}`,
        );
      this.refuseStray("the end of the formula");
    }
    return formula;
  }

  formula(): Formula {
    const formula = this.chain(["or"], () => this.chain(["and"], () => this.negation()));
    if (formula.kind === "chain" && formula.signs[0] === "or")
      refuseAlternatives(formula.at, formula.parts);
    return formula;
  }

  /**
   * Refuses the text after a formula, where `wanted` should have come, naming the likeliest
   * mistake.
   */
  protected refuseStray(wanted: string): never {
    const { scan } = this;
    refuseSigns(scan);
    refuseWords(scan);
    const at = scan.next();
    if (scan.peek(/[)\]}]/y)) fail(at, "this bracket was never opened");
    if (scan.peek(DIE) || scan.peek(/(?:[kd][hl]?|r[or])\d*(?![\p{L}\d])/iuy))
      fail(at, "a roll has no spaces in it, and a name in it goes in brackets: 4d6kh3, (ring)d10");
    if (scan.peek(/\(/y)) fail(at, "to multiply, write *");
    if (scan.word() === "mod") fail(at, "for a remainder, write mod(a, b)");
    if (scan.peek(/(?:drop|keep)\b/iy))
      fail(at, "to keep or drop dice, put kh, kl, dh or dl and a number straight after them");
    if (scan.peek(/,\d/y)) fail(at, "a number has no commas: write 1000, or 1.5");
    return scan.expected(wanted);
  }

  /** Takes the dots of a range, if they come next. */
  protected takeDots(): boolean {
    return this.scan.take(/\.\.\.?|…/y) !== undefined;
  }

  /** Takes one of the operators of a level, if one comes next. */
  private sign(signs: Operator[]): Operator | undefined {
    const { scan } = this;
    if (signs.length === 1) return scan.takeWord(signs[0]) ? signs[0] : undefined;
    return scan.take(signs[0] === "+" ? /[+-]/y : /\*(?!\*)|\/(?!\/)/y) as Operator | undefined;
  }

  /** One or more `part`s, joined by the operators of one level. */
  private chain(among: Operator[], part: () => Formula): Formula {
    const from = this.scan.skip();
    const [parts, signs]: [Formula[], Operator[]] = [[part()], []];
    for (let sign = this.sign(among); sign; sign = this.sign(among)) {
      signs.push(sign);
      parts.push(part());
    }
    return signs.length ? { kind: "chain", parts, signs, at: this.scan.spanFrom(from) } : parts[0];
  }

  private negation(): Formula {
    const { scan } = this;
    const from = scan.skip();
    if (!scan.takeWord("not")) return this.comparison();
    return { kind: "not", of: scan.nested(() => this.negation()), at: scan.spanFrom(from) };
  }

  private comparisonSign(): Comparison | undefined {
    const { scan } = this;
    const from = scan.skip();
    const sign = scan.takeHere(COMPARISON);
    if (sign === "=>" || sign === "=<") fail(scan.spanFrom(from), `write ${sign[1]}=`);
    return (SPELLINGS.get(sign ?? "") ?? sign) as Comparison | undefined;
  }

  private comparison(): Formula {
    const { scan } = this;
    const from = scan.skip();
    const left = this.sum();
    if (scan.takeWord("in")) return this.inRange(left, from);
    if (scan.peek(/not +in /iy))
      fail(scan.next(), `"not" goes first: not ${textOf(left.at)} in ...`);
    const sign = this.comparisonSign();
    if (!sign) return left;
    const right = this.sum();
    const at = scan.spanFrom(from);
    const again = this.comparisonSign();
    if (again) {
      const next = scan.skip();
      const last = { ...this.sum(), at: scan.spanFrom(next) };
      refuseBetween(scan.spanFrom(from), [left, right, last], [sign, again]);
    }
    return { kind: "compare", sign, left, right, at };
  }

  private inRange(of: Formula, from: number): Formula {
    const { scan } = this;
    const least = this.sum();
    if (!this.takeDots())
      fail(
        least.at,
        `"in" takes a range, as in ${textOf(of.at)} in 1..3. To look among a roll's dice, write count(roll, ${textOf(of.at)}) > 0`,
      );
    return { kind: "in", of, least, most: this.sum(), at: scan.spanFrom(from) };
  }

  private sum(): Formula {
    return this.chain(["+", "-"], () => this.chain(["*", "/"], () => this.signed()));
  }

  protected signed(): Formula {
    const { scan } = this;
    const from = scan.skip();
    const sign = scan.takeHere(/[-+]/y);
    if (!sign) return this.power();
    const of = scan.nested(() => this.signed());
    if (sign === "+") return of;
    const at = scan.spanFrom(from);
    return of.kind === "number" ? { ...of, value: 0 - of.value, at } : { kind: "minus", of, at };
  }

  private power(): Formula {
    const { scan } = this;
    const from = scan.skip();
    const base = this.value();
    if (!scan.take(/\^/y)) return base;
    const parts = [base, scan.nested(() => this.signed())];
    return { kind: "chain", parts, signs: ["^"], at: scan.spanFrom(from) };
  }

  /** Takes the bracket that closes the one at `from`. */
  private close(closing: string, from: number): void {
    const { scan } = this;
    if (scan.atLineEnd)
      fail(
        { ...scan.spanFrom(from), to: from + 1 },
        `this bracket is never closed with ${closing}`,
      );
    if (scan.text[scan.at] !== closing) {
      if (scan.peek(/[)\]}]/y)) scan.expected(closing);
      this.refuseStray(closing);
    }
    scan.takeHere(/./y);
  }

  bracketed(): Formula {
    const { scan } = this;
    const from = scan.at;
    scan.takeHere(/\(/y);
    const formula = scan.nested(() => this.formula());
    if (scan.take(/,(?=[^\n]*\)[kp][hl])/iy))
      refuseGroup(scan, [formula, ...this.listUpTo(")", from)], from);
    this.close(")", from);
    return { ...formula, at: scan.spanFrom(from) };
  }

  listUpTo(closing: string, from: number, item = (): Formula => this.formula()): Formula[] {
    const { scan } = this;
    const items: Formula[] = [];
    do items.push(scan.nested(item));
    while (scan.take(/,/y));
    this.close(closing, from);
    return items;
  }

  /** A number, a text, a roll, a name, a call, an `if`, or something in brackets. */
  private value(): Formula {
    const { scan } = this;
    const from = scan.skip();
    refuseAnyDiceFormula(scan);
    refuseRepeats(scan);
    if (scan.takeHere(/\{/y)) refuseGroup(scan, this.listUpTo("}", from), from);
    if (scan.peek(/\(/y)) {
      const inner = this.bracketed();
      if (scan.peek(/[kd][hl]|r[or]\d/iy))
        fail(scan.next(), "this goes straight after the dice, as in 4d6kh3, or after [d8, d6]");
      return diceAfter(scan, this, from, inner) ?? inner;
    }
    if (scan.peek(/\[/y)) return this.list(from);
    if (scan.peek(/\.?\d/y)) return this.number(from);
    const text = scan.quotation();
    if (text !== undefined) return { kind: "text", value: text, at: scan.spanFrom(from) };
    const dice = diceAfter(scan, this, from);
    if (dice) return dice;
    if (scan.takeWord("if")) return scan.nested(() => this.conditional(from));
    for (const value of [true, false])
      if (scan.takeWord(String(value))) return { kind: "truth", value, at: scan.spanFrom(from) };
    const word = scan.word();
    if (word === undefined || KEYWORDS.has(word)) {
      refuseSigns(scan);
      scan.expected("a number, a name or a roll");
    }
    const { name, at } = scan.name("a name");
    if (scan.takeHere(/\.(?=[\p{L}_])/uy))
      return {
        kind: "stat",
        person: { kind: "name", name, at },
        stat: scan.name("a stat"),
        at: scan.spanFrom(from),
      };
    if (scan.peek(/\[/y)) return this.item({ name, at });
    const opening = scan.skip();
    return scan.takeHere(/\(/y) ? this.call(name, from, opening) : { kind: "name", name, at };
  }

  /** The square brackets that come straight after a list's name. */
  protected item(list: Name): FormulaOf<"item"> {
    const { scan } = this;
    const opening = scan.at;
    scan.takeHere(/\[/y);
    const place = scan.nested(() => this.formula());
    this.close("]", opening);
    return { kind: "item", list, place, at: scan.spanFrom(list.at.from) };
  }

  /** A number, or a roll that starts with one. */
  private number(from: number): Formula {
    const { scan } = this;
    const digits = scan.takeHere(/\d*\.\d+|\d+/y) as string;
    const value = Number(scan.takeHere(/%/y) ? `${digits}e-2` : digits);
    const number: Formula = { kind: "number", value, at: scan.spanFrom(from) };
    if (value > LARGEST_NUMBER) fail(number.at, "this number is too large: 15 digits is the limit");
    const dice = diceAfter(scan, this, from, number);
    if (dice) return dice;
    const letters = scan.peek(/\p{L}[\p{L}-]*/uy)?.[0];
    if (!letters) return number;
    if (/^[kd][hl]$/i.test(letters))
      fail(scan.next(), "this goes straight after the dice, before any sum, as in 2d20kh1 + 5");
    if (scan.peek(/xd\d/iy))
      suggest({ ...number.at, from: scan.at, to: scan.at + 1 }, "the sign for times is *", " * ");
    const [first, rest] = [letters[0].toLowerCase(), letters.slice(1)];
    if (first !== "d" && first !== "k")
      fail(
        scan.next(),
        `a roll is written as ${digits}d6, and a product as ${digits} * ${letters}`,
      );
    const example = first === "d" ? `${digits}d6` : `${digits}k2`;
    return fail(
      scan.next(),
      `a number should follow the ${first}, as in ${example}, or a formula in brackets: ${digits}${first}(${rest || "n"})`,
    );
  }

  private formulaOrRange(): Formula {
    const { scan } = this;
    const from = scan.skip();
    const least = this.formula();
    if (!this.takeDots()) return least;
    return { kind: "range", least, most: this.sum(), at: scan.spanFrom(from) };
  }

  private list(from: number): Formula {
    const { scan } = this;
    scan.takeHere(/\[/y);
    const rolls = scan.take(/\]/y) ? [] : this.listUpTo("]", from, () => this.formulaOrRange());
    if (rolls.length > 0) refuseInline(scan, rolls, from);
    const subject = { from, to: scan.at, text: typedAt(scan.spanFrom(from)) };
    const keep = keepAfter(scan, this);
    if (!scan.peek(/!=/y)) refuseDialects(scan, subject);
    return { kind: "list", rolls, keep, at: scan.spanFrom(from) };
  }

  /** The rest of `if a then b else c`. */
  private conditional(from: number): Formula {
    const { scan } = this;
    if (scan.peek(SPREADSHEET_IF))
      fail(scan.spanFrom(from), "write if a then b else c, with no commas");
    const condition = this.formula();
    if (!scan.takeWord("then")) this.refuseStray('"then"');
    const yes = this.formula();
    if (!scan.takeWord("else")) this.refuseStray('"else", with the value when it is not so,');
    return { kind: "if", condition, yes, no: this.formula(), at: scan.spanFrom(from) };
  }

  /**
   * A call's arguments. In `count` and `only`, the second may start with a comparison, as in
   * `count(5d6, >= 5)`.
   */
  private call(name: string, from: number, opening: number): Formula {
    const { scan } = this;
    if (name !== "count") {
      let [sign, place]: [Comparison | undefined, number] = [undefined, 0];
      const argument = (): Formula => {
        if (name === "only" && place++ === 1) sign = this.comparisonSign();
        return this.formula();
      };
      const args = scan.take(/\)/y) ? [] : this.listUpTo(")", opening, argument);
      return { kind: "call", name, args, sign, at: scan.spanFrom(from) };
    }
    const roll = scan.nested(() => this.formula());
    const sequence = scan.take(SEVERAL_FACES)?.slice(1, -1).replace(/or/gi, ",").trim();
    if (sequence)
      suggest(
        scan.spanFrom(from),
        "faces are named by a number or a comparison",
        ...countAmong(typedAt(roll.at), sequence),
      );
    const test = scan.take(/,/y)
      ? { sign: this.comparisonSign() ?? "=", face: scan.nested(() => this.formula()) }
      : undefined;
    this.close(")", opening);
    return { kind: "count", roll, test, at: scan.spanFrom(from) };
  }
}

export function parseFormula(source: Source): Formula {
  return parseWithSuggestions(source, (each) => new FormulaParser(each).wholeText());
}
