import { threadPool } from "#threads";
import type { System } from "../../systems/definition.js";
import { inlinePool, withHeadStart } from "./inline.js";
import type { SystemSource } from "./job.js";
import type { WorkerPool } from "./pool.js";
import { sourceOf } from "./source.js";

export interface Progress {
  stage: "simulate" | "exact" | "check";
  /** Units of work. With a precision, and in a search, the share that is done is an estimate. */
  done: number;
  total: number;
}

export interface WorkOptions {
  /** Worker threads: as many as the machine has cores, unless given. Results do not depend on it. */
  workers?: number;
  /** Files that export systems of your own. One that none of them exports runs on this thread. */
  plugins?: string[];
  /** Workers that you keep across runs, in place of those that a run starts and stops. */
  pool?: WorkerPool;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** What a dispatcher needs to run one system: the pool, and how its workers find that system. */
export interface RunContext extends Pick<WorkOptions, "signal" | "onProgress"> {
  system: System;
  source: SystemSource;
  pool: WorkerPool;
}

export type ContextOf = (system: System) => Promise<RunContext>;

/**
 * Calls `use` with a function that gives the context for any system. All share one pool of threads,
 * which is started when it is first needed and closed when `use` is done.
 * `known` are the systems from which others may have been derived.
 */
export async function withContexts<T>(
  known: readonly System[],
  { workers, plugins = [], pool: kept, signal, onProgress }: WorkOptions,
  use: (contextOf: ContextOf) => Promise<T>,
): Promise<T> {
  let threads: WorkerPool | undefined;
  const poolFor = (system: System, source: SystemSource | undefined): WorkerPool => {
    // No worker could find this system.
    if (!source) return inlinePool(system, signal);
    if (kept) return kept;
    threads ??= threadPool(workers);
    if (!threads) return inlinePool(system, signal);
    // A plug-in's code may never return, and only a thread can be stopped.
    return !source.file && workers === undefined ? withHeadStart(threads, system) : threads;
  };
  const contexts = new Map<System, RunContext>();
  try {
    return await use(async (system) => {
      let context = contexts.get(system);
      if (!context) {
        const source = await sourceOf(system, plugins, known);
        const pool = poolFor(system, source);
        context = { system, source: source ?? { name: system.name }, pool, signal, onProgress };
        contexts.set(system, context);
      }
      return context;
    });
  } finally {
    threads?.close();
  }
}
