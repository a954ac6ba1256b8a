import { RunError } from "../errors.js";
import type { Job, OnPartial, Reply } from "./job.js";

/** Those who do the jobs: worker threads, Web Workers, or the calling thread itself. */
export interface Crew {
  size: number;
  /** Gives a job to member number `member`, who takes jobs in order. */
  perform(member: number, job: Job, onPartial?: OnPartial): Promise<Reply>;
  close(): void;
}

export interface Member {
  send(job: Job): void;
  stop(): void;
}

/** Starts a member, who calls `reply` once for each job, perhaps with partial counts first, or `die` with what went wrong. */
export type Hire = (reply: (reply: Reply | number) => void, die: (cause: string) => void) => Member;

interface Waiter {
  resolve(reply: Reply): void;
  reject(error: Error): void;
  onPartial?: OnPartial;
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
    perform(member, job, onPartial) {
      if (failure) return Promise.reject(failure);
      return new Promise((resolve, reject) => {
        waiting[member].push({ resolve, reject, onPartial });
        members[member] ??= hire((reply) => {
          if (typeof reply === "number") waiting[member][0]?.onPartial?.(reply);
          else waiting[member].shift()?.resolve(reply);
        }, die);
        members[member].send(job);
      });
    },
    close() {
      for (const member of members) member?.stop();
    },
  };
}
