// The parsers' cursor in a text. There is no separate tokenizer, because spaces matter in dice
// notation: `4d6!>=5` explodes on 5 and 6, and `4d6! >= 5` compares the total. So the parsers match
// sticky regular expressions directly.
import { INVISIBLE, quoted } from "../../words.js";
import { fail, type Source, type Span } from "../source.js";
import { breaksInBrackets } from "./brackets.js";
import { KEYWORDS } from "./keywords.js";
import type { Name } from "./tree.js";

const MOST_NESTING = 64;

/**
 * What word processors and phones put in place of plain signs. Each is replaced by one character,
 * so offsets do not change.
 */
const LOOKALIKES: [RegExp, string][] = [
  [/[“”„‟«»]/g, '"'],
  [/[‘’‚‛]/g, "'"],
  [/[−–—‐‑]/g, "-"],
  [/[×·]/g, "*"],
  [/÷/g, "/"],
  [/[^\S\n\t]/g, " "],
  [INVISIBLE, " "],
];

const NAME = /[\p{L}_](?:[\p{L}\p{M}\d_]|(?<=[\p{L}\p{M}])-(?=\p{L}))*/uy;
const SPACE = /[ \t]*(?:#.*)?/y;

export class Scanner {
  readonly source: Source;
  /** The source's text, with its lookalikes replaced. */
  readonly text: string;
  /** The offset of the next character. */
  at = 0;
  /** The end of the last thing that was taken, before any spaces after it. */
  private taken = 0;
  private depth = 0;
  /** The offsets of the line ends that are inside brackets, and so count as spaces. */
  private readonly breaks: Set<number>;

  constructor(source: Source) {
    this.source = source;
    this.text = LOOKALIKES.reduce((text, [odd, plain]) => text.replace(odd, plain), source.text);
    this.breaks = breaksInBrackets(this.text);
  }

  /** What a sticky pattern matches at the cursor, which does not move. */
  peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  /**
   * Takes what a sticky pattern matches at the cursor, with no space before it, and gives it in
   * lower case.
   */
  takeHere(pattern: RegExp): string | undefined {
    const found = this.peek(pattern)?.[0];
    if (found === undefined) return undefined;
    this.at += found.length;
    this.taken = this.at;
    return found.toLowerCase();
  }

  /** Moves past spaces, comments and line ends within brackets, and gives the new offset. */
  skip(): number {
    do this.at += (this.peek(SPACE) as RegExpExecArray)[0].length;
    while (this.breaks.has(this.at) && ++this.at);
    return this.at;
  }

  /** Like `takeHere`, after any spaces. */
  take(pattern: RegExp): string | undefined {
    this.skip();
    return this.takeHere(pattern);
  }

  /** The next word, which is not taken. */
  word(): string | undefined {
    this.skip();
    return this.peek(NAME)?.[0].toLowerCase().normalize();
  }

  takeWord(word: string): boolean {
    return this.word() === word && this.takeHere(NAME) !== undefined;
  }

  /** Takes a name. `what` says what it names, for the message if there is none. */
  name(what: string): Name {
    const name = this.word();
    const from = this.at;
    if (name === undefined) this.expected(what);
    this.takeHere(NAME);
    if (KEYWORDS.has(name))
      fail(
        this.spanFrom(from),
        `${what} should come here, but "${name}" is a word of the language`,
      );
    return { name, at: this.spanFrom(from) };
  }

  /** Takes text in quotes, if that comes next, and gives it as it was typed. */
  quotation(): string | undefined {
    const from = this.skip();
    if (!this.peek(/["']/y)) return undefined;
    // Curly quotes inside straight ones, and apostrophes, are part of the text.
    const straight =
      this.source.text[from] === '"' && /^"[^"\n]*"/.exec(this.source.text.slice(from));
    if (straight) this.taken = this.at += straight[0].length;
    else if (!this.takeHere(/"[^"\n]*"|'(?:[^'\n]|'(?=\p{L}))*'/uy))
      fail(this.next(), "this quotation mark is never closed");
    return this.source.text.slice(from + 1, this.at - 1);
  }

  get atLineEnd(): boolean {
    return this.skip() === this.text.length || this.text[this.at] === "\n";
  }

  /** The span from an offset to the end of what was last taken. */
  spanFrom(from: number): Span {
    return { source: this.source, from, to: Math.max(from, this.taken) };
  }

  /** The span of the word or sign that comes next, for a message. */
  next(): Span {
    const from = this.skip();
    const length = this.peek(/[\p{L}\d_]+|[^\n]/uy)?.[0].length ?? 0;
    return { source: this.source, from, to: from + length };
  }

  expected(what: string): never {
    const at = this.next();
    const found = this.text.slice(at.from, at.to);
    fail(at, found ? `${what} should come here, not ${quoted(found)}` : `${what} is missing here`);
  }

  /** Calls `read` one level deeper. The limit keeps recursion from overflowing the stack. */
  nested<T>(read: () => T): T {
    if (++this.depth > MOST_NESTING)
      fail(this.next(), `this is nested more than ${MOST_NESTING} deep`);
    const inner = read();
    this.depth--;
    return inner;
  }
}
