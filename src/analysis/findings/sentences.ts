import { cellsPerVariant } from "../../result.js";
import { capitalised, counted, listed } from "../../words.js";
import { betterWay, indexAlong } from "../grid.js";
import type {
  Ceiling,
  Choice,
  Claim,
  Cliff,
  Comparison,
  Dip,
  Effect,
  Flat,
  Harm,
  Idle,
  Peak,
  PeakFate,
  Range,
  Variant,
} from "./claims.js";
import { greatest, last } from "./series.js";
import type { Vocabulary } from "./vocabulary.js";

const MOST_SPANS = 4;

function whenFunded({ quantity }: Claim, words: Vocabulary): string {
  const base = words.result.cells.slice(0, cellsPerVariant(words.result));
  return words.goesUnfunded(quantity, base) ? " when it is funded" : "";
}

/** "Success falls from 90.0% to 81.0%". */
function move(
  name: string,
  cells: number[],
  words: Vocabulary,
  verbs = ["rises", "falls"],
): string {
  const ends = [cells[0], last(cells)];
  const [from, to] = words.figures(name, ...ends);
  const [before, after] = ends.map((cell) => words.figure(name, cell).value);
  return `${words.quantity(name).label} ${verbs[after > before ? 0 : 1]} from ${from} to ${to}`;
}

function flat(claim: Flat, words: Vocabulary): string {
  const [value, margin] = words.flat(claim);
  const { label } = words.quantity(claim.quantity);
  const funded = whenFunded(claim, words);
  return margin
    ? `${label} hardly moves in this sweep${funded}: it is always within ${margin} of ${value}.`
    : `${label} is ${value} throughout this sweep${funded}.`;
}

function range(claim: Range, words: Vocabulary): string {
  const { quantity, lowest, highest } = claim;
  const figures = words.figures(quantity, lowest[0], highest[0]);
  const [low, high] = [lowest, highest].map(
    (cells, i) => figures[i] + words.where(cells[0], [], cells.length > 1 ? ", among others" : ""),
  );
  return `${words.quantity(quantity).label} runs from ${low} to ${high}${whenFunded(claim, words)}.`;
}

function peak(claim: Peak, words: Vocabulary): string {
  const { quantity, cells, sign, at, ties, drift } = claim;
  const axis = words.axis(claim.axis);
  const [top, end] = words.figures(quantity, at, last(cells));
  const [verb, after] = sign > 0 ? ["peaks", "down"] : ["is lowest", "back up"];
  const told =
    `${words.skips(axis, cells) ? "of the values swept, " : ""}${words.quantity(quantity).label} ` +
    `${verb} ${words.at(axis, ties)}, at ${top}, and is ${after} to ${end} ` +
    `${words.briefly(axis, last(cells))}${words.where(at, [axis.name])}.`;
  if (!drift) return told;
  const other = words.axis(drift.axis);
  const places = drift.peaks.map(
    (each, i) =>
      `${i === 0 ? words.values(axis, each.ties) : words.labels(axis, each.ties)} ${words.at(other, [each.at])}`,
  );
  const moves = `${drift.later ? "later" : "sooner"} as ${other.label} goes up`;
  return `${told} The ${sign > 0 ? "peak" : "low point"} comes ${moves}: ${listed(places)}.`;
}

function harm(claim: Harm, words: Vocabulary): string {
  const { quantity, cells, only, risks, unmoved } = claim;
  const axis = words.axis(claim.axis);
  const going = `from ${words.across(axis, cells)}`;
  const moves = listed([quantity, ...risks].map((name) => move(name, cells, words)));
  const fact = unmoved
    ? `, while ${words.quantity(unmoved).label} stays at ${words.figures(unmoved, cells[0])}`
    : "";
  const where = words.where(cells[0], [axis.name]);
  if (!only) return `going ${going}${where}, ${moves}${fact}.`;
  const swept = words.skips(axis, cells) ? " at the values swept" : "";
  const { label } = words.quantity(quantity);
  return `going ${going} never helps ${label}${swept}${where}: ${moves.replace(label, "it")}${fact}.`;
}

