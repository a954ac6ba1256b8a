// Writes figures as text without claiming more than is known. The digits of a simulated figure stop
// where its confidence interval does, and only a certainty is written as 0% or 100%.

import { margin } from "../../engine/simulation/intervals.js";
import type { Cell, Interval, Quantity, Result } from "../../result.js";
import { type Figure, figureOf, isWhole, simulatedOf } from "./figure.js";
import type { Change } from "./noise.js";
import { isChance, quantitiesNamed } from "./quantities.js";
import {
  decimalsFor,
  fixed,
  MOST_DECIMALS,
  rounded,
  signedFixed,
  withoutTrailingZeros,
} from "./rounding.js";

/** Chances are shown in per cent, and their changes in points. */
export function scaleOf(quantity: Quantity): number {
  return isChance(quantity) ? 100 : 1;
}

/** The most decimals that an interval supports: the last one shown is good to within ±1. */
export function supportedDecimals(interval: Interval, quantity: Quantity): number {
  const width = margin(interval) * scaleOf(quantity);
  return Math.floor(-Math.log10(width || 1e-99));
}

/**
 * The decimals for a bound such as "<0.1%": the most, up to `decimals`, at which one unit in the
 * last place covers `distance`.
 */
function decimalsToBound(distance: number, decimals: number): number {
  return distance > 0 ? Math.min(decimals, Math.floor(-Math.log10(distance))) : decimals;
}

/**
 * A figure to so many decimals. A value that would round to 0% or 100% is written as a bound, such
 * as "<0.1%", that covers its whole interval. It is "?" if no such bound says anything.
 */
export function shown(
  estimate: Omit<Figure, "sampled">,
  quantity: Quantity,
  decimals: number,
): string {
  const { share: value = estimate.value, certain, low, high } = estimate;
  if (quantity.kind === "fact") return withoutTrailingZeros(fixed(value, 4));
  const text = `${decimals < 0 ? "≈" : ""}${fixed(value * scaleOf(quantity), decimals)}`;
  if (!isChance(quantity)) {
    // Gains and losses that cancel are 0, with a bound on either side.
    if (value === 0 && (certain || high === 0 || low === -high)) return "0";
    const places = decimalsToBound(high, decimals);
    return value >= 0 && value < 10 ** -decimals / 2 ? `<${fixed(10 ** -places, places)}` : text;
  }
  if (certain) return `${value * 100}%`;
  const percent = rounded(value * 100, decimals);
  const gapToEnd = percent === 0 ? high : percent === 100 ? 1 - low : 0;
  const places = decimalsToBound(gapToEnd * 100, decimals);
  if (places < -1) return "?";
  if (percent === 0) return `<${fixed(10 ** -places, places)}%`;
  return percent === 100 ? `>${fixed(100 - 10 ** -places, places)}%` : `${text}%`;
}

/**
 * The decimals that a figure deserves: as far as the first digit of its margin if it is simulated,
 * and otherwise at least two, and enough for two digits of its distance from 0 or 100%.
 */
function usefulDecimals(figure: Figure, quantity: Quantity): number {
  if (figure.sampled)
    return Math.max(0, Math.min(MOST_DECIMALS, supportedDecimals(figure, quantity) + 1));
  const size = Math.abs(figure.value) * scaleOf(quantity);
  const nearest = isChance(quantity) ? Math.min(size, Math.abs(100 - size)) : size;
  return nearest === 0 ? MOST_DECIMALS : decimalsFor(nearest, 2, 2);
}

/**
 * "± 0.10", or the interval itself, "(0 to 142)", where a ± would mislead: the interval is
 * lopsided, or the ± would cross one of `limits`, which are values that the figure may be unable to
 * pass.
 */
function marginText(
  interval: Interval & Pick<Figure, "share">,
  quantity: Quantity,
  decimals: number,
  limits: number[],
): string {
  const scale = scaleOf(quantity);
  const { value, low, high, share = value } = interval;
  const [centre, reach] = [share, margin(interval)].map((each) => rounded(each * scale, decimals));
  const passes = (limit: number): boolean =>
    (low >= limit && rounded(centre - reach, decimals) < limit * scale) ||
    (high <= limit && rounded(centre + reach, decimals) > limit * scale);
  const lopsided =
    !isChance(quantity) && Math.min(value - low, high - value) < margin(interval) / 2;
  if (!lopsided && !limits.some(passes)) return `± ${fixed(reach, decimals)}`;
  return `(${fixed(low * scale, decimals)} to ${fixed(high * scale, decimals)})`;
}

