// Fits a card to best play. A card is a decision list: a few lines of "if these tests hold, make
// this move", of which the first that holds is followed.
//
// The data are rows, one for each state in which the choice is made. A feature is a number that the
// players can see there, and a move's loss is its regret: how much less it is worth than the best.
//
// The fit is greedy. It starts from a single move, and puts one line on top at a time: the box (a
// range for each of a few features) in which some move most reduces the total loss.
import type { CardMove, Feature } from "../../systems/play.js";
import { beat } from "../heartbeat.js";

/** Holds if a feature is from `least` to `most`. */
export interface FeatureTest {
  feature: Feature;
  least: number;
  most: number;
}

export interface CardLine {
  tests: FeatureTest[];
  move: CardMove;
}

/** Its last line has no tests. */
export type Card = CardLine[];

/** The decisions of one choice that a card is fitted to. */
export interface TrainingSet {
  rows: number[];
  /** How often a trial comes to a row. */
  weight(row: number): number;
  /** How much less an option is worth there than the best one. */
  loss(row: number, option: number): number;
}

/** The most lines on a card, and the most tests in a line. */
export interface CardLimits {
  lines: number;
  tests: number;
}

/** A card is fitted to at most this many rows: those where a move can lose most. */
const MOST_ROWS = 2500;
/** A test is added only if it raises its line's gain by this share. */
const MIN_GAIN_PER_TEST = 1e-3;
/** Gains that differ by less than this share are equal but for rounding. */
const ROUNDING = 1e-9;

function holds({ feature, least, most }: FeatureTest, row: number): boolean {
  return feature.values[row] >= least && feature.values[row] <= most;
}

export function moveAt(card: Card, row: number): CardMove {
  return (card.find(({ tests }) => tests.every((test) => holds(test, row))) as CardLine).move;
}

/** Each card that has one line fewer, or one test fewer in a line that has several. */
function* shorterCards(card: Card): Generator<Card> {
  for (let at = 0; at < card.length - 1; at++) yield card.toSpliced(at, 1);
  for (const [at, { tests, move }] of card.entries())
    for (const place of tests.length > 1 ? tests.keys() : [])
      yield card.with(at, { tests: tests.toSpliced(place, 1), move });
}

/**
 * A card without the lines and tests that change no decision, as when lines added above have
 * covered them.
 */
export function simplified(card: Card): Card {
  const taken = card[0].move.options.map((_, row) => moveAt(card, row).options[row]);
  for (const cut of shorterCards(card))
    if (taken.every((option, row) => moveAt(cut, row).options[row] === option))
      return simplified(cut);
  return card;
}

/**
 * A feature's distinct values (`levels`) in rising order, and each row's index among them, or −1 if
 * it has no value.
 */
export interface RankedFeature {
  feature: Feature;
  levels: number[];
  ranks: Int32Array;
}

export function rankFeature(feature: Feature, rows: number[]): RankedFeature {
  const values = rows.map((row) => feature.values[row]);
  const levels = [...new Set(values)].filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
  const places = new Map(levels.map((value, place) => [value, place]));
  return { feature, levels, ranks: Int32Array.from(values, (value) => places.get(value) ?? -1) };
}

/** The levels of a feature from index `from` to `to`, both included. */
interface RankRange {
  of: RankedFeature;
  from: number;
  to: number;
}

/** The rows that are within every range, and the loss that a move saves on them. */
interface Box {
  ranges: RankRange[];
  gain: number;
}

/**
 * The range of a feature with the greatest total gain over some rows, by Kadane's maximum subarray
 * algorithm. A text has no order, so its range is a single value.
 */
function bestRange(
  of: RankedFeature,
  inside: number[],
  gains: Float64Array,
): RankRange & { gain: number } {
  const { levels, ranks, feature } = of;
  const sums = new Float64Array(levels.length);
  for (const place of inside) if (ranks[place] >= 0) sums[ranks[place]] += gains[place];
  let best = { of, from: 0, to: 0, gain: -Infinity };
  for (let to = 0, from = 0, run = 0; to < sums.length; to++) {
    if (run < 0 || feature.texts) [from, run] = [to, 0];
    run += sums[to];
    if (run > best.gain) best = { of, from, to, gain: run };
  }
  if (feature.texts) return best;
  // A range that is open at one end is a simpler test, so it is extended wherever that costs
  // nothing.
  const slack = -ROUNDING * Math.abs(best.gain);
  const total = (some: Float64Array): number => some.reduce((all, each) => all + each, 0);
  const [below, above] = [total(sums.subarray(0, best.from)), total(sums.subarray(best.to + 1))];
  if (above >= slack) best = { ...best, to: sums.length - 1, gain: best.gain + above };
  if (below >= slack) best = { ...best, from: 0, gain: best.gain + below };
  return best;
}

function rowsInside(ranges: RankRange[], all: number[]): number[] {
  return ranges.reduce(
    (some, { of, from, to }) =>
      some.filter((place) => of.ranks[place] >= from && of.ranks[place] <= to),
    all,
  );
}

