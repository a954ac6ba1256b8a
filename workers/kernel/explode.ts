// Exploding dice. `compound` adds each new throw to the die that exploded, and `addDice` makes it a
// new die.
import { bytesOf, sumOfLanes, within } from "./lanes";
import { ASIDE, OVERSHOOT, TABLE_BYTES, throwDice } from "./throw";

/** For `addDice`: how many more dice each trial has yet to be given. */
const OWED = memory.data(2048, 16);
/**
 * For the prefix sum in `addInOrder`: a multiplier that turns each four bytes of a mask into their
 * running count, and two shuffles that carry the count across groups of four and of eight.
 */
const CONSTANTS = memory.data<u32>(
  [
    0xfbfcfdff, 0xfbfcfdff, 0xfbfcfdff, 0xfbfcfdff, 0xffffffff, 0x03030303, 0xffffffff, 0x0b0b0b0b,
    0xffffffff, 0xffffffff, 0x07070707, 0x07070707,
  ],
  16,
);

/**
 * How many dice show `face` or more. Each lane counts in a byte, so it is emptied before it can
 * overflow.
 */
function countAtOrAbove(at: usize, bytes: i32, face: v128): i32 {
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
 * Adds a new throw to each die that shows `from` or more, and so on without limit. The new throws
 * are made together in scratch memory, are compounded in the same way by recursion, and are then
 * added to the exploding dice in order.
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
  const exploding = countAtOrAbove(at, bytes, bytesOf(from));
  if (exploding === 0) return;
  const thrown = (exploding + 31) & ~31;
  // The caller allows at most half of the faces to explode, so the rounds shrink and all fit.
  if (aside + thrown + OVERSHOOT > ASIDE + 7 * TABLE_BYTES) unreachable();
  throwDice(aside, thrown, sides, least);
  memory.fill(aside + exploding, 0, thrown - exploding);
  compoundWith(aside + thrown, aside, thrown, sides, least, from);
  addInOrder(aside, at, bytes, from);
}

/** Adds the throws at `next`, one after another, to the dice that show `from` or more. */
function addInOrder(next: usize, at: usize, bytes: i32, from: i32): void {
  const face = bytesOf(from);
  const factor = v128.load(CONSTANTS);
  const fourth = v128.load(CONSTANTS, 16);
  const eighth = v128.load(CONSTANTS, 32);
  for (const end = at + bytes; at < end; at += 16) {
    const dice = v128.load(at);
    const explodes = i8x16.ge_u(dice, face);
    // A prefix sum along the lanes gives each exploding die the index of its new throw.
    let count = i32x4.mul(explodes, factor);
    count = i8x16.add(count, i8x16.swizzle(count, fourth));
    count = i8x16.add(count, i8x16.swizzle(count, eighth));
    const added = i8x16.swizzle(v128.load(next), i8x16.add(count, explodes));
    v128.store(at, i8x16.add_sat_u(dice, v128.and(added, explodes)));
    next += i8x16.extract_lane_u(count, 15);
  }
}

/**
 * Throws one more die for each that shows `from` to `upTo`, including those so added. They go in
 * new rows, with a blank for a trial that needs no more. Returns the new number of rows, which is
 * at most `most`.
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
