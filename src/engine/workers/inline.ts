// Pools that do their work on the calling thread.
import { within } from "../../deadline.js";
import type { System } from "../../systems/definition.js";
import { pause } from "../pause.js";
import { perform } from "./job.js";
import type { WorkerPool } from "./pool.js";

/**
 * In all, the calling thread works this long before it starts a worker, which must load and compile the
 * rules again. Most single questions need less.
 */
const HEAD_START_MS = 200;
/**
 * Each thread that solves circles keeps V8's optimising compiler busy on another core for a second or two.
 * So with very few cores, only a long search gains by threads.
 */
const CIRCLES_HEAD_START_MS = 4000;
const FEW_CORES = 2;

/** The calling thread as a pool of one, which lets other events in between its slices of work. */
export function inlinePool(system: System, signal?: AbortSignal): WorkerPool {
  return {
    size: 1,
    async perform(_worker, job) {
      await pause();
      // A job that was waiting must not start after its run has ended, as nothing would then stop it.
      signal?.throwIfAborted();
      return perform([system], job);
    },
    close() {},
  };
}

/** `pool`, but the first moments of work are done here: a thread takes longer to start than a short run does. */
export function withHeadStart(pool: WorkerPool, system: System): WorkerPool {
  let spent = 0;
  return {
    ...pool,
    async perform(worker, job, onPartial) {
      const isLong = job.work.engine === "circles" && pool.size <= FEW_CORES;
      const headStart = isLong ? CIRCLES_HEAD_START_MS : HEAD_START_MS;
      if (isLong && spent < headStart) await pause();
      const started = performance.now();
      const left = headStart - spent;
      const reply = left > 0 ? within(left, () => perform([system], job)) : undefined;
      spent += performance.now() - started;
      return reply ?? pool.perform(worker, job, onPartial);
    },
  };
}
