// All the luck of compiled rules comes from trays that the kernels have filled ahead: one for each size of
// die, with a byte to a throw, and one of plain random bits. They are taken from the top down. A trial
// that empties one is played again once more has been put under what it took. So it has the same luck up
// to there, and a long trial is as likely as ever.
import type { Frame, Local } from "./frame.js";

export const TRAY_BYTES = 2 ** 21;
/** In place of a number of sides: the tray of bits. */
export const BITS = 0;
const MOST_TRAYS = 12;
const MOST_SIDES = 255;

/** A die with no tray is thrown with this many bits, which leaves room to multiply by its sides. */
const WIDTH = 50;
/** Such dice share one draw while they have no more combinations than this, so that a draw is seldom skipped. */
const COMBINATIONS = 2 ** 22;
/** For so few, 32 bits are enough. */
const FEW_COMBINATIONS = 128;

export interface Tray {
  sides: number;
  /** Its lowest address, and where the address of its top is kept between calls. */
  bottom: number;
  saved: number;
}

/** Where a die's throws come from, some at a time. */
export interface Throws {
  /** Whether a draw is the throws themselves, as bytes. */
  isPacked: boolean;
  /** The most that one draw gives. */
  batch: number;
  /** Draws so many into `bits`. If it is given, no more than `wanted` of them will be used. */
  draw(bits: Local, dice: number, wanted?: string): string;
  /** The side that is up in the next of them, from 1. */
  next(bits: Local, index: number): string;
}

export class Trays {
  readonly all: (Tray & { top: Local })[] = [];
  private readonly frame: Frame;
  private readonly saved: number;

  constructor(frame: Frame) {
    this.frame = frame;
    this.saved = frame.reserve(4 * (MOST_TRAYS + 1));
  }

  get load(): string {
    return this.all.map(({ saved, top }) => `i32.const ${saved} i32.load 0 ${top.set}`).join(" ");
  }

  get store(): string {
    return this.all.map(({ saved, top }) => `i32.const ${saved} ${top} i32.store 0`).join(" ");
  }

  /** Takes so many bytes, and gives the eight that start with those. */
  private take(sides: number, bytes: string): string {
    const { all, frame } = this;
    let index = all.findIndex((tray) => tray.sides === sides);
    if (index < 0) {
      const bottom = frame.reserveRound(TRAY_BYTES);
      const saved = this.saved + 4 * all.length;
      index = all.push({ sides, bottom, saved, top: frame.local("i32") }) - 1;
    }
    const { top, bottom } = all[index];
    return `${top} ${bytes} i32.sub ${top.tee} i32.const ${bottom} i32.lt_s br_if $empty${index} ${top} i64.load 0`;
  }

  /** A number from [0, 1). */
  get uniform(): string {
    return `${this.take(BITS, "i32.const 8")} i64.const 11 i64.shr_u f64.convert_i64_s f64.const ${2 ** -53} f64.mul`;
  }

  get sixteenBits(): string {
    return `${this.take(BITS, "i32.const 2")} i32.wrap_i64 i32.const 65535 i32.and`;
  }

  /** The throws of up to so many dice, whose sides are known, or else are in a local and no more than `most`. */
  throwsOf(sides: number | Local, most: number, dice: number): Throws {
    const { all } = this;
    const hasRoom = all.length < MOST_TRAYS || all.some((tray) => tray.sides === sides);
    if (typeof sides !== "number" || sides < 2 || sides > MOST_SIDES || !hasRoom)
      return this.fromBits(sides, most, dice);
    return {
      isPacked: true,
      batch: 8,
      draw: (bits, dice, wanted = `i32.const ${dice}`) => `${this.take(sides, wanted)} ${bits.set}`,
      next: (bits, index) =>
        `${bits} i64.const ${8 * index} i64.shr_u i32.wrap_i64 i32.const 255 i32.and`,
    };
  }

  /** The places of cards in a deck of `size`, which must go down by 1 after each. */
  cardsOf(size: Local, most: number, cards: number): Throws {
    return this.fromBits(size, most, cards, 1);
  }

  /**
   * Lemire's method: the high part of a product is a die, and its low part feeds the next. A draw that
   * would favour some faces is very rare, and is skipped by leaving the rest of the trial to the plain machine.
   */
  private fromBits(sides: number | Local, most: number, dice: number, fall = 0): Throws {
    const { frame } = this;
    const each = typeof sides === "number" ? `i64.const ${sides}` : `${sides} i64.extend_i32_s`;
    const [all, rest] = [frame.temporary("i64"), frame.temporary("i64")];
    const isFew = most ** dice <= FEW_COMBINATIONS;
    const width = isFew ? 32 : WIDTH;
    const mask = `i64.const ${2 ** width - 1} i64.and`;
    const favoured = frame.giveUpIf(`${rest} i64.const ${2 ** width} ${all} i64.rem_u i64.lt_u`);
    return {
      isPacked: false,
      batch: isFew ? dice : Math.floor(Math.log(COMBINATIONS) / Math.log(Math.max(2, most))),
      draw: (bits, some) =>
        sides === 1
          ? `i64.const 0 ${bits.set}`
          : `${this.take(BITS, `i32.const ${Math.ceil(width / 8)}`)} ${mask} ${bits.tee}
            ${each} ${Array.from({ length: some - 1 }, (_, i) => `${each} ${fall ? `i64.const ${i + 1} i64.sub` : ""} i64.mul`).join(" ")} ${all.tee} i64.mul ${mask}
            ${rest.tee} ${all} i64.lt_u if void ${favoured} end`,
      next: (bits) =>
        `${bits} ${each} i64.mul ${bits.tee} i64.const ${width} i64.shr_u i32.wrap_i64 i32.const 1 i32.add ${bits} ${mask} ${bits.set}`,
    };
  }
}
