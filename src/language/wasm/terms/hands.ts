// The code for a hand as a sorted list: its faces in memory, as 32-bit numbers from the highest.
// Sorting is by insertion, with minimums and maximums in place of branches.
import { type Keep, windowOf } from "../../../dice/roll.js";
import { type FunctionBuilder, increase, type Local } from "../code/function-builder.js";

/** A 32-bit number: a constant, or else the local that has it. */
export type IntOperand = number | Local;

export interface HandCode {
  /** The code that must run before the rest can be used. */
  setup: string;
  address: IntOperand;
  size: IntOperand;
  /** It never has more dice than this. */
  most: number;
  /** A few dice of a known number are in these locals, and not yet at their address. */
  faces?: Local[];
}

/** Takes dice one by one, each from a local. Its `start` and `finish` run before the first and after the last. */
export interface DiceSink {
  start: string;
  /** `earlier` is how many it has been given before, if that is known. A die `isAdded` if an explosion brought it. */
  take(face: Local, earlier?: number, isAdded?: boolean): string;
  finish: string;
}

/** A hand with more dice than this is left to the interpreter. */
export const MOST_IN_HAND = 32_768;
/** Up to so many dice, loops are written out. */
const FEW = 8;
/** Up to so many dice are sorted in i32 locals, and up to so many in vector locals. More are sorted in memory. */
const IN_SCALARS = 3;
const IN_VECTORS = 24;
/** Below every face. It fills the places of a hand that have no die. */
export const LOWEST = `i32.const ${-(2 ** 30)}`;
/** Of two vectors, the last lane of the first and the first three of the second. */
const SHIFT = `i8x16.shuffle ${Array.from({ length: 16 }, (_, byte) => 12 + byte).join(" ")}`;

/** The code that leaves an operand on the stack. */
export function read(whole: IntOperand): string {
  return typeof whole === "number" ? `i32.const ${whole}` : `${whole}`;
}

/** The same hand, with any dice that are still in locals stored at its address. */
export function inMemory({ faces = [], ...hand }: HandCode): HandCode {
  const stores = faces.map((face, i) => `${read(hand.address)} ${face} i32.store ${4 * i}`);
  return { ...hand, setup: `${hand.setup} ${stores.join(" ")}` };
}

function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

export class Hands {
  private readonly fn: FunctionBuilder;

  constructor(fn: FunctionBuilder) {
    this.fn = fn;
  }

  /** A loop over a hand's memory, `stride` bytes at a time. */
  private over({ address, size }: HandCode, stride: number, body: (at: Local) => string): string {
    const [at, end] = [this.fn.temporary("i32"), this.fn.temporary("i32")];
    return `${read(address)} ${at.tee} ${read(size)} i32.const 2 i32.shl i32.add ${end.tee} ${at} i32.ne if void
      loop $each ${body(at)} ${increase(at, `i32.const ${stride}`)} ${at} ${end} i32.lt_u br_if $each end end`;
  }

  each(hand: HandCode, body: (face: Local) => string): string {
    if (hand.faces) return hand.faces.map((face) => body(face)).join(" ");
    const face = this.fn.temporary("i32");
    const one = (at: string, offset: number): string =>
      `${at} i32.load ${offset} ${face.set} ${body(face)}`;
    return typeof hand.size === "number" && hand.size <= FEW
      ? times(hand.size, (index) => one(read(hand.address), 4 * index)).join(" ")
      : this.over(hand, 4, (at) => one(`${at}`, 0));
  }

  /** The sum of what each die is worth. A small hand takes no branch, whatever its size. */
  total(hand: HandCode, worth: (face: Local) => string): string {
    const { address, size, most } = hand;
    const [sum, face] = [this.fn.temporary("i32"), this.fn.temporary("i32")];
    if (typeof size === "number" || most > FEW)
      return `i32.const 0 ${sum.set} ${this.each(hand, (each) => increase(sum, worth(each)))} ${sum}`;
    const parts = times(
      most,
      (index) => `${read(address)} i32.load ${4 * index} ${face.set}
        ${worth(face)} i32.const ${index} ${size} i32.sub i32.const 31 i32.shr_s i32.and i32.add`,
    );
    return `i32.const 0 ${parts.join(" ")}`;
  }

  /** The size of the largest set of equal dice, which in a sorted hand is the longest run. */
  matches(hand: HandCode): string {
    const [before, run, most] = times(3, () => this.fn.temporary("i32"));
    const extendRun = (face: Local): string =>
      `${run} ${face} ${before} i32.eq i32.mul i32.const 1 i32.add ${run.set}
      ${increase(most, `${run} ${most} i32.gt_s`)} ${face} ${before.set}`;
    return `i32.const 0 ${run.tee} ${most.set} ${LOWEST} ${before.set} ${this.each(hand, extendRun)} ${most}`;
  }

