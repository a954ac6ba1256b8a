import { quoted } from "../../words.js";
import { didYouMean, fail, lineOf, textOf } from "../source.js";
import { refuseAnyDiceLine } from "./anydice.js";
import { FormulaParser } from "./formula.js";
import { HEADINGS, KEYWORDS, LATER_HEADINGS, LATER_STATEMENTS, STATEMENTS } from "./keywords.js";
import { DIE } from "./notation.js";
import type { Arm, Call, Formula, Name, Options, Row, Statement } from "./tree.js";

const TAB = 4;
const MOST_ROWS = 200;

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

/** Reads statements a line at a time. A block is the lines that are indented further than its heading. */
export class StatementParser extends FormulaParser {
  /** How far the line in hand is indented, or −1 past the last. */
  protected indent = 0;

  /** Moves to the next line that says anything. */
  protected startLine(): void {
    const { scan } = this;
    do {
      this.indent = 0;
      const width = scan.sees(/[ \t]*/y)?.[0].length ?? 0;
      for (const space of scan.source.text.slice(scan.at, scan.at + width).replace(/\p{Cf}/gu, ""))
        this.indent += space === "\t" ? TAB - (this.indent % TAB) : 1;
    } while (scan.atLineEnd && scan.text[scan.at] === "\n" && ++scan.at);
    if (scan.at === scan.text.length) this.indent = -1;
  }

  protected endLine(): void {
    if (!this.scan.atLineEnd) this.stray("the end of the line");
    this.startLine();
  }

  protected checkIndent(wanted: number): void {
    if (this.indent === wanted) return;
    fail(
      this.scan.next(),
      "this line does not line up with those above it. Only the lines under one that ends in a colon are indented, and all by as much",
    );
  }

  protected get assigns(): boolean {
    const list = this.scan.sees(/([\p{L}\p{M}\d_-]+)\[[^\n]*\][ \t]*[-+*/]?=/uy)?.[1];
    if (list) return ![...KEYWORDS, "on"].includes(list.toLowerCase());
    return (
      this.scan.sees(/[\p{L}\p{M}\d_-]+(?:\.[\p{L}_][\p{L}\p{M}\d_-]*)?[ \t]*[-+*/]?=/uy) !== null
    );
  }

  protected quotation(what: string): string {
    return this.scan.quotation() ?? this.scan.expected(`${what} in "quotes"`);
  }

  protected equals(): void {
    if (!this.scan.take(/=/y)) this.scan.expected("= and a value");
  }

  /** A name that formulas will use, which therefore must not read as dice. */
  protected newName(what: string): Name {
    const { scan } = this;
    scan.skip();
    if (scan.sees(DIE)) fail(scan.next(), "this reads as dice, so it cannot be a name");
    return scan.name(what);
  }

