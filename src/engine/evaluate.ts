import type { LegalCell, Measures } from "../result.js";
import type { System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import { exactMeasuresOf } from "./bounds.js";
import { type Counts, merge } from "./counts.js";
import { Dispatcher, type Workshop } from "./dispatcher.js";
import { margin, measuresOf, wilson } from "./intervals.js";
import { chunkSize } from "./simulator.js";

export type Answered = Pick<LegalCell, "measures" | "trials" | "capped" | "simulatedOnly">;

export interface Simulation {
  seed: number;
  /** With a precision, the ceiling. */
  trials: number;
  precision?: number;
  distribution: boolean;
}

/** With a precision, a cell is given at most this many chunks before it is looked at again. */
const LONGEST_ROUND = 4096;

/** The cells are cut into about this many runs. */
const RUNS = 64;

/**
 * Every index once. Neighbouring cells share most of their chain, so they stay together in runs. The
 * runs are taken in strides of the golden ratio, so that the early ones are a fair sample for timing.
 */
function scattered(count: number): number[] {
  const length = Math.ceil(count / RUNS);
  const runs = Math.ceil(count / length);
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  let stride = Math.max(1, Math.round(runs * 0.618));
  while (runs > 0 && divisor(stride, runs) > 1) stride++;
  const order: number[] = [];
  for (let run = 0; run < runs; run++) {
    const first = ((run * stride) % runs) * length;
    for (let index = first; index < Math.min(count, first + length); index++) order.push(index);
  }
  return order;
}

/** The widest margin of any chance. */
function widest({ hits, trials }: Counts): number {
  return Math.max(...hits.map((count) => margin(wilson(count, trials))));
}

/** One cell of a run to a precision. It stops at the first run of chunks, in order, that is enough. */
class Sequence {
  counts: Counts | undefined;
  reached = false;
  /** Chunks merged, and chunks asked for. */
  merged = 0;
  asked = 1;
  private readonly early = new Map<number, Counts>();

  receive(from: number, chunks: Counts[], precision: number): void {
    for (const [offset, counts] of chunks.entries()) this.early.set(from + offset, counts);
    while (!this.reached && this.early.has(this.merged)) {
      this.counts = merge(this.counts, this.early.get(this.merged) as Counts);
      this.early.delete(this.merged++);
      this.reached = widest(this.counts) <= precision;
    }
    if (this.reached) this.early.clear();
  }

  /** How many chunks it is likely to need in all. A margin that rests on few hits falls as 1/n, not 1/√n. */
  likelyChunks(precision: number): number {
    const { hits, trials } = this.counts as Counts;
    const needs = hits.map((count) => {
      const excess = margin(wilson(count, trials)) / precision;
      return Math.min(count, trials - count) < 10 ? excess : excess * excess;
    });
    return Math.ceil(this.merged * Math.max(...needs));
  }
}

/** Simulates legal situations, each described by the values that were given for it. */
export async function simulate(
  workshop: Workshop,
  system: System,
  cells: Params[],
  { seed, trials, precision, distribution }: Simulation,
): Promise<Answered[]> {
  const chunks = Math.ceil(trials / chunkSize(system));
  const apart = precision !== undefined;
  const work = { engine: "simulate", seed, trials, distribution, apart } as const;
  const dispatcher = new Dispatcher(workshop, system.name, work);
  for (const cell of scattered(cells.length)) {
    dispatcher.add({ cell, given: cells[cell], from: 0, to: apart ? 1 : chunks });
  }
  const answerOf = (counts: Counts): Answered => ({
    trials: counts.trials,
    measures: measuresOf(system, counts),
  });

  if (precision === undefined) {
    const totals: Counts[] = Array(cells.length);
    await dispatcher.run("simulate", ({ cell }, { counts = [] }) => {
      totals[cell] = merge(totals[cell], counts[0]);
    });
    return totals.map(answerOf);
  }

  const sequences = cells.map(() => new Sequence());
  await dispatcher.run("simulate", ({ cell, given, from }, { counts = [] }) => {
    const sequence = sequences[cell];
    sequence.receive(from, counts, precision);
    if (sequence.reached) dispatcher.foresee(cell, 0);
    if (sequence.reached || sequence.merged < sequence.asked || sequence.merged === chunks) return;
    const likely = Math.min(
      chunks,
      Math.max(sequence.merged + 1, sequence.likelyChunks(precision)),
    );
    sequence.asked = Math.min(likely, sequence.merged + LONGEST_ROUND);
    dispatcher.add({ cell, given, from: sequence.merged, to: sequence.asked });
    dispatcher.foresee(cell, likely - sequence.asked);
  });
  return sequences.map(({ counts, reached }) => ({
    ...answerOf(counts as Counts),
    ...(reached ? {} : { capped: true }),
  }));
}

export interface Computation {
  distribution: boolean;
  /** The most states for one cell. */
  limit: number;
  /** A check goes on past a cell that has too many states. Otherwise the first such cell ends it. */
  check?: boolean;
}

/** A cell that has too many states, and why. */
export interface Refused {
  cell: number;
  cause: string;
}

/** Computes legal situations exactly. `refused` is the first found to have too many states. */
export async function compute(
  workshop: Workshop,
  system: System,
  cells: Params[],
  { distribution, limit, check }: Computation,
): Promise<{ answers: (Measures | undefined)[]; refused?: Refused }> {
  const dispatcher = new Dispatcher(workshop, system.name, {
    engine: "exact",
    distribution,
    limit,
  });
  for (const cell of scattered(cells.length))
    dispatcher.add({ cell, given: cells[cell], from: 0, to: 1 });
  const answers: (Measures | undefined)[] = Array(cells.length);
  let refused: Refused | undefined;
  await dispatcher.run(check ? "check" : "exact", ({ cell }, { totals, refusal }) => {
    answers[cell] = totals && exactMeasuresOf(system, totals);
    if (refusal) refused ??= { cell, cause: refusal };
    if (refused !== undefined && !check) dispatcher.clear();
  });
  return { answers, refused };
}
