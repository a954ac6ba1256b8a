// `diff`: what differs between two results by more than sampling noise. Cells are matched by their
// variant, case and values, so the two sweeps need not have the same shape.

import { margin, wilson, Z } from "../engine/intervals.js";
import { InputError } from "../errors.js";
import { type Cell, type Quantity, type Result, unmetIn, type Written } from "../result.js";
import { nameAmong } from "../scenario/names.js";
import { counted } from "../words.js";
import {
  areComparable,
  conditionOf,
  distributionOf,
  exactly,
  type Figure,
  figureOf,
  type TallyDistribution,
  trialsBehind,
} from "./figures.js";
import { cellName, dimensionsOf, indexAlong, isAxis } from "./grid.js";
import { type Change, changeBetween, criticalValue } from "./noise.js";
import { isChance } from "./quantities.js";

export type Status = "ok" | "unfunded" | "illegal" | "impossible" | "exploit";

/** A measure or fact of one cell, that moved by more than its noise. A fact may apply on one side only. */
export interface FigureChange {
  quantity: Quantity;
  /** Set if this is the chance of one value of a tally. `quantity` is then that event, named as in "total=7". */
  value?: number;
  old?: Figure;
  new?: Figure;
  change?: Change;
}

/** Where a cell is in one of the two results, and what became of it there. */
export interface Side {
  index: number;
  status: Status;
  /** From `solve`: the value that it found, or "none". */
  answer?: Written;
}

/**
 * One cell that differs: in its figures, in its status, or by being in only the new result ("came")
 * or the old ("went").
 */
export interface Difference {
  kind: "changed" | "status" | "came" | "went";
  /** "Ring 4, Participants 3", or nothing for a single question. */
  name: string;
  /** Its variant, its case and its value on each axis. */
  at: Record<string, Written>;
  old?: Side;
  new?: Side;
  /** The largest first. Only a cell that "changed" has any. */
  moves: FigureChange[];
}

export interface Diff {
  /** The cells that changed, the largest change first. Then those that changed status, came and went. */
  differences: Difference[];
  /** How many cells both results have. */
  matched: number;
  /** Whether any figure that was compared comes from dice. */
  sampled: boolean;
  /** What is fixed at one value in the old result, and at another in the new. */
  settings: { name: string; old: Written; new: Written }[];
  /** The measures, facts and distributions that only one of them has. */
  unmatched: Quantity[];
}

/** Exact figures this close are the same: two versions need not round alike. */
const EXACT_TOLERANCE = 1e-9;

/**
 * Each cell's variant, case and value on each of `axes`, by which it is matched with a cell of the
 * other result.
 */
function coordinatesIn(result: Result, axes: string[]): Difference["at"][] {
  const dimensions = dimensionsOf(result).filter(isAxis);
  return result.cells.map((cell, index) => {
    const values = axes.map((name) => {
      const axisIndex = result.axes.findIndex((axis) => axis.name === name);
      const value =
        axisIndex < 0
          ? cell.params[name]
          : result.axes[axisIndex].values[indexAlong(dimensions[axisIndex], index)];
      return [name, value ?? "none"];
    });
    const named = cell.case === undefined ? {} : { case: cell.case };
    return { variant: cell.variant, ...named, ...Object.fromEntries(values) };
  });
}

/** "impossible" is for a condition that cannot be met. */
function statusOf(cell: Cell): Status {
  if (cell.status === "illegal") return "illegal";
  if (cell.unfunded) return "unfunded";
  return cell.unmet === "impossible" || cell.unmet === "exploit" ? cell.unmet : "ok";
}

function sideOf({ cells, search }: Result, index: number): Side {
  const cell = cells[index];
  const status = statusOf(cell);
  if (!search) return { index, status };
  return { index, status, answer: cell.solved ? cell.params[search.parameter] : "none" };
}

/** The size of a change, for sorting: absolute for a chance, and relative for a mean or a fact. */
function sizeOf({ quantity, old, new: now }: FigureChange): number {
  const [from, to] = [old?.value ?? 0, now?.value ?? 0];
  const scale = isChance(quantity) ? 1 : Math.max(1, Math.abs(from), Math.abs(to));
  return Math.abs(to - from) / scale;
}

/**
 * Largest first within each group, as their sizes are not comparable: chances, then means and
 * facts, then a distribution's chances.
 */
function bySize(left: FigureChange, right: FigureChange): number {
  const rank = ({ quantity, value }: FigureChange): number =>
    value === undefined ? Number(!isChance(quantity)) : 2;
  return rank(left) - rank(right) || sizeOf(right) - sizeOf(left);
}

/** A figure on each side, and the trials behind it. */
interface FigurePair extends Omit<FigureChange, "change"> {
  trials: number[];
}

