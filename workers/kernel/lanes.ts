const SCRATCH = memory.data(16, 16);

/** V8 would build a splat anew in each pass of a loop. One that has been through memory stays in its register. */
function held(lanes: v128): v128 {
  v128.store(SCRATCH, lanes);
  return v128.load(SCRATCH);
}

export function bytesOf(value: i32): v128 {
  return held(i8x16.splat(<i8>value));
}

export function halvesOf(value: i32): v128 {
  return held(i16x8.splat(<i16>value));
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
