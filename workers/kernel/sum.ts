import { advance, close, open } from "./random";
import { RESULTS } from "./results";

/** Dice share a 16-bit draw while they have this few combinations, which keeps rejection rare. */
const COMBINATIONS = 1024;

/** The high halves of the 32-bit products of `draws` and `sides`: one die, less 1, in each lane. */
function faceOf(draws: v128, sides: v128): v128 {
  const low = i32x4.extmul_low_i16x8_u(draws, sides);
  const high = i32x4.extmul_high_i16x8_u(draws, sides);
  return i16x8.shuffle(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
}

/**
 * Sums of `dice` dice of `sides` sides (at most 60d1000), by batched
 * multiply-and-reject (Brackett-Rozinsky and Lemire): a product's high half is
 * a face and its low half feeds the next die.
 */
export function sum(trials: i32, dice: i32, sides: i32): void {
  const factor = i16x8.splat(<i16>sides);
  const least = i16x8.splat(<i16>dice);
  let at = open();
  for (let left = dice; left > 0; ) {
    let batch = 1;
    let combinations = sides;
    for (; batch < left && combinations * sides <= COMBINATIONS; batch++) combinations *= sides;
    const whole = i16x8.splat(<i16>combinations);
    const surplus = i16x8.splat(<i16>(65536 % combinations));
    for (let trial = 0; trial < trials; trial += 16) {
      let low: v128;
      let high: v128;
      do {
        at = inline.always(advance(at));
        low = v128.load(at);
        at = inline.always(advance(at));
        high = v128.load(at);
      } while (
        v128.any_true(
          i16x8.sub_sat_u(surplus, i16x8.min_u(i16x8.mul(low, whole), i16x8.mul(high, whole))),
        )
      );
      let lowSum = least;
      let highSum = least;
      if (left < dice) {
        lowSum = v128.load(trial * 2, RESULTS);
        highSum = v128.load(trial * 2, RESULTS + 16);
      }
      let die = batch;
      do {
        lowSum = i16x8.add(lowSum, faceOf(low, factor));
        highSum = i16x8.add(highSum, faceOf(high, factor));
        low = i16x8.mul(low, factor);
        high = i16x8.mul(high, factor);
      } while (--die > 0);
      v128.store(trial * 2, lowSum, RESULTS);
      v128.store(trial * 2, highSum, RESULTS + 16);
    }
    left -= batch;
  }
  close(at);
}
