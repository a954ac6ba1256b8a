// The code for `chance(x)`.
import type { Term } from "../../compile/program.js";
import { as, type FunctionBuilder } from "../code/function-builder.js";
import type { Trays } from "../code/trays.js";
import type { Terms } from "../terms/terms.js";

/**
 * Code that leaves 1 if a uniform random number is below the chance, and otherwise 0. The number's
 * `high` 16 bits are compared with the chance's, the `threshold`, and its `rest` is drawn only if
 * those tie. When a trial is being recorded for the interpreter to replay, `fn.note` records the
 * whole number.
 */
export function chanceCode(term: Term, terms: Terms, trays: Trays, fn: FunctionBuilder): string {
  const value = terms.value(term);
  const [chance, rest] = [fn.temporary("f64"), fn.temporary("f64")];
  const [high, threshold, happens] = [0, 1, 2].map(() => fn.temporary("i32"));
  const rangeTests = (toZero: string, toOne: string): string =>
    `${chance} f64.const 0 f64.${toZero} ${chance} f64.const 1 f64.${toOne}`;
  const { least, most } = value.bounds;
  const scaled = `${chance} f64.const 65536 f64.mul`;
  return `${as("f64", value)} ${chance.set} ${least < 0 || most > 1 ? fn.giveUpIf(`${rangeTests("lt", "gt")} i32.or`) : ""}
    f64.const 0.5 ${rest.set} ${trays.sixteenBits} ${high.tee}
    ${least === most ? `i32.const ${Math.floor(65_536 * Math.min(1, Math.abs(most)))}` : `${scaled} i32.trunc_sat_f64_s`} ${threshold.tee} i32.lt_s ${happens.set}
    ${high} ${threshold} i32.eq if void
      ${trays.uniform} ${rest.tee} ${scaled} ${threshold} f64.convert_i32_s f64.sub f64.lt ${happens.set}
    end
    ${fn.note(`${high} f64.convert_i32_s ${rest} f64.add f64.const 65536 f64.div`, `${rangeTests("gt", "lt")} i32.and`)}
    ${happens}`;
}
