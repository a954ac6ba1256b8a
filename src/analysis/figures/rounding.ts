// Rounds numbers, and writes them with a fixed number of decimals.

import { grouped } from "../../words.js";

export const MOST_DECIMALS = 6;

/** Rounds half away from zero. `decimals` may be negative: −1 rounds to tens. */
export function rounded(value: number, decimals: number): number {
  // An exact 12.5 may arrive as 12.499999999999998, and should round as 12.5 does.
  const scaled = Math.abs(value) * 10 ** decimals;
  const units = Math.round(scaled + Math.min(1e-3, scaled * 1e-12));
  const size = decimals < 0 ? units * 10 ** -decimals : units / 10 ** decimals;
  return value < 0 && size > 0 ? -size : size;
}

/** A rounded number as text, with a true minus sign and with commas between thousands. */
export function fixed(value: number, decimals: number): string {
  const near = rounded(value, decimals);
  const digits = Math.abs(near).toFixed(Math.max(0, decimals));
  return `${near < 0 ? "−" : ""}${Math.abs(near) < 1000 ? digits : grouped(digits)}`;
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

/** The decimals that show `digits` significant digits of a value, and at least `least`. */
export function decimalsFor(value: number, digits: number, least = 0): number {
  if (value === 0) return least;
  return Math.max(
    least,
    Math.min(MOST_DECIMALS, digits - 1 - Math.floor(Math.log10(Math.abs(value)))),
  );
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
