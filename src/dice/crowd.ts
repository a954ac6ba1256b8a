import type { Kernel } from "./kernel.js";
import { binomialOdds } from "./odds/binomial.js";
import type { Share } from "./question.js";
import { shareOneByOne, shareYesAndNo } from "./shares.js";

/** Up to this many tries a table is quickest. Beyond it, the kernel's cost does not grow. */
const MOST_TABULATED = 200;
const MOST_CHANCES_KEPT = 64;
const GUIDES = 64;

interface Table {
  /** The chance of each count or fewer. */
  cumulative: Float64Array;
  /** Where to start looking, for each of `GUIDES` equal parts of the unit interval. */
  guide: Uint8Array;
}

function tableOf(tries: number, chance: number): Table {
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
 * Settles plain chances, such as a distraction or attendance, which are not dice. Its tables
 * take only + − × ÷, so they are the same on every machine.
 */
export class Crowd {
  private readonly kernel: Kernel;
  private readonly known = new Map<number, Table[]>();
  private chance = Number.NaN;
  private tables: Table[] = [];
  private next = 0;
  private readonly seen = new Uint32Array(MOST_TABULATED + 1);

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  /** Discards the numbers that were drawn ahead. */
  reset(): void {
    this.next = 0;
  }

  /** How many of `tries` come off, each with that chance. */
  count(tries: number, chance: number): number {
    const { kernel } = this;
    if (tries > MOST_TABULATED) return kernel.binomial(tries, chance);
    if (this.next === 0) this.next = kernel.drawUniforms();
    const drawn = kernel.uniforms[--this.next];
    if (tries === 1) return drawn < chance ? 1 : 0;
    const { cumulative, guide } =
      (chance === this.chance && this.tables[tries]) || this.find(tries, chance);
    let count = guide[(drawn * GUIDES) | 0];
    while (cumulative[count] <= drawn) count++;
    return count;
  }

  /** Settles that for each of `trials` trials, and shares them out by the count. */
  split(tries: number, chance: number, trials: number, share: Share): void {
    if (tries === 1) shareYesAndNo(this.count(trials, chance), trials, share);
    else if (tries > MOST_TABULATED) shareOneByOne(() => this.count(tries, chance), trials, share);
    else {
      const { seen } = this;
      for (let trial = 0; trial < trials; trial++) seen[this.count(tries, chance)]++;
      for (let count = 0; count <= tries; count++) {
        if (seen[count] > 0) share(count, seen[count]);
        seen[count] = 0;
      }
    }
  }

  private find(tries: number, chance: number): Table {
    if (this.known.size > MOST_CHANCES_KEPT) this.known.clear();
    this.chance = chance;
    this.tables = this.known.get(chance) ?? Array(MOST_TABULATED + 1);
    this.known.set(chance, this.tables);
    this.tables[tries] ??= tableOf(tries, chance);
    return this.tables[tries];
  }
}
