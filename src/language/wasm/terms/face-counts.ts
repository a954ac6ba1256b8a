// The code for a hand as face counts: one 16-byte vector, whose byte i counts the dice that show i or more.
// So the dice 3, 1, 1 are the bytes 3, 3, 1, 1, 0, ..., and faces go from 0 to 15. Such a hand needs
// no sorting: hands are joined by adding, and a keep or a question takes a few instructions however many dice there are.
import type { Keep } from "../../../dice/roll.js";
import type { Bounds } from "../../compile/analyses/bounds.js";
import type { Comparison } from "../../syntax/tree.js";
import { type FunctionBuilder, increase, type Local } from "../code/function-builder.js";
import type { Trays } from "../code/trays.js";
import { type HandCode, type IntOperand, read } from "./hands.js";

const LANES = 16;
const MOST_COUNTED = 255;
/** Up to so many cards are drawn with no loop. */
const MOST_UNROLLED = 8;
const NONE = "i32.const 0 i8x16.splat";
const FIRST = "i8x16.extract_lane_u 0";

/** Of two vectors, the bytes at these places. */
function shuffle(place: (lane: number) => number): string {
  return `i8x16.shuffle ${Array.from({ length: LANES }, (_, lane) => place(lane)).join(" ")}`;
}

/** Whether a hand with these bounds fits in face counts. */
export function isCountable({ isHand, least, most, dice }: Bounds): boolean {
  return isHand && least >= 0 && most < LANES && dice <= MOST_COUNTED;
}

export function packedCounts(faces: readonly number[]): Uint8Array {
  return Uint8Array.from(
    { length: LANES },
    (_, lane) => faces.filter((face) => face >= lane).length,
  );
}

/** The dice that have these counts, from the highest. */
export function facesOf(counts: Uint8Array): number[] {
  const faces: number[] = [];
  for (let face = LANES - 1; face >= 0; face--)
    while (faces.length < counts[face]) faces.push(face);
  return faces;
}

/** Each method takes and gives code that leaves a vector or a number on the stack. */
export class FaceCounts {
  private readonly fn: FunctionBuilder;
  private faces: number | undefined;

  constructor(fn: FunctionBuilder) {
    this.fn = fn;
  }

  fixed(faces: readonly number[]): string {
    if (faces.length === 0) return NONE;
    const bytes = packedCounts(faces);
    return `i32.const ${this.fn.constant([...new Int32Array(bytes.buffer)])} v128.load 0`;
  }

  /** The bytes 0 to 15. */
  private get lanes(): string {
    this.faces ??= this.fn.constant([0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c]);
    return `i32.const ${this.faces} v128.load 0`;
  }

  /** Counts the dice that `each` hands over. */
  of(each: (take: (face: Local) => string) => string): string {
    const { fn } = this;
    const [counts, faces] = [fn.temporary("v128"), fn.temporary("v128")];
    // A comparison that holds gives −1.
    const take = (face: Local): string =>
      `${counts} ${face} i8x16.splat ${faces} i8x16.ge_u i8x16.sub ${counts.set}`;
    return `${NONE} ${counts.set} ${this.lanes} ${faces.set} ${each(take)} ${counts}`;
  }

  /** A number, clamped to the range from 0 to `most`, in every byte. */
  private spread(number: string, most: number): string {
    const { fn } = this;
    const local = fn.temporary("i32");
    const capped = fn.select(
      "i32",
      `i32.const ${most}`,
      `${local}`,
      `${local} i32.const ${most} i32.gt_s`,
    );
    return `${number} ${local.tee} ${local} i32.const 31 i32.shr_s i32.const -1 i32.xor i32.and ${local.set} ${capped} i8x16.splat`;
  }

  kept(counts: string, { end, drop }: Omit<Keep, "dice">, dice: IntOperand): string {
    const all = this.fn.temporary("v128");
    const some =
      typeof dice === "number"
        ? `i32.const ${Math.min(dice, MOST_COUNTED)} i8x16.splat`
        : this.spread(`${dice}`, MOST_COUNTED);
    const fromTop =
      end === "highest" ? some : `${all} ${all} ${shuffle(() => 0)} ${some} i8x16.sub_sat_u`;
    return `${counts} ${all.tee} ${fromTop} ${(end === "highest") === drop ? "i8x16.sub_sat_u" : "i8x16.min_u"}`;
  }

  /** From face counts, how many dice show just each face. */
  private apart(counts: string): string {
    const all = this.fn.temporary("v128");
    return `${counts} ${all.tee} ${this.above(`${all}`)} i8x16.sub`;
  }

  /** The inverse of `apart`, by a suffix sum. */
  private gathered(apart: string): string {
    const all = this.fn.temporary("v128");
    const sums = [1, 2, 4, 8].map(
      (by) => `${all.tee} ${all} ${NONE} ${shuffle((lane) => lane + by)} i8x16.add`,
    );
    return `${apart} ${sums.join(" ")}`;
  }

  without(counts: string, others: string): string {
    return this.gathered(`${this.apart(counts)} ${this.apart(others)} i8x16.sub_sat_u`);
  }

  only(counts: string, sign: Comparison, face: IntOperand): string {
    const from = (more: number): string =>
      `${this.lanes} ${this.spread(`${read(face)} i32.const ${more} i32.add`, LANES)} i8x16.ge_u`;
    const some =
      sign === "=" || sign === "!="
        ? `${from(0)} ${from(1)} v128.andnot`
        : from(Number(sign === ">" || sign === "<="));
    const isRest = sign !== "=" && sign[0] !== ">";
    return this.gathered(`${this.apart(counts)} ${some} ${isRest ? "v128.andnot" : "v128.and"}`);
  }

