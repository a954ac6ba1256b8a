// Each claim as one sentence. Its figures are those that the table prints, so a claim whose point
// would not show in them has no sentence.

import { cellsPerVariant, unmetIn } from "../../result.js";
import { capitalised, counted, listed } from "../../words.js";
import { isChance } from "../quantities.js";
import type { Ceiling, Claim, Cliff, Dip, Effect, Flat, Idle, Peak, Variant } from "./claims.js";
import { greatest, last, valueAlong } from "./series.js";
import type { Vocabulary } from "./vocabulary.js";

/** Whether a printed figure is a plain number, and not one such as "<0.1%" or "≈80". */
function isPlain(figure: string): boolean {
  return !/^[<>≈?]/.test(figure);
}

/** What limits a claim about a whole sweep, if some of its cells have no figure. */
function whenFunded({ quantity }: Claim, words: Vocabulary): string {
  const base = words.result.cells.slice(0, cellsPerVariant(words.result));
  if (base.some(unmetIn)) return " where it has a figure";
  return words.goesUnfunded(quantity, base) ? " when it is funded" : "";
}

/** "Success (Ring 5)": the quantity, and the one track that a claim is about. */
function subjectOf({ quantity, cells, axis }: Peak | Dip | Ceiling, words: Vocabulary): string {
  // A tally's "(mean)" shares its brackets with the place.
  return (words.quantity(quantity).label + words.where(cells[0], [axis])).replace(") (", "; ");
}

function flat(claim: Flat, words: Vocabulary): string {
  const [value, margin] = words.flat(claim);
  const { label } = words.quantity(claim.quantity);
  const funded = whenFunded(claim, words);
  return margin
    ? `${label} hardly moves in this sweep${funded}: it is always within ${margin} of ${value}.`
    : `${label} is ${value} throughout this sweep${funded}.`;
}

function peak(claim: Peak, words: Vocabulary): string | undefined {
  const { quantity, cells, sign, at, ties } = claim;
  const axis = words.axis(claim.axis);
  const [start, top, end] = [cells[0], at, last(cells)].map((cell) =>
    words.printed(quantity, cell),
  );
  if (top === start || top === end) return undefined;
  if (!isChance(words.quantity(quantity)) && ![top, end].every(isPlain)) return undefined;
  const [verb, after] = sign > 0 ? ["peaks", "down"] : ["is lowest", "back up"];
  return (
    `${words.skips(axis, cells) ? "of the values swept, " : ""}${subjectOf(claim, words)} ${verb} ` +
    `${words.at(axis, ties)}, at ${top}, and is ${after} to ${end} ${words.briefly(axis, last(cells))}.`
  );
}

function dip(claim: Dip, words: Vocabulary): string | undefined {
  const { quantity, cells } = claim;
  const [from, to] = cells.map((cell) => words.printed(quantity, cell));
  if (from === to || ![from, to].every(isPlain)) return undefined;
  const verb = words.quantity(quantity).tone === "bad" ? "rises" : "falls";
  const step = words.across(words.axis(claim.axis), cells);
  return `more can hurt: from ${step}, ${subjectOf(claim, words)} ${verb} from ${from} to ${to}.`;
}

function cliff(
  { quantity, cells, everywhere, axis: name }: Cliff,
  words: Vocabulary,
): string | undefined {
  const axis = words.axis(name);
  // That nothing buys nothing is no news, and says little of where the line lies.
  if (valueAlong(axis, cells[0]) === 0 && words.skips(axis, cells)) return undefined;
  const cost = `the cost${everywhere ? "" : words.where(cells[0], [name])}`;
  const [before, after] = [words.at(axis, [cells[0]]), words.briefly(axis, cells[1])];
  return words.goesUnfunded(quantity, [words.result.cells[cells[0]]])
    ? `${cost} cannot be met ${before}, but can ${after}.`
    : `${cost} can be met ${before}, but not ${after}.`;
}

function ceiling(claim: Ceiling, words: Vocabulary): string | undefined {
  const { quantity, cells, runnerUp, exact } = claim;
  const level = words.printed(quantity, cells[0]);
  const looksReached = runnerUp !== undefined && words.printed(quantity, runnerUp) === level;
  if (looksReached || !isPlain(level)) return undefined;
  const bad = words.quantity(quantity).tone === "bad";
  const [verb, beyond] = bad ? ["is down to", "lower"] : ["reaches", "higher"];
  return (
    `${subjectOf(claim, words)} ${verb} ${level} ${words.at(words.axis(claim.axis), [cells[0]])}, and ` +
    `${exact ? "goes no" : "is never clearly"} ${beyond} in this sweep${bad || words.result.when ? whenFunded(claim, words) : ""}.`
  );
}

