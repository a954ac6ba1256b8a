// The code that makes a sorted hand (hands.ts) of numbers or of other hands, and that draws cards from one.
import { MOST_DICE } from "../../../dice/roll.js";
import { type FunctionBuilder, increase, type Local } from "../code/function-builder.js";
import type { Trays } from "../code/trays.js";
import { type HandCode, type Hands, type IntOperand, LOWEST, read } from "./hands.js";

/** Of two vectors, the last three lanes of the first and the first of the second. */
const SHIFT = `i8x16.shuffle ${Array.from({ length: 16 }, (_, byte) => 4 + byte).join(" ")}`;
/** A hand of up to so many vectors is worked on with no loop. */
const MOST_VECTORS = 16;

export class Cards {
  private readonly fn: FunctionBuilder;
  private readonly hands: Hands;

  constructor(fn: FunctionBuilder, hands: Hands) {
    this.fn = fn;
    this.hands = hands;
  }

  fixed(faces: readonly number[]): HandCode {
    const address = this.fn.constant([...faces]);
    return { setup: "", address, size: faces.length, most: faces.length };
  }

  /** So many dice, of which the first shows `top`, and each of the others `fall` less than the last. */
  run(setup: string, top: IntOperand, dice: IntOperand, fall: number, most: number): HandCode {
    const { fn } = this;
    const address = fn.reserve(4 * most);
    const face = fn.temporary("i32");
    const start = `${setup} ${read(top)} ${face.set}`;
    if (dice === 1) return { setup: start, address, size: 1, most: 1, faces: [face] };
    const [size, at] = [fn.temporary("i32"), fn.temporary("i32")];
    // After a deferred fault the number of dice may be anything, so it is capped.
    return {
      setup: `${start} ${read(dice)} i32.const ${most} ${read(dice)} i32.const ${most} i32.lt_u select ${size.set}
        i32.const 0 ${at.set} loop $fill
          ${at} i32.const 2 i32.shl ${face} i32.store ${address} ${increase(face, `i32.const ${-fall}`)}
          ${increase(at, "i32.const 1")} ${at} ${size} i32.lt_u br_if $fill
        end`,
      address,
      size,
      most,
    };
  }

  range(setup: string, least: IntOperand, top: IntOperand, most: number): HandCode {
    const { fn } = this;
    const dice = fn.temporary("i32");
    const counted = `${read(top)} ${read(least)} i32.sub i32.const 1 i32.add ${dice.tee}
      i32.const 0 ${dice} i32.const 0 i32.gt_s select ${dice.set}`;
    const guard = most < MOST_DICE ? "" : fn.faultIf(`${dice} i32.const ${MOST_DICE} i32.gt_s`);
    return this.run(`${setup} ${counted} ${guard}`, top, dice, 1, most);
  }

  /** The dice for which `holds` gives 1. */
  only(hand: HandCode, setup: string, holds: (face: Local) => string): HandCode {
    const address = this.fn.reserve(4 * hand.most);
    const size = this.fn.temporary("i32");
    const each = (face: Local): string =>
      `${size} i32.const 2 i32.shl ${face} i32.store ${address} ${increase(size, holds(face))}`;
    return {
      setup: `${hand.setup} ${setup} i32.const 0 ${size.set} ${this.hands.each(hand, each)}`,
      address,
      size,
      most: hand.most,
    };
  }

