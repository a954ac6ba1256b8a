import type { Dice } from "../roll.js";
import { binomialOdds } from "./binomial.js";
import { type Chances, chainOdds, NEGLIGIBLE } from "./die.js";
import type { Effort } from "./effort.js";
import { type Listing, listingOf } from "./listing.js";

/** A die's values from the highest down, each with its chance for a die that is known to be no higher. */
export function descending(chances: Chances): [value: number, chanceIfNoHigher: number][] {
  let soFar = 0;
  const rising = [...chances].sort(([a], [b]) => a - b);
  return rising
    .map(([value, chance]): [number, number] => {
      soFar += chance;
      return [value, chance / soFar];
    })
    .reverse();
}

/** Chances by sum, of which only those from `from` up to `to` are in use. */
class Sums {
  from = Infinity;
  to = 0;
  /** The sum of the chances. */
  weight = 0;
  readonly chances: Float64Array;

  constructor(chances: Float64Array) {
    this.chances = chances;
  }

  add({ from, to, weight, chances: source }: Sums, by: number, factor: number): void {
    const { chances } = this;
    for (let sum = from; sum < to; sum++) chances[sum + by] += factor * source[sum];
    this.from = Math.min(this.from, from + by);
    this.to = Math.max(this.to, to + by);
    this.weight += factor * weight;
  }

  scale(factor: number): void {
    const { chances, from, to } = this;
    for (let sum = from; sum < to; sum++) chances[sum] *= factor;
    this.weight *= factor;
  }
}

/**
 * The odds of the sum of `take` like dice, after the `skip` highest. It goes down the values that
 * a die can have, choosing how many of the dice that are left show each. All that it need remember
 * is how many dice it has placed and their sum, so no hand is ever listed.
 */
export function keptSumOdds(
  { count, die }: Dice,
  skip: number,
  take: number,
  effort: Effort,
): Listing {
  const one = chainOdds(die, effort);
  const values = descending(one.chances);
  const least = values[values.length - 1][0];
  const enough = skip + take;
  const keptOf = (placed: number): number => Math.max(0, Math.min(enough, placed) - skip);
  const byPlaced = Array.from(
    { length: enough + 1 },
    (_, placed) => new Sums(effort.zeros(keptOf(placed) * (values[0][0] - least) + 1)),
  );
  byPlaced[0].chances[0] = 1;
  Object.assign(byPlaced[0], { from: 0, to: 1, weight: 1 });

  let tail = count * one.tail;
  for (const [value, chance] of values) {
    const exploded = value > die.faces[die.faces.length - 1];
    for (let placed = enough - 1; placed >= 0; placed--) {
      const sums = byPlaced[placed];
      if (sums.weight === 0) continue;
      const showing = binomialOdds(count - placed, chance);
      for (let times = showing.length - 1; times > enough - placed; times--)
        showing[times - 1] += showing[times];
      effort.spend(5 * count);
      for (let times = 1; times <= enough - placed; times++) {
        const weight = sums.weight * showing[times];
        if (exploded && weight < NEGLIGIBLE) tail += weight;
        else if (weight > 0) {
          effort.spend(sums.to - sums.from);
          const kept = keptOf(placed + times) - keptOf(placed);
          byPlaced[placed + times].add(sums, kept * (value - least), showing[times]);
        }
      }
      sums.scale(showing[0]);
    }
  }
  return listingOf(byPlaced[enough].chances, tail, (sum) => [sum + take * least]);
}