/**
 * The chance of one value of a distribution, as a figure. If that is `complete`, a value that it
 * does not list cannot occur.
 */
function chanceOf(
  chance: number | undefined,
  { trials }: TallyDistribution,
  complete: boolean,
): Figure {
  if (trials) return { ...wilson(Math.round((chance ?? 0) * trials), trials), sampled: true };
  return { ...exactly(chance ?? 0), ...(chance === undefined && complete && { certain: true }) };
}

/** All that two cells have of a quantity: its figure, and the chance of each value if both have a distribution. */
function pairsOf(cells: Cell[], quantity: Quantity): FigurePair[] {
  // If one run never met its condition, only the chance of that condition can be compared.
  if (cells.some(unmetIn) && quantity.kind !== "fact" && !quantity.condition) return [];
  if (!areComparable(cells, quantity)) return [];
  const trials = cells.map((cell) => trialsBehind(cell, quantity) || Infinity);
  const [old, now] = cells.map((cell) => figureOf(cell, quantity));
  const main: FigurePair = { quantity, old, new: now, trials };
  const distributions = cells.flatMap((cell) => distributionOf(cell, quantity) ?? []);
  if (distributions.length < 2) return [main];
  const chances = distributions.map(({ distribution }) => new Map(distribution));
  // The exact engine cuts a distribution short only where its chances have become negligible.
  const complete = distributions.map(({ distribution }) =>
    distribution.every(([, chance]) => chance > EXACT_TOLERANCE),
  );
  const values = [...new Set(chances.flatMap((each) => [...each.keys()]))].sort((a, b) => a - b);
  const events = values.map((value): FigurePair => {
    const [from, to] = distributions.map((distribution, i) =>
      chanceOf(chances[i].get(value), distribution, complete[i]),
    );
    const name = `${quantity.name}=${value}`;
    const event: Quantity = { name, label: `${quantity.label} = ${value}`, kind: "event" };
    return { quantity: event, value, old: from, new: to, trials };
  });
  return [main, ...events];
}

/** The largest difference between two figures that sampling noise and rounding could explain. */
function noiseOf(
  figures: Figure[],
  { quantity, trials }: FigurePair,
  threshold: number,
  times: number,
): number {
  const errors = figures.map((figure) => (figure.sampled ? margin(figure) / Z : 0));
  return figures.reduce(
    (noise, { value, low, high, sampled }, i) => {
      if (!sampled)
        return noise + high - low + (EXACT_TOLERANCE / 2) * Math.max(1, Math.abs(value));
      // The count of a rare event has a longer tail than the normal distribution, so allow more.
      return noise + (isChance(quantity) ? (times * threshold ** 2) / 4 / trials[i] : 0);
    },
    threshold * Math.hypot(...errors),
  );
}

function changeIn(pair: FigurePair, threshold: number, times: number): FigureChange[] {
  const { trials: _, ...figures } = pair;
  const { old, new: now } = figures;
  if (!old || !now) return old || now ? [figures] : [];
  if (Math.abs(now.value - old.value) <= noiseOf([old, now], pair, threshold, times)) return [];
  return [{ ...figures, change: changeBetween(old, now) }];
}

/** The distributions that one result has and the other lacks. */
function loneDistributions(results: Result[], quantities: Quantity[]): Quantity[] {
  return quantities.flatMap((quantity) => {
    const [old, now] = results.map(({ cells }) =>
      cells.some((cell) => distributionOf(cell, quantity)),
    );
    return old === now ? [] : { ...quantity, name: `the distribution of ${quantity.name}` };
  });
}

function settingsBetween(old: Result, now: Result): Diff["settings"] {
  const onlyValue = (result: Result, name: string): Written | undefined => {
    const base = result.cells.filter(({ variant }) => variant === result.cells[0].variant);
    const value = base[0].params[name];
    return base.every(({ params }) => params[name] === value) ? (value ?? "none") : undefined;
  };
  return Object.keys(now.glossary.parameters).flatMap((name) => {
    if (!Object.hasOwn(old.glossary.parameters, name)) return [];
    const [from, to] = [old, now].map((result) => onlyValue(result, name));
    return from === undefined || to === undefined || from === to
      ? []
      : [{ name, old: from, new: to }];
  });
}

