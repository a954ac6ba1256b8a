// The search among candidates that are too many to try in order: a coarse grid, and then bisection
// of each gap that might hold an answer. It can miss a narrow spike, so its answer is not proven.

import { figureOf } from "../figures/figure.js";
import type { Limit } from "../targets/limits.js";
import type { Coroutine, SearchBudget } from "./budget.js";
import { isHit, isUndecided, type Problem, type Segment, segmentFrom } from "./segments.js";

/**
 * Each grid point is this many times further from its end of the range than the one before. The grid
 * is coarser for a system whose trials are long.
 */
const GRID_RATIO = { short: 1.1, long: 2 };
const GRID_POINTS_AT_ONCE = 8;

/** Indices from `from` to `to`, close together at both ends and ever further apart between. */
function geometricGrid(from: number, to: number, ratio: number): number[] {
  const grid = new Set<number>();
  for (let i = 0; i <= (to - from) / 2; i = Math.max(i + 1, Math.floor(i * ratio))) {
    grid.add(from + i).add(to - i);
  }
  return [...grid].sort((a, b) => a - b);
}

/**
 * What keeps a segment from having figures, if anything does. For an illegal one, it is the
 * parameter at fault.
 */
function barrierOf({ cell, judgement }: Segment): string | undefined {
  if (cell.status === "illegal") return cell.parameter;
  const { obstacle } = judgement;
  return obstacle === "odds" || obstacle === "fact" ? undefined : obstacle;
}

/**
 * Whether the values between two misses might hold an answer. They might if the barrier changes
 * there. Odds are not monotonic, so they also might if each target is met at one end, or is missed
 * by at most twice the figure's clear change across the gap.
 */
function isPromising(left: Segment, right: Segment, targets: Limit[]): boolean {
  if (barrierOf(left) || barrierOf(right)) return barrierOf(left) !== barrierOf(right);
  return targets.every(({ quantity, bound }, i) => {
    if ([left, right].some(({ judgement }) => judgement.verdicts[i]?.met ?? true)) return true;
    const [a, b] = [figureOf(left.cell, quantity), figureOf(right.cell, quantity)];
    if (!a || !b) return a !== b;
    const change = Math.max(a.low - b.high, b.low - a.high);
    return Math.min(Math.abs(a.value - bound), Math.abs(b.value - bound)) <= 2 * change;
  });
}

/**
 * Searches the candidates from index `from` on. It tries grid points until one is a hit, and then
 * bisects the promising gaps. Once `limit` is spent, it bisects only the gap before a hit. It
 * returns the segments that it decided, in order.
 */
export function* sparseSearch(
  problem: Problem,
  budget: SearchBudget,
  from: number,
  limit: number,
): Coroutine<Segment[]> {
  const { scenario, candidates, targets } = problem;
  const end = candidates.count - 1;
  let segments: Segment[] = [];
  const grid = geometricGrid(from, end, GRID_RATIO[scenario.system.long ? "long" : "short"]);
  while (grid.length > 0 && !segments.some(isHit)) {
    for (const index of grid.splice(0, GRID_POINTS_AT_ONCE)) {
      if (index > (segments.at(-1)?.last ?? -1)) segments.push(segmentFrom(problem, index, end));
    }
    yield* budget.decide(segments);
  }
  for (;;) {
    const hit = segments.findIndex(isHit);
    if (hit >= 0) segments = segments.slice(0, hit + 1);
    const middles = segments.slice(1).flatMap((right, i) => {
      const left = segments[i];
      if (right.first - left.last < 2) return [];
      const worthwhile =
        isHit(right) || (budget.spent < limit && isPromising(left, right, targets));
      const middle = Math.floor((left.last + right.first) / 2);
      return worthwhile ? [segmentFrom(problem, middle, right.first - 1)] : [];
    });
    if (middles.length === 0) return segments;
    // A segment that needs no odds is charged for too, so that the bisection always ends.
    budget.spent += middles.filter((segment) => !isUndecided(segment)).length;
    yield* budget.decide(middles);
    segments = [...segments, ...middles].sort((a, b) => a.first - b.first);
  }
}
