// Throws dice: turns random bits into fair faces, a vector at a time.
import { bytesOf, halvesOf, within } from "./lanes";
import { nextA, nextB, nextC, STREAM, wordOf } from "./random";

/** Room for 255 rows of 128 trials, or fewer rows of more. */
export const TABLE_BYTES = 32768;
/** `throwDice` may write this far past the bytes that it was asked for. */
export const OVERSHOOT = 256;
export const TABLE = memory.data(TABLE_BYTES * 9, 16);
/** Scratch memory after the table, for the throws of rerolls and explosions. */
export const ASIDE = TABLE + TABLE_BYTES + OVERSHOOT;
/** A look-up table that the caller writes: a die's listed faces, or what each face is worth. */
export const FACES = memory.data(16, 16);

/**
 * A batch of dice shares one 16-bit draw if it has at most this many combinations, which keeps
 * rejection rare.
 */
const COMBINATIONS = 1024;
/**
 * A special batch size: two dice from each random byte, for a die whose pairs divide 256 almost
 * evenly.
 */
const PAIRS = 0;

/**
 * Fills `bytes` bytes with throws of a die. Its faces run up from `least` or, if that is 0, are
 * listed in `FACES`.
 *
 * This is batched multiply-and-reject (Brackett-Rozinsky and Lemire). A random draw is multiplied
 * by the number of sides: the product's high half is a face, and its low half is the draw for the
 * next die of the batch. If the last low half is below a threshold, the draw would favour some
 * faces, and the whole vector is rejected.
 */
export function throwDice(to: usize, bytes: i32, sides: i32, least: i32): void {
  const pair = sides * sides;
  // With the batch a constant, the compiler unrolls it.
  if (pair <= 256 && 256 % pair <= 4)
    inline.always(throwBatches(to, bytes, sides, least, pair, PAIRS));
  else if (pair * sides <= COMBINATIONS)
    inline.always(throwBatches(to, bytes, sides, least, pair * sides, 3));
  else if (pair <= COMBINATIONS) inline.always(throwBatches(to, bytes, sides, least, pair, 2));
  else inline.always(throwBatches(to, bytes, sides, least, sides, 1));
  if (least > 0) return;
  const faces = v128.load(FACES);
  for (let at = to; at < to + bytes; at += 16) v128.store(at, i8x16.swizzle(faces, v128.load(at)));
}

function throwBatches(
  to: usize,
  bytes: i32,
  sides: i32,
  least: i32,
  combinations: i32,
  batch: i32,
): void {
  const factor = batch === PAIRS ? bytesOf(sides) : halvesOf(sides);
  const first = bytesOf(least);
  const rejectBelow =
    batch === PAIRS ? bytesOf(256 % combinations) : halvesOf(65536 % combinations);
  let a = load<u64>(STREAM, 0);
  let b = load<u64>(STREAM, 8);
  let c = load<u64>(STREAM, 16);
  let counter = load<u64>(STREAM, 24);
  for (const end = to + bytes; to < end; ) {
    // The generator runs on the scalar units, beside the vector work, and so costs little.
    const w0 = wordOf(a, b, counter++);
    a = nextA(b);
    b = nextB(c);
    c = nextC(c, w0);
    const w1 = wordOf(a, b, counter++);
    a = nextA(b);
    b = nextB(c);
    c = nextC(c, w1);
    const w2 = wordOf(a, b, counter++);
    a = nextA(b);
    b = nextB(c);
    c = nextC(c, w2);
    const w3 = wordOf(a, b, counter++);
    a = nextA(b);
    b = nextB(c);
    c = nextC(c, w3);
    let left = i64x2.replace_lane(i64x2.splat(w0), 1, w1);
    let right = i64x2.replace_lane(i64x2.splat(w2), 1, w3);
    if (batch === PAIRS) {
      to += inline.always(throwPair(to, left, factor, first, rejectBelow));
      to += inline.always(throwPair(to, right, factor, first, rejectBelow));
      continue;
    }
    if (batch > 2) {
      v128.store(to, inline.always(facesOf(left, right, factor, first)), 32);
      left = inline.always(restOf(left, factor));
      right = inline.always(restOf(right, factor));
    }
    if (batch > 1) {
      v128.store(to, inline.always(facesOf(left, right, factor, first)), 16);
      left = inline.always(restOf(left, factor));
      right = inline.always(restOf(right, factor));
    }
    v128.store(to, inline.always(facesOf(left, right, factor, first)));
    const rest = i16x8.min_u(
      inline.always(restOf(left, factor)),
      inline.always(restOf(right, factor)),
    );
    // After a rejection `to` stays where it is, so the next dice overwrite these.
    to += (<i32>v128.any_true(i16x8.sub_sat_u(rejectBelow, rest)) - 1) & (16 * batch);
  }
  store<u64>(STREAM, a, 0);
  store<u64>(STREAM, b, 8);
  store<u64>(STREAM, c, 16);
  store<u64>(STREAM, counter, 24);
}

/** The high halves of the 32-bit products of `draws` and `sides`: a die from 0, in each lane. */
function highHalves(draws: v128, sides: v128): v128 {
  const low = i32x4.extmul_low_i16x8_u(draws, sides);
  return i16x8.shuffle(low, i32x4.extmul_high_i16x8_u(draws, sides), 1, 3, 5, 7, 9, 11, 13, 15);
}

/** The low halves of the same products, which the compiler works out only once. */
function restOf(draws: v128, sides: v128): v128 {
  const low = i32x4.extmul_low_i16x8_u(draws, sides);
  return i16x8.shuffle(low, i32x4.extmul_high_i16x8_u(draws, sides), 0, 2, 4, 6, 8, 10, 12, 14);
}

function facesOf(left: v128, right: v128, sides: v128, first: v128): v128 {
  const low = inline.always(highHalves(left, sides));
  return i8x16.add(first, lowBytes(low, inline.always(highHalves(right, sides))));
}

/** Throws two dice from each random byte. Returns how many dice were accepted: 32, or none. */
function throwPair(to: usize, draws: v128, sides: v128, first: v128, rejectBelow: v128): i32 {
  let low = i16x8.extmul_low_i8x16_u(draws, sides);
  let high = i16x8.extmul_high_i8x16_u(draws, sides);
  v128.store(to, i8x16.add(first, highBytes(low, high)));
  const rest = lowBytes(low, high);
  low = i16x8.extmul_low_i8x16_u(rest, sides);
  high = i16x8.extmul_high_i8x16_u(rest, sides);
  v128.store(to, i8x16.add(first, highBytes(low, high)), 16);
  return (<i32>v128.any_true(i8x16.sub_sat_u(rejectBelow, lowBytes(low, high))) - 1) & 32;
}

function lowBytes(left: v128, right: v128): v128 {
  return i8x16.shuffle(left, right, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}

function highBytes(left: v128, right: v128): v128 {
  return i8x16.shuffle(left, right, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
}

/** Throws again each of these dice that shows `from` to `upTo`, and keeps the new face. */
export function rerollOnce(
  at: usize,
  bytes: i32,
  sides: i32,
  least: i32,
  from: i32,
  upTo: i32,
): void {
  throwDice(ASIDE, bytes, sides, least);
  const low = bytesOf(from);
  const span = bytesOf(upTo - from);
  for (let i = 0; i < bytes; i += 16) {
    const dice = v128.load(at + i);
    v128.store(at + i, v128.bitselect(v128.load(i, ASIDE), dice, within(dice, low, span)));
  }
}
