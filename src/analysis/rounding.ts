import { margin } from "../engine/intervals.js";
import type { Cell, Estimate, Interval, Quantity, Result } from "../result.js";
import { grouped } from "../words.js";
import { type Figure, figureOf, isWhole, simulatedOf } from "./figures.js";
import { isChance, quantitiesNamed } from "./grid.js";
import type { Change } from "./noise.js";

const MOST_DECIMALS = 6;

/** Chances are shown in per cent, and their changes in points. */
export function scaleOf(quantity: Quantity): number {
  return isChance(quantity) ? 100 : 1;
}

/** `decimals` may be negative: −1 rounds to tens. */
export function fixed(value: number, decimals: number): string {
  const unit = 10 ** -decimals;
  // An exact 12.5 may arrive as 12.499999999999998, and should round as 12.5 does.
  const rounded = Math.round(Number((Math.abs(value) / unit).toPrecision(12))) * unit;
  return `${value < 0 && rounded > 0 ? "−" : ""}${grouped(rounded.toFixed(Math.max(0, decimals)))}`;
}

/** A number's text without the zeros that end its fraction. */
export function withoutTrailingZeros(text: string): string {
  return text.replace(/\.0+$|(?<=\.\d+?)0+$/, "");
}

/** The first of 1, 2, 5, 10, 20, 50… that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return ([1, 2, 5].find((size) => size * power >= least) ?? 10) * power;
}

/** The most decimals that an interval supports: the last one shown is good to within ±1. */
export function supportedDecimals(interval: Interval, quantity: Quantity): number {
  const width = margin(interval) * scaleOf(quantity);
  return Math.floor(-Math.log10(width || 1e-99));
}

/** Enough decimals for `digits` significant ones, and at least `least`. */
export function decimalsFor(value: number, digits: number, least = 0): number {
  if (value === 0) return least;
  return Math.max(
    least,
    Math.min(MOST_DECIMALS, digits - 1 - Math.floor(Math.log10(Math.abs(value)))),
  );
}

/** The most decimals, up to `decimals`, whose last unit is no less than `distance`. */
function decimalsToBound(distance: number, decimals: number): number {
  return distance > 0 ? Math.min(decimals, Math.floor(-Math.log10(distance))) : decimals;
}

/**
 * A value, rounded. Only a certainty is ever shown as 0% or 100%, and a bound such as "<0.1%"
 * holds the whole of the value's interval.
 */
export function shown(estimate: Estimate, quantity: Quantity, decimals: number): string {
  const { value, certain, low, high } = estimate;
  if (quantity.kind === "fact") return withoutTrailingZeros(fixed(value, 4));
  const text = `${decimals < 0 ? "≈" : ""}${fixed(value * scaleOf(quantity), decimals)}`;
  if (!isChance(quantity)) {
    if (value === 0 && (certain || high === 0)) return "0";
    const places = decimalsToBound(high, decimals);
    return value >= 0 && value < 10 ** -decimals / 2 ? `<${fixed(10 ** -places, places)}` : text;
  }
  if (certain) return `${value * 100}%`;
  const rounded = Number(fixed(value * 100, decimals));
  const doubt = rounded === 0 ? high : rounded === 100 ? 1 - low : 0;
  const places = decimalsToBound(doubt * 100, decimals);
  if (places < -1) return "?";
  if (rounded === 0) return `<${fixed(10 ** -places, places)}%`;
  return rounded === 100 ? `>${fixed(100 - 10 ** -places, places)}%` : `${text}%`;
}

/** The decimals for a value that stands alone: as far as its margin's first digit, if it has one. */
function ownDecimals(figure: Figure, quantity: Quantity): number {
  if (figure.sampled)
    return Math.max(0, Math.min(MOST_DECIMALS, supportedDecimals(figure, quantity) + 1));
  const size = Math.abs(figure.value) * scaleOf(quantity);
  const nearest = isChance(quantity) ? Math.min(size, Math.abs(100 - size)) : size;
  return nearest === 0 ? MOST_DECIMALS : decimalsFor(nearest, 2, 2);
}

function marginText(interval: Interval, quantity: Quantity, decimals: number): string {
  return `± ${fixed(margin(interval) * scaleOf(quantity), decimals)}`;
}

