// Plans how the SIMD kernels roll and read a roll in many trials at once.
//
// The kernels hold each die in a byte, so faces are shifted to start at 1, and only rolls that fit
// bytes are taken. All of one trial's readings come back as a single number, its code, in which
// each reading is a digit (digits.ts).

import { type Digit, unpackDigits } from "../digits.js";
import { isAmong } from "../faces.js";
import type { Reading } from "../readings/reading.js";
import { type Dice, groupsOf, type Roll, windowOf } from "../roll.js";
import {
  asBytes,
  type ByteDice,
  type ByteDie,
  DiceTable,
  type TableShape,
  type Worths,
} from "./dice-table.js";
import type { Kernel } from "./kernel.js";

/** The largest byte. It limits both a die's value and the number of dice. */
const BYTE = 255;
/**
 * Exploding dice are taken only if the chance of outgrowing a byte, or their rows, is below this.
 */
const OVERFLOW = 1e-14;
/** A result has 16 bits. */
const RESULTS = 65536;

/** The kernels throw dice whose faces are consecutive, or which have at most 16. */
function byteDie(faces: readonly number[], shift: number): ByteDie | undefined {
  const { length: sides } = faces;
  if (faces.every((face, index) => face === faces[0] + index))
    return { sides, least: faces[0] + shift };
  return sides <= 16
    ? { sides, least: 0, listed: Uint8Array.from(faces, (face) => face + shift) }
    : undefined;
}

/**
 * A number of explosions that `count` dice exceed with a chance under `OVERFLOW`, or Infinity if
 * that would not fit a byte. The number has a negative binomial distribution, whose tail is bounded
 * here by a geometric series.
 */
function mostExplosions(count: number, chance: number): number {
  let exactly = 1;
  for (let die = 0; die < count; die++) exactly *= 1 - chance;
  for (let explosions = 0; explosions < BYTE; explosions++) {
    const ratio = (chance * (count + explosions)) / (explosions + 1);
    exactly *= ratio;
    if (ratio < 1 && exactly / (1 - ratio) < OVERFLOW) return explosions;
  }
  return Infinity;
}

/** Some dice in the kernels' form, or nothing if the kernels cannot take them. */
function byteDice(
  { count, die: { faces, reroll, explode }, drawn }: Dice,
  shift: number,
): ByteDice | undefined {
  if (drawn) return undefined;
  const firstFaces =
    reroll?.once === false ? faces.filter((face) => !isAmong(face, reroll)) : faces;
  const [first, later] = [byteDie(firstFaces, shift), byteDie(faces, shift)];
  if (!first || !later) return undefined;
  const rerolled = reroll?.once && faces.some((face) => isAmong(face, reroll));
  const dice = {
    count,
    first,
    later,
    rerollOnce: rerolled ? asBytes(reroll, shift) : undefined,
    most: count,
  };
  if (!explode) return dice;

  const exploding = faces.filter((face) => isAmong(face, explode));
  const chance = exploding.length / faces.length;
  const bytes = { ...asBytes(explode, shift), compound: explode.compound };
  // A reroll changes the chance that a first throw explodes, so room is left for all of them to.
  const sure = Number(reroll !== undefined);
  if (!explode.compound)
    return { ...dice, explode: bytes, most: count * (1 + sure) + mostExplosions(count, chance) };
  const highest =
    mostExplosions(1, chance) * exploding[exploding.length - 1] + faces[faces.length - 1];
  // The kernel compounds only the top faces of an unshifted die, and at most half of them.
  return isAmong(faces[faces.length - 1], explode) &&
    shift === 0 &&
    chance <= 0.5 &&
    highest <= BYTE
    ? { ...dice, explode: bytes }
    : undefined;
}

/** One reading's digit of a code. */
interface ReadingDigit extends Digit {
  reading: Reading;
}

/**
 * A table of what each face adds to the code. With it, several readings that are sums over dice of
 * up to 15 faces are read in a single pass.
 */
function lookUpOf(digits: ReadingDigit[], { highest, shift }: TableShape): Worths | undefined {
  if (digits.length < 2 || highest > 15) return undefined;
  const worthOf = (face: number): number =>
    digits.reduce((all, { reading, place }) => all + place * (reading.worth?.(face) as number), 0);
  const worths = Array.from({ length: highest + 1 }, (_, byte) =>
    byte === 0 ? 0 : worthOf(byte - shift),
  );
  const most = Math.max(...worths);
  return Math.min(...worths) >= 0 && most <= BYTE / 2
    ? { worths: Uint8Array.from(worths), most }
    : undefined;
}

/** A roll and its readings, ready for the kernels. */
export class BulkRoll {
  /** How many codes there can be. */
  readonly codes: number;
  /** Whether every code fits the kernels' 16-bit results. */
  readonly narrow: boolean;
  private readonly roll: Roll;
  private readonly dice: Map<Roll, ByteDice>;
  private readonly shape: TableShape;
  private readonly digits: ReadingDigit[];
  private readonly rows: number;
  /** For narrow codes: what a code starts at, before the readings are added to it. */
  private readonly start: number;
  /** The table that serves the readings that are sums, and the readings that it does not serve. */
  private readonly lookUp: Worths | undefined;
  private readonly others: ReadingDigit[];

