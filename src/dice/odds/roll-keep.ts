import { binomialOdds } from "./binomial.js";

/** By how much n dice, each known to beat a value ending in r, beat it in all: `excesses[r][n]`. */
const excesses: Float64Array[][] = [];

/** What is left out, by either cut below, has a chance under this for every roll that the kernels allow. */
const OUT_OF_REACH = 1e-28;

/** Totals are followed this far: reaching it takes over 3 × keep + 30 explosions among the kept dice. */
function reach(keep: number): number {
  return 40 * keep + 300;
}

/** The distribution of `totals` plus one exploding die. */
function plusExploding(totals: Float64Array): Float64Array {
  const sums = new Float64Array(totals.length);
  for (let total = 1; total < sums.length; total++) {
    let ways = total >= 10 ? sums[total - 10] : 0;
    for (let face = Math.min(9, total); face >= 1; face--) ways += totals[total - face];
    sums[total] = ways / 10;
  }
  return sums;
}

/** A die that beats a value ending in `digit` either stops before the next ten or explodes anew. */
function plusExcess(totals: Float64Array, digit: number): Float64Array {
  const faces = 10 - digit;
  const exploded = plusExploding(totals);
  const sums = new Float64Array(totals.length);
  for (let total = 1; total < sums.length; total++) {
    let ways = total >= faces ? exploded[total - faces] : 0;
    for (let step = Math.min(faces - 1, total); step >= 1; step--) ways += totals[total - step];
    sums[total] = ways / faces;
  }
  return sums;
}

function excess(digit: number, dice: number, length: number): Float64Array {
  if (!(excesses[digit]?.[0].length >= length))
    excesses[digit] = [new Float64Array(length).fill(1, 0, 1)];
  const powers = excesses[digit];
  while (powers.length <= dice) powers.push(plusExcess(powers[powers.length - 1], digit));
  return powers[dice];
}

/**
 * The chance of each total of `roll` exploding d10, keeping `keep` (at most `roll`).
 *
 * It conditions on the lowest kept die's value and on how many dice beat it. An
 * exploding die has no memory, so their excess depends on that value's last digit
 * alone, and no multiset of dice is ever listed.
 */
export function rollKeepOdds(roll: number, keep: number): Float64Array {
  const odds = new Float64Array(reach(keep));
  for (let value = 1; value * keep < odds.length; value++) {
    const digit = value % 10;
    if (digit === 0) continue;
    const equal = 10 ** -(Math.floor(value / 10) + 1);
    const higher = equal * (10 - digit);
    const beaten = binomialOdds(roll, higher);
    // The chance that the lowest kept die is even this high is at most C(roll, keep) × its chance^keep.
    if ((roll * (higher + equal)) ** keep < OUT_OF_REACH) break;
    const floor = value * keep;
    for (let above = 0; above < keep; above++) {
      const ties = binomialOdds(roll - above, value === 1 ? 1 : equal / (1 - higher));
      let enoughTies = 0;
      for (let tied = ties.length - 1; tied >= keep - above; tied--) enoughTies += ties[tied];
      const weight = beaten[above] * enoughTies;
      const extra = excess(digit, above, odds.length);
      for (let total = floor; total < odds.length; total++) {
        odds[total] += weight * extra[total - floor];
      }
    }
  }
  return odds;
}
