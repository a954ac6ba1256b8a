/**
 * Interns tuples of whole numbers, all of one length: each distinct tuple gets an index, counting
 * from 0 in order of first appearance. It is a hash table on flat arrays, because a Map with the
 * tuples joined into text keys is ten times slower.
 */
export class Tuples {
  size = 0;
  readonly width: number;
  private rows: Float64Array;
  /**
   * Open addressing with linear probing. A slot holds a tuple's index plus 1, or 0 if it is empty.
   */
  private slots = new Int32Array(16);

  constructor(width: number) {
    this.width = width;
    this.rows = new Float64Array(8 * width);
  }

  /** The index of a tuple, which is added if it is new. */
  numberOf(tuple: ArrayLike<number>): number {
    const { width } = this;
    const slot = this.slotOf(tuple, 0);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;
    for (let i = 0; i < width; i++) this.rows[this.size * width + i] = tuple[i];
    this.slots[slot] = ++this.size;
    if (this.size * 2 === this.slots.length) this.grow();
    return this.size - 1;
  }

  /** Copies a tuple into `into`, and returns that. */
  read<Into extends { [index: number]: number }>(number: number, into: Into): Into {
    for (let i = 0; i < this.width; i++) into[i] = this.rows[number * this.width + i];
    return into;
  }

  /** The slot of the tuple that starts at `source[from]`, or the empty slot where it belongs. */
  private slotOf(source: ArrayLike<number>, from: number): number {
    const { width, rows, slots } = this;
    let hash = 0;
    for (let i = 0; i < width; i++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ source[from + i], 0x9e3779b1) + 1;
    for (let slot = hash ^ (hash >>> 15); ; slot++) {
      slot &= slots.length - 1;
      if (slots[slot] === 0) return slot;
      const row = (slots[slot] - 1) * width;
      let i = 0;
      while (i < width && rows[row + i] === source[from + i]) i++;
      if (i === width) return slot;
    }
  }

  private grow(): void {
    const rows = new Float64Array(this.rows.length * 2);
    rows.set(this.rows);
    this.rows = rows;
    this.slots = new Int32Array(this.slots.length * 2);
    for (let number = 0; number < this.size; number++) {
      this.slots[this.slotOf(rows, number * this.width)] = number + 1;
    }
  }
}
