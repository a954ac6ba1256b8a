// Reads the dice in the table. Each reading is multiplied by `place` and added to its trial's
// 16-bit result, so that several readings can be the digits of one number.
import { bytesOf, halvesOf, within } from "./lanes";
import { FACES } from "./throw";

/** The most trials in a table. */
export const BLOCK = 2048;
export const RESULTS = memory.data(BLOCK * 2 + 64, 16);

/** Sets every trial's result. */
export function startResults(width: i32, value: i32): void {
  const start = halvesOf(value);
  for (let at = 0; at < 2 * width; at += 64) {
    v128.store(at, start, RESULTS + 48);
    v128.store(at, start, RESULTS + 32);
    v128.store(at, start, RESULTS + 16);
    v128.store(at, start, RESULTS);
  }
}

const EQUAL = 0;
const AT_LEAST = 1;
const WITHIN = 2;

/**
 * Adds 16 trials' readings, times `place`, to their results. `wide` has `place` in each half, and
 * `narrow` has it in each byte, for the quicker multiplication that serves if it fits one.
 */
function addBytes(column: i32, values: v128, place: i32, narrow: v128, wide: v128): void {
  let low = v128.load(column * 2, RESULTS);
  let high = v128.load(column * 2, RESULTS + 16);
  if (<u32>place <= 255) {
    low = i16x8.add(low, i16x8.extmul_low_i8x16_u(values, narrow));
    high = i16x8.add(high, i16x8.extmul_high_i8x16_u(values, narrow));
  } else {
    low = i16x8.add(low, i16x8.mul(i16x8.extend_low_i8x16_u(values), wide));
    high = i16x8.add(high, i16x8.mul(i16x8.extend_high_i8x16_u(values), wide));
  }
  v128.store(column * 2, low, RESULTS);
  v128.store(column * 2, high, RESULTS + 16);
}

/** The sum of the dice, of which none is above `highest`. */
export function addSums(at: usize, width: i32, rows: i32, highest: i32, place: i32): void {
  const narrow = bytesOf(place);
  const wide = halvesOf(place);
  // If no sum can overflow a byte, twice as many trials fit a vector.
  if (rows * highest <= 255) {
    for (let column = 0; column < width; column += 32) {
      let left = i8x16.splat(0);
      let right = left;
      for (let row = at + column, end = row + rows * width; row < end; row += width) {
        left = i8x16.add(left, v128.load(row));
        right = i8x16.add(right, v128.load(row, 16));
      }
      inline.always(addBytes(column, left, place, narrow, wide));
      inline.always(addBytes(column + 16, right, place, narrow, wide));
    }
    return;
  }
  for (let column = 0; column < width; column += 16) {
    let low = i16x8.splat(0);
    let high = low;
    for (let row = at + column, end = row + rows * width; row < end; row += width) {
      const dice = v128.load(row);
      low = i16x8.add(low, i16x8.extend_low_i8x16_u(dice));
      high = i16x8.add(high, i16x8.extend_high_i8x16_u(dice));
    }
    v128.store(
      column * 2,
      i16x8.add(v128.load(column * 2, RESULTS), i16x8.mul(low, wide)),
      RESULTS,
    );
    const upper = i16x8.add(v128.load(column * 2, RESULTS + 16), i16x8.mul(high, wide));
    v128.store(column * 2, upper, RESULTS + 16);
  }
}

/** The sum of what `FACES` says that each die is worth, which must fit a byte. */
export function addWorths(at: usize, width: i32, rows: i32): void {
  const worths = v128.load(FACES);
  const one = bytesOf(1);
  for (let column = 0; column < width; column += 32) {
    let left = i8x16.splat(0);
    let right = left;
    for (let row = at + column, end = row + rows * width; row < end; row += width) {
      left = i8x16.add(left, i8x16.swizzle(worths, v128.load(row)));
      right = i8x16.add(right, i8x16.swizzle(worths, v128.load(row, 16)));
    }
    inline.always(addBytes(column, left, 1, one, one));
    inline.always(addBytes(column + 16, right, 1, one, one));
  }
}

/** How many dice show `from` to `upTo`. */
export function addCounts(
  at: usize,
  width: i32,
  rows: i32,
  from: i32,
  upTo: i32,
  place: i32,
): void {
  // The two usual tests take one instruction where the general one takes two.
  if (from === upTo) inline.always(addCountsBy(EQUAL, at, width, rows, from, upTo, place));
  else if (upTo === 255) inline.always(addCountsBy(AT_LEAST, at, width, rows, from, upTo, place));
  else inline.always(addCountsBy(WITHIN, at, width, rows, from, upTo, place));
}

function addCountsBy(
  test: i32,
  at: usize,
  width: i32,
  rows: i32,
  from: i32,
  upTo: i32,
  place: i32,
): void {
  const narrow = bytesOf(place);
  const wide = halvesOf(place);
  const low = bytesOf(from);
  const span = bytesOf(upTo - from);
  for (let column = 0; column < width; column += 32) {
    let left = i8x16.splat(0);
    let right = left;
    for (let row = at + column, end = row + rows * width; row < end; row += width) {
      const first = v128.load(row);
      const second = v128.load(row, 16);
      if (test === EQUAL) {
        left = i8x16.sub(left, i8x16.eq(first, low));
        right = i8x16.sub(right, i8x16.eq(second, low));
      } else if (test === AT_LEAST) {
        left = i8x16.sub(left, i8x16.ge_u(first, low));
        right = i8x16.sub(right, i8x16.ge_u(second, low));
      } else {
        left = i8x16.sub(left, within(first, low, span));
        right = i8x16.sub(right, within(second, low, span));
      }
    }
    inline.always(addBytes(column, left, place, narrow, wide));
    inline.always(addBytes(column + 16, right, place, narrow, wide));
  }
}

/** The size of the largest set of equal dice. */
export function addMatches(at: usize, width: i32, rows: i32, place: i32): void {
  const narrow = bytesOf(place);
  const wide = halvesOf(place);
  const one = bytesOf(1);
  for (let column = 0; column < width; column += 16) {
    let largest = i8x16.splat(0);
    for (let row = at + column, end = row + rows * width; row < end; row += width) {
      const dice = v128.load(row);
      let alike = one;
      for (let later = row + width; later < end; later += width) {
        alike = i8x16.sub(alike, i8x16.eq(dice, v128.load(later)));
      }
      largest = i8x16.max_u(largest, v128.and(alike, i8x16.ge_u(dice, one)));
    }
    inline.always(addBytes(column, largest, place, narrow, wide));
  }
}
