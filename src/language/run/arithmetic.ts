// Sums as they come out on paper. In floating point 1.15 × 100 falls short of 115, so a result
// that is within rounding error of a whole number is that number, and two such results are equal.
import { grouped } from "../../words.js";
import type { Need } from "../compile/program.js";
import { fail, type Span, textOf } from "../source.js";
import type { Comparison } from "../syntax/tree.js";

/** Two numbers are taken to be equal if they differ by no more than this share of their size. */
export const ROUNDING = 1e-13;
/** However large the numbers, a greater difference than this is never taken for rounding error. */
export const MOST_ROUNDING = 1e-4;

function isNear(a: number, b: number, scale: number): boolean {
  return Math.abs(a - b) <= Math.min(MOST_ROUNDING, ROUNDING * scale);
}

/** A value, or the whole number that it is within rounding error of. `scale` is the size of the numbers that it came from. */
export function tidy(value: number, scale = Math.abs(value)): number {
  const whole = Math.floor(value + 0.5);
  // Adding 0 turns −0 into 0.
  return (value === whole || isNear(value, whole, scale) ? whole : value) + 0;
}

/** A sum's own rounding error is less than this share of its two parts. */
export const SUM_ERROR = 2e-15;
/** Denominators to try, from the simplest. Together they cover decimals of up to ten places, and thirds, sevenths and ninths. Each divides the next. */
export const DENOMINATORS = [600, 126e4, 126e6, 126e8, 126e10];

/**
 * 500.1 − 500 keeps the rounding error of 500.1, which is large beside 0.1. So a sum becomes the
 * simplest decimal or fraction that is within its error.
 */
export function summed(left: number, right: number): number {
  const scale = Math.abs(left) + Math.abs(right);
  const value = tidy(left + right, scale);
  // Eighths are exact already, and the search below could round a very large one.
  if (Number.isInteger(8 * value)) return value;
  for (const parts of DENOMINATORS) {
    const near = Math.floor(value * parts + 0.5) / parts;
    if (Math.abs(value - near) <= SUM_ERROR * scale) return near + 0;
  }
  return value;
}

/** To the nearest whole number, with halves going away from 0. */
export function rounded(value: number): number {
  return Math.sign(value) * Math.floor(tidy(Math.abs(value) + 0.5)) + 0;
}

/** What is left over, which has the sign of `by`. */
export function remainder(value: number, by: number): number {
  if (!Number.isInteger(value) || !Number.isInteger(by))
    return summed(value, -tidy(by * Math.floor(tidy(value / by))));
  const left = value % by;
  return left * by < 0 ? left + by : left + 0;
}

/** A whole power is worked out by squaring, as `**` need not be exact, or the same on every machine. */
export function power(base: number, exponent: number): number {
  if (!Number.isInteger(exponent))
    return tidy(exponent === 0.5 ? Math.sqrt(base) : base ** exponent);
  let result = 1;
  for (let left = Math.abs(exponent), square = base; left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) result *= square;
    square *= square;
  }
  return tidy(exponent < 0 ? 1 / result : result);
}

function equal(a: number, b: number): boolean {
  return a === b || isNear(a, b, Math.abs(a));
}

export const COMPARISONS: Record<Comparison, (a: number, b: number) => boolean> = {
  "=": equal,
  "!=": (a, b) => !equal(a, b),
  "<": (a, b) => a < b && !equal(a, b),
  "<=": (a, b) => a < b || equal(a, b),
  ">": (a, b) => a > b && !equal(a, b),
  ">=": (a, b) => a > b || equal(a, b),
};

/** A number as a message shows it. */
export function inFigures(value: number): string {
  return grouped(Number.isInteger(value) ? value : Number(value.toPrecision(10)));
}

export function meetsNeed(value: number, { least, most }: Need): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

/** `where` gives the values that led to it: ", where ring is 3". */
export function checkWhole(value: number, need: Need, at: Span, where = ""): number {
  if (meetsNeed(value, need)) return value;
  const { what, least, most } = need;
  const [text, found] = [textOf(at), `not ${inFigures(value)}${where}`];
  const inner = /^\([^()]*\)$/.test(text) ? text.slice(1, -1) : text;
  const fix = (advice: string): string =>
    /^[-\d.]+$|^(while|define) /.test(text) ? "" : `. ${advice}`;
  if (!Number.isInteger(value))
    fail(
      at,
      `${what} must be a whole number, ${found}${fix(`To round down, write floor(${inner})`)}`,
    );
  if (value > most) fail(at, `${what} can be at most ${grouped(most)}, ${found}`);
  return fail(
    at,
    `${what} must be at least ${grouped(least)}, ${found}${fix(`To stop there, write max(${least}, ${inner})`)}`,
  );
}
