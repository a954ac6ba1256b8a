// Puts each claim into one sentence. A sentence quotes the figures as the table rounds them, so a
// claim that the rounding would hide has no sentence.

import { cellsPerVariant, unmetIn } from "../../result.js";
import { capitalised, counted, listed } from "../../words.js";
import { isChance } from "../figures/quantities.js";
import type {
  Ceiling,
  Claim,
  Cliff,
  Dip,
  Effect,
  Flat,
  IdleClaim,
  Peak,
  Variant,
} from "./claims.js";
import type { Phrasebook } from "./phrasebook.js";
import { last, maxBy, valueAlong } from "./series.js";

/** Whether a printed figure is a plain number, and not one such as "<0.1%" or "≈80". */
function isPlain(figure: string): boolean {
  return !/^[<>≈?]/.test(figure);
}

/** The words that limit a claim about a whole sweep, if some of its cells have no figure. */
function qualifier({ quantity }: Claim, phrases: Phrasebook): string {
  const base = phrases.result.cells.slice(0, cellsPerVariant(phrases.result));
  if (base.some(unmetIn)) return " where it has a figure";
  return phrases.goesUnfunded(quantity, base) ? " when it is funded" : "";
}

/** "Success (Ring 5)": the quantity, and the one track that a claim is about. */
function subjectOf({ quantity, cells, axis }: Peak | Dip | Ceiling, phrases: Phrasebook): string {
  // A tally's "(mean)" shares its brackets with the place.
  return (phrases.quantity(quantity).label + phrases.where(cells[0], [axis])).replace(") (", "; ");
}

function flat(claim: Flat, phrases: Phrasebook): string {
  const [value, margin] = phrases.flat(claim);
  const { label } = phrases.quantity(claim.quantity);
  const funded = qualifier(claim, phrases);
  return margin
    ? `${label} hardly moves in this sweep${funded}: it is always within ${margin} of ${value}.`
    : `${label} is ${value} throughout this sweep${funded}.`;
}

function peak(claim: Peak, phrases: Phrasebook): string | undefined {
  const { quantity, cells, sign, at, ties } = claim;
  const axis = phrases.axis(claim.axis);
  const [start, top, end] = [cells[0], at, last(cells)].map((cell) =>
    phrases.printed(quantity, cell),
  );
  if (top === start || top === end) return undefined;
  if (!isChance(phrases.quantity(quantity)) && ![top, end].every(isPlain)) return undefined;
  const [verb, after] = sign > 0 ? ["peaks", "down"] : ["is lowest", "back up"];
  return (
    `${phrases.skips(axis, cells) ? "of the values swept, " : ""}${subjectOf(claim, phrases)} ${verb} ` +
    `${phrases.at(axis, ties)}, at ${top}, and is ${after} to ${end} ${phrases.briefly(axis, last(cells))}.`
  );
}

function dip(claim: Dip, phrases: Phrasebook): string | undefined {
  const { quantity, cells } = claim;
  const [from, to] = cells.map((cell) => phrases.printed(quantity, cell));
  if (from === to || ![from, to].every(isPlain)) return undefined;
  const verb = phrases.quantity(quantity).tone === "bad" ? "rises" : "falls";
  const step = phrases.across(phrases.axis(claim.axis), cells);
  return `more can hurt: from ${step}, ${subjectOf(claim, phrases)} ${verb} from ${from} to ${to}.`;
}

function cliff(
  { quantity, cells, everywhere, axis: name }: Cliff,
  phrases: Phrasebook,
): string | undefined {
  const axis = phrases.axis(name);
  // If the step is a jump from 0, it says little about where the cost is first met.
  if (valueAlong(axis, cells[0]) === 0 && phrases.skips(axis, cells)) return undefined;
  const cost = `the cost${everywhere ? "" : phrases.where(cells[0], [name])}`;
  const [before, after] = [phrases.at(axis, [cells[0]]), phrases.briefly(axis, cells[1])];
  return phrases.goesUnfunded(quantity, [phrases.result.cells[cells[0]]])
    ? `${cost} cannot be met ${before}, but can ${after}.`
    : `${cost} can be met ${before}, but not ${after}.`;
}