  /** A hand less one die for each of the `others` that it has. The dice after each move up a place, a vector at a time. */
  without(from: HandCode, others: HandCode): HandCode {
    const { fn, hands } = this;
    const { most } = from;
    const vectors = Math.ceil(most / 4);
    const address = fn.reserve(16 * vectors + 16);
    const [size, at] = [fn.temporary("i32"), fn.temporary("i32")];
    const [wanted, found, line] = [0, 1, 2].map(() => fn.temporary("v128"));
    const over = (body: (at: string, offset: number) => string): string =>
      vectors <= MOST_VECTORS
        ? Array.from({ length: vectors }, (_, i) => body("i32.const 0", address + 16 * i)).join(" ")
        : `i32.const 0 ${at.set} loop $lines ${body(`${at}`, address)}
          ${increase(at, "i32.const 16")} ${at} ${size} i32.const 2 i32.shl i32.lt_u br_if $lines end`;
    // Whatever lies past the last die must not be mistaken for one.
    const blank = `${read(from.size)} ${size.tee} i32.const 2 i32.shl ${at.set} loop $blank
      ${at} ${LOWEST} i32x4.splat v128.store ${address}
      ${increase(at, "i32.const 16")} ${at} i32.const ${16 * vectors} i32.le_u br_if $blank end`;
    const take = (face: Local): string =>
      `${face} i32x4.splat ${wanted.set} i32.const 0 i32x4.splat ${found.set}
      ${over((to, offset) => `${to} v128.load ${offset} ${wanted} i32x4.eq ${found} v128.or ${found.set}`)}
      ${size} ${found} v128.any_true ${at.tee} i32.sub ${size.set}
      ${fn.select("i32", `${face}`, LOWEST, `${at}`)} i32x4.splat ${wanted.set}
      ${over(
        (
          to,
          offset,
        ) => `${to} ${to} v128.load ${offset} ${line.tee} ${line} ${to} v128.load ${offset + 16} ${SHIFT}
          ${line} ${wanted} i32x4.gt_s v128.bitselect v128.store ${offset}`,
      )}`;
    return {
      setup: `${from.setup} ${others.setup} ${hands.copy(from, address)} ${blank} ${hands.each(others, take)}`,
      address,
      size,
      most,
    };
  }

  /** Draws by rejection, as dice/hand.ts does: it picks a place in the deck, and picks again if that card is taken. */
  draw(
    deck: Pick<HandCode, "size" | "most">,
    cards: IntOperand,
    trays: Trays,
    take: (place: Local) => string,
  ): string {
    if (deck.most === 0) return "";
    const { fn } = this;
    const [left, place] = [fn.temporary("i32"), fn.temporary("i32")];
    const [bits, taken] = [fn.temporary("i64"), fn.temporary("i64")];
    const source = trays.throwsOf(deck.size, deck.most, 1);
    const size = read(deck.size);
    // A bit for each card that is taken. Those of a small deck fit in one local.
    const words = Math.ceil(deck.most / 64);
    const marks = words > 1 ? fn.reserve(8 * words) : undefined;
    const word = `${place} i32.const 6 i32.shr_u i32.const 3 i32.shl`;
    const clear =
      marks === undefined
        ? `i64.const 0 ${taken.set}`
        : Array.from(
            { length: words },
            (_, i) => `i32.const ${8 * i} i64.const 0 i64.store ${marks}`,
          ).join(" ");
    const bit = `i64.const 1 ${place} i64.extend_i32_s i64.shl`;
    const uniform = `${size} ${place} i32.sub f64.convert_i32_s f64.const 0.5 f64.sub ${size} f64.convert_i32_s f64.div`;
    const one = `loop $again
        ${source.draw(bits, 1)} ${source.next(bits, 0)} i32.const 1 i32.sub ${place.set}
        ${marks === undefined ? "" : `${word} i64.load ${marks} ${taken.set}`}
        ${taken} ${bit} i64.and i64.eqz i32.eqz br_if $again
      end
      ${taken} ${bit} i64.or ${taken.set} ${marks === undefined ? "" : `${word} ${taken} i64.store ${marks}`}
      ${fn.note(uniform)}
      ${take(place)}`;
    return `${clear} ${fn.select("i32", read(cards), size, `${read(cards)} ${size} i32.lt_u`)} ${left.tee}
      if void loop $cards ${one} ${increase(left, "i32.const -1")} ${left} br_if $cards end end`;
  }
}