  /** Draws so many cards into `hand`, each from those that are left. The deck is within `bounds`. */
  draw(
    from: { counts: string; size?: string },
    bounds: Bounds,
    cards: IntOperand,
    trays: Trays,
    hand: Local,
  ): string {
    const { fn } = this;
    const [deck, rest] = [fn.temporary("v128"), fn.temporary("v128")];
    const [size, last, place, face] = [0, 1, 2, 3].map(() => fn.temporary("i32"));
    const bits = fn.temporary("i64");
    const source = trays.cardsOf(
      size,
      bounds.dice,
      typeof cards === "number" ? Math.max(1, cards) : 1,
    );
    const card = `${rest} ${place} i8x16.splat i8x16.ge_u`;
    // The interpreter draws by place in the whole deck, so the place recorded is that of the first such card not yet taken.
    const uniform = (): string =>
      `${this.sum(`${NONE} ${card} i8x16.sub`, LANES)} ${face.set}
      ${this.count(`${deck}`, "<", face)} ${this.count(`${deck} ${rest} i8x16.sub`, "=", face)} i32.add
      f64.convert_i32_s f64.const 0.5 f64.add ${this.size(`${deck}`)} f64.convert_i32_s f64.div`;
    const one = `${source.next(bits, 0)} ${place.set} ${fn.records ? fn.note(uniform()) : ""}
      ${rest} ${card} i8x16.add ${rest.set} ${increase(size, "i32.const -1")}`;
    let all = `${size} ${read(cards)} i32.sub ${last.set} block $drawn loop $card
      ${size} i32.eqz ${size} ${last} i32.eq i32.or br_if $drawn ${source.draw(bits, 1)} ${one} br $card end end`;
    if (typeof cards === "number" && cards <= MOST_UNROLLED) {
      const { batch } = source;
      const written = Array.from({ length: cards }, (_, index) =>
        index % batch === 0 ? `${source.draw(bits, Math.min(batch, cards - index))} ${one}` : one,
      ).join(" ");
      all =
        bounds.fewest >= cards
          ? written
          : `${size} ${read(cards)} i32.ge_u if void ${written} else ${all} end`;
    }
    return `${from.counts} ${deck.tee} ${rest.set} ${from.size ?? this.size(`${deck}`)} ${size.set} ${all} ${deck} ${rest} i8x16.sub ${hand.set}`;
  }

  size(counts: string): string {
    return `${counts} ${FIRST}`;
  }

  /** The same counts of the dice that show more than each face. */
  private above(counts: string): string {
    return `${counts} ${NONE} ${shuffle((lane) => lane + 1)}`;
  }

  /** The total of the dice, which is `most` at most. */
  sum(counts: string, most: number): string {
    const all = this.fn.temporary("v128");
    const halves = `${all.tee} i64x2.extract_lane 0 ${all} i64x2.extract_lane 1 i64.add`;
    return most < 256
      ? `${this.above(counts)} ${halves} i64.const 0x0101010101010101 i64.mul i64.const 56 i64.shr_u i32.wrap_i64`
      : `${this.above(counts)} i16x8.extadd_pairwise_i8x16_u ${halves} i64.const 0x0001000100010001 i64.mul i64.const 48 i64.shr_u i32.wrap_i64`;
  }

  count(counts: string, sign: Comparison, face: IntOperand): string {
    const all = this.fn.temporary("v128");
    const atLeast = (more: number): string => {
      if (typeof face !== "number")
        return `${all} ${this.spread(`${face} i32.const ${more} i32.add`, LANES)} i8x16.swizzle ${FIRST}`;
      const lane = Math.max(0, face + more);
      return lane < LANES ? `${all} i8x16.extract_lane_u ${lane}` : "i32.const 0";
    };
    const some =
      sign === "=" || sign === "!="
        ? `${atLeast(0)} ${atLeast(1)} i32.sub`
        : atLeast(Number(sign === ">" || sign === "<="));
    const isRest = sign !== "=" && sign[0] !== ">";
    return `${counts} ${all.set} ${isRest ? `${all} ${FIRST} ${some} i32.sub` : some}`;
  }

  matches(counts: string): string {
    const all = this.fn.temporary("v128");
    const folds = [8, 4, 2, 1].map(
      (by) => `${all.tee} ${all} ${all} ${shuffle((lane) => (lane + by) % LANES)} i8x16.max_u`,
    );
    return `${this.apart(counts)} ${folds.join(" ")} ${FIRST}`;
  }

  /** The dice in memory, from the highest. There are no more than `most`. */
  listed(counts: string, most: number): HandCode {
    const { fn } = this;
    const address = fn.reserve(4 * most);
    const [left, size, at] = [fn.temporary("v128"), fn.temporary("i32"), fn.temporary("i32")];
    const one = { end: "highest", drop: false } as const;
    const setup = `${counts} ${left.tee} ${FIRST} ${size.set} i32.const 0 ${at.set}
      loop $die
        ${at} i32.const 2 i32.shl ${this.sum(this.kept(`${left}`, one, 1), LANES)} i32.store ${address}
        ${this.kept(`${left}`, { ...one, drop: true }, 1)} ${left.set}
        ${increase(at, "i32.const 1")} ${at} ${read(most <= 4 ? most : size)} i32.lt_u br_if $die
      end`;
    return { setup, address, size, most };
  }
}
