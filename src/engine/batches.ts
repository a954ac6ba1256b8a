// Runs one engine over many cells of one system: hands the work to a dispatcher, and gathers the replies.
import type { LegalCell } from "../result.js";
import type { Params } from "../systems/parameters.js";
import {
  type CircleValues,
  type CircleWork,
  type SolvedCircle,
  systemToSolve,
} from "./circles/index.js";
import { type Counts, merge } from "./counts.js";
import { exactOddsOf } from "./exact/estimates.js";
import { simulatedOddsOf } from "./simulation/intervals.js";
import { SequentialSample } from "./simulation/precision.js";
import { chunkSize } from "./simulation/simulator.js";
import type { RunContext } from "./workers/context.js";
import { Dispatcher } from "./workers/dispatcher.js";
import type { Failure } from "./workers/failure.js";
import type { Done } from "./workers/job.js";

/** The parts of a cell that an engine fills in. */
export type CellOdds = Pick<
  LegalCell,
  "measures" | "trials" | "capped" | "simulatedOnly" | "when" | "met" | "play" | "exploit"
>;

export interface Simulation {
  seed: number;
  /** For each cell. With a precision, the most that one may take. */
  trials: number;
  precision?: number;
  distribution: boolean;
}

/** With a precision, a cell is given at most this many chunks before its needs are estimated again. */
const LONGEST_ROUND = 4096;

/** The cells are cut into about this many blocks. */
const BLOCKS = 64;

/**
 * The order in which to work through `count` cells. Neighbouring cells share most of their chain, so
 * they stay together in blocks. The blocks are visited in strides of about the golden ratio of their
 * number, so the first few come from all over the sweep, and their pace predicts the time left.
 */
function scattered(count: number): number[] {
  const length = Math.ceil(count / BLOCKS);
  const blocks = Math.ceil(count / length);
  const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
  // A stride that shares no divisor with the number of blocks visits each of them once.
  let stride = Math.max(1, Math.round(blocks * 0.618));
  while (blocks > 0 && gcd(stride, blocks) > 1) stride++;
  const order: number[] = [];
  for (let block = 0; block < blocks; block++) {
    const first = ((block * stride) % blocks) * length;
    for (let index = first; index < Math.min(count, first + length); index++) order.push(index);
  }
  return order;
}

/** Simulates legal situations, each described by the values that were given for it. */
export async function simulateAll(
  context: RunContext,
  cells: Params[],
  { seed, trials, precision, distribution }: Simulation,
): Promise<CellOdds[]> {
  const { system } = context;
  const chunks = Math.ceil(trials / chunkSize(system));
  const byChunk = precision !== undefined;
  const work = { engine: "simulate", seed, trials, distribution, byChunk } as const;
  const dispatcher = new Dispatcher(context, work);
  for (const cell of scattered(cells.length)) {
    dispatcher.add({ cell, given: cells[cell], from: 0, to: byChunk ? 1 : chunks });
  }
  const plays: Done["played"][] = [];
  const answerOf = (counts: Counts | undefined, cell: number): CellOdds => ({
    ...(counts ? simulatedOddsOf(system, counts) : { measures: {} }),
    ...plays[cell],
  });

  if (precision === undefined) {
    const totals = cells.map((): Counts | undefined => undefined);
    await dispatcher.run("simulate", ({ cell }, { counts, played }) => {
      plays[cell] = played;
      if (counts) totals[cell] = merge(totals[cell], counts[0]);
    });
    return totals.map(answerOf);
  }

  const samples = cells.map(() => new SequentialSample());
  await dispatcher.run("simulate", ({ cell, given, from }, { counts, played }) => {
    plays[cell] = played;
    if (!counts) return dispatcher.expect(cell, 0);
    const sample = samples[cell];
    sample.receive(from, counts, precision);
    if (sample.reached) dispatcher.expect(cell, 0);
    if (sample.reached || sample.merged < sample.asked || sample.merged === chunks) return;
    const likely = Math.min(chunks, Math.max(sample.merged + 1, sample.likelyChunks(precision)));
    sample.asked = Math.min(likely, sample.merged + LONGEST_ROUND);
    dispatcher.add({ cell, given, from: sample.merged, to: sample.asked });
    dispatcher.expect(cell, likely - sample.asked);
  });
  return samples.map(({ counts, reached }, cell) => ({
    ...answerOf(counts, cell),
    ...(reached || !counts ? {} : { capped: true }),
  }));
}

export interface Computation {
  distribution: boolean;
  /** The most states for one cell. */
  limit: number;
  /** Whether to give up on the remaining cells after the first refusal. */
  allOrNone?: boolean;
  /** Whether a game with choices gets its cards and habits. */
  advice?: boolean;
  /** What progress reports call this work. */
  stage: "exact" | "check";
}

/** Why the exact engine did not answer a cell. */
export interface Refusal {
  /** If there were too many states: what in the rules made them multiply. */
  refusal?: string;
  /** If the engine met a fault in the rules. */
  fault?: Failure;
}

/** What became of a cell: its answer, the exact engine's refusal, or nothing if it was not reached. */
export type Attempt = CellOdds | Refusal | undefined;

export function isAnswer(attempt: Attempt): attempt is CellOdds {
  return attempt !== undefined && "measures" in attempt;
}

/** Computes legal situations exactly. With `allOrNone`, those after a refusal may be left out. */
export async function computeAll(
  context: RunContext,
  cells: Params[],
  { distribution, limit, allOrNone, advice, stage }: Computation,
): Promise<Attempt[]> {
  const dispatcher = new Dispatcher(context, { engine: "exact", distribution, limit, advice });
  for (const cell of scattered(cells.length))
    dispatcher.add({ cell, given: cells[cell], from: 0, to: 1 });
  const found: Attempt[] = cells.map(() => undefined);
  let refused = false;
  await dispatcher.run(stage, ({ cell }, { totals, played, refusal, fault }) => {
    const odds = totals ? exactOddsOf(context.system, totals) : played?.exploit && { measures: {} };
    found[cell] = odds ? { ...odds, ...played } : { refusal, fault };
    refused ||= !odds;
    if (refused && allOrNone) dispatcher.clear();
  });
  return found;
}

/** A circle's exact odds, and its facts. */
export interface AnsweredCircle {
  facts: SolvedCircle["facts"];
  odds: CellOdds;
}

/**
 * Solves groups of circles, each group together. The answers are put in `answers` as they come, by group,
 * so that a search that is stopped can use them. If any group is refused, the others would most likely be
 * too, so it gives up and leaves no answers at all: which of them had come would depend on the workers.
 */
export async function computeCircles(
  context: RunContext,
  groups: CircleValues[][],
  work: CircleWork,
  answers: (AnsweredCircle | undefined)[][],
): Promise<void> {
  const dispatcher = new Dispatcher(context, { engine: "circles", ...work });
  for (const [cell, circles] of groups.entries())
    dispatcher.add({ cell, given: {}, circles, from: 0, to: 1 });
  let refused = false;
  await dispatcher.run("exact", ({ cell }, { circles }) => {
    refused ||= !circles;
    if (refused || !circles) {
      answers.length = 0;
      return dispatcher.clear();
    }
    const system = systemToSolve(context.system, groups[cell], work);
    answers[cell] = circles.map((solved) => {
      if (!solved) return undefined;
      const odds: CellOdds = exactOddsOf(system, solved.totals);
      if (system.play) odds.play = { for: system.play.for, worth: solved.worth as number };
      return { facts: solved.facts, odds };
    });
  });
}
