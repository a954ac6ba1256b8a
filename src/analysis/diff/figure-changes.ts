// For `diff`: compares the figures of one cell in two results, and keeps the changes that sampling
// noise and rounding cannot explain.

import { wilson } from "../../engine/simulation/intervals.js";
import { type Cell, type Quantity, unmetIn } from "../../result.js";
import {
  areComparable,
  distributionOf,
  exactly,
  type Figure,
  figureOf,
  standardError,
  type TallyDistribution,
  trialsBehind,
} from "../figures/figure.js";
import { type Change, changeBetween } from "../figures/noise.js";
import { isChance } from "../figures/quantities.js";

/**
 * A figure of one cell that moved by more than its noise. A fact may apply in only one of the
 * results.
 */
export interface FigureChange {
  quantity: Quantity;
  /** Set if this is the chance of one value of a tally. `quantity` is then that event, named as in "total=7". */
  value?: number;
  old?: Figure;
  new?: Figure;
  change?: Change;
}

/** Exact figures this close are the same: two versions need not round alike. */
const EXACT_TOLERANCE = 1e-9;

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
export function bySize(left: FigureChange, right: FigureChange): number {
  const rank = ({ quantity, value }: FigureChange): number =>
    value === undefined ? Number(!isChance(quantity)) : 2;
  return rank(left) - rank(right) || sizeOf(right) - sizeOf(left);
}

/** A figure in each result, and how many trials each rests on. */
export interface FigurePair extends Omit<FigureChange, "change"> {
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
export function pairsOf(cells: Cell[], quantity: Quantity): FigurePair[] {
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

/**
 * The largest difference between two figures that noise could explain: `threshold` standard errors,
 * plus the error bounds of an exact figure. `times` is the number of rituals that they are about.
 */
function noiseOf(
  figures: Figure[],
  { quantity, trials }: FigurePair,
  threshold: number,
  times: number,
): number {
  const errors = figures.map(standardError);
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

/** The change in a pair, in a list that is empty if it is not significant. */
export function changeIn(pair: FigurePair, threshold: number, times: number): FigureChange[] {
  const { trials: _, ...figures } = pair;
  const { old, new: now } = figures;
  if (!old || !now) return old || now ? [figures] : [];
  if (Math.abs(now.value - old.value) <= noiseOf([old, now], pair, threshold, times)) return [];
  return [{ ...figures, change: changeBetween(old, now) }];
}
