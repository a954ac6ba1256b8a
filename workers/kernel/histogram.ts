// Counts the trials' 16-bit results, which read.ts leaves in `RESULTS`: into a histogram, or
// against a target.
import { halvesOf, sumOfLanes } from "./lanes";
import { RESULTS } from "./read";

/** One 32-bit count for each possible result. The caller zeroes what it reads. */
export const HISTOGRAM = memory.data(65536 * 4 + 64, 16);
/** The lowest and highest result of the last `countResults`. */
export const EXTREMES = memory.data(8, 16);
const LANES = memory.data(32, 16);
/** Up to this many different results, counting in vectors beats counting one by one. */
const FEW = 16;
/** Past this many possible results, it pays to find the range of those that came up. */
const MANY = 256;
/** For `countFew`: 16 byte-sized counters for each of the 16 values. */
const TOTALS = memory.data(256, 16);
/**
 * Sixteen bytes of this, from the right offset, map one pair of values to 0x01 and 0x10, and all
 * others to 0.
 */
const PAIRS = memory.data<u16>([0, 0, 0, 0, 0, 0, 0, 0x1001, 0, 0, 0, 0, 0, 0, 0], 16);

/** How many of the first `trials` results reach `target`. */
export function countAtLeast(trials: i32, target: i32): i32 {
  const limit = halvesOf(target);
  let met = i16x8.splat(0);
  let i = 0;
  for (; i + 8 <= trials; i += 8) {
    met = i16x8.sub(met, i16x8.ge_u(v128.load(i * 2, RESULTS), limit));
  }
  let total = sumOfLanes(met);
  for (; i < trials; i++) total += <i32>(<i32>load<u16>(i * 2, RESULTS) >= target);
  return total;
}

function add(result: u32, times: u32): void {
  store<u32>(result * 4, load<u32>(result * 4, HISTOGRAM) + times, HISTOGRAM);
}

/**
 * Counts results that lie within 16 of `lowest`. Each of eight vectors counts two values, one in
 * the low four bits of each byte and one in the high four. Four bits are full after 15 rounds,
 * which is 240 trials, and are then spilled into `TOTALS`.
 */
function countFew(trials: i32, lowest: i32): void {
  const base = halvesOf(lowest);
  memory.fill(TOTALS, 0, 256);
  for (let i = 0; i < trials; ) {
    let pair0 = i8x16.splat(0);
    let pair1 = i8x16.splat(0);
    let pair2 = i8x16.splat(0);
    let pair3 = i8x16.splat(0);
    let pair4 = i8x16.splat(0);
    let pair5 = i8x16.splat(0);
    let pair6 = i8x16.splat(0);
    let pair7 = i8x16.splat(0);
    for (const end = min(trials, i + 240); i < end; i += 16) {
      const low = i16x8.sub(v128.load(i * 2, RESULTS), base);
      const high = i16x8.sub(v128.load(i * 2, RESULTS + 16), base);
      const values = i8x16.narrow_i16x8_u(low, high);
      pair0 = countPair(pair0, values, 0);
      pair1 = countPair(pair1, values, 1);
      pair2 = countPair(pair2, values, 2);
      pair3 = countPair(pair3, values, 3);
      pair4 = countPair(pair4, values, 4);
      pair5 = countPair(pair5, values, 5);
      pair6 = countPair(pair6, values, 6);
      pair7 = countPair(pair7, values, 7);
    }
    inline.always(spill(0, pair0));
    inline.always(spill(1, pair1));
    inline.always(spill(2, pair2));
    inline.always(spill(3, pair3));
    inline.always(spill(4, pair4));
    inline.always(spill(5, pair5));
    inline.always(spill(6, pair6));
    inline.always(spill(7, pair7));
  }
  for (let value = 0; value < 16; value++) {
    add(lowest + value, sumOfLanes(i16x8.extadd_pairwise_i8x16_u(v128.load(TOTALS + value * 16))));
  }
}

function countPair(counts: v128, values: v128, pair: i32): v128 {
  return i8x16.add(counts, i8x16.swizzle(v128.load(PAIRS + 14 - 2 * pair), values));
}

function spill(pair: i32, counts: v128): void {
  const at = TOTALS + pair * 32;
  v128.store(at, i8x16.add(v128.load(at), v128.and(counts, i8x16.splat(15))));
  v128.store(at, i8x16.add(v128.load(at, 16), i8x16.shr_u(counts, 4)), 16);
}

/** Finds the lowest and the highest of the first `trials` results. */
function findExtremes(trials: i32): void {
  let lows = i16x8.splat(-1);
  let highs = i16x8.splat(0);
  // The kernels fill whole vectors, so the lanes past `trials` hold results too.
  for (let i = 0; i < trials; i += 16) {
    const left = v128.load(i * 2, RESULTS);
    const right = v128.load(i * 2, RESULTS + 16);
    lows = i16x8.min_u(lows, i16x8.min_u(left, right));
    highs = i16x8.max_u(highs, i16x8.max_u(left, right));
  }
  v128.store(LANES, lows);
  v128.store(LANES, highs, 16);
  let lowest = 65535;
  let highest = 0;
  for (let lane = 0; lane < 16; lane += 2) {
    lowest = min(lowest, <i32>load<u16>(lane, LANES));
    highest = max(highest, <i32>load<u16>(lane, LANES + 16));
  }
  store<u32>(EXTREMES, lowest);
  store<u32>(EXTREMES, highest, 4);
}

/** Adds the first `trials` results to the histogram. They are all below `size`. */
export function countResults(trials: i32, size: i32): void {
  store<u32>(EXTREMES, 0);
  store<u32>(EXTREMES, size - 1, 4);
  if (size > MANY) findExtremes(trials);
  const lowest = load<u32>(EXTREMES);
  let i = 0;
  if (load<u32>(EXTREMES, 4) - lowest < <u32>FEW) {
    i = trials & ~15;
    countFew(i, lowest);
  }
  for (; i + 4 <= trials; i += 4) {
    const four = load<u64>(i * 2, RESULTS);
    inline.always(add(<u16>four, 1));
    inline.always(add(<u16>(four >> 16), 1));
    inline.always(add(<u16>(four >> 32), 1));
    inline.always(add(<u32>(four >> 48), 1));
  }
  for (; i < trials; i++) add(load<u16>(i * 2, RESULTS), 1);
}
