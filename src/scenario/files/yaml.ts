// Reads YAML (or JSON) into document keys that know their lines. People who do not know YAML write
// these files, so it also catches the places where YAML would quietly read something else than was meant.

import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  type YAMLError,
  type YAMLMap,
} from "yaml";
import { at, errorAt, InputError } from "../../errors.js";
import { quoted } from "../../words.js";
import type { DocumentKey } from "../draft.js";
import { hasOpenBracket } from "../parse/formula-lists.js";
import type { TypedText } from "../parse/values.js";
import { checkTokens, typoIn, withPlainWhitespace } from "./yaml-slips.js";

/** Each use of an alias is looked up through the whole document, and is read again in full. */
const MOST_ALIASES = 100;
/** Only this many characters of a line are searched for a typo. */
const TYPO_SEARCH_LENGTH = 300;

const CAUSES: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "this line is indented with a tab. YAML needs spaces",
  BLOCK_AS_IMPLICIT_KEY:
    "this line is indented wrongly, or has a second colon. Put quotes round text with a colon in it",
  BAD_INDENT: "this line is not indented as those beside it are, or a bracket above is not closed",
  MULTILINE_IMPLICIT_KEY: 'this line is not of the form "name: value"',
  TAG_RESOLVE_FAILED: "YAML takes a word that starts with ! for a tag. Put quotes round the text",
  MULTIPLE_DOCS: "a second scenario starts here. Give each its own file",
};

function causeOf({ code, message }: YAMLError): string {
  return message === "Unexpected scalar at node end"
    ? "text goes on after a closing quote or bracket. Put single quotes round the whole of it"
    : (CAUSES[code] ?? message);
}

/** The keys whose values are the user's own words. */
const PROSE = /^(title|description|caption|notes|chapter|heading|text)$/i;

/** Whether a node is text with no quotes round it. */
function isUnquoted(node: Node): boolean {
  return isScalar(node) && node.type === "PLAIN";
}

/**
 * In `[1,500, 2,500]` or `[0,5%]`, YAML splits at commas that may not have been meant as a list's.
 * Such items are joined again, for the value parser to judge.
 */
function rejoinedNumbers(items: string[], nodes: Node[]): string[] {
  // An item is tight if only a comma, with no space, parts it from the one before.
  const tight = nodes.map(
    (node, i) =>
      i > 0 &&
      isUnquoted(node) &&
      isUnquoted(nodes[i - 1]) &&
      node.range?.[0] === (nodes[i - 1].range?.[1] ?? 0) + 1,
  );
  const someSpaced = tight.lastIndexOf(false) > 0;
  const joined: string[] = [];
  for (const [i, item] of items.entries()) {
    if (tight[i] && (someSpaced || item.endsWith("%"))) joined[joined.length - 1] += `,${item}`;
    else joined.push(item);
  }
  return joined;
}

