// When two worths count as equal: the one rule for best play, and for all that is said about it.

/** Worths are tied if they differ by no more than this fraction: one part in 10⁹. */
const TIE = 1e-9;
/** Gains and losses that cancel leave a rounding error, so worths within this share of the largest stake are tied too. */
export const NOISE = 1e-13;

/**
 * Whether `worth` is above `best`, or tied with it. The test is relative, so a game of tiny stakes is
 * judged like any other. `noise` is an absolute allowance for rounding, which only the solver knows.
 */
export function isAsGood(worth: number, best: number, noise = 0, tolerance = TIE): boolean {
  return worth >= best - tolerance * Math.abs(best) - noise;
}

export function isTied(a: number, b: number, noise = 0): boolean {
  return isAsGood(a, b, noise) && isAsGood(b, a, noise);
}
