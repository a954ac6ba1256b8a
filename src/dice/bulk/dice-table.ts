// A view of the kernels' table of dice, which has a row for each die and a column for each trial.
// It turns "roll", "keep" and "add the sum" into calls of the kernels' functions.
import type { Faces } from "../faces.js";
import type { ManyHands } from "../readings/reading.js";
import type { Keep } from "../roll.js";
import type { Kernel } from "./kernel.js";

/** A die as bytes: faces that run up from `least`, or else up to 16 that are `listed`. */
export interface ByteDie {
  sides: number;
  least: number;
  listed?: Uint8Array;
}

/** A group of identical dice, with their faces as bytes. */
export interface ByteDice {
  count: number;
  /** The die for a first throw. Rerolling until clear is done by leaving those faces out of it. */
  first: ByteDie;
  /** The die for a reroll or an explosion. */
  later: ByteDie;
  rerollOnce?: Faces;
  explode?: Faces & { compound: boolean };
  /** The most rows that they take, with the dice that explosions add. */
  most: number;
}

/** Some adjacent rows of the table are selected, and each method works on those. */
export class DiceTable implements ManyHands {
  /** The first selected row, and the number of selected rows. */
  top = 0;
  rows = 0;
  /** What a reading is multiplied by as it is added to the results. */
  place = 1;
  private readonly kernel: Kernel;
  private readonly width: number;
  private readonly shape: TableShape;

  constructor(kernel: Kernel, trials: number, shape: TableShape) {
    this.kernel = kernel;
    this.width = (trials + 31) & ~31;
    this.shape = shape;
  }

  /** The address of the first selected row. */
  private get at(): number {
    return this.kernel.table + this.top * this.width;
  }

  private load(die: ByteDie): ByteDie {
    if (die.listed) this.kernel.faces.set(die.listed);
    return die;
  }

  /** Rolls some dice into the rows from `top` on, and selects those rows. */
  roll(top: number, { count, first, later, rerollOnce, explode, most }: ByteDice): void {
    const { wasm } = this.kernel;
    this.top = top;
    this.rows = count;
    const { at, width } = this;
    const bytes = count * width;
    wasm.throwDice(at, bytes, first.sides, this.load(first).least);
    const { sides, least } = this.load(later);
    if (rerollOnce) wasm.rerollOnce(at, bytes, sides, least, rerollOnce.from, rerollOnce.to);
    if (explode?.compound) wasm.compound(at, bytes, sides, least, explode.from);
    else if (explode)
      this.rows = wasm.addDice(at, width, count, most, sides, least, explode.from, explode.to);
  }

  /**
   * Narrows the selection to the dice that a keep leaves. The others stay in the rows next to them.
   */
  keep({ end, dice, drop }: Keep): void {
    const atEnd = Math.min(dice, this.rows);
    // Keeping the highest 4 of 5 is quicker as dropping the lowest 1. That needs every trial to
    // have the same number of dice.
    const flip = !this.shape.blanks && this.rows - atEnd < atEnd;
    const moved = flip ? this.rows - atEnd : atEnd;
    this.kernel.wasm.moveToFront(
      this.at,
      this.width,
      this.rows,
      moved,
      (end === "lowest") !== flip,
    );
    if (drop === flip) this.rows = moved;
    else {
      this.top += moved;
      this.rows -= moved;
    }
  }

  /** Moves the selected rows up to `top`. */
  moveTo(top: number): void {
    const from = this.at;
    this.top = top;
    this.kernel.bytes.copyWithin(this.at, from, from + this.rows * this.width);
  }

  /** Sets every trial's result. */
  start(value: number): void {
    this.kernel.wasm.startResults(this.width, value);
  }

  /** Adds what each die is worth. It takes only as many rows at a time as a byte can total. */
  addWorths({ worths, most }: Worths): void {
    const { at, width, rows, kernel } = this;
    const run = Math.floor(255 / Math.max(1, most));
    kernel.faces.set(worths);
    for (let row = 0; row < rows; row += run)
      kernel.wasm.addWorths(at + row * width, width, Math.min(run, rows - row));
  }

  addSum(): void {
    const { at, width, rows, place, kernel } = this;
    const { shift, highest } = this.shape;
    kernel.wasm.addSums(at, width, rows, highest, place);
    // Takes the shift off again, once for each die that is not a blank.
    if (shift > 0) kernel.wasm.addCounts(at, width, rows, 1, 255, -shift * place);
  }

  addCount(faces: Faces): void {
    const { from, to } = asBytes(faces, this.shape.shift);
    if (from <= to)
      this.kernel.wasm.addCounts(this.at, this.width, this.rows, from, to, this.place);
  }

  addMatches(): void {
    this.kernel.wasm.addMatches(this.at, this.width, this.rows, this.place);
  }
}

/** What each of up to 16 bytes adds to a result, and the most that any does. */
export interface Worths {
  worths: Uint8Array;
  most: number;
}

export interface TableShape {
  /** What is added to a face to make it a byte from 1 up. */
  shift: number;
  /** The highest such byte. */
  highest: number;
  /**
   * Whether trials can differ in their number of dice. A byte of 0, a blank, stands for a missing
   * die.
   */
  blanks: boolean;
}

/** A range of faces as a range of bytes. It never includes a blank. */
export function asBytes({ from, to }: Faces, shift: number): Faces {
  return { from: Math.max(1, from + shift), to: Math.min(255, to + shift) };
}
