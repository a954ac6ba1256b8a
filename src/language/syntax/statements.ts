// Parses statements, a line at a time. As in Python, a block is the lines that are indented further
// than the line that opens it.
import { quoted } from "../../words.js";
import { fail, lineOf, textOf } from "../source.js";
import { FormulaParser } from "./formula.js";
import { KEYWORDS, STATEMENTS } from "./keywords.js";
import { refuseLine } from "./mistakes/lines.js";
import { DIE } from "./notation.js";
import type { Arm, Call, Formula, Name, Options, Row, Statement } from "./tree.js";

const TAB = 4;
const MOST_ROWS = 200;

export class StatementParser extends FormulaParser {
  /** How far the present line is indented, or −1 past the last line. */
  protected indent = 0;

  /** Moves past blank lines and comments to the start of the next line, and measures its indent. */
  protected startLine(): void {
    const { scan } = this;
    do {
      this.indent = 0;
      const width = scan.peek(/[ \t]*/y)?.[0].length ?? 0;
      for (const space of scan.source.text.slice(scan.at, scan.at + width).replace(/\p{Cf}/gu, ""))
        this.indent += space === "\t" ? TAB - (this.indent % TAB) : 1;
    } while (scan.atLineEnd && scan.text[scan.at] === "\n" && ++scan.at);
    if (scan.at === scan.text.length) this.indent = -1;
  }

  protected endLine(): void {
    if (!this.scan.atLineEnd) this.refuseStray("the end of the line");
    this.startLine();
  }

  protected checkIndent(wanted: number): void {
    if (this.indent === wanted) return;
    fail(
      this.scan.next(),
      "this line does not line up with those above it. Only the lines under one that ends in a colon are indented, and all by as much",
    );
  }

