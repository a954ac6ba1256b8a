// Splits solve's candidates into segments: stretches of neighbouring values that need to be
// evaluated only once. A system's `signatures` say which values have the same odds. For example,
// every congregation that buys the same bonus makes the same roll.

import { BASE, type Cell } from "../../result.js";
import { type PlannedCell, withGiven } from "../../scenario/plan.js";
import type { Scenario } from "../../scenario/scenario.js";
import { hasFormulas, inspectCell, type SettledCell, settle } from "../../scenario/settle.js";
import { inRulesOf } from "../../systems/guards.js";
import { lastWhere } from "../search/bisection.js";
import type { Probe } from "../search/ladder.js";
import { hasOdds, type Judgement, judge } from "../targets/judge.js";
import type { Limit } from "../targets/limits.js";
import type { Candidates } from "./candidates.js";

/** What is to be solved at one point of a sweep. */
export interface Problem {
  scenario: Scenario;
  /** The point, without the value that is sought. */
  point: PlannedCell;
  candidates: Candidates;
  targets: Limit[];
}

/**
 * The candidates from index `first` to `last`, which all meet the targets or all miss them. The
 * cell and the judgement are those of the first.
 */
export interface Segment extends Probe {
  first: number;
  last: number;
  judgement: Judgement;
}

/** Whether more work could change a segment's verdict. Only a sure miss may rest on a pilot run. */
export function isUndecided({ final, judgement }: Segment): boolean {
  return !final && (judgement.met || !judgement.sure);
}

export function isHit({ final, judgement }: Segment): boolean {
  return final && judgement.met;
}

/** Whether a segment's cell can be shown: it is illegal, or has odds, if only from a pilot run. */
export function isPrintable({ cell }: Segment): boolean {
  return cell.status !== "ok" || hasOdds(cell);
}

export function setupAt({ point, candidates }: Problem, index: number): SettledCell {
  return settle(withGiven(point, { [candidates.parameter]: candidates.at(index) }));
}

/**
 * What is known of one candidate without its odds, as a segment of one value. If two candidates
 * have the same `key`, so do all those between them, and they belong to one segment.
 */
function screen(problem: Problem, index: number): { segment: Segment; key?: string } {
  const { candidates, targets } = problem;
  const setup = setupAt(problem, index);
  const { situation, inspection } = inspectCell(setup);
  const { system } = situation;
  const { illegal, unfunded, facts } = inspection;
  const cell: Cell = illegal
    ? { variant: BASE, params: {}, status: "illegal", ...illegal }
    : { variant: BASE, params: {}, status: "ok", unfunded, facts, measures: {} };
  const judgement = judge(cell, targets, system);
  const segment = { first: index, last: index, cell, judgement, tried: [], final: !!illegal };

  const signature = system.signatures?.[candidates.parameter];
  // A signature assumes that only this parameter changes, but a formula may change others with it.
  if (!signature || hasFormulas(setup.given)) return { segment };
  if (illegal) return { segment, key: illegal.parameter };
  const measures = targets.map(({ quantity }) => quantity.name);
  const seen = inRulesOf(system, () => signature(situation.context, measures));
  return { segment, key: JSON.stringify([String(seen), !unfunded, judgement.verdicts]) };
}

/**
 * The segment that starts at `first`, and goes no further than `end`. With no signature it is one
 * value long.
 */
export function segmentFrom(problem: Problem, first: number, end: number): Segment {
  const { segment, key } = screen(problem, first);
  if (key) segment.last = lastWhere(first, end, (index) => screen(problem, index).key === key);
  return segment;
}

/**
 * An upper bound on the number of segments, from the two at the ends, which are usually the long
 * ones.
 */
export function mostSegments(problem: Problem): number {
  const { count, at } = problem.candidates;
  const backwards = { ...problem.candidates, at: (index: number) => at(count - 1 - index) };
  const ends = [problem, { ...problem, candidates: backwards }];
  return ends.reduce((segments, each) => segments - segmentFrom(each, 0, count - 1).last, count);
}

/**
 * The candidate of a segment that comes closest to the targets. Within a segment only a fact can
 * vary, and it does so monotonically.
 */
export function closestIn(problem: Problem, segment: Segment): Segment {
  if (segment.judgement.obstacle !== "fact" || segment.first === segment.last) return segment;
  const shortfallAt = (index: number): number => screen(problem, index).segment.judgement.shortfall;
  const least = shortfallAt(segment.last);
  if (least >= segment.judgement.shortfall) return segment;
  return screen(problem, lastWhere(segment.first, segment.last, (i) => shortfallAt(i) > least) + 1)
    .segment;
}
