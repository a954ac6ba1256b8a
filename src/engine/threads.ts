import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import Pool from "worker-threads-pool";
import { messageOf } from "../errors.js";
import { type Crew, hiredCrew } from "./crew.js";
import { Watchdog } from "./watchdog.js";

/** Long-lived worker threads, which know the built-in systems and those of `plugins`. */
export function threadCrew(workers?: number, plugins: string[] = []): Crew | undefined {
  const size = workers ?? Math.min(256, availableParallelism());
  const entry = createRequire(import.meta.url).resolve("#dist/worker.cjs");
  // The pool starts a thread for each `acquire`, so each member acquires once and is fed jobs.
  const pool = new Pool({ max: size });
  return hiredCrew(size, (reply, die) => {
    const pulse = new Int32Array(new SharedArrayBuffer(4));
    const watchdog = plugins.length > 0 ? new Watchdog(pulse, die) : undefined;
    const started = new Promise<Worker | undefined>((resolve) => {
      pool.acquire(
        entry,
        {
          workerData: { plugins, pulse },
          execArgv: [],
          resourceLimits: { maxOldGenerationSizeMb: 1024 },
        },
        (error, worker) => {
          if (error) die(error.message);
          worker?.on("message", (message) => {
            if (typeof message !== "number") watchdog?.answered();
            reply(message);
          });
          worker?.on("error", (cause) => die(messageOf(cause)));
          worker?.on("exit", (code) => die(`it exited with code ${code}`));
          resolve(worker);
        },
      );
    });
    return {
      send(job) {
        watchdog?.asked();
        void started.then((worker) => worker?.postMessage(job));
      },
      stop() {
        watchdog?.stop();
        void started.then((worker) => worker?.terminate());
      },
    };
  });
}
