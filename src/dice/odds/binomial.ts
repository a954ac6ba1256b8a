/** A count is left out if its chance is below this share of the likeliest count's. */
const SMALLEST = 1e-300;

/**
 * The binomial distribution: the chance of each number of successes, starting from `least`. Counts
 * too rare for a double are left out, which keeps the list short for a huge number of tries.
 *
 * It works outward from the mode and then normalises, as (1 − p)ⁿ would underflow. It uses only + −
 * × ÷, so it gives the same bits on every machine.
 */
export function likelyCounts(tries: number, chance: number): { least: number; chances: number[] } {
  const mode = Math.min(tries, Math.floor((tries + 1) * chance));
  const ratio = chance / (1 - chance);
  const chances = [1];
  for (let k = mode, each = 1; k > 0 && each > SMALLEST; k--) {
    each = (each * k) / (ratio * (tries - k + 1));
    chances.push(each);
  }
  const least = mode + 1 - chances.reverse().length;
  for (let k = mode, each = 1; k < tries && each > SMALLEST; k++) {
    each = (each * ratio * (tries - k)) / (k + 1);
    chances.push(each);
  }
  let total = 0;
  for (let i = 0; i < chances.length; i++) total += chances[i];
  for (let i = 0; i < chances.length; i++) chances[i] /= total;
  return { least, chances };
}

/** The chance of each number of successes, from none to `tries`. */
export function binomialOdds(tries: number, chance: number): Float64Array {
  const { least, chances } = likelyCounts(tries, chance);
  const odds = new Float64Array(tries + 1);
  odds.set(chances, least);
  return odds;
}
