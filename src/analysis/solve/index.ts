// `solve`: the least or largest value of one parameter that meets some targets, at each point of a
// sweep. This file runs the searches of search.ts together, and makes their answers a result.

import { pause } from "../../engine/pause.js";
import type { Cell, Result } from "../../result.js";
import { findParameter } from "../../scenario/parse/lookup.js";
import { plannedCells } from "../../scenario/plan.js";
import { type Scenario, systemsOf } from "../../scenario/scenario.js";
import type { SettledCell } from "../../scenario/settle.js";
import { answerAll, type OddsRequest, type Replies } from "../search/ladder.js";
import { resultOfFound } from "../search/result.js";
import { type SearchOptions, type Stopper, withStoppable } from "../search/stopping.js";
import { parseTargets } from "../targets/parse.js";
import { candidatesOf } from "./candidates.js";
import { limitsByPoint } from "./limits.js";
import { PointSearch } from "./search.js";
import { type Problem, setupAt } from "./segments.js";

/** What `solve` is asked for. */
export interface Goal {
  /** The parameter to solve for. `congregation=0..500` narrows the search. */
  for: string;
  /** Such as "success>=95%". All must be met. */
  targets: readonly string[];
  /** Looks for the largest value, not the least. */
  largest?: boolean;
}

/** Points are searched this many at a time, which bounds the memory. */
const POINTS_AT_ONCE = 64;

const SIMULATED = "Where there are too many states for the exact engine, the odds are simulated.";

/** Runs several searches in lockstep, so that each round of the workers serves them all. */
async function solveInLockstep(
  problems: Problem[],
  stopper: Stopper,
  evaluate: (requests: OddsRequest[]) => Promise<Replies>,
  onProgress: (solved: number) => void,
): Promise<{ index: number; cell: Cell }[]> {
  const searches = problems.map((problem) => new PointSearch(problem));
  const stopAll = (): Replies => {
    for (const search of searches) search.stop();
    return [];
  };
  if (stopper.stopped) stopAll();
  const coroutines = searches.map((search) => search.solve());
  let states = coroutines.map((each) => each.next());
  while (states.some(({ done }) => !done)) {
    onProgress(states.reduce((sum, { done }, i) => sum + (done ? 1 : searches[i].progress), 0));
    const requests = states.flatMap((state) => (state.done ? [] : state.value));
    const replies = stopper.stopped
      ? await evaluate(requests)
      : ((await stopper.attempt(() => evaluate(requests))) ?? stopAll());
    states = states.map((state, i) =>
      state.done ? state : coroutines[i].next(replies.splice(0, state.value.length)),
    );
  }
  return states.flatMap((state) => (state.done ? [state.value] : []));
}

/** At each point of a sweep, the least (or largest) value of one parameter that meets the targets. */
export async function solveScenario(
  scenario: Scenario,
  goal: Goal,
  options: SearchOptions = {},
): Promise<Result> {
  const { system, settings } = scenario;
  const targets = parseTargets(system, goal.targets, "solve");
  const candidates = candidatesOf(scenario, goal.for, goal.largest ?? false);
  for (const other of systemsOf(scenario).slice(1)) {
    // A variant's own system must know the parameter and the targets too. These throw if it does not.
    findParameter(other, candidates.parameter);
    parseTargets(other, goal.targets, "solve");
  }
  const points = plannedCells(scenario);
  const limits = limitsByPoint(system, targets, points, candidates.parameter);
  const stage = settings.engine ?? "exact";
  const found: { point: SettledCell; cell: Cell }[] = [];
  await withStoppable(
    scenario,
    { ...options, onProgress: undefined },
    async (evaluator, stopper) => {
      const evaluate = async (requests: OddsRequest[]): Promise<Replies> => {
        if (requests.length === 0) await pause();
        stopper.signal?.throwIfAborted();
        return answerAll(evaluator, requests);
      };
      for (let first = 0; first < points.length; first += POINTS_AT_ONCE) {
        const batch = points.slice(first, first + POINTS_AT_ONCE);
        const problems = batch.map((point, i) => ({
          scenario,
          point,
          candidates,
          targets: limits[first + i],
        }));
        const answers = await solveInLockstep(problems, stopper, evaluate, (solved) =>
          options.onProgress?.({ stage, done: first + solved, total: points.length }),
        );
        for (const [i, { index, cell }] of answers.entries()) {
          found.push({ point: setupAt(problems[i], index), cell });
        }
      }
    },
  );

  const result = resultOfFound(scenario, found);
  delete result.fixed[candidates.parameter];
  if (result.featured.length === 0)
    result.featured = [...new Set(targets.map(({ quantity }) => quantity.name))];
  if (!settings.engine && result.engine === "simulate") result.notes.push(SIMULATED);
  result.search = {
    parameter: candidates.parameter,
    largest: candidates.largest,
    targets: targets.map(({ text }) => text),
    parts: targets.map(({ parts }) => parts),
    range: candidates.range,
    among: candidates.among,
    exhaustive: result.cells.every(({ search }) => search?.untried === 0),
  };
  return result;
}
