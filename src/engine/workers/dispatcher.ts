import type { Progress, RunContext } from "./context.js";
import { errorOf } from "./failure.js";
import type { Done, Piece, Work } from "./job.js";

/** A worker has a second job waiting, so that it never idles while its reply is read. */
const JOBS_IN_HAND = 2;
/** Jobs are sized to take this long, in milliseconds: shorter near the end, so that all finish together. */
const SHORTEST_MS = 4;
const LONGEST_MS = 30;

/**
 * Shares out pieces of work among a pool's workers. Work is counted in units: a chunk of trials, or one
 * exact answer. It times each job, to know how many units to put in the next.
 */
export class Dispatcher {
  private readonly context: RunContext;
  private readonly work: Work;
  /** The queue, in two parts: the pieces to hand out first, the next on top; and those added since. */
  private stack: Piece[] = [];
  private added: Piece[] = [];
  /** Counts of units: in the queue, finished, and in all. */
  private waiting = 0;
  private done = 0;
  private total = 0;
  /** For each worker, the units done of a job that is taking long. */
  private readonly partial: number[] = [];
  private stage: Progress["stage"] = "simulate";
  private unitsPerMs = 1;
  /** By cell: the units that are in `total`, but have not been added yet. */
  private readonly expected = new Map<number, number>();

  constructor(context: RunContext, work: Work) {
    this.context = context;
    this.work = work;
  }

  add(piece: Piece): void {
    this.added.push(piece);
    this.waiting += piece.to - piece.from;
    this.total += piece.to - piece.from;
  }

  /** Counts towards the total the units that a cell is expected to be given later. */
  expect(cell: number, units: number): void {
    this.total += units - (this.expected.get(cell) ?? 0);
    this.expected.set(cell, units);
  }

  /** Drops all the work that has not been handed out. */
  clear(): void {
    this.stack = [];
    this.added = [];
    this.waiting = 0;
  }

  /** The pieces of the next job. The last may be cut in two. */
  private take(): Piece[] {
    const fairShare = this.waiting / (this.context.pool.size * JOBS_IN_HAND);
    const wanted = Math.max(
      SHORTEST_MS * this.unitsPerMs,
      Math.min(LONGEST_MS * this.unitsPerMs, fairShare),
    );
    const taken: Piece[] = [];
    for (let room = Math.ceil(wanted); room > 0 && this.waiting > 0; ) {
      if (this.stack.length === 0) this.stack = this.added.splice(0).reverse();
      const piece = this.stack.pop() as Piece;
      const to = Math.min(piece.to, piece.from + room);
      if (to < piece.to) this.stack.push({ ...piece, from: to });
      taken.push({ ...piece, to });
      room -= to - piece.from;
      this.waiting -= to - piece.from;
    }
    return taken;
  }

  private report(): void {
    const done = this.partial.reduce((all, units) => all + units, this.done);
    this.context.onProgress?.({ stage: this.stage, done, total: this.total });
  }

  private async send(worker: number, receive: (piece: Piece, done: Done) => void): Promise<void> {
    const pieces = this.take();
    const job = { system: this.context.source, work: this.work, pieces };
    const reply = await this.context.pool.perform(worker, job, (units) => {
      this.partial[worker] = units;
      this.report();
    });
    this.partial[worker] = 0;
    if ("error" in reply) throw errorOf(reply);
    const before = this.done;
    // Whatever the worker did not reach in its time goes back to the front of the queue.
    for (let i = pieces.length - 1; i >= 0; i--) {
      const from = reply.done[i]?.to ?? pieces[i].from;
      this.done += from - pieces[i].from;
      this.waiting += pieces[i].to - from;
      if (from < pieces[i].to) this.stack.push({ ...pieces[i], from });
    }
    this.unitsPerMs = (this.done - before) / Math.max(1, reply.ms);
    for (const [i, done] of reply.done.entries()) receive(pieces[i], done);
  }

  /** Resolves when nothing is left. `receive` may add more. */
  run(stage: Progress["stage"], receive: (piece: Piece, done: Done) => void): Promise<void> {
    const { pool, signal } = this.context;
    this.stage = stage;
    const busy: boolean[] = Array(pool.size * JOBS_IN_HAND).fill(false);
    return new Promise((resolve, reject) => {
      let failed = false;
      const fail = (error: unknown): void => {
        failed = true;
        reject(error);
      };
      const handOut = (): void => {
        if (signal?.aborted) fail(signal.reason);
        if (failed) return;
        this.report();
        for (let slot = 0; slot < busy.length && this.waiting > 0; slot++) {
          if (busy[slot]) continue;
          busy[slot] = true;
          this.send(slot % pool.size, receive)
            .then(() => {
              busy[slot] = false;
              handOut();
            })
            .catch(fail);
        }
        if (!busy.includes(true)) resolve();
      };
      handOut();
    });
  }
}
