import { margin } from "../engine/intervals.js";
import type { Cell, Estimate, Interval, Quantity, Result } from "../result.js";
import { grouped } from "../words.js";
import { estimateOf, isChance, isConstant, quantitiesNamed } from "./grid.js";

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

/** A value, rounded. Only a certainty is ever shown as 0% or 100%. */
export function shown(estimate: Estimate, quantity: Quantity, decimals: number): string {
  const { value, certain, exact, high } = estimate;
  if (quantity.kind === "fact") return withoutTrailingZeros(fixed(value, 4));
  const unit = 10 ** -decimals;
  const text = `${decimals < 0 ? "≈" : ""}${fixed(value * scaleOf(quantity), decimals)}`;
  if (!isChance(quantity)) {
    if (value === 0 && (certain || exact === 0 || high === 0)) return "0";
    return value >= 0 && value < unit / 2 ? `<${fixed(unit, decimals)}` : text;
  }
  if (certain) return `${value * 100}%`;
  if (decimals < -1) return "?";
  const rounded = Number(fixed(value * 100, decimals));
  if (rounded === 0) return `<${fixed(unit, decimals)}%`;
  return rounded === 100 ? `>${fixed(100 - unit, decimals)}%` : `${text}%`;
}

/** The decimals for a value that stands alone: as far as its margin's first digit, if it has one. */
function ownDecimals(interval: Interval, quantity: Quantity, sampled: boolean): number {
  if (sampled)
    return Math.max(0, Math.min(MOST_DECIMALS, supportedDecimals(interval, quantity) + 1));
  const size = Math.abs(interval.value) * scaleOf(quantity);
  const nearest = isChance(quantity) ? Math.min(size, Math.abs(100 - size)) : size;
  return nearest === 0 ? MOST_DECIMALS : decimalsFor(nearest, 2, 2);
}

function marginText(interval: Interval, quantity: Quantity, decimals: number): string {
  return `± ${fixed(margin(interval) * scaleOf(quantity), decimals)}`;
}

/** A value for a sentence or a single answer, and its "± 0.10" if it was `sampled`. */
export function withMargin(
  estimate: Estimate,
  quantity: Quantity,
  sampled: boolean,
): [string, string] {
  const { value } = estimate;
  const settled = isChance(quantity) ? estimate.certain : isConstant(estimate);
  if (quantity.kind === "fact" || settled) return [shown(estimate, quantity, 0), ""];
  const decimals = ownDecimals(estimate, quantity, sampled);
  if (!sampled) return [shown(estimate, quantity, decimals), ""];
  // What never came up is only known to be below the top of its interval.
  if (value === 0 || (value === 1 && isChance(quantity)))
    return [shown(estimate, quantity, decimals - 1), ""];
  return [shown(estimate, quantity, decimals), marginText(estimate, quantity, decimals)];
}

export function signedFixed(value: number, decimals: number): string {
  const text = fixed(Math.abs(value), decimals);
  const tiny = Number(text) === 0;
  if (value === 0) return "0";
  return `${value < 0 ? "−" : "+"}${tiny ? `<${fixed(10 ** -decimals, decimals)}` : text}`;
}

/** "+3.20 ± 0.14": a change, in points if it is a chance's. */
export function changeText(change: Interval, quantity: Quantity, sampled: boolean): string {
  const size = change.value * scaleOf(quantity);
  if (quantity.kind === "fact") return withoutTrailingZeros(signedFixed(size, 4));
  const rough = sampled && change.high > change.low;
  const decimals = ownDecimals(change, quantity, rough);
  if (rough) {
    return `${signedFixed(size, decimals)} ${marginText(change, quantity, decimals)}`;
  }
  return change.low > 0 || change.high < 0 ? signedFixed(size, decimals) : "0";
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
  const sampled = values.filter((each) => !isConstant(each));
  const shared = sampled.reduce(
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
  const estimate = quantity && estimateOf(cell, quantity);
  if (!estimate) return cell.status === "illegal" ? "illegal" : "n/a";
  return withMargin(estimate, quantity, result.engine === "simulate")
    .join(" ")
    .trim();
}
