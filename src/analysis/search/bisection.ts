/**
 * The last whole number up to `end` for which `holds` is true. It must be true of `from`, and never
 * true again once it is false. This is exponential search: strides that double, and then bisection,
 * so an answer near `from` takes few tests however far off `end` is.
 */
export function lastWhere(from: number, end: number, holds: (value: number) => boolean): number {
  let [yes, no] = [from, end + 1];
  for (let stride = 1; no - yes > 1; stride *= 2) {
    const value = Math.min(yes + stride, Math.floor((yes + no) / 2));
    if (holds(value)) yes = value;
    else no = value;
  }
  return yes;
}

/** The least whole number above `from`, up to `most`, that passes. Every number above one that passes must pass too. */
export function leastAbove(
  from: number,
  most: number,
  passes: (value: number) => boolean,
): number | undefined {
  if (from >= most || !passes(most)) return undefined;
  return lastWhere(from, most - 1, (value) => !passes(value)) + 1;
}
