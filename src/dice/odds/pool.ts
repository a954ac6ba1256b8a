import type { Tens } from "../question.js";
import { binomialOdds } from "./binomial.js";
import { convolve } from "./convolve.js";

/** With tens rolled again, more hits than this beyond one a die have a chance below 1e-27. */
const MOST_EXTRA_HITS = 70;

/** The hits that one die brings, given that it does not show a 1. */
function hitsOfOneDie(difficulty: number, tens: Tens, length: number): number[] {
  const miss = (difficulty - 2) / 9;
  const hit = (10 - difficulty) / 9;
  if (tens === "plain") return [miss, hit + 1 / 9];
  if (tens === "double") return [miss, hit, 1 / 9];
  const added = [(difficulty - 1) / 10];
  for (let hits = 1; hits < length; hits++) {
    added.push((hits === 1 ? (10 - difficulty) / 10 : 0) + added[hits - 1] / 10);
  }
  return [miss, ...added.map((chance, extra) => (extra === 0 ? hit : 0) + chance / 9)];
}

/** `odds[ones][hits]`: the chance of each result of a pool of d10. */
export function poolOdds(dice: number, difficulty: number, tens: Tens): Float64Array[] {
  const length = tens === "again" ? dice + MOST_EXTRA_HITS : 2 * dice + 1;
  const oneDie = hitsOfOneDie(difficulty, tens, length);
  const byOnes = binomialOdds(dice, 0.1);
  const odds: Float64Array[] = [];
  let hits: Float64Array = Float64Array.of(1);
  for (let ones = dice; ones >= 0; ones--) {
    odds[ones] = hits.map((chance) => chance * byOnes[ones]);
    hits = convolve(hits, oneDie, length);
  }
  return odds;
}