/** In `[At Ring 5, Insight 3.]` YAML parts one sentence at its comma. This joins it again. */
function rejoinedSentences(items: readonly string[]): string[] {
  const ended = (text: string): boolean => /[.!?…]["'”’)]?$/.test(text);
  const last = items.findLastIndex(ended);
  const notes: string[] = [];
  for (const [i, item] of items.entries())
    notes.push(i > 0 && i <= last && !ended(items[i - 1]) ? `${notes.pop()}, ${item}` : item);
  return notes;
}

/** Whether a warning means that YAML has dropped some text. A standard tag such as !!int loses nothing. */
function isLoss({ code, message }: YAMLError): boolean {
  return code !== "BAD_DIRECTIVE" && !/tag:yaml.org,2002:(int|float|bool|null)$/.test(message);
}

/** Refuses a title such as "&Co" or "Circle #3", part of which YAML would quietly take for its own. */
function checkProse(node: Node): void {
  if (!isScalar(node) || node.type !== "PLAIN") return;
  const lost =
    (node.tag === "!" && "!") ||
    (/^\d/.test(node.comment ?? "") && `#${node.comment}`) ||
    (node.anchor && `&${node.anchor}`);
  if (lost) throw new InputError(`YAML would drop ${quoted(lost)}. Put quotes round the text`);
}

/** Reads one file. `name` is what messages call it. */
export class YamlReader {
  private readonly name: string;
  private readonly text: string;
  private readonly lines = new LineCounter();
  private readonly document: Document;
  private aliases = 0;

  constructor(typed: string, name: string) {
    this.name = name;
    this.text = withPlainWhitespace(typed);
    checkTokens(this.text, name);
    // With the failsafe schema every scalar stays the text that was typed.
    const options = {
      schema: "failsafe",
      lineCounter: this.lines,
      uniqueKeys: false,
      prettyErrors: false,
    };
    this.document = parseDocument(this.text, options);
  }

  private place(offset = 0): string {
    return `${this.name}, line ${this.lines.linePos(offset).line}`;
  }

  /**
   * Called for a range of the text that is known to be wrong. If one of its lines has a common
   * typo, it throws a message about that. `hasPlace` says that the caller will prefix the file and
   * line.
   */
  protected refuseTypos([from, to]: readonly number[] = [0, 0], hasPlace = false): void {
    const start = this.text.lastIndexOf("\n", from - 1) + 1;
    const end = `${this.text}\n`.indexOf("\n", Math.max(from, to - 1));
    const first = this.lines.linePos(from).line;
    for (const [index, line] of this.text.slice(start, end).split("\n").entries()) {
      const typo = typoIn(line.slice(0, TYPO_SEARCH_LENGTH));
      if (!typo) continue;
      const where = `line ${first + index}`;
      throw errorAt(hasPlace ? `see ${where}` : `${this.name}, ${where}`, typo);
    }
  }

  /** The keys at the top of the file, or nothing if it is not a map of keys. */
  read(): DocumentKey[] | undefined {
    const { errors, warnings, contents } = this.document;
    const problems = [...errors, ...warnings.filter(isLoss)];
    const error = problems.find(({ code }) => code === "TAB_AS_INDENT") ?? problems[0];
    if (error && error.code !== "TAB_AS_INDENT") this.refuseTypos(error.pos);
    if (error) throw errorAt(this.place(error.pos[0]), causeOf(error));
    if (isMap(contents)) return this.fieldsOf(contents);
    this.refuseTypos(contents?.range ?? undefined);
    return undefined;
  }

  private resolve(node: unknown): Node | undefined {
    if (!isAlias(node)) return (node as Node | null) ?? undefined;
    if (++this.aliases > MOST_ALIASES)
      throw new InputError(`a file may use at most ${MOST_ALIASES} aliases`);
    const target = node.resolve(this.document);
    if (!target) throw new InputError(`the alias *${node.source} has no anchor before it`);
    return target;
  }

  private textOf(node: Node | undefined): string | undefined {
    if (!isScalar(node)) return undefined;
    const text = String(node.value ?? "");
    return node.type === "PLAIN" && /^(~|null|)$/i.test(text) ? undefined : text;
  }

  private typedOf(name: string, node: Node | undefined): TypedText | undefined {
    if (name === "<<")
      throw new InputError("merge keys (<<) are not read. Put what is shared under set");
    if (isMap(node)) throw new InputError(`${name} takes a value or a list, not names of its own`);
    const nodes = (isSeq(node) ? node.items : [node]) as Node[];
    if (PROSE.test(name)) nodes.forEach(checkProse);
    // YAML takes curly quotes as part of the text. Round a value they were meant as quotes, so they are dropped.
    const unquoted = (text?: string): string | undefined =>
      PROSE.test(name) ? text : text?.replace(/^[“‘]([^“”‘’]*)[”’]$/, "$1");
    if (!isSeq(node)) return unquoted(this.textOf(node));
    const notes = /^notes$/i.test(name);
    if (notes && nodes.some(isMap))
      throw new InputError("a note has a colon in it. Put quotes round its text");
    const items = node.items.map((item) => {
      const text = unquoted(this.textOf(this.resolve(item)));
      if (text === undefined) throw new InputError(`${name} takes a list of plain values`);
      return text;
    });
    if (!node.flow) return items;
    return notes && nodes.every(isUnquoted)
      ? rejoinedSentences(items)
      : rejoinedNumbers(items, nodes);
  }

  /** Inside braces YAML cuts `wounds: min(present, 3)` at its comma, and makes a key of "3)". This joins them again. */
  private pairsOf(map: YAMLMap): Pair[] {
    const pairs: Pair[] = [];
    for (const pair of map.items) {
      const last = pairs.at(-1)?.value;
      const cut = map.flow && pair.value === null && isScalar(pair.key) && isScalar(last);
      if (cut && hasOpenBracket(String(last.value))) last.value = `${last.value}, ${pair.key}`;
      else pairs.push(pair);
    }
    map.items = pairs;
    return pairs;
  }

  protected fieldsOf(map: YAMLMap): DocumentKey[] {
    return this.pairsOf(map).map((pair, index): DocumentKey => {
      const place = this.place((pair.key as Node | null)?.range?.[0] ?? map.range?.[0]);
      const name = isScalar(pair.key) ? String(pair.key.value ?? "") : String(pair.key);
      const value = at(place, () => this.resolve(pair.value));
      const next = map.items[index + 1];
      // Inside braces a comma ends the value, so "{ distraction: 0,02 }" has a stray key "02".
      const rest = map.flow && next?.value === null && this.textOf(next.key as Node);
      return {
        name,
        place,
        typed: () => {
          const typed = this.typedOf(name, value);
          if (!rest || !/^\d/.test(rest)) return typed;
          throw new InputError(
            `${name}: ${quoted(`${typed},${rest}`)} is unclear inside { }. Write a decimal as ${typed}.${rest}, thousands with no comma, and a list in [ ]`,
          );
        },
        fields: () => {
          if (isMap(value)) return this.fieldsOf(value);
          if (isSeq(value) ? value.items.length === 0 : !this.textOf(value)) return [];
          this.refuseTypos(value?.range ?? undefined, true);
          throw new InputError(`${name} takes "name: value" pairs, one to a line and with no dash`);
        },
      };
    });
  }
}