/**
 * The values that a figure may be unable to pass. An end of a mean's interval that is a whole
 * number was clipped to the tally's range.
 */
function limitsOf({ low, high }: Interval, quantity: Quantity): number[] {
  return isChance(quantity) ? [0, 1] : [0, ...[low, high].filter(Number.isInteger)];
}

/**
 * The decimals for a figure outside a table. A certainty has none, and nor has an exact whole
 * number.
 */
function decimalsAlone(figure: Figure, quantity: Quantity, least = 0): number {
  const { value, sampled, certain } = figure;
  const whole = !sampled && (isChance(quantity) ? certain : isWhole(value));
  return whole ? 0 : Math.max(least, usefulDecimals(figure, quantity));
}

/**
 * All of a cell's outcomes, each with the `share` to print so that they add up to 100%. This is the
 * largest remainder method: those nearest to a half are rounded the other way, as few as it takes.
 * The first outcome is often shown alone, so it is never one of them.
 */
export function apportioned(outcomes: Figure[], decimals: number[]): Figure[] {
  const percents = outcomes.map(({ value }) => value * 100);
  // A bound such as "<0.1%" has no part in the sum, and nor has a figure with further decimals.
  const counted = [...outcomes.keys()].filter((i) => rounded(percents[i], decimals[i]) % 100 !== 0);
  const places = Math.min(...counted.map((i) => decimals[i]));
  const terms = counted.filter((i) => decimals[i] === places);
  const near = percents.map((percent, i) => rounded(percent, decimals[i]));
  const total = (values: number[]): number => terms.reduce((sum, i) => sum + values[i], 0);
  const lacking = Math.round((rounded(total(percents), places) - total(near)) * 10 ** places);
  // A bound may stand for the last unit, so "49%, 39%, <1%, 11%" needs no adjusting.
  const bounds = percents.filter((each, i) => each > 0 && near[i] === 0 && decimals[i] === places);
  const adjustments = lacking > 0 ? Math.max(0, lacking - bounds.length) : -lacking;
  const direction = Math.sign(lacking);
  const remainder = (i: number): number => direction * (percents[i] - near[i]);
  const moved = terms
    .filter((i) => i > 0 && remainder(i) > 0)
    .sort((a, b) => remainder(b) - remainder(a))
    .slice(0, adjustments);
  return outcomes.map((figure, i) =>
    moved.includes(i) ? { ...figure, share: (near[i] + direction * 10 ** -places) / 100 } : figure,
  );
}

/** A cell's figure for each of `quantities`, apportioned if those include all its outcomes. */
export function figuresTogether(
  quantities: Quantity[],
  figureFor: (quantity: Quantity) => Figure | undefined,
  decimalsOf: (figure: Figure, quantity: Quantity) => number = decimalsAlone,
): (Figure | undefined)[] {
  const figures = quantities.map(figureFor);
  const places = [...quantities.keys()].filter(
    (i) => quantities[i].kind === "outcome" && figures[i],
  );
  const outcomes = places.map((i) => figures[i] as Figure);
  if (Math.abs(outcomes.reduce((left, { value }) => left - value, 1)) > 1e-9) return figures;
  const shares = apportioned(
    outcomes,
    outcomes.map((figure, n) => decimalsOf(figure, quantities[places[n]])),
  );
  return figures.map((figure, i) => shares[places.indexOf(i)] ?? figure);
}

/**
 * A figure for a sentence or a single answer, and its "± 0.10" if it was simulated. `least` is the
 * fewest decimals.
 */
export function withMargin(figure: Figure, quantity: Quantity, least = 0): [string, string] {
  const { value, sampled } = figure;
  const decimals = decimalsAlone(figure, quantity, least);
  const text = shown(figure, quantity, decimals);
  // What seldom or never came up, or nearly always did, is shown as a bound, which needs no margin.
  const bare = !sampled || value === 0 || /^[<>?]/.test(text);
  return [text, bare ? "" : marginText(figure, quantity, decimals, limitsOf(figure, quantity))];
}

