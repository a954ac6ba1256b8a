// The exact odds of the sum of some kept dice, such as 4d6kh3, by dynamic programming. It goes down
// the values that a die can have, and chooses how many of the remaining dice show each, which is a
// binomial. The state is just how many dice have been placed and the sum of those that are kept, so
// no hand is ever listed.
import type { Dice } from "../roll.js";
import { binomialOdds } from "./binomial.js";
import { type Chances, dieOdds, NEGLIGIBLE } from "./die.js";
import type { Effort } from "./effort.js";
import { type Listing, listingOf } from "./listing.js";

/** A die's values from the highest down, each with its chance given that the die is no higher. */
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

/**
 * A chance for each sum. Only the entries from `from` up to, but not including, `to` are in use.
 */
class Sums {
  from = Infinity;
  to = 0;
  /** The sum of the chances. */
  weight = 0;
  readonly chances: Float64Array;

  constructor(chances: Float64Array) {
    this.chances = chances;
  }

  /** Adds another's chances, times `factor`, with each sum raised by `by`. */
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

/** The odds of the sum of `take` dice, after skipping the `skip` highest. */
export function keptSumOdds(
  { count, die }: Dice,
  skip: number,
  take: number,
  effort: Effort,
): Listing {
  const one = dieOdds(die, effort);
  const values = descending(one.chances);
  const least = values[values.length - 1][0];
  const enough = skip + take;
  const keptOf = (placed: number): number => Math.max(0, Math.min(enough, placed) - skip);
  // By the number of dice placed so far. Sums count each kept die from `least`, so they start at 0.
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
      // Dice beyond `enough` are not kept, so any more showing this value count as the same case.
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
