import type { Share } from "../question.js";
import { convolve } from "./convolve.js";

/** The chance of each sum of `dice` dice of `sides` sides. */
export function sumOdds(dice: number, sides: number): Float64Array {
  const die = new Float64Array(sides + 1).fill(1 / sides, 1);
  let odds: Float64Array = die;
  for (let rolled = 1; rolled < dice; rolled++) odds = convolve(odds, die);
  return odds;
}

/** How many different hands there are, when the order of the dice does not matter. */
export function handCount(dice: number, sides: number): number {
  let hands = 1;
  for (let die = 1; die <= dice; die++) hands = (hands * (sides - 1 + die)) / die;
  return hands;
}

/** Gives every hand, its faces in rising order, with its multinomial chance. */
export function eachHand(dice: number, sides: number, share: Share): void {
  const extend = (hand: number[], alike: number, chance: number): void => {
    if (hand.length === dice) {
      share(hand.join(","), chance);
      return;
    }
    const last = hand.at(-1);
    for (let face = last ?? 1; face <= sides; face++) {
      const run = face === last ? alike + 1 : 1;
      extend([...hand, face], run, (chance * (hand.length + 1)) / run / sides);
    }
  };
  extend([], 0, 1);
}
