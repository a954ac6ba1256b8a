import type { Bulk } from "./bulk.js";
import { Kernel } from "./kernel.js";
import { binomialOdds } from "./odds/binomial.js";

const FIRST_FILL = 32;
const LARGEST_FILL = 1024;
/** Up to this many tries a table is quickest. Beyond it, the kernel's cost does not grow. */
const MOST_TABULATED = 200;
const MOST_CHANCES_KEPT = 64;
const GUIDES = 64;

/** Codes of one roll, which are rolled ahead and handed out one at a time. */
export class Tray {
  /** Which of its roller's streams it was filled from. */
  readonly stream: object;
  private codes = new Float64Array(0);
  private next = 0;

  constructor(stream: object) {
    this.stream = stream;
  }

  take(bulk: Bulk, kernel: Kernel): number {
    if (this.next === this.codes.length) {
      const size = Math.min(Math.max(FIRST_FILL, 2 * this.next), LARGEST_FILL, bulk.block(kernel));
      if (size > this.next) this.codes = new Float64Array(size);
      bulk.rollInto(kernel, this.codes, size);
      this.next = 0;
    }
    return this.codes[this.next++];
  }
}

interface CountTable {
  /** The chance of each count or fewer. */
  cumulative: Float64Array;
  /** Where to start looking, for each of `GUIDES` equal parts of the unit interval. */
  guide: Uint8Array;
}

function countTableOf(tries: number, chance: number): CountTable {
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

/** A seeded stream of chance: the kernels, and what has been drawn from them ahead of its use. */
export class Roller {
  readonly kernel = new Kernel();
  /** The trays of the present stream, by roll. A new map stands for a new stream. */
  trays = new Map<string, Tray>();
  private uniformsLeft = 0;
  private readonly countTables = new Map<number, CountTable[]>();
  private lastChance = Number.NaN;
  private lastTables: CountTable[] = [];

  /** Starts stream number `index` of the kernel's family. Nothing that was drawn ahead is carried into it. */
  seed(index: number): void {
    this.kernel.steps.seed(index);
    this.uniformsLeft = 0;
    this.trays = new Map();
  }

  /** A number from [0, 1). */
  uniform(): number {
    if (this.uniformsLeft === 0) this.uniformsLeft = this.kernel.steps.drawUniforms();
    return this.kernel.uniforms[--this.uniformsLeft];
  }

  /** How many of `tries` come off, each with that chance. A plain chance is not a die, so this is one binomial draw. */
  count(tries: number, chance: number): number {
    if (tries > MOST_TABULATED) return this.kernel.steps.binomial(tries, chance);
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
    this.lastTables[tries] ??= countTableOf(tries, chance);
    return this.lastTables[tries];
  }
}
