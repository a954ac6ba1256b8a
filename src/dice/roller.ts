// The source of randomness for the simulator: one seeded stream, and draws from it.
import type { BulkRoll } from "./bulk/bulk-roll.js";
import { Kernel } from "./bulk/kernel.js";
import { binomialOdds } from "./odds/binomial.js";

/**
 * A `CodeBuffer` starts small, as a roll may be needed only once, and doubles up to the largest.
 */
const FIRST_FILL = 32;
const LARGEST_FILL = 1024;
/**
 * Up to this many tries, a binomial draw is quickest from a table. Beyond it the kernel draws it.
 */
const MOST_TABULATED = 200;
const MOST_CHANCES_KEPT = 64;
const GUIDES = 64;

/**
 * Results of one roll, as `BulkRoll` codes, rolled ahead in a batch and handed out one at a time.
 */
export class CodeBuffer {
  /** Identifies the random stream that it was filled from: see `Roller.buffers`. */
  readonly stream: object;
  private codes = new Float64Array(0);
  private next = 0;

  constructor(stream: object) {
    this.stream = stream;
  }

  take(bulk: BulkRoll, kernel: Kernel): number {
    if (this.next === this.codes.length) {
      const size = Math.min(Math.max(FIRST_FILL, 2 * this.next), LARGEST_FILL, bulk.block(kernel));
      if (size > this.next) this.codes = new Float64Array(size);
      bulk.rollInto(kernel, this.codes, size);
      this.next = 0;
    }
    return this.codes[this.next++];
  }
}

/**
 * Draws a binomial count by inversion, with a guide table (Chen and Asau) to shorten the search.
 */
interface CountTable {
  /** The chance of each count or fewer. */
  cumulative: Float64Array;
  /** Where to start looking, for each of `GUIDES` equal parts of the unit interval. */
  guide: Uint8Array;
}

function makeCountTable(tries: number, chance: number): CountTable {
  const cumulative = binomialOdds(tries, chance);
  for (let count = 1; count < tries; count++) cumulative[count] += cumulative[count - 1];
  cumulative[tries] = 1;
  const guide = new Uint8Array(GUIDES);
  for (let part = 0, count = 0; part < GUIDES; part++) {
    while (cumulative[count] <= part / GUIDES) count++;
    guide[part] = count;
  }
  return { cumulative, guide };
}

/**
 * A seeded random stream: the kernels, and the numbers and dice that were drawn ahead from them.
 */
export class Roller {
  readonly kernel = new Kernel();
  /**
   * The buffers of the present stream, by roll. Seeding makes a new map, so its identity names the
   * stream.
   */
  buffers = new Map<string, CodeBuffer>();
  private uniformsLeft = 0;
  private readonly countTables = new Map<number, CountTable[]>();
  private lastChance = Number.NaN;
  private lastTables: CountTable[] = [];

  /** Starts stream number `index` under the kernel's key, and discards all that was drawn ahead. */
  seed(index: number): void {
    this.kernel.wasm.seed(index);
    this.uniformsLeft = 0;
    this.buffers = new Map();
  }

  /** A number from [0, 1). */
  uniform(): number {
    if (this.uniformsLeft === 0) this.uniformsLeft = this.kernel.wasm.drawUniforms();
    return this.kernel.uniforms[--this.uniformsLeft];
  }

  /** How many of `tries` succeed, each with that chance, as one binomial draw. */
  count(tries: number, chance: number): number {
    if (tries > MOST_TABULATED) return this.kernel.wasm.binomial(tries, chance);
    const drawn = this.uniform();
    if (tries === 1) return drawn < chance ? 1 : 0;
    const { cumulative, guide } =
      (chance === this.lastChance && this.lastTables[tries]) || this.countTable(tries, chance);
    let count = guide[(drawn * GUIDES) | 0];
    while (cumulative[count] <= drawn) count++;
    return count;
  }

  private countTable(tries: number, chance: number): CountTable {
    if (this.countTables.size > MOST_CHANCES_KEPT) this.countTables.clear();
    this.lastChance = chance;
    this.lastTables = this.countTables.get(chance) ?? Array(MOST_TABULATED + 1);
    this.countTables.set(chance, this.lastTables);
    this.lastTables[tries] ??= makeCountTable(tries, chance);
    return this.lastTables[tries];
  }
}
