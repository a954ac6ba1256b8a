// Small vector helpers. A lane is one element of a 128-bit vector: there are 16 bytes, or 8
// "halves" of 16 bits.

const SCRATCH = memory.data(16, 16);

/**
 * V8 would rebuild a splat in each pass of a loop, but keeps a vector that came from memory in its
 * register.
 */
function throughMemory(lanes: v128): v128 {
  v128.store(SCRATCH, lanes);
  return v128.load(SCRATCH);
}

/** A value in each of the 16 bytes. */
export function bytesOf(value: i32): v128 {
  return throughMemory(i8x16.splat(<i8>value));
}

/** A value in each of the 8 halves. */
export function halvesOf(value: i32): v128 {
  return throughMemory(i16x8.splat(<i16>value));
}

/** All ones in each lane whose byte is from `from` to `from + span`. */
export function within(dice: v128, from: v128, span: v128): v128 {
  return i8x16.le_u(i8x16.sub(dice, from), span);
}

export function sumOfLanes(halves: v128): i32 {
  const words = i32x4.extadd_pairwise_i16x8_u(halves);
  const pairs = i32x4.add(words, i32x4.shuffle(words, words, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}