/** The same as one text: "47.59% ± 0.10". */
export function figureText(figure: Figure, quantity: Quantity): string {
  return withMargin(figure, quantity).join(" ").trim();
}

/**
 * For a single question: each simulated figure, its margin, and the exact figure if there is one
 * too.
 */
export function sideBySide(
  cell: Cell,
  quantities: Quantity[],
): { value: string; margin: string; exact: string }[] {
  const simulatedFigure = (quantity: Quantity): Figure =>
    simulatedOf(cell, quantity) ?? (figureOf(cell, quantity) as Figure);
  // An exact figure has the digits that it takes to compare it with the estimate.
  const least = (quantity: Quantity): number =>
    withMargin(simulatedFigure(quantity), quantity)[1]
      ? usefulDecimals(simulatedFigure(quantity), quantity)
      : 0;
  const simulated = figuresTogether(quantities, simulatedFigure) as Figure[];
  const figures = figuresTogether(
    quantities,
    (quantity) => figureOf(cell, quantity),
    (figure, quantity) => decimalsAlone(figure, quantity, least(quantity)),
  ) as Figure[];
  return quantities.map((quantity, i) => {
    const [value, margin] = withMargin(simulated[i], quantity);
    const both = simulated[i].sampled && !figures[i].sampled;
    return {
      value,
      margin,
      exact: both ? withMargin(figures[i], quantity, least(quantity))[0] : "",
    };
  });
}

/** A change, in points if it is a chance's, and its margin if it has one. */
export function changeParts(change: Change, quantity: Quantity): [string, string] {
  const size = change.value * scaleOf(quantity);
  if (quantity.kind === "fact") return [withoutTrailingZeros(signedFixed(size, 4)), ""];
  if (!change.sampled) return [change.clear ? signedFixed(size, decimalsFor(size, 2, 2)) : "0", ""];
  const decimals = usefulDecimals(change, quantity);
  const text = fixed(size, decimals);
  return [
    `${size > 0 && Number(text) !== 0 ? "+" : ""}${text}`,
    marginText(change, quantity, decimals, isChance(quantity) ? [-1, 1] : []),
  ];
}

/** The same as one text: "+3.20 ± 0.14". */
export function changeText(change: Change, quantity: Quantity): string {
  return changeParts(change, quantity).join(" ").trim();
}

/** The decimals that suit a set of values: about three digits in the largest. */
function sharedDecimals(values: Interval[], quantity: Quantity): number {
  const largest =
    values.reduce((most, { value }) => Math.max(most, Math.abs(value)), 0) * scaleOf(quantity);
  if (!isChance(quantity)) return Math.min(3, decimalsFor(largest, 3));
  return largest < 5 ? Math.min(3, decimalsFor(largest, 2, 2)) : 1;
}

/**
 * Gives the decimals for each figure of a table or chart. All get the same: `decimals`, or fewer if
 * the widest interval does not support so many, allowing `extraDecimals` beyond what it does. If it
 * does not even support units, each figure is rounded to tens or hundreds as its own interval
 * requires.
 */
export function roundingFor(
  values: Interval[],
  quantity: Quantity,
  decimals?: number,
  extraDecimals = 0,
): (each: Interval) => number {
  const wanted = decimals ?? sharedDecimals(values, quantity);
  const shared = values.reduce(
    (most, each) => Math.min(most, supportedDecimals(each, quantity) + extraDecimals),
    wanted,
  );
  return (each) => (shared >= 0 ? shared : Math.min(0, supportedDecimals(each, quantity)));
}

export function meanLabel({ kind, label }: Quantity): string {
  return kind === "tally" ? `${label} (mean)` : label;
}

/** One cell's measure or fact for a sentence, with its margin: "47.64% ± 0.10", or "illegal". */
export function formatMeasure(result: Result, cell: Cell, name: string): string {
  const [quantity] = quantitiesNamed(result, [name]);
  const estimate = quantity && figureOf(cell, quantity);
  if (!estimate) return cell.status === "illegal" ? "illegal" : "n/a";
  return figureText(estimate, quantity);
}