  /** A colon, and then one item or an indented block of them. */
  private blockOf<Item>(item: () => Item, wanted: string): Item[] {
    const { scan, indent: outer } = this;
    if (scan.word() === "then" || scan.word() === "times" || scan.sees(/\{/y))
      fail(scan.next(), "write a colon in place of this");
    const colon = scan.next();
    if (!scan.take(/:/y)) this.stray(wanted);
    return scan.nested(() => {
      if (!scan.atLineEnd) return [item()];
      this.startLine();
      const { indent } = this;
      if (indent <= outer) fail(colon, "the lines that belong under this one should be indented");
      const items: Item[] = [];
      while (this.indent > outer) {
        this.checkIndent(indent);
        items.push(item());
      }
      return items;
    });
  }

  protected block(wanted = "a colon"): Statement[] {
    return this.blockOf(() => this.statement(), wanted);
  }

  protected statement(): Statement {
    const { scan } = this;
    const from = scan.skip();
    if (scan.takeWord("if")) return this.conditions(from);
    if (!this.assigns) {
      if (scan.takeWord("repeat")) {
        const times = this.formula();
        return { kind: "repeat", times, at: scan.since(from), body: this.block() };
      }
      if (scan.takeWord("while")) {
        const condition = this.formula();
        return { kind: "while", condition, at: scan.since(from), body: this.block() };
      }
      if (scan.takeWord("for")) return this.loop(from);
      if (scan.takeWord("on")) return this.table(from);
    }
    const statement = this.assigns ? this.assignment(from) : this.simple(from);
    if (scan.word() === "else") fail(scan.next(), '"else" starts a line of its own');
    this.endLine();
    return statement;
  }

  private conditions(start: number): Statement {
    const { scan, indent } = this;
    const arms: Arm[] = [];
    for (let from = start; ; ) {
      const condition = this.formula();
      arms.push({ condition, at: scan.since(from), body: this.block() });
      from = scan.skip();
      const more = this.indent === indent && scan.takeWord("else");
      if (more && scan.takeWord("if")) continue;
      return { kind: "if", arms, otherwise: more ? this.block() : [], at: arms[0].at };
    }
  }

  private takeDots(): boolean {
    return this.scan.take(/\.\.\.?|…/y) !== undefined;
  }

  private takeIn(example: string): void {
    if (!this.scan.takeWord("in")) this.scan.expected(`"in", as in ${example},`);
  }

  private loop(from: number): Statement {
    const { scan } = this;
    const each = scan.sees(/ +each +(?!in\b)/iy);
    if (each) fail(scan.next(), "leave out this word: for helper in helpers:");
    const target = this.newName("a name, as in for n in 1..8,");
    this.takeIn("for n in 1..8");
    const over = this.formula();
    const upTo = this.takeDots() ? this.formula() : undefined;
    if (scan.word() === "to") fail(scan.next(), "a range has two dots: 1..8");
    return { kind: "for", target, over, upTo, at: scan.since(from), body: this.block() };
  }

  private rowValue(): Row["values"][number] {
    const { scan } = this;
    const from = scan.skip();
    const text = scan.quotation();
    if (text !== undefined) return { text: text.toLowerCase().normalize(), at: scan.since(from) };
    if (scan.sees(/[<>≤≥]/y))
      fail(scan.next(), "a row has no comparison. Write a range, such as -99..3 or 6..99, or else");
    const number = (): number => {
      const digits = scan.take(/[-+]?(?:\d*\.\d+|\d+)(?![\p{L}\d])/uy);
      return Number(digits ?? scan.expected('a row, such as 4, 1..3, "fire" or else,'));
    };
    const least = number();
    if (scan.sees(/ *- *\d/y))
      fail(scan.next(), `a range has two dots: ${least}..${scan.sees(/ *- *(\d+)/y)?.[1]}`);
    if (scan.sees(/ *(?:\+|\.\. *:|or +(?:more|higher|above))/iy))
      fail(scan.next(), `for ${least} or more, write else, or a range such as ${least}..99`);
    const most = this.takeDots() ? number() : least;
    if (most < least)
      fail(
        scan.since(from),
        `a range goes from its least value to its greatest${most === 0 && least > 10 ? `. On a d100, 00 is 100: write ${least}..100` : ""}`,
      );
    return { least, most, at: scan.since(from) };
  }

  private table(start: number): Statement {
    const { scan } = this;
    const value = this.formula();
    const at = scan.since(start);
    const seen: Row["values"] = [];
    let last = false;
    const rows = this.blockOf((): Row => {
      const from = scan.skip();
      if (last) fail(scan.next(), '"else" is the last row of a table');
      last = scan.takeWord("else");
      const values: Row["values"] = [];
      while (!last && (values.length === 0 || scan.take(/,/y))) {
        const each = this.rowValue();
        const twin = seen.find((other) =>
          "text" in each
            ? "text" in other && other.text === each.text
            : "least" in other && other.least <= each.most && each.least <= other.most,
        );
        if (twin) {
          const shared =
            "text" in twin ? quoted(twin.text) : Math.max(twin.least, (each as typeof twin).least);
          fail(
            each.at,
            `${shared} already has a row, at line ${lineOf(twin.at)}. Take it out of one of them`,
          );
        }
        if (seen.push(each) > MOST_ROWS)
          fail(each.at, `a table has at most ${MOST_ROWS} values and ranges`);
        values.push(each);
      }
      return { values, at: scan.since(from), body: this.rowBody() };
    }, "a colon");
    return { kind: "on", value, rows, at };
  }

  /** What a row does, which may be `nothing`. */
  private rowBody(): Statement[] {
    if (!this.scan.take(/:[ \t]*nothing(?=[ \t]*(?:#|\n|$))/iy)) return this.block();
    this.endLine();
    return [];
  }

  private stepCall(): Call {
    const { scan } = this;
    const name = scan.name("a step's name");
    const opening = scan.skip();
    const args = scan.take(/\(/y) && !scan.take(/\)/y) ? this.listUpTo(")", opening) : [];
    return { ...name, args };
  }

  /** A name, and the person whose it is if it has the form `person.name`. */
  private owned(first: Name, what: string): { target: Name; person?: Formula } {
    if (!this.scan.touch(/\.(?=[\p{L}_])/uy)) return { target: first };
    return { person: { kind: "name", ...first }, target: this.scan.name(what) };
  }

  private assignment(from: number): Statement {
    const { scan } = this;
    const { target, person } = this.owned(this.newName("a name"), "a stat");
    const old: Formula = person
      ? { kind: "stat", person, stat: target, at: scan.since(from) }
      : { kind: "name", ...target };
    const item = !person && scan.sees(/\[/y) ? this.item(target) : undefined;
    const signAt = scan.skip();
    const turned = scan.take(/=(?:[+*/]|-(?=[ \t]))/y);
    if (turned) fail(scan.since(signAt), `did you mean ${turned[1]}=? The sign goes before the =`);
    const sign = scan.take(/[-+*/]?=(?!=)/y) ?? scan.expected("=, += or -=");
    if (item) {
      const operator = sign === "=" ? undefined : (sign[0] as "+");
      return { kind: "put", item, sign: operator, value: this.formula(), at: scan.since(from) };
    }
    // A name cannot be followed by another, so `try` may still be one.
    const [, next] = (scan.word() === "try" && scan.sees(/try +([\p{L}_][\p{L}\d_-]*)/iuy)) || [];
    if (next && !KEYWORDS.has(next.toLowerCase()) && next !== "in" && sign === "=" && !person) {
      scan.takeWord("try");
      return { kind: "try", target, call: this.stepCall(), at: scan.since(from) };
    }
    const right = this.formula();
    const at = scan.since(from);
    const value: Formula =
      sign === "=" ? right : { kind: "chain", parts: [old, right], signs: [sign[0] as "+"], at };
    return person
      ? { kind: "change", person, stat: target, value, at }
      : { kind: "set", target, value, at };
  }

  private options(): Options {
    const { scan } = this;
    if (scan.takeWord("from")) return { kind: "dice", of: [this.formula()] };
    if (!scan.takeWord("in")) return { kind: "truth", of: [] };
    const of = [this.formula()];
    if (this.takeDots()) return { kind: "range", of: [of[0], this.formula()] };
    while (scan.take(/,/y)) of.push(this.formula());
    return { kind: "values", of };
  }

  private simple(from: number): Statement {
    const { scan } = this;
    if (scan.takeWord("stop")) return { kind: "stop", at: scan.since(from) };
    if (scan.takeWord("return"))
      return {
        kind: "return",
        value: scan.atLineEnd ? undefined : this.formula(),
        at: scan.since(from),
      };
    if (scan.takeWord("do")) return { kind: "do", call: this.stepCall(), at: scan.since(from) };
    if (scan.takeWord("remove"))
      return { kind: "remove", person: this.formula(), at: scan.since(from) };
    if (scan.takeWord("choose"))
      return {
        kind: "choose",
        target: this.newName("the choice's name"),
        options: this.options(),
        at: scan.since(from),
      };
    if (scan.takeWord("end")) {
      if (scan.atLineEnd || STATEMENTS.includes(scan.word() ?? ""))
        fail(
          scan.since(from),
          '"end" takes an outcome, as in end success. A block needs no end: it stops where its indent does',
        );
      return {
        kind: "end",
        target: scan.name("an outcome"),
        at: scan.since(from),
        label: scan.quotation(),
      };
    }
    if (scan.takeWord("mark")) {
      const { target, person } = this.owned(scan.name("an event's name"), "an event's name");
      const at = scan.since(from);
      if (person)
        fail(
          at,
          `an event belongs to the whole trial. For a person's share, write add 1 to ${textOf(person.at)}.${target.name}`,
        );
      return { kind: "mark", target, at, label: scan.quotation() };
    }
    if (!scan.takeWord("add")) this.unknownLine();
    const amount = this.formula();
    if (!scan.takeWord("to")) this.stray('"to" and a tally\'s name');
    const tally = this.owned(scan.name("a tally's name"), "a tally's name");
    return { kind: "add", amount, ...tally, at: scan.since(from), label: scan.quotation() };
  }

  private unknownLine(): never {
    const { scan } = this;
    refuseAnyDiceLine(scan, true);
    const [word, at] = [scan.word() ?? "", scan.next()];
    if (word === "else") fail(at, 'this "else" has no "if" above it that is indented as far');
    if ([...HEADINGS, ...LATER_HEADINGS].includes(word))
      fail(at, `a "${word}" line cannot be inside a block`);
    if (FOREIGN.has(word)) fail(at, `here that is written: ${FOREIGN.get(word)}`);
    if (scan.sees(/\/\/|\\|;/y)) fail(at, "a comment starts with #");
    const [, counter, sign] = scan.sees(/([\p{L}\d_-]+?) *([-+])\2(?![\p{L}\d])/uy) ?? [];
    if (counter) fail(at, `here that is written: ${counter} ${sign}= 1`);
    if (scan.sees(/```/y)) fail(at, "leave out the lines of backticks around the rules");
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
      word &&
      didYouMean(word, [...HEADINGS, ...LATER_HEADINGS, ...STATEMENTS, ...LATER_STATEMENTS]);
    return fail(
      at,
      `a line cannot start like this.${guess || " To remember a value, write name = ...; to report one, add ... to total"}`,
    );
  }
}
