// Errors that suggest a correction. When text could mean several things, or is another tool's
// notation, the parser does not guess. It refuses, and shows the user's whole line rewritten for
// each meaning. `parseWithSuggestions` parses each rewritten line again, so that only lines that
// parse are offered.
import { listed } from "../../../words.js";
import { printable, RulesError, type Source, type Span } from "../../source.js";

/** One thing that the user may have meant. */
export interface Suggestion {
  /** What to write in place of the refused text. */
  text: string;
  /** The dice rollers in which the refused text means this. */
  tools?: string[];
  /** What it does, such as "to multiply". */
  purpose?: string;
}

/**
 * A suggestion once applied. `text` is the whole source, in which the part from `from` to `to` was
 * rewritten.
 */
type Correction = Suggestion & { from: number; to: number };

/** A line may need several corrections, and each costs another parse. */
const MOST_PARSES = 60;
const MOST_OFFERED = 4;
const LONGEST_LINE = 200;

/** The corrected line without its comment, or just the rewritten part if the line is long. */
function correctedLine({ text, from, to }: Correction): string {
  const start = from === 0 ? 0 : text.lastIndexOf("\n", from - 1) + 1;
  const end = to + text.slice(to).search(/\s#|\n|$/);
  const line = text.slice(...(end - start > LONGEST_LINE ? [from, to] : [start, end]));
  return printable(line).trim();
}

function offerOf(correction: Correction): string {
  const { tools, purpose } = correction;
  return [correctedLine(correction), purpose, tools && `as in ${listed(tools)}`]
    .filter(Boolean)
    .join(" ");
}

class ErrorWithSuggestions extends RulesError {
  readonly at: Span;
  readonly reason: string;
  readonly corrections: Correction[];
  /** The lines that the message offers. */
  readonly advice: string[];

  constructor(at: Span, reason: string, corrections: Correction[]) {
    // The tools are not named again if the reason already ends with them.
    const offers = corrections.map((correction) =>
      offerOf(
        reason.endsWith(`${correction.tools}`) ? { ...correction, tools: undefined } : correction,
      ),
    );
    super(at, offers.length > 0 ? `${reason}. Write ${offers.join(", or ")}` : reason);
    this.at = at;
    this.reason = reason;
    this.corrections = corrections;
    this.advice = corrections.map(correctedLine);
  }
}

function hasSuggestions(error: unknown): error is ErrorWithSuggestions {
  return error instanceof RulesError && "corrections" in error;
}

/** Refuses the text at `at`, and offers each suggestion in its place. */
export function suggest(at: Span, reason: string, ...suggestions: (Suggestion | string)[]): never {
  const { source, from, to } = at;
  const corrections = suggestions.map((each) => {
    const suggestion = typeof each === "string" ? { text: each } : each;
    const text = source.text.slice(0, from) + suggestion.text + source.text.slice(to);
    return { ...suggestion, text, from, to: from + suggestion.text.length };
  });
  throw new ErrorWithSuggestions(at, reason, corrections);
}

/** What was typed at a place, however long. */
export function typedAt({ source, from, to }: Span): string {
  return source.text.slice(from, to);
}

/**
 * A second correction on top of a first. It gives nothing if they come from different tools'
 * notations.
 */
function combined(first: Correction, second: Correction): Correction[] {
  const tools = first.tools?.filter((tool) => second.tools?.includes(tool) ?? true) ?? second.tools;
  if (tools?.length === 0) return [];
  const purposes = new Set([first.purpose, second.purpose].filter((each) => each !== undefined));
  const to = Math.max(second.to, first.to + second.text.length - first.text.length);
  const from = Math.min(first.from, second.from);
  return [
    { text: second.text, from, to, tools, purpose: [...purposes].join(" and ") || undefined },
  ];
}

/**
 * Parses a text. If that is refused with suggestions, each is parsed in turn, and further
 * suggestions on the same line are applied to it, until the line parses or cannot be corrected.
 */
export function parseWithSuggestions<Tree>(source: Source, parse: (source: Source) => Tree): Tree {
  let parses = 0;
  /** The first mistake on the line that has no suggestion. */
  let other: string | undefined;
  const completed = (correction: Correction): Correction[] => {
    try {
      if (++parses > MOST_PARSES) return [];
      parse({ ...source, text: correction.text });
      return [correction];
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      // A mistake on another line is not this correction's concern.
      if (error.line !== correction.text.slice(0, correction.from).split("\n").length)
        return [correction];
      if (hasSuggestions(error) && error.corrections.length > 0)
        return error.corrections.flatMap((next) => combined(correction, next)).flatMap(completed);
      other ??= error.problem;
      return [];
    }
  };
  try {
    return parse(source);
  } catch (error) {
    if (!hasSuggestions(error)) throw error;
    const distinct = new Map<string, Correction>();
    for (const correction of error.corrections.flatMap(completed)) {
      const same = distinct.get(correction.text);
      if (!same) distinct.set(correction.text, correction);
      else if (same.tools && correction.tools)
        same.tools = [...new Set([...same.tools, ...correction.tools])];
    }
    const reason =
      other && distinct.size === 0 ? `${error.reason}. Besides that, ${other}` : error.reason;
    throw new ErrorWithSuggestions(error.at, reason, [...distinct.values()].slice(0, MOST_OFFERED));
  }
}
