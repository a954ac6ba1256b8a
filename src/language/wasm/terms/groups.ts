// The code for people and groups of them, as run/seats.ts has functions for them. A person is a seat
// number, and a group is a mask with a bit for each seat. The interpreter renumbers seats between turns,
// so that alike trials pool. Here each trial is played alone, and so they never change.
import type { Applied } from "../../compile/program.js";
import { as, CANNOT_COMPILE, type FunctionBuilder } from "../code/function-builder.js";
import type { NumberTerms } from "./slots.js";

/** Code that leaves an i32. */
export function groupOperation(
  { op, args }: Applied,
  terms: NumberTerms,
  fn: FunctionBuilder,
): string {
  const of = (index: number): string => as("i32", terms.value(args[index]));
  switch (op) {
    case "alone":
      return `i32.const 1 ${of(0)} i32.shl`;
    case "union":
      return `${of(0)} ${of(1)} i32.or`;
    case "common":
      return `${of(0)} ${of(1)} i32.and`;
    case "less":
      return `${of(0)} ${of(1)} i32.const -1 i32.xor i32.and`;
    case "members":
      return `${of(0)} i32.popcnt`;
    case "next": {
      // The second argument is who should come first. If that is always seat 0, the lowest seat will do.
      if (args.length === 1 || terms.boundsOf(args[1]).most === 0) return `${of(0)} i32.ctz`;
      const [all, first] = [fn.temporary("i32"), fn.temporary("i32")];
      const isIn = `${all} ${first} i32.shr_u i32.const 1 i32.and`;
      return `${of(0)} ${all.set} ${of(1)} ${first.set} ${fn.select("i32", `${first}`, `${all} i32.ctz`, isIn)}`;
    }
    default:
      throw CANNOT_COMPILE;
  }
}
