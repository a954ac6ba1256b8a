import type { Reading } from "./reading.js";

const MATCHES: Reading = {
  key: "matches",
  tell: (value) => (value > 1 ? `${value} alike` : "no two alike"),
  fold: (largest, _face, times) => Math.max(largest, times),
  inBulk: { range: (dice) => [0, dice.to], read: (hands) => hands.addMatches() },
};

/** The size of the largest set of equal dice. */
export function matches(): Reading {
  return MATCHES;
}