  private constructor(
    roll: Roll,
    dice: Map<Roll, ByteDice>,
    shape: TableShape,
    digits: ReadingDigit[],
  ) {
    this.roll = roll;
    this.dice = dice;
    this.shape = shape;
    this.digits = digits;
    this.rows = groupsOf(roll).reduce(
      (rows, group) => rows + (dice.get(group) as ByteDice).most,
      0,
    );
    this.codes = digits.reduce((codes, { size }) => codes * size, 1);
    this.narrow = this.codes <= RESULTS;
    this.start = digits.reduce((start, { least, place }) => start - least * place, 0);
    const sums = digits.filter(
      ({ reading: { worth, keeps, firstThrows } }) =>
        worth && !keeps && !(firstThrows && shape.blanks),
    );
    this.lookUp = lookUpOf(sums, shape);
    this.others = this.lookUp ? digits.filter((digit) => !sums.includes(digit)) : digits;
  }

  /**
   * Gives nothing if the dice are too many, too large or too apt to explode, or a reading has no
   * `inBulk`.
   */
  static of(roll: Roll, readings: readonly Reading[]): BulkRoll | undefined {
    const groups = groupsOf(roll);
    const lowest = Math.min(1, ...groups.map(({ die }) => die.faces[0]));
    const shift = 1 - lowest;
    const tops = groups.map(({ die }) =>
      die.explode?.compound
        ? Math.max(BYTE, die.faces.at(-1) as number)
        : (die.faces.at(-1) as number) + shift,
    );
    const blanks = groups.some(({ die }) => die.explode?.compound === false);
    const shape = { shift, highest: Math.max(1, ...tops), blanks };
    if (shape.highest > BYTE) return undefined;
    const dice = new Map<Roll, ByteDice>();
    for (const group of groups) {
      const bytes = byteDice(group, shift);
      if (!bytes) return undefined;
      dice.set(group, bytes);
    }

    const mostKept = (part: Roll): number =>
      windowOf(
        part.keep,
        "die" in part
          ? (dice.get(part) as ByteDice).most
          : part.rolls.reduce((all, each) => all + mostKept(each), 0),
      )[1];
    const digits: ReadingDigit[] = [];
    let place = 1;
    for (const reading of readings) {
      if (!reading.inBulk) return undefined;
      const kept = (reading.keeps ?? []).reduce(
        (most, keep) => windowOf(keep, most)[1],
        mostKept(roll),
      );
      const [least, most] = reading.inBulk.range(
        { from: blanks ? 0 : kept, to: kept },
        { from: lowest, to: shape.highest - shift },
      );
      digits.push({ reading, least, size: most - least + 1, place });
      place *= most - least + 1;
    }
    const bulk = new BulkRoll(roll, dice, shape, digits);
    return bulk.rows <= BYTE &&
      Number.isSafeInteger(place) &&
      digits.every(({ size }) => size <= RESULTS)
      ? bulk
      : undefined;
  }

  /** The most trials that one call can take. */
  block({ tableBytes, results }: Kernel): number {
    return Math.min(results.length, (tableBytes / Math.max(1, this.rows)) & ~31);
  }

  /** The readings that a code stands for. */
  valuesOf(code: number): number[] {
    return unpackDigits(code, this.digits);
  }

  /** For a single reading: the code that stands for a value. */
  codeOf(value: number): number {
    return value - this.digits[0].least;
  }

  /** Leaves each trial's code in the kernel's results. The codes must be `narrow`. */
  rollNarrow(kernel: Kernel, trials: number): void {
    const table = this.thrown(kernel, trials);
    table.start(this.start);
    if (this.lookUp) table.addWorths(this.lookUp);
    for (const { reading, place } of this.others) this.read(table, reading, place);
  }

  /** Puts each trial's code, of whatever size, into `codes`. */
  rollInto(kernel: Kernel, codes: Float64Array, trials: number): void {
    const { results } = kernel;
    if (this.narrow) {
      this.rollNarrow(kernel, trials);
      for (let trial = 0; trial < trials; trial++) codes[trial] = results[trial];
      return;
    }
    const table = this.thrown(kernel, trials);
    codes.fill(0, 0, trials);
    for (const { reading, least, place } of this.digits) {
      table.start(-least);
      this.read(table, reading, 1);
      for (let trial = 0; trial < trials; trial++) codes[trial] += place * results[trial];
    }
  }

  private thrown(kernel: Kernel, trials: number): DiceTable {
    const table = new DiceTable(kernel, trials, this.shape);
    this.throwInto(table, this.roll, 0);
    return table;
  }

  /** Rolls into the table from row `top` on, and leaves the kept dice selected. */
  private throwInto(table: DiceTable, roll: Roll, top: number): void {
    if ("die" in roll) table.roll(top, this.dice.get(roll) as ByteDice);
    else {
      let rows = 0;
      for (const part of roll.rolls) {
        this.throwInto(table, part, top + rows);
        table.moveTo(top + rows);
        rows += table.rows;
      }
      table.top = top;
      table.rows = rows;
    }
    if (roll.keep) table.keep(roll.keep);
  }

  /** Adds one reading to each trial's result, and restores the table's selection. */
  private read(table: DiceTable, { inBulk, keeps, firstThrows }: Reading, place: number): void {
    const { top, rows } = table;
    if (firstThrows) table.rows = (this.roll as Dice).count;
    if (keeps) for (const keep of keeps) table.keep(keep);
    table.place = place;
    inBulk?.read(table);
    table.top = top;
    table.rows = rows;
  }
}
