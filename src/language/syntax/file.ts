// Parses a rule file: its declarations, such as `title`, `given` and `define`, and its statements.
// The three parsers extend each other: formula.ts, then statements.ts, then this.
import { fail, type Source } from "../source.js";
import { HEADINGS, SOFT_HEADINGS } from "./keywords.js";
import { refuseAnyDiceLine } from "./mistakes/anydice.js";
import { parseWithSuggestions } from "./mistakes/suggestions.js";
import { StatementParser } from "./statements.js";
import type { Formula, FormulaOf, Given, Name, RuleFile } from "./tree.js";

class FileParser extends StatementParser {
  private readonly file: RuleFile = {
    givens: [],
    tones: [],
    illegals: [],
    facts: [],
    defines: [],
    stats: [],
    steps: [],
    body: [],
  };

  read(): RuleFile {
    this.startLine();
    const margin = this.indent;
    while (this.indent >= 0) {
      this.checkIndent(margin);
      if (!this.heading()) this.file.body.push(this.statement());
    }
    return this.file;
  }

  /** Reads a declaration, if this line is one. */
  private heading(): boolean {
    const { scan, file } = this;
    const word = scan.word() ?? "";
    if (![...HEADINGS, ...SOFT_HEADINGS].includes(word) || this.assigns) return false;
    if (SOFT_HEADINGS.includes(word)) refuseAnyDiceLine(scan, true);
    const at = scan.next();
    scan.takeWord(word);
    const onlyOnce = (earlier: unknown): void => {
      if (earlier !== undefined)
        fail(
          at,
          `a file has only one "${word}" line${word === "extends" ? ". To use two files, have one of them extend the other" : ""}`,
        );
    };
    switch (word) {
      // These two may have a block, and so end their own line.
      case "define":
      case "step":
        this[word]();
        return true;
      case "title":
        onlyOnce(file.title);
        file.title = this.quotation("the title");
        break;
      case "extends":
        onlyOnce(file.base);
        file.base = this.baseName();
        break;
      case "play":
        onlyOnce(file.goal);
        if (!scan.takeWord("for")) scan.expected('"for", as in play for success,');
        file.goal = this.formula();
        break;
      case "good":
      case "bad":
        do file.tones.push({ ...scan.name("an outcome, event or tally"), tone: word });
        while (scan.take(/,/y));
        break;
      case "illegal":
        file.illegals.push(this.illegal());
        break;
      case "fact": {
        const name = this.newName("the fact's name");
        this.equals();
        file.facts.push({ ...name, takes: [], body: this.formula() });
        break;
      }
      case "stat":
        file.stats.push(this.given(false));
        break;
      default:
        file.givens.push(this.given(word === "house"));
    }
    this.endLine();
    return true;
  }

  /** The system or file after `extends`. A file's name keeps its capitals, and may have spaces in it. */
  private baseName(): Name {
    const { scan } = this;
    const from = scan.skip();
    const quoted = scan.quotation();
    if (quoted === undefined && !scan.takeHere(/[^\n#]*\.rules(?!\S)|[^\s#]+/iy))
      scan.expected("a system's name");
    const at = scan.spanFrom(from);
    return { name: quoted ?? scan.source.text.slice(at.from, at.to), at };
  }

  private illegal(): RuleFile["illegals"][number] {
    const { scan } = this;
    if (!scan.takeWord("if")) scan.expected('"if"');
    const condition = this.formula();
    if (!scan.take(/:/y)) this.refuseStray('a colon and the reason in "quotes"');
    return { condition, reason: this.quotation("the reason") };
  }

  /** A parameter's value, or an end of its range. A fraction such as 1/6 is a chance. */
  private plainValue(): Formula {
    const { scan } = this;
    const from = scan.skip();
    const fraction = scan.takeHere(/\d+ *\/ *[1-9]\d*(?!\.?\d|[\p{L}%])/uy);
    if (!fraction) return this.signed();
    const [above, below] = fraction.split("/").map(Number);
    // "60/40" is more likely to mean 60% than 1.5.
    if (above + below === 100)
      fail(
        scan.spanFrom(from),
        `this could be two sides' shares. Write a percentage, such as ${above}%`,
      );
    return { kind: "number", value: above / below, at: scan.spanFrom(from) };
  }

  /** The rest of a `given`, `house` or `stat` line, as in `ring = 3 in 1..10 "Ring"`. */
  private given(house: boolean): Given {
    const { scan } = this;
    const name = this.newName("the parameter's name");
    this.equals();
    const given: Given = { ...name, house, value: this.plainValue() };
    if (scan.takeWord("in")) {
      const first = this.plainValue();
      if (first.kind === "text") {
        given.choices = [first];
        while (scan.take(/,/y)) {
          const from = scan.skip();
          const value = this.quotation("a choice");
          given.choices.push({ kind: "text", value, at: scan.spanFrom(from) } as FormulaOf<"text">);
        }
      } else if (this.takeDots()) given.range = [first, this.plainValue()];
      else if (first.kind === "name") fail(first.at, `each choice goes in quotes: "${first.name}"`);
      else scan.expected("two dots, as in 1..8,");
    }
    given.label = scan.quotation();
    if (scan.take(/[-+*/]/y))
      fail(
        scan.spanFrom(given.value.at.from),
        `a parameter starts as a plain value. For one that follows from others, write fact ${name.name} = ...`,
      );
    return given;
  }

  /** The parameters of a define or a step, in brackets, if it has any. */
  private takes(): Name[] {
    const { scan } = this;
    const takes: Name[] = [];
    if (scan.take(/\(/y) && !scan.take(/\)/y)) {
      do takes.push(this.newName("a name"));
      while (scan.take(/,/y));
      if (!scan.take(/\)/y)) scan.expected(")");
    }
    return takes;
  }

  private define(): void {
    const { scan } = this;
    const name = this.newName("the rule's name");
    const takes = this.takes();
    const body = scan.take(/=/y) ? this.formula() : this.block("= and a formula, or a colon,");
    if (!Array.isArray(body)) this.endLine();
    this.file.defines.push({ ...name, takes, body });
  }

  private step(): void {
    const name = this.newName("the step's name");
    this.file.steps.push({ ...name, takes: this.takes(), body: this.block() });
  }
}

export function parseFile(source: Source): RuleFile {
  return parseWithSuggestions(source, (each) => new FileParser(each).read());
}
