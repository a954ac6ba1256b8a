// The block of 16-bit results that every dice kernel fills, and the ways to count it.

export const BLOCK = 2048;
export const RESULTS = memory.data(BLOCK * 2 + 64, 16);
/** One 32-bit count for each possible result. The caller zeroes what it reads. */
export const HISTOGRAM = memory.data(65536 * 4 + 64, 16);
/** The lowest and highest result of the last `count`. */
export const EXTREMES = memory.data(8, 16);
const NARROWED = memory.data(BLOCK, 16);
/** Up to this many different results, comparing vectors beats counting one by one. */
const FEW = 24;

function sumOfLanes(halves: v128): i32 {
  const words = i32x4.extadd_pairwise_i16x8_u(halves);
  const pairs = i32x4.add(words, i32x4.shuffle(words, words, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}

/** How many of the first `trials` results reach `target`. */
export function countAtLeast(trials: i32, target: i32): i32 {
  const limit = i16x8.splat(<i16>target);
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

function addLanes(result: u32, times: v128): void {
  add(result, sumOfLanes(i16x8.extadd_pairwise_i8x16_u(times)));
}

/** Counts results that lie within `FEW` of `lowest`, four values to a pass. */
function countFew(trials: i32, lowest: i32, highest: i32): void {
  const base = i16x8.splat(<i16>lowest);
  for (let i = 0; i < trials; i += 16) {
    const low = i16x8.sub(v128.load(i * 2, RESULTS), base);
    const high = i16x8.sub(v128.load(i * 2, RESULTS + 16), base);
    v128.store(i, i8x16.narrow_i16x8_u(low, high), NARROWED);
  }
  for (let value = 0; value <= highest - lowest; value += 4) {
    const first = i8x16.splat(<i8>value);
    const second = i8x16.splat(<i8>(value + 1));
    const third = i8x16.splat(<i8>(value + 2));
    const fourth = i8x16.splat(<i8>(value + 3));
    let firsts = i8x16.splat(0);
    let seconds = firsts;
    let thirds = firsts;
    let fourths = firsts;
    for (let at = NARROWED; at < NARROWED + trials; at += 32) {
      const left = v128.load(at);
      const right = v128.load(at, 16);
      firsts = countEqual(firsts, left, right, first);
      seconds = countEqual(seconds, left, right, second);
      thirds = countEqual(thirds, left, right, third);
      fourths = countEqual(fourths, left, right, fourth);
    }
    inline.always(addLanes(lowest + value, firsts));
    inline.always(addLanes(lowest + value + 1, seconds));
    inline.always(addLanes(lowest + value + 2, thirds));
    inline.always(addLanes(lowest + value + 3, fourths));
  }
}

function countEqual(count: v128, left: v128, right: v128, value: v128): v128 {
  return i8x16.sub(count, i8x16.add(i8x16.eq(left, value), i8x16.eq(right, value)));
}

/** Adds the first `trials` results to the histogram. */
export function count(trials: i32): void {
  let lows = i16x8.splat(-1);
  let highs = i16x8.splat(0);
  // The kernels fill whole vectors, so the lanes past `trials` hold results too.
  for (let i = 0; i < trials; i += 16) {
    const left = v128.load(i * 2, RESULTS);
    const right = v128.load(i * 2, RESULTS + 16);
    lows = i16x8.min_u(lows, i16x8.min_u(left, right));
    highs = i16x8.max_u(highs, i16x8.max_u(left, right));
  }
  v128.store(NARROWED, lows);
  v128.store(NARROWED, highs, 16);
  let lowest = 65535;
  let highest = 0;
  for (let lane = 0; lane < 16; lane += 2) {
    lowest = min(lowest, <i32>load<u16>(lane, NARROWED));
    highest = max(highest, <i32>load<u16>(lane, NARROWED + 16));
  }
  store<u32>(EXTREMES, lowest);
  store<u32>(EXTREMES, highest, 4);

  let i = 0;
  if (highest - lowest < FEW) {
    i = trials & ~31;
    countFew(i, lowest, highest);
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
