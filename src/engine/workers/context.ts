import { fileOf, threadPool } from "#threads";
import { at } from "../../errors.js";
import { parseWorkers } from "../../scenario/settings.js";
import type { System } from "../../systems/definition.js";
import { isBuiltIn } from "../../systems/index.js";
import { inlinePool, withHeadStart } from "./inline.js";
import type { SystemSource } from "./job.js";
import type { WorkerPool } from "./pool.js";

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

/** Whose rules a run is of, where its work is done, and who is watching. */
export interface RunContext extends Pick<WorkOptions, "signal" | "onProgress"> {
  system: System;
  source: SystemSource;
  pool: WorkerPool;
}

/** Lends `use` a pool that can run `system`, and stops it afterwards. */
export async function withContext<T>(
  system: System,
  { workers, plugins = [], pool: kept, signal, onProgress }: WorkOptions,
  use: (context: RunContext) => Promise<T>,
): Promise<T> {
  if (workers !== undefined) at("workers", () => parseWorkers(String(workers)));
  const builtIn = isBuiltIn(system);
  const source = { name: system.name, file: builtIn ? undefined : await fileOf(system, plugins) };
  // A worker could have another system of the same name, so it is sent only one that it can be sure to find.
  const portable = builtIn || source.file !== undefined;
  if (kept && portable) return use({ system, source, pool: kept, signal, onProgress });
  const threads = portable ? threadPool(workers) : undefined;
  const eager = threads && builtIn && workers === undefined;
  const pool = eager ? withHeadStart(threads, system) : (threads ?? inlinePool(system));
  try {
    return await use({ system, source, pool, signal, onProgress });
  } finally {
    pool.close();
  }
}