function dip(claim: Dip, words: Vocabulary): string {
  const { quantity, cells, steps, exact } = claim;
  const axis = words.axis(claim.axis);
  const step = `from ${words.across(axis, cells)}, ${move(quantity, cells, words)}`;
  const count = `${exact ? "" : "at least "}${counted(steps, "such step")}`;
  const others = steps > 1 ? ` There are ${count} in this sweep.` : "";
  return `more can hurt: ${step}${words.where(cells[0], [axis.name])}.${others}`;
}

function cliff({ quantity, cells, funding, axis: name }: Cliff, words: Vocabulary): string {
  const axis = words.axis(name);
  const where = words.where(cells[0], [name]);
  if (!funding) {
    const leap = move(quantity, cells, words, ["jumps", "drops"]);
    return `one step stands out: from ${words.across(axis, cells)}, ${leap}${where}.`;
  }
  const [before, after] = [words.at(axis, [cells[0]]), words.briefly(axis, cells[1])];
  const giving = (cell: number): string =>
    `where ${words.quantity(quantity).label} is ${words.figures(quantity, cell)}`;
  return words.goesUnfunded(quantity, [words.result.cells[cells[0]]])
    ? `the cost cannot be met ${before}, but can ${after}, ${giving(cells[1])}${where}.`
    : `the cost can be met ${before}, ${giving(cells[0])}, but not ${after}${where}.`;
}

function ceiling(claim: Ceiling, words: Vocabulary): string {
  const { quantity, cells, margin, before, unbeaten, exact } = claim;
  // The figure must not look as if it had been reached a step sooner.
  const [level] = words.figures(quantity, cells[0], ...(before === undefined ? [] : [before]));
  const axis = words.axis(claim.axis);
  const { label, tone } = words.quantity(quantity);
  const stays = margin > 0 ? `moves by at most ${words.bound(quantity, margin)}` : "stays there";
  const upTo = `${words.skips(axis, cells) ? "at every value swept " : ""}up to`;
  const scope =
    (words.result.variants.length > 0 ? " without a variant" : "") +
    (tone === "good" ? "" : whenFunded(claim, words));
  const best = unbeaten
    ? ` Nothing in this sweep does ${exact ? "" : "clearly "}better${scope}.`
    : "";
  return (
    `${label} ${tone === "bad" ? "is down to" : "reaches"} ${level} ` +
    `${words.at(axis, [cells[0]])}, and ${stays} ${upTo} ${words.label(axis, last(cells))}` +
    `${words.where(cells[0], [axis.name])}.${best}`
  );
}

function idle(claim: Idle, words: Vocabulary): string {
  const { quantity, spans, margin } = claim;
  const axis = words.axis(claim.axis);
  const { label } = words.quantity(quantity);
  const steps = spans
    .slice(0, MOST_SPANS)
    .map(([from, to], i) =>
      i === 0
        ? `from ${words.span(axis, from, to)}`
        : `from ${axis.labels[from]} to ${axis.labels[to]}`,
    );
  const effect =
    margin > 0
      ? `changes ${label} by at most ${words.bound(quantity, margin)}`
      : `makes no difference to ${label}`;
  const more = spans.length - MOST_SPANS;
  const others =
    more > 0 ? ` The same goes for ${counted(more, "more stretch", "more stretches")}.` : "";
  return `going ${listed(steps, "or")} ${effect} in this sweep${whenFunded(claim, words)}.${others}`;
}

