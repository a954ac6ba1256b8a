// Solves for one point of a sweep. Odds are not monotonic (one more helper can hurt), so bisection
// could miss the answer. Instead:
// 1. Scan the candidates in order of preference, a segment at a time, until one meets the targets.
// 2. If the budget runs out first, search the rest sparsely.
// 3. If nothing meets the targets, find the closest miss.

import type { Cell, Evidence, Written } from "../../result.js";
import { written } from "../../systems/written.js";
import { hasOdds, OBSTACLES } from "../targets/judge.js";
import { type Coroutine, SearchBudget } from "./budget.js";
import {
  closestIn,
  isHit,
  isPrintable,
  isUndecided,
  mostSegments,
  type Problem,
  type Segment,
  segmentFrom,
} from "./segments.js";
import { sparseSearch } from "./sparse.js";

/**
 * The work that one point may spend on the scan, and then on the sparse search. See `COSTS` in
 * budget.ts.
 */
const SCAN_BUDGET = 10_000;
const SPARSE_BUDGET = 1500;
/** A range with more segments than `SCAN_BUDGET` cannot be scanned to its end, so it gets less. */
const SHORT_SCAN_BUDGET = 1500;
/** The cost of ruling out a segment without its odds. */
const SCREENING_COST = 0.1;
/** The most segments that one round gets odds for, and the most that it screens. */
const ROUND = { evaluated: 64, screened: 1000 };
/** With no solution, at most this many near misses get their final odds, to pick the closest. */
const FINALISTS = 3;
/** Shortfalls that differ by less than this fraction of their size differ only by rounding. */
const SHORTFALL_TOLERANCE = 1e-10;

/**
 * The segment that comes closest to the targets, or the first of several: by the least obstacle,
 * and then the least shortfall.
 */
function closestOf(segments: Segment[]): Segment {
  const obstacle = OBSTACLES.find((each) =>
    segments.some((segment) => segment.judgement.obstacle === each),
  );
  const contenders = segments.filter(({ judgement }) => judgement.obstacle === obstacle);
  const least = contenders.reduce(
    (low, { judgement }) => Math.min(low, judgement.shortfall),
    Infinity,
  );
  return contenders
    .filter(({ judgement }) => judgement.shortfall <= least * (1 + SHORTFALL_TOLERANCE))
    .reduce((a, b) => (b.first < a.first ? b : a));
}

export class PointSearch {
  private readonly problem: Problem;
  private readonly budget: SearchBudget;
  private readonly limit: number;
  /** Every candidate before this one has been decided. */
  private frontier = 0;
  /** The scanned segments that needed odds. */
  private readonly evaluated: Segment[] = [];
  /** The closest of the scanned segments that were ruled out without odds, if there is one. */
  private closestScreened: Segment[] = [];
  /** The segments past the frontier that have been decided. */
  private scattered: Segment[] = [];
  /** The segments that were being decided when the search was stopped. */
  private interrupted: Segment[] = [];

  constructor(problem: Problem) {
    this.problem = problem;
    this.budget = new SearchBudget(problem);
    this.limit = mostSegments(problem) <= SCAN_BUDGET ? SCAN_BUDGET : SHORT_SCAN_BUDGET;
  }

  /**
   * A guess at the fraction of the work that is done. The square root allows for most searches
   * ending early.
   */
  get progress(): number {
    const { frontier, problem, budget, limit } = this;
    const share = Math.max(frontier / problem.candidates.count, budget.spent / limit);
    return Math.sqrt(Math.min(0.99, share));
  }

  /**
   * Makes `solve` end with what is known. The round in progress must then be given an empty list of
   * replies.
   */
  stop(): void {
    this.budget.stop();
  }

  /**
   * Moves the frontier on, and returns the segments that need odds. Rounds grow, so that an early
   * answer wastes little.
   */
  private nextSegments(): Segment[] {
    const { problem } = this;
    const { count } = problem.candidates;
    const size = Math.min(ROUND.evaluated, 2 + this.evaluated.length / 4);
    const undecided: Segment[] = [];
    for (let i = 0; i < ROUND.screened && undecided.length < size && this.frontier < count; i++) {
      const segment = segmentFrom(problem, this.frontier, count - 1);
      this.frontier = segment.last + 1;
      if (isUndecided(segment)) undecided.push(segment);
      else {
        this.budget.spent += SCREENING_COST;
        this.closestScreened = [closestOf([...this.closestScreened, closestIn(problem, segment)])];
      }
    }
    return undecided;
  }