  /**
   * Whether the line is an assignment. Checking this first lets a soft keyword be a name, as in
   * `step = 2`.
   */
  protected get assigns(): boolean {
    const list = this.scan.peek(/([\p{L}\p{M}\d_-]+)\[[^\n]*\][ \t]*[-+*/]?=/uy)?.[1];
    if (list) return ![...KEYWORDS, "on"].includes(list.toLowerCase());
    return (
      this.scan.peek(/[\p{L}\p{M}\d_-]+(?:\.[\p{L}_][\p{L}\p{M}\d_-]*)?[ \t]*[-+*/]?=/uy) !== null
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
    if (scan.peek(DIE)) fail(scan.next(), "this reads as dice, so it cannot be a name");
    return scan.name(what);
  }

  /** A colon, and then one item or an indented block of them. */
  private blockOf<Item>(item: () => Item, wanted: string): Item[] {
    const { scan, indent: outer } = this;
    if (scan.word() === "then" || scan.word() === "times" || scan.peek(/\{/y))
      fail(scan.next(), "write a colon in place of this");
    const colon = scan.next();
    if (!scan.take(/:/y)) this.refuseStray(wanted);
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
    if (scan.takeWord("if")) return this.ifStatement(from);
    if (!this.assigns) {
      if (scan.takeWord("repeat")) {
        const times = this.formula();
        return { kind: "repeat", times, at: scan.spanFrom(from), body: this.block() };
      }
      if (scan.takeWord("while")) {
        const condition = this.formula();
        return { kind: "while", condition, at: scan.spanFrom(from), body: this.block() };
      }
      if (scan.takeWord("for")) return this.forLoop(from);
      if (scan.takeWord("on")) return this.table(from);
    }
    const statement = this.assigns ? this.assignment(from) : this.simpleStatement(from);
    if (scan.word() === "else") fail(scan.next(), '"else" starts a line of its own');
    this.endLine();
    return statement;
  }

  private ifStatement(start: number): Statement {
    const { scan, indent } = this;
    const arms: Arm[] = [];
    for (let from = start; ; ) {
      const condition = this.formula();
      arms.push({ condition, at: scan.spanFrom(from), body: this.block() });
      from = scan.skip();
      const more = this.indent === indent && scan.takeWord("else");
      if (more && scan.takeWord("if")) continue;
      return { kind: "if", arms, otherwise: more ? this.block() : [], at: arms[0].at };
    }
  }

  private forLoop(from: number): Statement {
    const { scan } = this;
    const each = scan.peek(/ +each +(?!in\b)/iy);
    if (each) fail(scan.next(), "leave out this word: for helper in helpers:");
    const target = this.newName("a name, as in for n in 1..8,");
    if (!scan.takeWord("in")) scan.expected('"in", as in for n in 1..8,');
    const over = this.formula();
    const upTo = this.takeDots() ? this.formula() : undefined;
    if (scan.word() === "to") fail(scan.next(), "a range has two dots: 1..8");
    return { kind: "for", target, over, upTo, at: scan.spanFrom(from), body: this.block() };
  }

  /** One value or range at the start of a table's row. */
  private rowValue(): Row["values"][number] {
    const { scan } = this;
    const from = scan.skip();
    const text = scan.quotation();
    if (text !== undefined)
      return { text: text.toLowerCase().normalize(), at: scan.spanFrom(from) };
    if (scan.peek(/[<>≤≥]/y))
      fail(scan.next(), "a row has no comparison. Write a range, such as -99..3 or 6..99, or else");
    const number = (): number => {
      const digits = scan.take(/[-+]?(?:\d*\.\d+|\d+)(?![\p{L}\d])/uy);
      return Number(digits ?? scan.expected('a row, such as 4, 1..3, "fire" or else,'));
    };
    const least = number();
    if (scan.peek(/ *- *\d/y))
      fail(scan.next(), `a range has two dots: ${least}..${scan.peek(/ *- *(\d+)/y)?.[1]}`);
    if (scan.peek(/ *(?:\+|\.\. *:|or +(?:more|higher|above))/iy))
      fail(scan.next(), `for ${least} or more, write else, or a range such as ${least}..99`);
    const most = this.takeDots() ? number() : least;
    if (most < least)
      fail(
        scan.spanFrom(from),
        `a range goes from its least value to its greatest${most === 0 && least > 10 ? `. On a d100, 00 is 100: write ${least}..100` : ""}`,
      );
    return { least, most, at: scan.spanFrom(from) };
  }

  /** The rest of `on formula:` and its rows. No value may have two rows. */
  private table(start: number): Statement {
    const { scan } = this;
    const value = this.formula();
    const at = scan.spanFrom(start);
    const seen: Row["values"] = [];
    let last = false;
    const rows = this.blockOf((): Row => {
      const from = scan.skip();
      if (last) fail(scan.next(), '"else" is the last row of a table');
      last = scan.takeWord("else");
      const values: Row["values"] = [];
      while (!last && (values.length === 0 || scan.take(/,/y))) {
        const each = this.rowValue();
        const overlap = seen.find((other) =>
          "text" in each
            ? "text" in other && other.text === each.text
            : "least" in other && other.least <= each.most && each.least <= other.most,
        );
        if (overlap) {
          const shared =
            "text" in overlap
              ? quoted(overlap.text)
              : Math.max(overlap.least, (each as typeof overlap).least);
          fail(
            each.at,
            `${shared} already has a row, at line ${lineOf(overlap.at)}. Take it out of one of them`,
          );
        }
        if (seen.push(each) > MOST_ROWS)
          fail(each.at, `a table has at most ${MOST_ROWS} values and ranges`);
        values.push(each);
      }
      return { values, at: scan.spanFrom(from), body: this.rowBody() };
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

  /**
   * Takes the rest of `person.name`, if `first` is followed by a dot. Otherwise `first` is the
   * name.
   */
  private withOwner(first: Name, what: string): { target: Name; person?: Formula } {
    if (!this.scan.takeHere(/\.(?=[\p{L}_])/uy)) return { target: first };
    return { person: { kind: "name", ...first }, target: this.scan.name(what) };
  }

  /** An assignment to a name, a stat or an item. `x += 1` is parsed as `x = x + 1`. */
  private assignment(from: number): Statement {
    const { scan } = this;
    const { target, person } = this.withOwner(this.newName("a name"), "a stat");
    const old: Formula = person
      ? { kind: "stat", person, stat: target, at: scan.spanFrom(from) }
      : { kind: "name", ...target };
    const item = !person && scan.peek(/\[/y) ? this.item(target) : undefined;
    const signAt = scan.skip();
    const reversed = scan.take(/=(?:[+*/]|-(?=[ \t]))/y);
    if (reversed)
      fail(scan.spanFrom(signAt), `did you mean ${reversed[1]}=? The sign goes before the =`);
    const sign = scan.take(/[-+*/]?=(?!=)/y) ?? scan.expected("=, += or -=");
    if (item) {
      const operator = sign === "=" ? undefined : (sign[0] as "+");
      return { kind: "put", item, sign: operator, value: this.formula(), at: scan.spanFrom(from) };
    }
    // `try` is a soft keyword: it counts only when a step's name follows it.
    const [, next] = (scan.word() === "try" && scan.peek(/try +([\p{L}_][\p{L}\d_-]*)/iuy)) || [];
    if (next && !KEYWORDS.has(next.toLowerCase()) && next !== "in" && sign === "=" && !person) {
      scan.takeWord("try");
      return { kind: "try", target, call: this.stepCall(), at: scan.spanFrom(from) };
    }
    const right = this.formula();
    const at = scan.spanFrom(from);
    const value: Formula =
      sign === "=" ? right : { kind: "chain", parts: [old, right], signs: [sign[0] as "+"], at };
    return person
      ? { kind: "change", person, stat: target, value, at }
      : { kind: "set", target, value, at };
  }

  /** What follows `choose name`. */
  private options(): Options {
    const { scan } = this;
    if (scan.takeWord("from")) return { kind: "dice", of: [this.formula()] };
    if (!scan.takeWord("in")) return { kind: "truth", of: [] };
    const of = [this.formula()];
    if (this.takeDots()) return { kind: "range", of: [of[0], this.formula()] };
    while (scan.take(/,/y)) of.push(this.formula());
    return { kind: "values", of };
  }

  /** The rest of `say "{helper} leaves."`. */
  private say(from: number): Statement {
    const { scan } = this;
    let place = scan.skip() + 1;
    const parts = this.quotation("what to say").split(/\{([^{}]*)\}/);
    const names = parts.flatMap((part, index): Formula[] => {
      const at = { source: scan.source, from: place, to: place + part.length };
      place = at.to + 1;
      return index % 2 ? [{ kind: "name", name: part.trim().toLowerCase().normalize(), at }] : [];
    });
    const words = parts.filter((_, index) => index % 2 === 0);
    return { kind: "say", words, names, at: scan.spanFrom(from) };
  }

  /** A statement that has no block, and is not an assignment. */
  private simpleStatement(from: number): Statement {
    const { scan } = this;
    if (scan.takeWord("stop")) return { kind: "stop", at: scan.spanFrom(from) };
    if (scan.takeWord("return"))
      return {
        kind: "return",
        value: scan.atLineEnd ? undefined : this.formula(),
        at: scan.spanFrom(from),
      };
    if (scan.takeWord("do")) return { kind: "do", call: this.stepCall(), at: scan.spanFrom(from) };
    if (scan.takeWord("say")) return this.say(from);
    if (scan.takeWord("remove"))
      return { kind: "remove", person: this.formula(), at: scan.spanFrom(from) };
    if (scan.takeWord("choose"))
      return {
        kind: "choose",
        target: this.newName("the choice's name"),
        options: this.options(),
        at: scan.spanFrom(from),
      };
    if (scan.takeWord("end")) {
      if (scan.atLineEnd || STATEMENTS.includes(scan.word() ?? ""))
        fail(
          scan.spanFrom(from),
          '"end" takes an outcome, as in end success. A block needs no end: it stops where its indent does',
        );
      return {
        kind: "end",
        target: scan.name("an outcome"),
        at: scan.spanFrom(from),
        label: scan.quotation(),
      };
    }
    if (scan.takeWord("mark")) {
      const { target, person } = this.withOwner(scan.name("an event's name"), "an event's name");
      const at = scan.spanFrom(from);
      if (person)
        fail(
          at,
          `an event belongs to the whole trial. For a person's share, write add 1 to ${textOf(person.at)}.${target.name}`,
        );
      return { kind: "mark", target, at, label: scan.quotation() };
    }
    if (!scan.takeWord("add")) refuseLine(scan);
    const amount = this.formula();
    if (!scan.takeWord("to")) this.refuseStray('"to" and a tally\'s name');
    const tally = this.withOwner(scan.name("a tally's name"), "a tally's name");
    return { kind: "add", amount, ...tally, at: scan.spanFrom(from), label: scan.quotation() };
  }
}
