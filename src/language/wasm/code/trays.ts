// Compiled rules have no random generator. They take their luck from trays: buffers that the kernels fill
// ahead of time. There is one for each size of die, with a byte to a throw, and one of plain random bits.
//
// A tray is a stack, taken from the top down. If a trial empties one, the function returns, the player
// puts more under what was there, and the trial starts again. It meets the same throws as before, and then
// the new ones. Starting it with fresh dice would instead make long trials rarer than they should be.
import type { FunctionBuilder, Local } from "./function-builder.js";

export const TRAY_BYTES = 2 ** 21;
/** In place of a number of sides: the tray of bits. */
export const BITS = 0;
const MOST_TRAYS = 12;
const MOST_SIDES = 255;

/** A die with no tray is thrown with this many bits, which leaves room to multiply by its sides. */
const WIDTH = 50;
/** Such dice share one draw while they have no more combinations than this, so that a draw is seldom rejected. */
const COMBINATIONS = 2 ** 22;
/** For no more combinations than this, 32 bits are enough. */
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
  /** Code that draws the throws of so many dice into `bits`. `wanted` is the code for how many will really be used. */
  draw(bits: Local, dice: number, wanted?: string): string;
  /** Code for the side that die number `index` of the draw shows, from 1. The dice must be read in order. */
  next(bits: Local, index: number): string;
}

export class Trays {
  readonly all: (Tray & { top: Local })[] = [];
  private readonly fn: FunctionBuilder;
  private readonly saved: number;

  constructor(fn: FunctionBuilder) {
    this.fn = fn;
    this.saved = fn.reserve(4 * (MOST_TRAYS + 1));
  }

  /** Code that reads each tray's top from memory into its local. */
  get load(): string {
    return this.all.map(({ saved, top }) => `i32.const ${saved} i32.load 0 ${top.set}`).join(" ");
  }

  /** Code that saves them. It runs as each trial starts, so that a trial can start again from there. */
  get store(): string {
    return this.all.map(({ saved, top }) => `i32.const ${saved} ${top} i32.store 0`).join(" ");
  }

  /** Code that takes so many bytes from a tray, and leaves an i64 whose low bytes are those. */
  private take(sides: number, bytes: string): string {
    const { all, fn } = this;
    let index = all.findIndex((tray) => tray.sides === sides);
    if (index < 0) {
      const bottom = fn.reserveRound(TRAY_BYTES);
      const saved = this.saved + 4 * all.length;
      index = all.push({ sides, bottom, saved, top: fn.local("i32") }) - 1;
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
   * Dice from random bits, by Lemire's multiply-and-shift method: the bits are multiplied by the sides, the
   * product's high part is the die, and its low part serves the next. A very rare draw must be rejected, as it
   * would favour some faces, and then the interpreter finishes the trial. Each die has `fall` fewer sides than the last.
   */
  private fromBits(sides: number | Local, most: number, dice: number, fall = 0): Throws {
    const { fn } = this;
    const each = typeof sides === "number" ? `i64.const ${sides}` : `${sides} i64.extend_i32_s`;
    const [all, rest] = [fn.temporary("i64"), fn.temporary("i64")];
    const isFew = most ** dice <= FEW_COMBINATIONS;
    const width = isFew ? 32 : WIDTH;
    const mask = `i64.const ${2 ** width - 1} i64.and`;
    const favoured = fn.giveUpIf(`${rest} i64.const ${2 ** width} ${all} i64.rem_u i64.lt_u`);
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
