import { RunError } from "../../errors.js";
import type { Job, OnPartial, Reply } from "./job.js";

/** What does the jobs: worker threads, Web Workers, or the calling thread itself. */
export interface WorkerPool {
  size: number;
  /** Gives a job to worker number `worker`, which takes jobs in order. */
  perform(worker: number, job: Job, onPartial?: OnPartial): Promise<Reply>;
  close(): void;
}

export interface PooledWorker {
  send(job: Job): void;
  stop(): void;
}

/** Starts a worker, which calls `reply` once for each job, perhaps with partial counts first, or `die` with what went wrong. */
export type StartWorker = (
  reply: (reply: Reply | number) => void,
  die: (cause: string) => void,
) => PooledWorker;

interface Waiter {
  resolve(reply: Reply): void;
  reject(error: Error): void;
  onPartial?: OnPartial;
}

/** A pool whose workers are started when first needed, and then kept. If one dies, all work fails. */
export function poolOf(size: number, start: StartWorker): WorkerPool {
  const workers: PooledWorker[] = [];
  const waiting: Waiter[][] = Array.from({ length: size }, () => []);
  let failure: Error | undefined;
  const die = (cause: string): void => {
    failure ??= new RunError(
      `a worker stopped before its work was done (${cause}), so there is no result`,
    );
    for (const waiter of waiting.flatMap((queue) => queue.splice(0))) waiter.reject(failure);
  };
  return {
    size,
    perform(worker, job, onPartial) {
      if (failure) return Promise.reject(failure);
      return new Promise((resolve, reject) => {
        waiting[worker].push({ resolve, reject, onPartial });
        workers[worker] ??= start((reply) => {
          if (typeof reply === "number") waiting[worker][0]?.onPartial?.(reply);
          else waiting[worker].shift()?.resolve(reply);
        }, die);
        workers[worker].send(job);
      });
    },
    close() {
      for (const worker of workers) worker?.stop();
    },
  };
}
