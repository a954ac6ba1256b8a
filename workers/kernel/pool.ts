import { countAbove, except, from } from "./d10";
import { advance, BUFFER_END, close, open } from "./random";
import { RESULTS } from "./results";

const PLAIN = 0;
const DOUBLE = 1;
const AGAIN = 2;

/** Pools of `size` d10 (at most 60). Each result is hits × (size + 1) + ones. */
export function pool(trials: i32, size: i32, difficulty: i32, tensRule: i32): void {
  // With the rule a constant, the compiler drops the counting of tens.
  if (tensRule === PLAIN) inline.always(rollPools(trials, size, difficulty, PLAIN));
  else rollPools(trials, size, difficulty, tensRule);
}

function rollPools(trials: i32, size: i32, difficulty: i32, tensRule: i32): void {
  const none = i8x16.splat(0);
  const hitEdge = from(difficulty);
  const perHit = i8x16.splat(<i8>(size + 1));

  let at = open();
  for (let trial = 0; trial < trials; trial += 16) {
    let low = none;
    let high = none;
    let wanted = i8x16.splat(<i8>size);
    let sure = size;
    let onesCount = i8x16.splat(-1);
    do {
      let rolled = none;
      let aboveOne = none;
      let hits = none;
      let tens = none;
      // Every lane wants the first `sure` dice, so those need no mask.
      while (sure > 0) {
        at = inline.always(advance(at));
        const end = min(at + sure * 16, BUFFER_END);
        sure -= <i32>(end - at) / 16;
        for (; at < end; at += 16) {
          const dice = v128.load(at);
          rolled = countAbove(rolled, dice, from(1));
          aboveOne = countAbove(aboveOne, dice, from(2));
          hits = countAbove(hits, dice, hitEdge);
          tens = countAbove(tens, dice, from(10));
        }
        at -= 16;
      }
      do {
        at = inline.always(advance(at));
        const dice = except(v128.load(at), i8x16.eq(rolled, wanted));
        rolled = countAbove(rolled, dice, from(1));
        aboveOne = countAbove(aboveOne, dice, from(2));
        hits = countAbove(hits, dice, hitEdge);
        tens = countAbove(tens, dice, from(10));
      } while (v128.any_true(v128.xor(rolled, wanted)));
      if (tensRule === DOUBLE) hits = i8x16.add(hits, tens);
      const ones = v128.and(i8x16.sub(rolled, aboveOne), onesCount);
      low = i16x8.add_sat_u(low, i16x8.extmul_low_i8x16_u(hits, perHit));
      high = i16x8.add_sat_u(high, i16x8.extmul_high_i8x16_u(hits, perHit));
      low = i16x8.add_sat_u(low, i16x8.extend_low_i8x16_u(ones));
      high = i16x8.add_sat_u(high, i16x8.extend_high_i8x16_u(ones));
      onesCount = none;
      wanted = tens;
    } while (tensRule === AGAIN && v128.any_true(wanted));
    v128.store(trial * 2, low, RESULTS);
    v128.store(trial * 2, high, RESULTS + 16);
  }
  close(at);
}
