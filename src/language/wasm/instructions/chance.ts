// The code for `chance(x)`.
import type { Term } from "../../compile/program.js";
import { as, type FunctionBuilder } from "../code/function-builder.js";
import type { Trays } from "../code/trays.js";
import type { Terms } from "../terms/terms.js";

/**
 * Code that leaves 1 if a uniform random number is below the chance, and otherwise 0. The first 16 bits
 * of the two are compared, and the `rest` of the random number is drawn only if those tie.
 */
export function chanceCode(term: Term, terms: Terms, trays: Trays, fn: FunctionBuilder): string {
  const value = terms.value(term);
  const [chance, rest] = [fn.temporary("f64"), fn.temporary("f64")];
  const [first, edge, happens] = [0, 1, 2].map(() => fn.temporary("i32"));
  const both = (low: string, high: string): string =>
    `${chance} f64.const 0 f64.${low} ${chance} f64.const 1 f64.${high}`;
  const { least, most } = value.bounds;
  const scaled = `${chance} f64.const 65536 f64.mul`;
  return `${as("f64", value)} ${chance.set} ${least < 0 || most > 1 ? fn.giveUpIf(`${both("lt", "gt")} i32.or`) : ""}
    f64.const 0.5 ${rest.set} ${trays.sixteenBits} ${first.tee}
    ${least === most ? `i32.const ${Math.floor(65_536 * Math.min(1, Math.abs(most)))}` : `${scaled} i32.trunc_sat_f64_s`} ${edge.tee} i32.lt_s ${happens.set}
    ${first} ${edge} i32.eq if void
      ${trays.uniform} ${rest.tee} ${scaled} ${edge} f64.convert_i32_s f64.sub f64.lt ${happens.set}
    end
    ${fn.note(`${first} f64.convert_i32_s ${rest} f64.add f64.const 65536 f64.div`, `${both("gt", "lt")} i32.and`)}
    ${happens}`;
}
