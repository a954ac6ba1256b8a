import type { Kernel } from "./kernel.js";
import { Ask, handOf, type Share } from "./question.js";

// A hand is a number in base (dice + 1), with a digit for how many dice show each face. Adding
// up such numbers is several times quicker than sorting each trial's faces.

export function handsHaveNumbers(dice: number, sides: number): boolean {
  return sides * (32 - Math.clz32(dice)) <= 53;
}

/** Rolls a hand for each trial, and shares the trials out in the order that hands first came up. */
export function shareHands(
  kernel: Kernel,
  dice: number,
  sides: number,
  trials: number,
  share: Share,
): void {
  const worth = [0, 1];
  while (worth.length <= sides) worth.push(worth[worth.length - 1] * (dice + 1));
  const seen = new Map<number, { times: number }>();
  for (let left = trials; left > 0; left -= kernel.block) {
    const hands = new Float64Array(Math.min(left, kernel.block));
    for (let die = 0; die < dice; die++) {
      kernel.roll(hands.length, Ask.sum, 1, sides, 0);
      for (let trial = 0; trial < hands.length; trial++)
        hands[trial] += worth[kernel.results[trial]];
    }
    for (const hand of hands) {
      const count = seen.get(hand);
      if (count) count.times++;
      else seen.set(hand, { times: 1 });
    }
  }
  for (const [hand, { times }] of seen) {
    const faces: number[] = [];
    for (let face = sides, rest = hand; rest > 0; face--) {
      for (; rest >= worth[face]; rest -= worth[face]) faces.push(face);
    }
    share(handOf(faces), times);
  }
}
