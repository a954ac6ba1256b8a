/**
 * The hypergeometric distribution. Entry k is the chance that k of `drawn` cards are marked, in a
 * deck of `size` that has `marked` such cards.
 */
export function hypergeometricOdds(drawn: number, marked: number, size: number): Float64Array {
  const odds = new Float64Array(drawn + 1);
  const others = size - marked;
  const [least, most] = [Math.max(0, drawn - others), Math.min(drawn, marked)];
  const ratioToNext = (k: number): number =>
    ((marked - k) * (drawn - k)) / ((k + 1) * (others - drawn + k + 1));
  // It works outward from the mode and then normalises, so nothing overflows.
  const mode = Math.floor(((drawn + 1) * (marked + 1)) / (size + 2));
  odds[mode] = 1;
  for (let k = mode; k < most; k++) odds[k + 1] = odds[k] * ratioToNext(k);
  for (let k = mode; k > least; k--) odds[k - 1] = odds[k] / ratioToNext(k - 1);
  const total = odds.reduce((all, each) => all + each, 0);
  return odds.map((each) => each / total);
}
