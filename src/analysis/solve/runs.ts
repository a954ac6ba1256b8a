import { BASE, type Cell } from "../../result.js";
import { type PlannedCell, withValues } from "../../scenario/plan.js";
import type { Scenario } from "../../scenario/scenario.js";
import { hasFormulas, readCell, type SettledCell, settle } from "../../scenario/settle.js";
import { inRulesOf } from "../../systems/guards.js";
import { type Judgement, judge } from "../targets/judge.js";
import type { Limit } from "../targets/limits.js";
import type { Candidates } from "./candidates.js";
import type { Method } from "./methods.js";

/** What is to be solved at one point of a sweep. */
export interface Problem {
  scenario: Scenario;
  /** The point, without the value that is sought. */
  point: PlannedCell;
  candidates: Candidates;
  targets: Limit[];
}

/** Neighbouring candidates that are known to meet or miss the targets together. The first stands for all. */
export interface Run {
  first: number;
  last: number;
  cell: Cell;
  judgement: Judgement;
  /** The methods that have been tried on it. */
  methods: Method[];
  /** Whether its cell is fit to print: illegal, exact, or simulated in full. */
  final: boolean;
}

export function setupAt({ point, candidates }: Problem, index: number): SettledCell {
  return settle(withValues(point, { [candidates.parameter]: candidates.at(index) }));
}

/** One candidate as it reads with no dice. Two with the same `key` have only their like between them. */
function readAt(problem: Problem, index: number): { run: Run; key?: string } {
  const { candidates, targets } = problem;
  const setup = setupAt(problem, index);
  const { situation, reading } = readCell(setup);
  const { system } = situation;
  const { illegal, unfunded, facts } = reading;
  const cell: Cell = illegal
    ? { variant: BASE, params: {}, status: "illegal", ...illegal }
    : { variant: BASE, params: {}, status: "ok", unfunded, facts, measures: {} };
  const judgement = judge(cell, targets, system);
  const run = { first: index, last: index, cell, judgement, methods: [], final: !!illegal };

  const signature = system.signatures?.[candidates.parameter];
  // A signature speaks of one parameter, and a formula may move others with it.
  if (!signature || hasFormulas(setup.given)) return { run };
  if (illegal) return { run, key: illegal.parameter };
  const measures = targets.map(({ quantity }) => quantity.name);
  const seen = inRulesOf(system, () => signature(situation.context, measures));
  return { run, key: JSON.stringify([String(seen), !unfunded, judgement.verdicts]) };
}

/** The last index up to `end` at which `holds` is true, given that it is true at `from` and never again once false. */
function lastWhere(from: number, end: number, holds: (index: number) => boolean): number {
  // Strides that double first, so that a short run in a wide range takes only a few looks.
  let [yes, no] = [from, end + 1];
  for (let stride = 1; no - yes > 1; stride *= 2) {
    const index = Math.min(yes + stride, Math.floor((yes + no) / 2));
    if (holds(index)) yes = index;
    else no = index;
  }
  return yes;
}

/** The run that starts at `first`, as far as `end`. With no signature it is one value long. */
export function runFrom(problem: Problem, first: number, end: number): Run {
  const { run, key } = readAt(problem, first);
  if (key) run.last = lastWhere(first, end, (index) => readAt(problem, index).key === key);
  return run;
}

/** A bound on the number of runs, from the two at the ends, which are usually the long ones. */
export function mostRuns(problem: Problem): number {
  const { count, at } = problem.candidates;
  const backwards = { ...problem.candidates, at: (index: number) => at(count - 1 - index) };
  const ends = [problem, { ...problem, candidates: backwards }];
  return ends.reduce((runs, each) => runs - runFrom(each, 0, count - 1).last, count);
}

/** The part of a run that comes closest to the targets. Only a fact can differ within it, and only one way. */
export function closestIn(problem: Problem, run: Run): Run {
  if (run.judgement.obstacle !== "fact" || run.first === run.last) return run;
  const shortfallAt = (index: number): number => readAt(problem, index).run.judgement.shortfall;
  const least = shortfallAt(run.last);
  if (least >= run.judgement.shortfall) return run;
  return readAt(problem, lastWhere(run.first, run.last, (i) => shortfallAt(i) > least) + 1).run;
}