/** The quantities to compare, and those that only one of the results has. */
function quantitiesOf(
  old: Result,
  now: Result,
  names: readonly string[],
): [Quantity[], Quantity[]] {
  const isIn = ({ glossary }: Result, quantity: Quantity): boolean =>
    glossary.quantities.some(
      (each) =>
        each.name === quantity.name &&
        (each.kind === quantity.kind || (isChance(each) && isChance(quantity))),
    );
  const shared = now.glossary.quantities.filter((quantity) => isIn(old, quantity));
  if (shared.length === 0)
    throw new InputError(`${old.system} and ${now.system} have no measure in common`);
  const known = shared.map(({ name }) => name);
  const asked = names.map((name) => nameAmong(name, known, "a measure or fact of both"));
  if (asked.length > 0) return [shared.filter(({ name }) => asked.includes(name)), []];
  const unmatched = [
    ...old.glossary.quantities.filter((quantity) => !isIn(now, quantity)),
    ...now.glossary.quantities.filter((quantity) => !isIn(old, quantity)),
  ];
  return [shared, unmatched];
}

export function isSameCondition(old: Result, now: Result): boolean {
  const [from, to] = [old, now].map(({ when }) => when?.toLowerCase().replace(/\s/g, ""));
  return from === to;
}

/**
 * What differs between two results, in the `measures` named or else in all. Two simulations of
 * the same odds show a difference about 1 time in 1,000, however many cells they have.
 */
export function diffOf(old: Result, now: Result, measures: readonly string[] = []): Diff {
  const [oldTimes, times] = [old.times ?? 1, now.times ?? 1];
  if (oldTimes !== times) {
    throw new InputError(
      `the old result is about ${counted(oldTimes, "ritual")} and the new about ${counted(times, "ritual")}, so they cannot be compared`,
    );
  }
  if (!isSameCondition(old, now)) {
    const [from, to] = [old, now].map(({ when }) =>
      when ? `the trials with ${when}` : "all trials",
    );
    throw new InputError(
      `the old result is about ${from} and the new about ${to}, so they cannot be compared`,
    );
  }
  const [shared, unmatched] = quantitiesOf(old, now, measures);
  const quantities = [...shared, ...conditionOf(now)];
  const axes = [...new Set([...now.axes, ...old.axes].map(({ name }) => name))];
  const [oldCoordinates, coordinates] = [old, now].map((result) => coordinatesIn(result, axes));
  const oldIndexAt = new Map(oldCoordinates.map((at, index) => [JSON.stringify(at), index]));
  const oldIndices = coordinates.map((at) => oldIndexAt.get(JSON.stringify(at)));
  const taken = new Set(oldIndices);
  const matched = oldIndices.filter((oldIndex) => oldIndex !== undefined).length;
  const pairsAt = (oldIndex: number, index: number): FigurePair[] =>
    quantities.flatMap((each) => pairsOf([old.cells[oldIndex], now.cells[index]], each));
  const compared = oldIndices.reduce<number>(
    (count, oldIndex, index) =>
      count + (oldIndex === undefined ? 0 : pairsAt(oldIndex, index).length),
    0,
  );
  // The test is two-sided, so each figure counts as two comparisons.
  const threshold = criticalValue(2 * compared);

  const [oldDimensions, dimensions] = [old, now].map(dimensionsOf);
  let sampled = false;
  const found = oldIndices.flatMap((oldIndex, index): Difference[] => {
    const entry = { name: cellName(dimensions, index), at: coordinates[index], moves: [] };
    const after = sideOf(now, index);
    if (oldIndex === undefined) return [{ kind: "came", ...entry, new: after }];
    const before = sideOf(old, oldIndex);
    // A condition that one run never saw may be the one that the other proved impossible.
    const alike = [old.cells[oldIndex], now.cells[index]].every(
      (cell) => unmetIn(cell) && unmetIn(cell) !== "exploit",
    );
    if (before.status !== after.status && !alike)
      return [{ kind: "status", ...entry, old: before, new: after }];
    const pairs = pairsAt(oldIndex, index);
    sampled ||= pairs.some((pair) => pair.old?.sampled || pair.new?.sampled);
    const moves = pairs.flatMap((pair) => changeIn(pair, threshold, times)).sort(bySize);
    if (moves.length === 0 && before.answer === after.answer) return [];
    return [{ kind: "changed", ...entry, old: before, new: after, moves }];
  });
  const went = oldCoordinates.flatMap((at, index): Difference[] => {
    if (taken.has(index)) return [];
    const name = cellName(oldDimensions, index);
    return [{ kind: "went", name, at, old: sideOf(old, index), moves: [] }];
  });
  const of = (kind: Difference["kind"]): Difference[] => found.filter((each) => each.kind === kind);
  const changed = of("changed").sort(({ moves: [a] }, { moves: [b] }) =>
    a && b ? bySize(a, b) : Number(!a) - Number(!b),
  );
  return {
    differences: [...changed, ...of("status"), ...of("came"), ...went],
    matched,
    sampled,
    settings: settingsBetween(old, now),
    unmatched: [...unmatched, ...loneDistributions([old, now], quantities)],
  };
}
