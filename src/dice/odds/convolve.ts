/** The distribution of the sum of two independent whole numbers, up to `length` values. */
export function convolve(
  left: ArrayLike<number>,
  right: ArrayLike<number>,
  length = left.length + right.length - 1,
): Float64Array {
  const sums = new Float64Array(length);
  for (let i = 0; i < left.length; i++) {
    if (left[i] === 0) continue;
    const last = Math.min(right.length, length - i);
    for (let j = 0; j < last; j++) sums[i + j] += left[i] * right[j];
  }
  return sums;
}
