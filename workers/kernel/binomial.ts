// Binomial draws. They live in WebAssembly because its logarithm is compiled in,
// and so rounds the same on every machine; JavaScript's Math.log need not.
import { uniform } from "./random";

/**
 * Within this distance of the mode, a ratio of chances is multiplied out. Beyond it, logarithms are
 * used.
 */
const NEAR: f64 = 20;

/** How many of `n` tries succeed, each with chance `p`. */
export function binomial(n: i32, p: f64): i32 {
  const rarer = min(p, 1 - p);
  const drawn = <f64>n * rarer < 12 ? byInversion(n, rarer) : byRejection(n, rarer);
  return p > 0.5 ? n - drawn : drawn;
}

/**
 * Inversion, for a small mean: takes the chance of 0, 1, 2 and so on off a uniform until it runs
 * out.
 */
function byInversion(n: i32, p: f64): i32 {
  let remaining = uniform();
  // 1 − np is a lower bound on the chance of 0, which settles most draws of a rare chance at once.
  if (remaining < 1 - <f64>n * p) return 0;
  // (1 − p)ⁿ, by repeated squaring.
  let chance: f64 = 1;
  for (let bits = n, square = 1 - p; bits > 0; bits >>= 1, square *= square) {
    chance *= select<f64>(square, 1, bits & 1);
  }
  const odds = p / (1 - p);
  let k = 0;
  while (remaining >= chance && k < n) {
    remaining -= chance;
    chance *= (odds * <f64>(n - k)) / <f64>(k + 1);
    k++;
    // Rounding can leave a sliver of the unit interval with no count to go to.
    if (chance === 0) return byInversion(n, p);
  }
  return k;
}

/** Hörmann's transformed rejection (BTRS), whose cost does not grow with `n`. */
function byRejection(n: f64, p: f64): i32 {
  const spread = sqrt(n * p * (1 - p));
  const b = 1.15 + 2.53 * spread;
  const a = -0.0873 + 0.0248 * b + 0.01 * p;
  while (true) {
    const u = uniform() - 0.5;
    const v = uniform();
    const inner = 0.5 - abs(u);
    const k = floor(((2 * a) / inner + b) * u + n * p + 0.5);
    if (k < 0 || k > n) continue;
    if (inner >= 0.07 && v <= 0.92 - 4.2 / b) return <i32>k;
    const height = (v * (2.83 + 5.1 / b) * spread) / (a / (inner * inner) + b);
    if (isUnderCurve(n, p, k, height)) return <i32>k;
  }
}

/**
 * The acceptance test. Far from the mode, a squeeze between two bounds around the normal curve
 * nearly always decides it, at the cost of one logarithm.
 */
function isUnderCurve(n: f64, p: f64, k: f64, height: f64): bool {
  const variance = n * p * (1 - p);
  const distance = abs(k - floor((n + 1) * p));
  if (distance > NEAR && distance < variance / 2 - 1) {
    const excess = Math.log(height) + (distance * distance) / (2 * variance);
    const margin =
      (distance / variance) * (((distance / 3 + 0.625) * distance + 1.0 / 6) / variance + 0.5);
    if (abs(excess) > margin) return excess < 0;
  }
  return height <= chanceOverMode(n, p, k);
}

/** The chance of `k` successes, divided by that of the mode. */
function chanceOverMode(n: f64, p: f64, k: f64): f64 {
  const mode = floor((n + 1) * p);
  const odds = p / (1 - p);
  if (abs(k - mode) > NEAR) {
    const ways =
      logFactorial(mode) + logFactorial(n - mode) - logFactorial(k) - logFactorial(n - k);
    return Math.exp(ways + (k - mode) * Math.log(odds));
  }
  let up: f64 = 1;
  let down: f64 = 1;
  for (let i = min(k, mode); i < max(k, mode); i++) {
    up *= odds * (n - i);
    down *= i + 1;
  }
  return k > mode ? up / down : down / up;
}

/** ln k!, by Stirling's series from 16 up. */
function logFactorial(k: f64): f64 {
  if (k < 16) {
    let product: f64 = 1;
    for (let i: f64 = 2; i <= k; i++) product *= i;
    return Math.log(product);
  }
  const inverse = 1 / (k * k);
  const series = (1.0 / 12 - (1.0 / 360 - inverse / 1260) * inverse) / k;
  return (k + 0.5) * Math.log(k) - k + 0.9189385332046728 + series;
}
