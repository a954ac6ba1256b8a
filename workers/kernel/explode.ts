import { bytesOf, sumOfLanes, within } from "./lanes";
import { ASIDE, OVERSHOOT, TABLE_BYTES, throwDice } from "./throw";

/** For `addDice`: how many more dice each trial is owed. */
const OWED = memory.data(2048, 16);
/** For `deal`: the factor that turns four bytes of a mask into their running count, and two look-ups that carry it on. */
const CONSTANTS = memory.data<u32>(
  [
    0xfbfcfdff, 0xfbfcfdff, 0xfbfcfdff, 0xfbfcfdff, 0xffffffff, 0x03030303, 0xffffffff, 0x0b0b0b0b,
    0xffffffff, 0xffffffff, 0x07070707, 0x07070707,
  ],
  16,
);

function howManyReach(at: usize, bytes: i32, face: v128): i32 {
  let total = 0;
  for (const end = at + bytes; at < end; ) {
    let left = i8x16.splat(0);
    let right = left;
    for (const stop = min(end, at + 127 * 32); at < stop; at += 32) {
      left = i8x16.sub(left, i8x16.ge_u(v128.load(at), face));
      right = i8x16.sub(right, i8x16.ge_u(v128.load(at, 16), face));
    }
    total += sumOfLanes(i16x8.extadd_pairwise_i8x16_u(i8x16.add(left, right)));
  }
  return total;
}

/**
 * Adds a new throw to each die that shows `from` or more, and so on without limit. The new
 * throws are made side by side, explode in the same way, and are then dealt out in order.
 */
export function compound(at: usize, bytes: i32, sides: i32, least: i32, from: i32): void {
  compoundWith(ASIDE, at, bytes, sides, least, from);
}

function compoundWith(
  aside: usize,
  at: usize,
  bytes: i32,
  sides: i32,
  least: i32,
  from: i32,
): void {
  const exploding = howManyReach(at, bytes, bytesOf(from));
  if (exploding === 0) return;
  const thrown = (exploding + 31) & ~31;
  // The caller allows at most half of the faces to explode, so the rounds shrink and all fit.
  if (aside + thrown + OVERSHOOT > ASIDE + 7 * TABLE_BYTES) unreachable();
  throwDice(aside, thrown, sides, least);
  memory.fill(aside + exploding, 0, thrown - exploding);
  compoundWith(aside + thrown, aside, thrown, sides, least, from);
  deal(aside, at, bytes, from);
}

function deal(next: usize, at: usize, bytes: i32, from: i32): void {
  const face = bytesOf(from);
  const factor = v128.load(CONSTANTS);
  const fourth = v128.load(CONSTANTS, 16);
  const eighth = v128.load(CONSTANTS, 32);
  for (const end = at + bytes; at < end; at += 16) {
    const dice = v128.load(at);
    const explodes = i8x16.ge_u(dice, face);
    // A running count along the lanes gives each exploding die its place among the new throws.
    let count = i32x4.mul(explodes, factor);
    count = i8x16.add(count, i8x16.swizzle(count, fourth));
    count = i8x16.add(count, i8x16.swizzle(count, eighth));
    const added = i8x16.swizzle(v128.load(next), i8x16.add(count, explodes));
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
