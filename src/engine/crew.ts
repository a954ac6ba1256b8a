import { RunError } from "../errors.js";
import type { Job, Reply } from "./job.js";

/** Those who do the jobs: worker threads, Web Workers, or the calling thread itself. */
export interface Crew {
  size: number;
  /** Gives a job to member number `member`, who takes jobs in order. */
  perform(member: number, job: Job): Promise<Reply>;
  close(): void;
}

export interface Member {
  send(job: Job): void;
  stop(): void;
}

/** Starts a member, who calls `reply` once for each job, or `die` with what went wrong. */
export type Hire = (reply: (reply: Reply) => void, die: (cause: string) => void) => Member;

interface Waiter {
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

/** A crew whose members are started when first needed, and then kept. If one dies, all work fails. */
export function hiredCrew(size: number, hire: Hire): Crew {
  const members: Member[] = [];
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
    perform(member, job) {
      if (failure) return Promise.reject(failure);
      return new Promise((resolve, reject) => {
        waiting[member].push({ resolve, reject });
        members[member] ??= hire((reply) => waiting[member].shift()?.resolve(reply), die);
        members[member].send(job);
      });
    },
    close() {
      for (const member of members) member?.stop();
    },
  };
}