/** A figure for a sentence or a single answer, and its "± 0.10" if it was simulated. */
export function withMargin(figure: Figure, quantity: Quantity, least = 0): [string, string] {
  const { value, sampled, certain } = figure;
  const whole = !sampled && (isChance(quantity) ? certain : isWhole(value));
  const decimals = whole ? 0 : Math.max(least, ownDecimals(figure, quantity));
  const text = shown(figure, quantity, decimals);
  // What seldom or never came up, or nearly always did, is shown as a bound, which needs no margin.
  const bare = !sampled || value === 0 || /^[<>?]/.test(text);
  return [text, bare ? "" : marginText(figure, quantity, decimals)];
}

/** The same as one text: "47.59% ± 0.10". */
export function figureText(figure: Figure, quantity: Quantity): string {
  return withMargin(figure, quantity).join(" ").trim();
}

/** For a single question: the simulated figure with its margin, and the exact one beside it if there is one. */
export function sideBySide(
  cell: Cell,
  quantity: Quantity,
): { value: string; margin: string; exact: string } {
  const figure = figureOf(cell, quantity) as Figure;
  const simulated = simulatedOf(cell, quantity) ?? figure;
  const [value, margin] = withMargin(simulated, quantity);
  if (!simulated.sampled || figure.sampled) return { value, margin, exact: "" };
  const [exact] = withMargin(figure, quantity, margin ? ownDecimals(simulated, quantity) : 0);
  return { value, margin, exact };
}

/** A change takes up to this many decimals so as to show its first digit. */
const SMALL_CHANGE_DECIMALS = 3;

/** A change with its sign. One that would round to nothing takes more decimals, or else is "≈0". */
export function signedFixed(value: number, decimals: number): string {
  if (value === 0) return "0";
  for (let places = decimals; places <= Math.max(decimals, SMALL_CHANGE_DECIMALS); places++) {
    const text = fixed(Math.abs(value), places);
    if (Number(text) !== 0) return `${value < 0 ? "−" : "+"}${text}`;
  }
  return "≈0";
}

/** "+3.20 ± 0.14": a change, in points if it is a chance's. */
export function changeText(change: Change, quantity: Quantity): string {
  const size = change.value * scaleOf(quantity);
  if (quantity.kind === "fact") return withoutTrailingZeros(signedFixed(size, 4));
  if (!change.sampled) return change.clear ? signedFixed(size, decimalsFor(size, 2, 2)) : "0";
  const decimals = ownDecimals(change, quantity);
  const text = fixed(size, decimals);
  return `${size > 0 && Number(text) !== 0 ? "+" : ""}${text} ${marginText(change, quantity, decimals)}`;
}

/** The decimals that suit a set of values: about three digits in the largest. */
function sharedDecimals(values: Interval[], quantity: Quantity): number {
  const largest =
    values.reduce((most, { value }) => Math.max(most, Math.abs(value)), 0) * scaleOf(quantity);
  if (!isChance(quantity)) return Math.min(3, decimalsFor(largest, 3));
  return largest < 5 ? Math.min(3, decimalsFor(largest, 2, 2)) : 1;
}

/** The decimals for each of a set of values: the same throughout, and at most `doubtful` that an interval does not support. */
export function roundingFor(
  values: Interval[],
  quantity: Quantity,
  decimals?: number,
  doubtful = 0,
): (each: Interval) => number {
  const wanted = decimals ?? sharedDecimals(values, quantity);
  const shared = values.reduce(
    (most, each) => Math.min(most, supportedDecimals(each, quantity) + doubtful),
    wanted,
  );
  return (each) => (shared >= 0 ? shared : Math.min(0, supportedDecimals(each, quantity)));
}

export function meanLabel({ kind, label }: Quantity): string {
  return kind === "tally" ? `${label} (mean)` : label;
}

/** One cell's measure or fact for a sentence, rounded honestly: "47.64% ± 0.10", or "illegal". */
export function formatMeasure(result: Result, cell: Cell, name: string): string {
  const [quantity] = quantitiesNamed(result, [name]);
  const estimate = quantity && figureOf(cell, quantity);
  if (!estimate) return cell.status === "illegal" ? "illegal" : "n/a";
  return figureText(estimate, quantity);
}