  /** The dice that a keep takes, of which there are never more than `most`. */
  kept(hand: HandCode, keep: Omit<Keep, "dice">, dice: IntOperand, most: number): HandCode {
    const { address, size } = hand;
    if (typeof dice === "number" && typeof size === "number" && typeof address === "number") {
      const [skip, take] = windowOf({ ...keep, dice }, size);
      const faces = hand.faces?.slice(skip, skip + take);
      return { ...hand, address: address + 4 * skip, size: take, most: take, faces };
    }
    const { setup } = inMemory(hand);
    const [take, from] = [this.fn.temporary("i32"), this.fn.temporary("i32")];
    const atEnd = this.fn.select(
      "i32",
      read(dice),
      read(size),
      `${read(dice)} ${read(size)} i32.lt_u`,
    );
    const taken = `${setup} ${keep.drop ? `${read(size)} ${atEnd} i32.sub` : atEnd} ${take.set}`;
    const rest = { size: take, most: Math.min(most, hand.most) };
    if ((keep.end === "highest") !== keep.drop) return { ...rest, setup: taken, address };
    const moved = `${read(address)} ${read(size)} ${take} i32.sub i32.const 2 i32.shl i32.add ${from.set}`;
    return { ...rest, setup: `${taken} ${moved}`, address: from };
  }

  /** Copies a hand's dice to an address, which may be below them in the same place. */
  copy(hand: HandCode, to: number): string {
    if (hand.faces) return inMemory({ ...hand, setup: "", address: to }).setup;
    const from = read(hand.address);
    const moves = (count: number, bytes: number, type: string): string =>
      times(
        count,
        (i) => `i32.const ${to} ${from} ${type}.load ${bytes * i} ${type}.store ${bytes * i}`,
      ).join(" ");
    if (hand.most <= IN_SCALARS) return moves(hand.most, 4, "i32");
    if (hand.most <= IN_VECTORS) return moves(Math.ceil(hand.most / 4), 16, "v128");
    return this.over(hand, 16, (at) => `${at} ${from} i32.sub ${at} v128.load 0 v128.store ${to}`);
  }

  /**
   * Sorts the dice that it is given into a hand, and keeps the highest `room` of them. Each die is
   * passed down the line of those so far, with no branch. `size` is how many there will be, if that is known.
   */
  sorter(room: number, size?: number): DiceSink & { hand: HandCode } {
    const { fn } = this;
    const address = fn.reserve(4 * room + 4);
    const count = fn.temporary("i32");
    const best = times(room <= IN_SCALARS ? room : 0, () => fn.temporary("i32"));
    const faces = size !== undefined && room <= IN_SCALARS ? best.slice(0, size) : undefined;
    const { start, take, finish } =
      room <= IN_SCALARS
        ? this.inScalars(best, address)
        : room <= IN_VECTORS
          ? this.inVectors(room, address)
          : this.inPlace(address, count);
    const counts = size === undefined || room > IN_VECTORS;
    const counted = `${count} ${count} i32.const ${room} i32.lt_s i32.add ${count.set}`;
    return {
      start: `${start} i32.const 0 ${count.set}`,
      take: (face, earlier) => `${take(face, earlier)} ${counts ? counted : ""}`,
      finish: faces ? "" : finish,
      hand: {
        setup: "",
        address,
        size: size === undefined ? count : Math.min(room, size),
        most: room,
        faces,
      },
    };
  }

  private inScalars(best: Local[], address: number): DiceSink {
    const [die, short] = [this.fn.temporary("i32"), this.fn.temporary("i32")];
    const pass = (held: Local): string =>
      `${held} ${die} i32.sub ${short.tee} ${short} i32.const 31 i32.shr_s i32.and ${short.set}
      ${held} ${short} i32.sub ${held.set} ${increase(die, `${short}`)}`;
    return {
      start: best.map((held) => `${LOWEST} ${held.set}`).join(" "),
      take: (face, earlier = best.length) =>
        `${face} ${die.set} ${best.slice(0, earlier).map(pass).join(" ")} ${best[earlier] ? `${die} ${best[earlier].set}` : ""}`,
      finish: best.map((held, i) => `i32.const ${address} ${held} i32.store ${4 * i}`).join(" "),
    };
  }

  private inVectors(room: number, address: number): DiceSink {
    const lines = times(Math.ceil(room / 4), () => this.fn.temporary("v128"));
    const die = this.fn.temporary("v128");
    const pass = (line: Local, i: number): string =>
      `${lines[i - 1] ?? die} ${line} ${SHIFT} ${die} i32x4.min_s ${line} i32x4.max_s ${line.set}`;
    return {
      start: lines.map((line) => `${LOWEST} i32x4.splat ${line.set}`).join(" "),
      take: (face) => `${face} i32x4.splat ${die.set} ${lines.map(pass).reverse().join(" ")}`,
      finish: lines.map((line, i) => `i32.const ${address} ${line} v128.store ${16 * i}`).join(" "),
    };
  }

  private inPlace(address: number, count: Local): DiceSink {
    const [die, before, line] = times(3, () => this.fn.temporary("v128"));
    const [at, last] = [this.fn.temporary("i32"), this.fn.temporary("i32")];
    const take = (face: Local): string =>
      `${count} i32.const 2 i32.shl ${last.tee} ${LOWEST} i32.store ${address}
      ${face} i32x4.splat ${die.tee} ${before.set} i32.const 0 ${at.set}
      loop $line
        ${at} ${before} ${at} v128.load ${address} ${line.tee} ${SHIFT}
        ${die} i32x4.min_s ${line} i32x4.max_s v128.store ${address} ${line} ${before.set}
        ${increase(at, "i32.const 16")} ${at} ${last} i32.le_u br_if $line
      end`;
    return { start: "", take, finish: "" };
  }
}
