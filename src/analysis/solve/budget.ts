// Gets the odds of one point's segments, each by the cheapest method that decides it, and counts the
// work. Work is counted and never timed, so that a search gives the same answer on every machine.

import type { LegalCell } from "../../result.js";
import { isPilot, Ladder, type Method, type OddsRequest, type Replies } from "../search/ladder.js";
import { judge } from "../targets/judge.js";
import {
  isHit,
  isPrintable,
  isUndecided,
  type Problem,
  type Segment,
  setupAt,
} from "./segments.js";

/**
 * Work that yields its requests for odds, and is resumed with the replies. That lets the searches
 * at many points share each round of the workers.
 */
export type Coroutine<T = void> = Generator<OddsRequest[], T, Replies>;

/** What a method costs, where a quick exact answer, which takes a few milliseconds at most, costs 1. */
const COSTS = { fast: { exact: 3, full: 8 }, slow: { exact: 60, full: 256 } };
/** A method that costs this much is used on one segment at a time, as a hit makes the later ones needless. */
const COSTLY = 8;

export class SearchBudget {
  spent = 0;
  stopped = false;
  private readonly problem: Problem;
  private readonly ladder: Ladder;

  constructor(problem: Problem) {
    this.problem = problem;
    this.ladder = new Ladder(problem.scenario);
  }

  /** Spends all that is left, and from now on takes the quickest way to a figure. */
  stop(): void {
    this.stopped = true;
    this.spent = Infinity;
    this.ladder.slow = true;
  }

  private nextMethod({ tried, judgement }: Segment): Method {
    return this.ladder.next(tried, judgement.sure && !this.stopped);
  }

  private costOf(method: Method): number {
    const costs = COSTS[this.ladder.slow ? "slow" : "fast"];
    if (isPilot(method)) return (method / this.ladder.fullTrials) * costs.full;
    return method === "quick exact" ? 1 : costs[method];
  }

  /** Tries the next method on each segment, and judges it again. */
  private *advance(segments: Segment[]): Coroutine {
    const { problem } = this;
    const requests = segments.map((segment) => ({
      setup: setupAt(problem, segment.first),
      cell: segment.cell as LegalCell,
      method: this.nextMethod(segment),
    }));
    const replies = yield requests;
    // A round that was stopped has no replies.
    if (replies.length === 0) return;
    for (const [index, segment] of segments.entries()) {
      const [{ method }, cell] = [requests[index], replies[index]];
      this.ladder.record(segment, method, cell);
      this.spent += this.costOf(method);
      if (cell) segment.judgement = judge(cell, problem.targets, problem.point.system);
    }
  }

  /** Decides every segment up to the first hit, unless `limit` is spent first. */
  *decide(segments: Segment[], limit = Infinity): Coroutine {
    while (this.spent < limit) {
      const hit = segments.findIndex(isHit);
      const undecided = segments.slice(0, hit < 0 ? undefined : hit).filter(isUndecided);
      if (undecided.length === 0) return;
      yield* this.advance(
        undecided.filter((segment, i) => i === 0 || this.costOf(this.nextMethod(segment)) < COSTLY),
      );
    }
  }

  /** Gets a segment's final odds or, after a stop, any odds at all. */
  *finish(segment: Segment): Coroutine {
    while (!(this.stopped ? isPrintable(segment) : segment.final)) yield* this.advance([segment]);
  }
}
