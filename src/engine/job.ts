import { Roller } from "../dice/roller.js";
import { InputError, messageOf } from "../errors.js";
import type { Measures } from "../result.js";
import type { System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import { inRulesOf, situationOf } from "../systems/situation.js";
import type { Counts } from "./counts.js";
import { exactMeasures } from "./exact.js";
import { Simulator } from "./simulator.js";

/** A worker answers about this often, so that progress, balance and cancelling all stay lively. */
const SLICE_MS = 40;

export type Work =
  | { engine: "exact"; distribution: boolean; limit: number }
  | { engine: "simulate"; distribution: boolean; seed: number; trials: number; apart: boolean };

/** A run of one cell's units of work: its chunks, or the single unit of an exact answer. */
export interface Piece {
  cell: number;
  given: Params;
  from: number;
  to: number;
}

export interface Job {
  system: string;
  work: Work;
  pieces: Piece[];
}

export interface Done {
  /** How far the piece got before the slice of time ran out. */
  to: number;
  /** One for the piece, or with `apart` one for each chunk. */
  counts?: Counts[];
  /** Absent if the exact engine refused. */
  measures?: Measures;
}

/** `done` has an entry for each of the first pieces. */
export type Reply = { done: Done[]; ms: number } | { error: string; input: boolean };

let roller: Roller | undefined;
let current: { system: System; key: string; simulator: Simulator } | undefined;

/** The last cell's simulator is kept, and with it the branches that it has found. */
function simulatorFor(system: System, given: Params, seed: number): Simulator {
  const key = JSON.stringify([seed, given]);
  if (current?.system !== system || current.key !== key) {
    roller ??= new Roller();
    current = { system, key, simulator: new Simulator(situationOf(system, given), seed, roller) };
  }
  return current.simulator;
}

function performPiece(system: System, work: Work, piece: Piece, deadline: number): Done {
  if (work.engine === "exact") {
    const situation = situationOf(system, piece.given);
    return { to: piece.to, measures: exactMeasures(situation, work.distribution, work.limit) };
  }
  return inRulesOf(system, () => {
    const simulator = simulatorFor(system, piece.given, work.seed);
    const counts: Counts[] = [];
    let chunk = piece.from;
    let more: boolean;
    do {
      simulator.roll(chunk++, work.trials);
      more = chunk < piece.to && performance.now() < deadline;
      if (work.apart || !more) counts.push(simulator.collect(work.distribution));
    } while (more);
    return { to: chunk, counts };
  });
}

/** Does as much of a job as fits in a slice of time. This is all that any worker does. */
export function perform(systems: readonly System[], { system, work, pieces }: Job): Reply {
  const started = performance.now();
  const deadline = started + SLICE_MS;
  const done: Done[] = [];
  try {
    const found = systems.find(({ name }) => name === system);
    if (!found) throw new Error(`a worker has no system named ${system}`);
    for (const piece of pieces) {
      done.push(performPiece(found, work, piece, deadline));
      if (performance.now() >= deadline) break;
    }
    return { done, ms: performance.now() - started };
  } catch (error) {
    current = undefined;
    if (typeof error === "symbol") throw error;
    return { error: messageOf(error), input: error instanceof InputError };
  }
}
