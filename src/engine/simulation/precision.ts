// Sequential sampling for `--precision`: a cell is simulated until all its intervals are narrow enough.
import { type Counts, merge } from "../counts.js";
import { margin, wilson } from "./intervals.js";

/** If no trial has met the condition in this many chunks, it may be impossible, and the cell stops. */
const PATIENCE = 8;

/** The chances that must reach the precision: each outcome and event, and the condition if any trial failed it. */
function chancesIn({ hits, trials, rejected }: Counts): [hits: number, trials: number][] {
  const chances = trials > 0 ? hits.map((count): [number, number] => [count, trials]) : [];
  return rejected > 0 ? [...chances, [trials, trials + rejected]] : chances;
}

/**
 * The counts of one cell. Chunks come back from the workers in any order, but are merged in the order
 * of their numbers, with a test after each. So where it stops does not depend on the workers.
 */
export class SequentialSample {
  counts: Counts | undefined;
  /** Whether the precision has been reached. */
  reached = false;
  /** Chunks merged, and chunks asked for. */
  merged = 0;
  asked = 1;
  /** Chunks that came before their turn, by number. */
  private readonly early = new Map<number, Counts>();

  receive(from: number, chunks: Counts[], precision: number): void {
    for (const [offset, counts] of chunks.entries()) this.early.set(from + offset, counts);
    while (!this.reached && this.early.has(this.merged)) {
      this.counts = merge(this.counts, this.early.get(this.merged) as Counts);
      this.early.delete(this.merged++);
      this.reached =
        (this.counts.trials > 0 || this.merged >= PATIENCE) &&
        chancesIn(this.counts).every((chance) => margin(wilson(...chance)) <= precision);
    }
    if (this.reached) this.early.clear();
  }

  /** How many chunks it is likely to need in all. A margin that rests on few hits falls as 1/n, not 1/√n. */
  likelyChunks(precision: number): number {
    const counts = this.counts as Counts;
    if (counts.trials === 0) return 2 * this.merged;
    const needs = chancesIn(counts).map(([count, trials]) => {
      const excess = margin(wilson(count, trials)) / precision;
      return Math.min(count, trials - count) < 10 ? excess : excess * excess;
    });
    return Math.ceil(this.merged * Math.max(...needs));
  }
}
