// Packs several bounded whole numbers into one, as the digits of a mixed-radix number. Adding two
// packed numbers then adds each pair of digits, so several readings can be totalled as one.

export interface Digit {
  /** Its lowest value, which is stored as 0. */
  least: number;
  /** How many values it can have. */
  size: number;
  /** Its place value: the product of the sizes of the less significant digits. */
  place: number;
}

/** The value of each digit of a packed number. */
export function unpackDigits(packed: number, digits: readonly Digit[]): number[] {
  return digits.map(({ least, size, place }) => least + (Math.floor(packed / place) % size));
}