/**
 * Hill climbing: from one range, it adds or refits one range at a time for as long as the gain
 * rises.
 */
function growBox(
  start: RankRange,
  features: RankedFeature[],
  gains: Float64Array,
  all: number[],
  mostTests: number,
): Box {
  const gainIn = (ranges: RankRange[]): number =>
    rowsInside(ranges, all).reduce((sum, place) => sum + gains[place], 0);
  let box: Box = { ranges: [start], gain: gainIn([start]) };
  for (let before: Box | undefined; before !== box; ) {
    before = box;
    const inside = rowsInside(before.ranges, all);
    for (const feature of features) {
      const others = before.ranges.filter(({ of }) => of !== feature);
      if (others.length === mostTests) continue;
      const isNew = others.length === before.ranges.length;
      const range = bestRange(feature, isNew ? inside : rowsInside(others, all), gains);
      if (range.gain > box.gain + (isNew ? MIN_GAIN_PER_TEST : ROUNDING) * Math.abs(box.gain))
        box = { ranges: [...others, range], gain: range.gain };
    }
  }
  // Drops any range that later ones have made needless.
  for (const range of box.ranges) {
    const ranges = box.ranges.filter((each) => each !== range);
    const gain = gainIn(ranges);
    if (gain >= box.gain - ROUNDING * Math.abs(box.gain)) box = { ranges, gain };
  }
  return box;
}

function testOf({ of: { feature, levels }, from, to }: RankRange): FeatureTest {
  if (feature.texts) return { feature, least: levels[from], most: levels[from] };
  return {
    feature,
    least: from === 0 ? -Infinity : levels[from],
    most: to === levels.length - 1 ? Infinity : levels[to],
  };
}

/** For each line, only this many moves are tried: those that could gain most. */
const MOVES_TRIED = 4;

/**
 * Ever longer cards, each with one more line on top. The first has only `defaultMove`, or else the
 * move that loses least.
 */
export function fitCards(
  training: TrainingSet,
  features: Feature[],
  moves: CardMove[],
  limits: CardLimits,
  defaultMove?: CardMove,
): Card[] {
  const lossOf = (move: CardMove, row: number): number =>
    training.weight(row) * training.loss(row, move.options[row]);
  const stakes = new Map(
    training.rows.map((row) => [row, Math.max(...moves.map((move) => lossOf(move, row)))]),
  );
  const rows = training.rows
    .toSorted((a, b) => (stakes.get(b) ?? 0) - (stakes.get(a) ?? 0))
    .slice(0, MOST_ROWS);
  const all = [...rows.keys()];
  const columns = features
    .map((feature) => rankFeature(feature, rows))
    .filter(({ levels }) => levels.length > 0);
  const losses = moves.map((move) => Float64Array.from(rows, (row) => lossOf(move, row)));
  const totals = losses.map((some) => some.reduce((sum, each) => sum + each, 0));
  const first = defaultMove ? moves.indexOf(defaultMove) : totals.indexOf(Math.min(...totals));
  const currentLosses = losses[first].slice();
  const cards: Card[] = [[{ tests: [], move: moves[first] }]];
  while (cards.length < limits.lines) {
    beat();
    const candidates = losses
      .map((moveLosses, index) => {
        const gains = currentLosses.map((loss, place) => loss - moveLosses[place]);
        return { index, gains, most: gains.reduce((sum, gain) => sum + Math.max(0, gain), 0) };
      })
      .sort((a, b) => b.most - a.most);
    let best = { ranges: [] as RankRange[], gain: 0, index: -1 };
    for (const { index, gains, most } of candidates.slice(0, MOVES_TRIED)) {
      const tryFrom = (start: RankRange): void => {
        const box = growBox(start, columns, gains, all, limits.tests);
        // Of two boxes with equal gains, the one with fewer tests wins.
        const margin = (best.ranges.length > box.ranges.length ? -ROUNDING : ROUNDING) * best.gain;
        if (box.ranges.length > 0 && box.gain > best.gain + margin) best = { ...box, index };
      };
      for (const column of most > best.gain ? columns : []) tryFrom(bestRange(column, all, gains));
      // A gain may not show in any one feature, so boxes are also grown from the single row that
      // gains most.
      const top = gains.indexOf(Math.max(...gains));
      for (const of of most > 2 * best.gain ? columns : [])
        if (of.ranks[top] >= 0) tryFrom({ of, from: of.ranks[top], to: of.ranks[top] });
    }
    if (best.index < 0) break;
    for (const place of rowsInside(best.ranges, all))
      currentLosses[place] = losses[best.index][place];
    const ranges = best.ranges.toSorted((a, b) => columns.indexOf(a.of) - columns.indexOf(b.of));
    cards.push([
      { tests: ranges.map(testOf), move: moves[best.index] },
      ...cards[cards.length - 1],
    ]);
  }
  return cards;
}
