// A random signed byte is a d10: its lowest 6 values are rolled again, and each
// run of 25 above them is one face. Sixteen trials sit in the lanes of a vector.

/** The byte above which a die shows `face` or more, in every lane. */
export function from(face: i32): v128 {
  return i8x16.splat(<i8>(-123 + 25 * (face - 1)));
}

/** Adds one to each lane of `count` whose die is above `edge`. */
export function countAbove(count: v128, dice: v128, edge: v128): v128 {
  return i8x16.sub(count, i8x16.gt_s(dice, edge));
}

/** Turns the dice of the lanes that are `done` into rejected bytes, which nothing counts. */
export function except(dice: v128, done: v128): v128 {
  return v128.bitselect(i8x16.splat(-128), dice, done);
}
