// The code for `binomial(tries, chance)`: how many of some tries succeed.
//
// If the chance is fixed for the situation, up to `MOST_TABULATED` tries are drawn by inversion with
// a guide table (Chen and Asau), which the player fills before a cell's trials. Ten random bits pick a
// cell of the guide, and about 99 times in 100 that settles the count. Any other tries are left to the
// host, which draws their count from a seed that comes out of the tray of bits. Either way the count
// depends only on the trays, so a trial that is played again has the same luck.

import { Kernel } from "../../../dice/bulk/kernel.js";
import { binomialOdds } from "../../../dice/odds/binomial.js";
import type { Params } from "../../../systems/parameters.js";
import { type Instruction, slotsIn, type Term } from "../../compile/program.js";
import { Memory } from "../../run/terms.js";
import { HOST_BINOMIAL } from "../code/assembler.js";
import { as, type FunctionBuilder, increase } from "../code/function-builder.js";
import type { Trays } from "../code/trays.js";
import { read } from "../terms/hands.js";
import type { Terms } from "../terms/terms.js";

/** A guide's byte has seven bits for a count, and this flag if its cell holds more counts than that one. */
const MIXED = 128;
const MOST_TABULATED = MIXED - 1;
const CELLS = 1024;
/** A row for each number of tries: the guide, and then as doubles the chance of each count or fewer. */
const ROW_BYTES = CELLS + 8 * MIXED;

export interface BinomialTable {
  address: number;
  /** It has a row for each number of tries up to this. */
  tries: number;
  chance: Term;
  /** The value of that chance for which it was last filled. */
  filledFor?: number;
}

let spare: Kernel | undefined;

/** The host's binomial draw, which depends on nothing but its arguments: `uniform` seeds a stream for this one draw. */
export function seededBinomial(tries: number, chance: number, uniform: number): number {
  spare ??= new Kernel();
  // The kernel multiplies a seed by 3, which must stay exact.
  spare.wasm.seed(Math.floor(uniform * 2 ** 51));
  return spare.wasm.binomial(tries, chance);
}

export function fillTable(table: BinomialTable, p: Params, buffer: ArrayBuffer): void {
  const { address, tries } = table;
  const chance = new Memory(0).function(table.chance)(p);
  // An impossible chance is a fault, at which the code gives up before it reads the table.
  if (chance < 0 || chance > 1 || chance === table.filledFor) return;
  table.filledFor = chance;
  for (let row = 0; row <= tries; row++) {
    const guide = new Uint8Array(buffer, address + row * ROW_BYTES, CELLS);
    const cumulative = new Float64Array(buffer, guide.byteOffset + CELLS, row + 1);
    cumulative.set(binomialOdds(row, chance));
    for (let count = 1; count < row; count++) cumulative[count] += cumulative[count - 1];
    // No rounding can then take a search past the last count.
    cumulative[row] = Infinity;
    for (let cell = 0, count = 0; cell < CELLS; cell++) {
      while (cumulative[count] <= cell / CELLS) count++;
      guide[cell] = count + (cumulative[count] < (cell + 1) / CELLS ? MIXED : 0);
    }
  }
}

export class Binomials {
  readonly tables: BinomialTable[] = [];
  private readonly fn: FunctionBuilder;
  private readonly trays: Trays;

  constructor(fn: FunctionBuilder, trays: Trays) {
    this.fn = fn;
    this.trays = trays;
  }

  private tableFor(chance: Term, tries: number): BinomialTable {
    let table = this.tables.find((each) => each.chance === chance && each.tries === tries);
    if (!table) {
      table = { address: this.fn.reserveRound((tries + 1) * ROW_BYTES), tries, chance };
      this.tables.push(table);
    }
    return table;
  }

  /** Code that leaves the successes among `tries` on the stack. The table must have a row for so many. */
  private lookUp({ address }: BinomialTable, tries: string): string {
    const { fn, trays } = this;
    const [row, cell, count] = [0, 1, 2].map(() => fn.temporary("i32"));
    const uniform = fn.temporary("f64");
    return `${tries} i32.const ${ROW_BYTES} i32.mul i32.const ${address} i32.add ${row.tee}
      ${trays.sixteenBits} i32.const ${CELLS - 1} i32.and ${cell.tee} i32.add i32.load8_u 0 ${count.tee}
      i32.const ${MIXED} i32.ge_u if void
        ${cell} f64.convert_i32_s ${trays.uniform} f64.add f64.const ${1 / CELLS} f64.mul ${uniform.set}
        ${increase(count, `i32.const ${-MIXED - 1}`)}
        loop $search
          ${increase(count, "i32.const 1")}
          ${row} ${count} i32.const 3 i32.shl i32.add f64.load ${CELLS} ${uniform} f64.le br_if $search
        end
      end ${count}`;
  }

  /**
   * Code that leaves an instruction's count on the stack. Counting may stop anywhere past the count
   * that is enough.
   */
  write({ args: [triesTerm, chanceTerm, enough] }: Instruction, terms: Terms): string {
    const { fn, trays } = this;
    const [setup, tries] = terms.whole(triesTerm);
    const mostTries = terms.boundsOf(triesTerm).most;
    const value = terms.value(chanceTerm);
    const [chance, count] = [fn.temporary("f64"), fn.temporary("i32")];
    const mayBeWrong = value.bounds.least < 0 || value.bounds.most > 1;
    const wrong = `${chance} f64.const 0 f64.lt ${chance} f64.const 1 f64.gt i32.or`;
    const byHost = (some: string): string =>
      `${some} ${chance} ${trays.uniform} call ${HOST_BINOMIAL}`;
    let drawn: string;
    if (slotsIn([chanceTerm]).length > 0) drawn = `${byHost(read(tries))} ${count.set}`;
    else {
      const table = this.tableFor(chanceTerm, Math.min(MOST_TABULATED, mostTries));
      const rest = `${read(tries)} i32.const ${MOST_TABULATED} i32.sub`;
      const isShort = enough
        ? `${terms.numbers.compare("<", count.value, terms.value(enough))} i32.and`
        : "";
      const first = terms.numbers.extreme(
        "min",
        { type: "i32", code: read(tries) },
        { type: "i32", code: `i32.const ${MOST_TABULATED}` },
      );
      drawn =
        mostTries <= MOST_TABULATED
          ? `${this.lookUp(table, read(tries))} ${count.set}`
          : `${this.lookUp(table, first.code)} ${count.set}
            ${rest} i32.const 0 i32.gt_s ${isShort} if void ${increase(count, byHost(rest))} end`;
    }
    return `${setup} ${as("f64", value)} ${chance.set} ${mayBeWrong ? fn.giveUpIf(wrong) : ""}
      ${drawn} ${fn.note(`${count} f64.convert_i32_s`)} ${count}`;
  }
}