  /** Returns the first hit, unless the candidates or the budget run out before one. */
  private *scan(): Coroutine<Segment | undefined> {
    const { budget, limit, problem } = this;
    while (this.frontier < problem.candidates.count && budget.spent < limit) {
      const segments = this.nextSegments();
      // An empty round lets other events in, such as Ctrl-C.
      if (segments.length === 0 && this.frontier < problem.candidates.count) yield [];
      yield* budget.decide(segments, limit);
      for (const segment of segments) {
        if (isUndecided(segment)) {
          this.frontier = segment.first;
          if (budget.stopped) this.interrupted = segments.slice(segments.indexOf(segment));
          return undefined;
        }
        this.evaluated.push(segment);
        if (isHit(segment)) return segment;
      }
    }
    return undefined;
  }

  private get misses(): Segment[] {
    return [...this.evaluated, ...this.closestScreened, ...this.scattered];
  }

  /** The closest miss, with its final odds. Those may turn it into a hit. */
  private *closest(): Coroutine<Segment> {
    const { misses, problem, budget } = this;
    if (budget.stopped) {
      const seen = [...misses, ...this.interrupted.filter(isPrintable)];
      const segment = seen.length > 0 ? closestOf(seen) : segmentFrom(problem, 0, 0);
      yield* budget.finish(segment);
      return segment;
    }
    for (let i = 0; i < FINALISTS; i++) {
      const segment = closestOf(misses);
      yield* budget.finish(segment);
      if (isHit(segment) || budget.stopped) return segment;
    }
    return closestOf(misses.filter(({ final }) => final));
  }

  /** The stretches of candidates before index `end` that were never tried. */
  private gapsBefore(end: number): { first: number; count: number }[] {
    let next = this.frontier;
    return [...this.scattered.filter(({ first }) => first < end), { first: end, last: end }]
      .map(({ first, last }) => {
        const gap = { first: next, count: first - next };
        next = last + 1;
        return gap;
      })
      .filter(({ count }) => count > 0);
  }

  /** Whether no other miss can be closer than this one. That is claimed only of a single target. */
  private isBest({ judgement: closest, first }: Segment): boolean {
    const isNoCloser = ({ judgement }: Segment): boolean =>
      judgement.obstacle !== closest.obstacle ||
      judgement.shortfallRange[0] >= closest.shortfallRange[1] - 10 * SHORTFALL_TOLERANCE;
    return (
      this.problem.targets.length === 1 &&
      (closest.obstacle === "odds" || closest.obstacle === "fact") &&
      this.misses.every((segment) => segment.first === first || isNoCloser(segment))
    );
  }

  /** The answer's cell, with the evidence for it. */
  private cellOf(answer: Segment): Cell {
    const { scenario, candidates } = this.problem;
    const valueAt = (index: number): Written =>
      written(scenario.system.parameters[candidates.parameter], candidates.at(index));
    const solved = isHit(answer);
    const end = solved ? answer.first + 1 : candidates.count;
    const segments = [...this.evaluated, ...this.scattered].filter(({ first }) => first < end);
    const withOdds = segments
      .map(({ cell }) => cell)
      .filter((cell) => cell.status === "ok")
      .filter(hasOdds);
    const closeCalls = segments.filter(({ judgement }) => !judgement.sure);
    const gaps = this.gapsBefore(end);
    const untried = gaps.reduce((sum, { count }) => sum + count, 0);
    const search: Evidence = {
      proven: untried === 0 && closeCalls.length === 0,
      evaluated: withOdds.length,
      simulated: withOdds.filter(({ trials }) => trials).length,
      ruledOut: end - withOdds.length - untried,
      untried,
    };
    if (untried > 0) search.firstUntried = valueAt(gaps[0].first);
    if (!solved && search.proven && this.isBest(answer)) search.best = true;
    if (answer.judgement.obstacle === "nobody rolls") search.nobodyRolls = true;
    const tooClose = closeCalls.map(({ first }) => valueAt(first));
    return { ...answer.cell, solved, ...(tooClose.length > 0 && { tooClose }), search };
  }

  /** The first candidate found to meet the targets, or else the closest. */
  *solve(): Coroutine<{ index: number; cell: Cell }> {
    const { problem, budget } = this;
    let answer = yield* this.scan();
    if (!answer && this.frontier < problem.candidates.count) {
      const segments = budget.stopped
        ? this.interrupted
        : yield* sparseSearch(problem, budget, this.frontier, budget.spent + SPARSE_BUDGET);
      this.scattered = segments.filter((segment) => !isUndecided(segment));
      answer = this.scattered.find(isHit);
    }
    answer ??= yield* this.closest();
    return { index: answer.first, cell: this.cellOf(answer) };
  }
}
