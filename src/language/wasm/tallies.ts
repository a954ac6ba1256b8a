// The code that records a finished trial's tallies. Each tally has a histogram in memory, and an overflow
// list for the values that fall outside it.
import type { Bounds } from "../compile/analyses/bounds.js";
import { as, type FunctionBuilder, type Local, type NumberType } from "./code/function-builder.js";

/** The most trials of one call, which is the most that a list must hold. */
export const BLOCK = 2048;
const MOST_BINS = 16_384;

export interface TallyAddresses {
  /** A 32-bit count for each value from `least` up. */
  histogram: number;
  least: number;
  bins: number;
  /** The length of the list, in bytes, and then from 8 bytes on a double for each value. */
  list: number;
}

/** Code that adds to the 32-bit number at `offset` past an address. */
export function count(address: string, offset: number, by = "i32.const 1"): string {
  return `${address} ${address} i32.load ${offset} ${by} i32.add i32.store ${offset}`;
}

/** Reserves a tally's histogram and list, and gives the code that records its value. */
export function tallyCounter(
  fn: FunctionBuilder,
  tally: Local,
  bounds: Bounds,
): TallyAddresses & { code: string } {
  const type = tally.type as NumberType;
  const least = Math.max(bounds.least, Math.min(bounds.most - MOST_BINS + 1, -MOST_BINS / 2));
  const bins = Math.min(MOST_BINS, bounds.most - least + 1);
  const [histogram, list] = [fn.reserve(4 * bins), fn.reserve(8 + 8 * BLOCK)];
  const bin = fn.local(type);
  const find = `${tally} ${type}.const ${least} ${type}.sub ${bin.set}`;
  const counted = count(`${as("i32", bin.value)} i32.const 2 i32.shl`, histogram);
  const listed = `i32.const 0 i32.load ${list} ${as("f64", tally.value)} f64.store ${list + 8} ${count("i32.const 0", list, "i32.const 8")}`;
  const code =
    bounds.most - bounds.least < bins
      ? `${find} ${counted}`
      : `${find} ${bin} ${type}.const ${bins} ${type}.lt_u if void ${counted} else ${listed} end`;
  return { histogram, least, bins, list, code };
}
