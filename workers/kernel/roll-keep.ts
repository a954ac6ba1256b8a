import { countAbove, except, from } from "./d10";
import { advance, close, open } from "./random";
import { RESULTS } from "./results";

/** One round's dice, for a second look. To fill it, a lane would need over 770 rejections in 1,024 bytes. */
const ROLLED = memory.data(16384, 16);

/**
 * Totals of `roll` exploding d10 (at most 250), keeping `keep` (at most 25).
 *
 * Nothing is sorted. If n(f) dice show f or more, the best `keep` sum to the
 * total of min(keep, n(f)) over the faces. A ten outranks every other die, so
 * rolling the tens again is a smaller roll of the same kind, added on.
 */
export function rollKeep(trials: i32, roll: i32, keep: i32): void {
  const kept = i8x16.splat(<i8>keep);
  const none = i8x16.splat(0);
  let at = open();
  for (let trial = 0; trial < trials; trial += 16) {
    let low = none;
    let high = none;
    let wanted = i8x16.splat(<i8>roll);
    let sure = roll;
    let many = roll > 2 * keep;
    do {
      let n1 = none;
      let n6 = none;
      let n7 = none;
      let n8 = none;
      let n9 = none;
      let n10 = none;
      let end = ROLLED;
      while (true) {
        at = inline.always(advance(at));
        let dice = v128.load(at);
        if (sure <= 0) dice = except(dice, i8x16.eq(n1, wanted));
        v128.store(end, dice);
        end += 16;
        n1 = countAbove(n1, dice, from(1));
        n6 = countAbove(n6, dice, from(6));
        n7 = countAbove(n7, dice, from(7));
        n8 = countAbove(n8, dice, from(8));
        n9 = countAbove(n9, dice, from(9));
        n10 = countAbove(n10, dice, from(10));
        if (--sure > 0) continue;
        if (!v128.any_true(v128.xor(n1, wanted))) break;
      }
      let sum = i8x16.add(
        capped(n1, n6, kept),
        i8x16.add(capped(n7, n8, kept), capped(n9, n10, kept)),
      );
      // If every lane can keep all sixes or better, each of the faces 2 to 5 adds just `keep`.
      const plenty = many && !v128.any_true(i8x16.sub_sat_u(kept, n6));
      sum = i8x16.add(
        sum,
        plenty ? i8x16.splat(<i8>(4 * keep)) : inline.always(lowFaces(end, kept)),
      );
      many = false;
      low = i16x8.add_sat_u(low, i16x8.extend_low_i8x16_u(sum));
      high = i16x8.add_sat_u(high, i16x8.extend_high_i8x16_u(sum));
      wanted = n10;
    } while (v128.any_true(wanted));
    v128.store(trial * 2, low, RESULTS);
    v128.store(trial * 2, high, RESULTS + 16);
  }
  close(at);
}

/** What the faces 2 to 5 add to the sum. Counting them apart also keeps the counts in registers. */
function lowFaces(end: usize, kept: v128): v128 {
  let n2 = i8x16.splat(0);
  let n3 = n2;
  let n4 = n2;
  let n5 = n2;
  let at = ROLLED;
  do {
    const dice = v128.load(at);
    n2 = countAbove(n2, dice, from(2));
    n3 = countAbove(n3, dice, from(3));
    n4 = countAbove(n4, dice, from(4));
    n5 = countAbove(n5, dice, from(5));
    at += 16;
  } while (at < end);
  return i8x16.add(capped(n2, n3, kept), capped(n4, n5, kept));
}

function capped(first: v128, second: v128, most: v128): v128 {
  return i8x16.add(i8x16.min_u(first, most), i8x16.min_u(second, most));
}
