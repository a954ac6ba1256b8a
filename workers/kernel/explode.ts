import { bytesOf, sumOfLanes, within } from "./lanes";
import { ASIDE, OVERSHOOT, TABLE_BYTES, throwDice } from "./throw";

/** For `addDice`: how many more dice each trial is owed. */
const OWED = memory.data(2048, 16);
/** Ones to multiply by, and two look-ups that carry a running count across a vector. */
const CONSTANTS = memory.data<i8>(
  [
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, 3, 3, 3, 3, -1, -1, -1, -1, 11,
    11, 11, 11, -1, -1, -1, -1, -1, -1, -1, -1, 7, 7, 7, 7, 7, 7, 7, 7,
  ],
  16,
);

function howManyWithin(at: usize, bytes: i32, from: v128, span: v128): i32 {
  let total = 0;
  for (const end = at + bytes; at < end; ) {
    let counts = i8x16.splat(0);
    for (const stop = min(end, at + 127 * 32); at < stop; at += 32) {
      const pair = i8x16.add(
        within(v128.load(at), from, span),
        within(v128.load(at, 16), from, span),
      );
      counts = i8x16.sub(counts, pair);
    }
    total += sumOfLanes(i16x8.extadd_pairwise_i8x16_u(counts));
  }
  return total;
}

/**
 * Adds a new throw to each die that shows `from` to `upTo`, and so on without limit. The new
 * throws are made side by side, explode in the same way, and are then dealt out in order.
 */
export function compound(
  at: usize,
  bytes: i32,
  sides: i32,
  least: i32,
  from: i32,
  upTo: i32,
): void {
  compoundWith(ASIDE, at, bytes, sides, least, from, upTo);
}

function compoundWith(
  aside: usize,
  at: usize,
  bytes: i32,
  sides: i32,
  least: i32,
  from: i32,
  upTo: i32,
): void {
  const exploding = howManyWithin(at, bytes, bytesOf(from), bytesOf(upTo - from));
  if (exploding === 0) return;
  const thrown = (exploding + 31) & ~31;
  // The caller allows at most half of the faces to explode, so the rounds shrink and all fit.
  if (aside + thrown + OVERSHOOT > ASIDE + 7 * TABLE_BYTES) unreachable();
  throwDice(aside, thrown, sides, least);
  memory.fill(aside + exploding, 0, thrown - exploding);
  compoundWith(aside + thrown, aside, thrown, sides, least, from, upTo);
  deal(aside, at, bytes, from, upTo);
}

function deal(next: usize, at: usize, bytes: i32, from: i32, upTo: i32): void {
  const low = bytesOf(from);
  const span = bytesOf(upTo - from);
  const ones = v128.load(CONSTANTS);
  const fourth = v128.load(CONSTANTS, 16);
  const eighth = v128.load(CONSTANTS, 32);
  for (const end = at + bytes; at < end; at += 16) {
    const dice = v128.load(at);
    const explodes = within(dice, low, span);
    // A running count along the lanes gives each exploding die its place among the new throws.
    let count = i32x4.mul(v128.and(explodes, ones), ones);
    count = i8x16.add(count, i8x16.swizzle(count, fourth));
    count = i8x16.add(count, i8x16.swizzle(count, eighth));
    const added = i8x16.swizzle(v128.load(next), i8x16.sub(count, ones));
    v128.store(at, i8x16.add_sat_u(dice, v128.and(added, explodes)));
    next += i8x16.extract_lane_u(count, 15);
  }
}

/**
 * Gives each die that shows `from` to `upTo` another die, and so on, in new rows after the `rows`
 * at `at`. Returns how many rows there then are, which is at most `most`.
 */
export function addDice(
  at: usize,
  width: i32,
  rows: i32,
  most: i32,
  sides: i32,
  least: i32,
  from: i32,
  upTo: i32,
): i32 {
  const low = bytesOf(from);
  const span = bytesOf(upTo - from);
  const none = i8x16.splat(0);
  let anyOwed = none;
  for (let column = 0; column < width; column += 16) {
    let owed = none;
    for (let row = 0; row < rows; row++) {
      owed = i8x16.sub(owed, within(v128.load(at + row * width + column), low, span));
    }
    v128.store(column, owed, OWED);
    anyOwed = v128.or(anyOwed, owed);
  }
  for (; rows < most && v128.any_true(anyOwed); rows++) {
    const row = at + rows * width;
    throwDice(row, width, sides, least);
    anyOwed = none;
    for (let column = 0; column < width; column += 16) {
      let owed = v128.load(column, OWED);
      const gets = i8x16.gt_u(owed, none);
      const dice = v128.and(v128.load(row + column), gets);
      owed = i8x16.sub(i8x16.add(owed, gets), within(dice, low, span));
      v128.store(row + column, dice);
      v128.store(column, owed, OWED);
      anyOwed = v128.or(anyOwed, owed);
    }
  }
  return rows;
}