/** What a variant or a choice does, as sentences that begin with `subject` and then with "It". */
export function comparison(claim: Variant | Choice, subject: string, words: Vocabulary): string[] {
  const { effects, unchanged, turned, cells, axis, exact } = claim;
  // Cells that only one side can pay for are compared for nothing but what is wanted.
  const bothFunded = (name: string): string => {
    const { tone, kind } = words.quantity(name);
    const counts = tone === "good" || kind === "fact" || name === "unfunded";
    return counts || turned.funded + turned.unfunded === 0 ? "" : " where both are funded";
  };
  const effect = (each: Effect): string => {
    const amount = words.amount(each);
    const sampled = [each.cell, each.against].some((at) => words.figure(each.quantity, at).sampled);
    const size = amount
      ? `${cells.length > 1 ? "up to " : ""}${sampled ? "about " : ""}${amount}`
      : `less than ${words.bound(each.quantity, 0)}`;
    return (
      `${each.by > 0 ? "raises" : "lowers"} ${words.quantity(each.quantity).label} by ${size}` +
      `${bothFunded(each.quantity)}${words.where(each.cell, axis ? [axis] : [])}`
    );
  };
  const helps = ({ quantity, by }: Effect): boolean => betterWay(words.quantity(quantity)) * by > 0;
  const still = unchanged.map(({ quantity, margin }) => {
    const hidden = margin > 0 ? ` (at most ${words.bound(quantity, margin)})` : "";
    return words.quantity(quantity).label + bothFunded(quantity) + hidden;
  });
  const sure = exact || unchanged.every(({ margin }) => margin === 0);
  // What it mainly does to the first measure comes first, be that a gain or a harm.
  const main = greatest(
    effects.filter(({ quantity }) => quantity === claim.quantity),
    ({ by }) => Math.abs(by),
  );
  const order = main && !helps(main) ? [false, true] : [true, false];
  const predicates = [
    ...order.map((good) => listed(effects.filter((each) => helps(each) === good).map(effect))),
    turns(turned),
    still.length > 0 ? `makes no ${sure ? "" : "clear "}difference to ${listed(still, "or")}` : "",
  ].filter(Boolean);
  if (predicates.length === 0) return [`${subject} has no figure to compare.`];
  return predicates.map((predicate, i) => `${i === 0 ? subject : "It"} ${predicate}.`);
}

function turns({ legal, illegal, funded, unfunded }: Comparison["turned"]): string {
  return listed([
    ...(legal > 0 ? [`makes ${counted(legal, "cell")} legal`] : []),
    ...(illegal > 0 ? [`makes ${counted(illegal, "cell")} illegal`] : []),
    ...(funded > 0 ? [`funds ${counted(funded, "more cell")}`] : []),
    ...(unfunded > 0 ? [`leaves ${counted(unfunded, "more cell")} unfunded`] : []),
  ]);
}

function peakFate({ base, fate, cells, at, ties }: PeakFate, words: Vocabulary): string {
  const axis = words.axis(base.axis);
  const { label } = words.quantity(base.quantity);
  const [top, still, extreme] =
    base.sign > 0 ? ["peak", "still peaks", "highest"] : ["low point", "still dips", "lowest"];
  const level = ties.length === cells.length && cells.length > 1;
  const place = level ? `the same with ${words.values(axis, ties)}` : words.at(axis, ties);
  const now = `${place}, at ${words.figures(base.quantity, at)}`;
  const text = {
    stays: `${label} ${still} ${now}`,
    moves: `${label} ${still}, but ${now}`,
    gone: `the ${top} is gone from this sweep: ${label} is ${level ? now : `${extreme} ${now}`}`,
    unclear: `there are too few trials to tell whether ${label} ${still}`,
  }[fate];
  const swept = fate !== "unclear" && words.skips(axis, cells) ? "of the values swept, " : "";
  return capitalised(`${swept}${text}${words.where(at, [axis.name])}.`);
}

function variant(claim: Variant, words: Vocabulary): string {
  const fate = claim.peak ? [peakFate(claim.peak, words)] : [];
  return [...comparison(claim, `"${claim.name}"`, words), ...fate].join(" ");
}

function choice(claim: Choice, words: Vocabulary): string {
  const axis = words.axis(claim.axis);
  const [first, other] = [0, indexAlong(axis, claim.cells[0])].map((index) => axis.labels[index]);
  const going = axis.name === "case" ? "going" : `changing ${axis.label}`;
  return comparison(claim, `${going} from "${first}" to "${other}"`, words).join(" ");
}

const WORDINGS = { flat, range, peak, harm, dip, cliff, ceiling, idle, variant, choice };

/** A claim as a designer would say it aloud. */
export function sentenceFor(claim: Claim, words: Vocabulary): string {
  const wording = WORDINGS[claim.kind] as (claim: Claim, words: Vocabulary) => string;
  const text = wording(claim, words);
  const ofBase = words.result.variants.length > 0 && claim.kind !== "variant";
  return ofBase ? `In the base rules, ${text}` : capitalised(text);
}