function ceiling(claim: Ceiling, phrases: Phrasebook): string | undefined {
  const { quantity, cells, runnerUp, exact } = claim;
  const level = phrases.printed(quantity, cells[0]);
  const looksReached = runnerUp !== undefined && phrases.printed(quantity, runnerUp) === level;
  if (looksReached || !isPlain(level)) return undefined;
  const bad = phrases.quantity(quantity).tone === "bad";
  const [verb, beyond] = bad ? ["is down to", "lower"] : ["reaches", "higher"];
  return (
    `${subjectOf(claim, phrases)} ${verb} ${level} ${phrases.at(phrases.axis(claim.axis), [cells[0]])}, and ` +
    `${exact ? "goes no" : "is never clearly"} ${beyond} in this sweep${bad || phrases.result.when ? qualifier(claim, phrases) : ""}.`
  );
}

function idle(claim: IdleClaim, phrases: Phrasebook): string {
  const { quantity, cells, margin } = claim;
  const axis = phrases.axis(claim.axis);
  const { label } = phrases.quantity(quantity);
  const ends = [-1, 1].map(
    (sign) => maxBy(cells, (cell) => sign * valueAlong(axis, cell)) as number,
  );
  const effect =
    margin > 0
      ? `changes ${label} by at most ${phrases.bound(quantity, margin)}`
      : `makes no difference to ${label}`;
  return `going from ${phrases.across(axis, ends)} ${effect} in this sweep${qualifier(claim, phrases)}.`;
}

/** "up to about 3.2 points": the size of an effect. */
function sizeOf(effect: Effect, phrases: Phrasebook, upTo = false): string {
  const { quantity, cell, against } = effect;
  const amount = phrases.amount(effect);
  if (!amount) return `less than ${phrases.bound(quantity, 0)}`;
  const sampled = [cell, against].some((each) => phrases.figure(quantity, each).sampled);
  return `${upTo ? "up to " : ""}${sampled ? "about " : ""}${amount}`;
}

/** What a variant does to one quantity, given its largest rise, its largest fall, or both. */
function movement([effect, fall]: Effect[], upTo: boolean, phrases: Phrasebook): string {
  const { label } = phrases.quantity(effect.quantity);
  if (fall)
    return `moves ${label} both ways, from ${sizeOf(fall, phrases)} lower to ${sizeOf(effect, phrases)} higher`;
  const size = sizeOf(effect, phrases, upTo);
  return `${effect.by > 0 ? "raises" : "lowers"} ${label} by ${size}${phrases.where(effect.cell)}`;
}

function noDifference({ unchanged }: Variant, phrases: Phrasebook): string {
  if (unchanged.length === 0) return "has no figure to compare";
  const labels = unchanged.map(({ quantity }) => phrases.quantity(quantity).label);
  const doubtful = unchanged.findIndex(({ margin }) => margin > 0);
  const where = phrases.result.cells.some(unmetIn) ? " where both have a figure" : "";
  if (doubtful < 0) return `makes no difference to ${listed(labels, "or")}${where}`;
  const { quantity, margin } = unchanged[doubtful];
  return `makes no clear difference to ${labels[doubtful]} (at most ${phrases.bound(quantity, margin)})${where}`;
}

/** What a variant does, one effect to a sentence, the main one first. */
export function variantSentences(claim: Variant, subject: string, phrases: Phrasebook): string[] {
  const { effects, turned, exploits, cells } = claim;
  const among = (count: number): string =>
    cells.length > 1 ? ` in ${counted(count, "situation")}` : "";
  const { legal, illegal, funded, unfunded } = turned;
  const movements = [...new Set(effects.map(({ quantity }) => quantity))].flatMap((name) => {
    const { tone, kind } = phrases.quantity(name);
    // A risk is compared only where both cells are funded, which misleads if funding has changed.
    if (funded + unfunded > 0 && tone !== "good" && kind !== "fact") return [];
    const ofQuantity = effects.filter(({ quantity }) => quantity === name);
    return movement(ofQuantity, cells.length > 1, phrases);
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
  if (predicates.length === 0) predicates.push(noDifference(claim, phrases));
  return predicates.map((predicate) => `${subject} ${predicate}.`);
}

const WORDINGS = { flat, peak, dip, cliff, ceiling, idle };

/** A claim's sentence, or nothing if the printed figures would not bear it out. */
export function sentenceFor(claim: Claim, phrases: Phrasebook): string | undefined {
  if (claim.kind === "variant") return variantSentences(claim, `"${claim.name}"`, phrases)[0];
  const wording = WORDINGS[claim.kind] as (claim: Claim, phrases: Phrasebook) => string | undefined;
  const text = wording(claim, phrases);
  if (!text) return undefined;
  return phrases.result.variants.length > 0 ? `In the base rules, ${text}` : capitalised(text);
}
