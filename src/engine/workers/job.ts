// The messages between a dispatcher and a worker, and what the worker does with a job.
import { Roller } from "../../dice/roller.js";
import type { Recipe } from "../../language/index.js";
import type { System } from "../../systems/definition.js";
import { inRulesOf } from "../../systems/guards.js";
import type { Params } from "../../systems/parameters.js";
import { dropChain } from "../chain/index.js";
import {
  type CircleValues,
  type CircleWork,
  type SolvedCircle,
  solveCircles,
} from "../circles/index.js";
import type { Counts } from "../counts.js";
import { type Computed, computeExactly } from "../exact/index.js";
import { MOST_STATES } from "../graph/limits.js";
import { type Prepared, prepare } from "../play/index.js";
import { type SimulationSettings, Simulator } from "../simulation/simulator.js";
import { type Failure, failureOf } from "./failure.js";

/** A worker answers about this often, so that progress, balance and cancelling all stay lively. */
const SLICE_MS = 40;

/** Which engine to run, and how. With `byChunk`, the counts of each chunk are sent back separately. */
export type Work =
  | { engine: "exact"; distribution: boolean; limit: number; advice?: boolean }
  | (CircleWork & { engine: "circles" })
  | (SimulationSettings & { engine: "simulate"; byChunk: boolean });

/** Some of one cell's units of work, `from` one up `to` another. A unit is a chunk of trials, or the whole of an exact answer. */
export interface Piece {
  cell: number;
  given: Params;
  /** For the engine "circles", in place of `given`: circles that have one leader. */
  circles?: CircleValues[];
  from: number;
  to: number;
}

/** Where a worker finds a system: among the built-in ones, or in a plug-in's `file`. A `recipe` says how to compile it from there. */
export interface SystemSource {
  name: string;
  file?: string;
  recipe?: Recipe;
}

export interface Job {
  system: SystemSource;
  work: Work;
  pieces: Piece[];
}

/** What came of one piece. */
export interface Done extends Computed {
  /** How far the piece got before the slice of time ran out. */
  to: number;
  /** One for the piece, or with `byChunk` one for each chunk. */
  counts?: Counts[];
  /** A fault in the rules that the exact engine met. It ends the run only if exact odds were asked for. */
  fault?: Failure;
  /** How a game with choices was played. If the players have an exploit, there are no odds. */
  played?: Prepared["played"];
  /** For each of the piece's circles that could be solved. There is no list if they were refused as a whole. */
  circles?: (SolvedCircle | undefined)[];
}

/** `done` has an entry for each piece that was begun, in order. `ms` is how long the job took. */
export type Reply = { done: Done[]; ms: number } | Failure;

/** Hears how many of a job's units are done, when a single one is taking long. */
export type OnPartial = (units: number) => void;

type Simulated = Pick<Done, "played"> & { simulator?: Simulator };

let roller: Roller | undefined;
/** The cell that was simulated last, which is likely to be asked for again. */
let current: (Simulated & { system: System; key: string }) | undefined;

function simulatorFor(system: System, given: Params, settings: SimulationSettings): Simulated {
  const key = JSON.stringify([settings, given]);
  if (current?.system !== system || current.key !== key) {
    roller ??= new Roller();
    const { situation, played } = prepare(system, given);
    const simulator = situation && new Simulator(situation, settings, roller);
    current = { system, key, simulator, played };
  }
  return current;
}

/** Drops the state that an error may have left half built. A thrown symbol is no error but an engine's signal, and is thrown on. */
function recover(error: unknown): Failure {
  current = undefined;
  if (typeof error === "symbol") throw error;
  dropChain();
  return failureOf(error);
}

function performPiece(
  system: System,
  work: Work,
  piece: Piece,
  deadline: number,
  onPartial?: OnPartial,
): Done {
  if (work.engine === "circles")
    return { to: piece.to, circles: solveCircles(system, piece.circles ?? [], work) };
  if (work.engine === "exact") {
    // The simulator shares this thread's chain, which is about to be used for another cell.
    current = undefined;
    try {
      // Best play must be found whatever the limit, and its odds then cost little more.
      const limit = system.play?.choices.length ? MOST_STATES : work.limit;
      const { situation, played } = prepare(system, piece.given, limit, work.advice);
      return {
        to: piece.to,
        played,
        ...(situation && computeExactly(situation, work.distribution, limit)),
      };
    } catch (error) {
      return { to: piece.to, fault: recover(error) };
    }
  }
  return inRulesOf(system, () => {
    const { simulator, played } = simulatorFor(system, piece.given, work);
    if (!simulator) return { to: piece.to, played };
    const counts: Counts[] = [];
    let chunk = piece.from;
    const onSlow = onPartial && ((share: number): void => onPartial(chunk - piece.from + share));
    let more: boolean;
    do {
      simulator.roll(chunk, onSlow);
      more = ++chunk < piece.to && performance.now() < deadline;
      if (work.byChunk || !more) counts.push(simulator.collect(piece.from + counts.length === 0));
    } while (more);
    return { to: chunk, counts, played };
  });
}

/** Does as much of a job as fits in a slice of time. This is all that any worker does. `systems` are those of the job's source. */
export function perform(
  systems: readonly System[],
  { system, work, pieces }: Job,
  onPartial?: OnPartial,
): Reply {
  const started = performance.now();
  const deadline = started + SLICE_MS;
  const done: Done[] = [];
  try {
    const found = systems.find(({ name }) => name === system.name);
    if (!found) throw new Error(`a worker has no system named ${system.name}`);
    for (const piece of pieces) {
      done.push(performPiece(found, work, piece, deadline, onPartial));
      if (performance.now() >= deadline) break;
    }
    return { done, ms: performance.now() - started };
  } catch (error) {
    return recover(error);
  }
}