function idle(claim: Idle, words: Vocabulary): string {
  const { quantity, cells, margin } = claim;
  const axis = words.axis(claim.axis);
  const { label } = words.quantity(quantity);
  const ends = [-1, 1].map(
    (sign) => greatest(cells, (cell) => sign * valueAlong(axis, cell)) as number,
  );
  const effect =
    margin > 0
      ? `changes ${label} by at most ${words.bound(quantity, margin)}`
      : `makes no difference to ${label}`;
  return `going from ${words.across(axis, ends)} ${effect} in this sweep${whenFunded(claim, words)}.`;
}

function sizeOf(effect: Effect, words: Vocabulary, upTo = false): string {
  const { quantity, cell, against } = effect;
  const amount = words.amount(effect);
  if (!amount) return `less than ${words.bound(quantity, 0)}`;
  const sampled = [cell, against].some((each) => words.figure(quantity, each).sampled);
  return `${upTo ? "up to " : ""}${sampled ? "about " : ""}${amount}`;
}

/** What a variant does to one quantity, given its largest rise, its largest fall, or both. */
function movement([effect, fall]: Effect[], upTo: boolean, words: Vocabulary): string {
  const { label } = words.quantity(effect.quantity);
  if (fall)
    return `moves ${label} both ways, from ${sizeOf(fall, words)} lower to ${sizeOf(effect, words)} higher`;
  const size = sizeOf(effect, words, upTo);
  return `${effect.by > 0 ? "raises" : "lowers"} ${label} by ${size}${words.where(effect.cell)}`;
}

function noDifference({ unchanged }: Variant, words: Vocabulary): string {
  if (unchanged.length === 0) return "has no figure to compare";
  const labels = unchanged.map(({ quantity }) => words.quantity(quantity).label);
  const doubtful = unchanged.findIndex(({ margin }) => margin > 0);
  const where = words.result.cells.some(unmetIn) ? " where both have a figure" : "";
  if (doubtful < 0) return `makes no difference to ${listed(labels, "or")}${where}`;
  const { quantity, margin } = unchanged[doubtful];
  return `makes no clear difference to ${labels[doubtful]} (at most ${words.bound(quantity, margin)})${where}`;
}

/** What a variant does, a claim to a sentence, the main one first. */
export function variantSentences(claim: Variant, subject: string, words: Vocabulary): string[] {
  const { effects, turned, exploits, cells } = claim;
  const among = (count: number): string =>
    cells.length > 1 ? ` in ${counted(count, "situation")}` : "";
  const { legal, illegal, funded, unfunded } = turned;
  const movements = [...new Set(effects.map(({ quantity }) => quantity))].flatMap((name) => {
    const { tone, kind } = words.quantity(name);
    // A risk is compared only where both sides roll, which would be half the story here.
    if (funded + unfunded > 0 && tone !== "good" && kind !== "fact") return [];
    const own = effects.filter(({ quantity }) => quantity === name);
    return movement(own, cells.length > 1, words);
  });
  const predicates = [
    exploits.opened > 0 && `opens an exploit${among(exploits.opened)}`,
    exploits.closed > 0 && `closes the exploit${among(exploits.closed)}`,
    ...movements,
    illegal > 0 && `rules out ${counted(illegal, "situation")}`,
    legal > 0 && `allows ${counted(legal, "more situation")}`,
    unfunded > 0 && `leaves ${counted(unfunded, "more situation")} unfunded`,
    funded > 0 && `funds ${counted(funded, "more situation")}`,
  ].filter(Boolean);
  if (predicates.length === 0) predicates.push(noDifference(claim, words));
  return predicates.map((predicate) => `${subject} ${predicate}.`);
}

const WORDINGS = { flat, peak, dip, cliff, ceiling, idle };

/** A claim as a GM would say it aloud, if it can be said so. */
export function sentenceFor(claim: Claim, words: Vocabulary): string | undefined {
  if (claim.kind === "variant") return variantSentences(claim, `"${claim.name}"`, words)[0];
  const wording = WORDINGS[claim.kind] as (claim: Claim, words: Vocabulary) => string | undefined;
  const text = wording(claim, words);
  if (!text) return undefined;
  return words.result.variants.length > 0 ? `In the base rules, ${text}` : capitalised(text);
}
