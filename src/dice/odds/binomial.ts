/**
 * The chance of each number of successes in `tries` tries. It works outward from
 * the mode and then normalises, as (1 − p)ⁿ underflows for a large congregation.
 */
export function binomialOdds(tries: number, chance: number): Float64Array {
  const odds = new Float64Array(tries + 1);
  const mode = Math.min(tries, Math.floor((tries + 1) * chance));
  const ratio = chance / (1 - chance);
  odds[mode] = 1;
  for (let k = mode; k < tries && odds[k] > 1e-300; k++) {
    odds[k + 1] = (odds[k] * ratio * (tries - k)) / (k + 1);
  }
  for (let k = mode; k > 0 && odds[k] > 1e-300; k--) {
    odds[k - 1] = (odds[k] * k) / (ratio * (tries - k + 1));
  }
  let total = 0;
  for (let k = 0; k <= tries; k++) total += odds[k];
  for (let k = 0; k <= tries; k++) odds[k] /= total;
  return odds;
}
