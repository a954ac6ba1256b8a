// The code that reads sums and counts off eight dice at once, as the bytes of one 64-bit word (SWAR, or SIMD
// within a register). A byte of 0 is no die.
import type { Comparison } from "../../syntax/tree.js";
import type { FunctionBuilder, Local } from "../code/function-builder.js";
import { type IntOperand, read } from "./hands.js";

/** A byte's top bit must be free, to carry the result of a comparison. */
export const MOST_PACKED_SIDES = 127;

/** A sum over some dice: of their faces, of 1 for each, or of 1 for each that compares so with a face. */
export type DiceSum = { of: "faces" | "dice" } | { of: "test"; sign: Comparison; face: IntOperand };

/** Multiplying a word by this adds all its bytes up in the highest. */
const ONES = 0x0101010101010101n;
const PAIRS = "i64.const 0x00ff00ff00ff00ff i64.and";
const TOTAL = `i64.const ${ONES} i64.mul i64.const 56 i64.shr_u i32.wrap_i64`;

/** Leaves just the first so many of the dice, in the last bytes. A shift by 64 would do nothing, so it takes two. */
export function firstOf(bits: Local, dice: IntOperand, fn: FunctionBuilder): string {
  if (typeof dice === "number") return `${bits} i64.const ${64 - 8 * dice} i64.shl ${bits.set}`;
  const half = fn.temporary("i64");
  return `${bits} i32.const 32 ${dice} i32.const 2 i32.shl i32.sub i64.extend_i32_s ${half.tee} i64.shl ${half} i64.shl ${bits.set}`;
}

/** A word with 1 in the byte of each die that shows at least `face` + `more`: adding 128 less that sets such a byte's top bit. */
function atLeast(bits: Local, face: IntOperand, more: number, fn: FunctionBuilder): string {
  let lift: string;
  if (typeof face === "number")
    lift = `i64.const ${ONES * BigInt(128 - Math.max(1, Math.min(128, face + more)))}`;
  else {
    const by = fn.temporary("i32");
    const within = fn.select("i32", "i32.const 127", `${by}`, `${by} i32.const 127 i32.gt_s`);
    lift = `i32.const ${128 - more} ${face} i32.sub ${by.tee} ${by} i32.const 31 i32.shr_s i32.const -1 i32.xor i32.and ${by.set}
      ${within} i64.extend_i32_s i64.const ${ONES} i64.mul`;
  }
  return `${bits} ${lift} i64.add i64.const 7 i64.shr_u i64.const ${ONES} i64.and`;
}

/** The code for a sum over so many dice, whose faces come to `most` at most. */
export function packedSum(
  sum: DiceSum,
  bits: Local,
  dice: IntOperand,
  most: number,
  fn: FunctionBuilder,
): string {
  if (sum.of === "dice") return read(dice);
  if (sum.of !== "test")
    return most < 256
      ? `${bits} ${TOTAL}`
      : `${bits} ${PAIRS} ${bits} i64.const 8 i64.shr_u ${PAIRS} i64.add
        i64.const 0x0001000100010001 i64.mul i64.const 48 i64.shr_u i32.wrap_i64`;
  const { face } = sum;
  const sign = sum.sign === "=" && face === 1 ? "<=" : sum.sign;
  const from = (more: number): string => atLeast(bits, face, more, fn);
  const some =
    sign === "=" || sign === "!="
      ? `${from(0)} ${from(1)} i64.sub`
      : from(Number(sign === ">" || sign === "<="));
  return sign === "=" || sign[0] === ">"
    ? `${some} ${TOTAL}`
    : `${read(dice)} ${some} ${TOTAL} i32.sub`;
}
