import { answer, FELL_BACK, trialsOf } from "../../engine/answer.js";
import type { Progress, Workshop } from "../../engine/dispatcher.js";
import { compareWithBase, complete } from "../../engine/run.js";
import { Survey } from "../../engine/survey.js";
import { type WorkOptions, withWorkshop } from "../../engine/workshop.js";
import type { Cell, Engine, Result } from "../../result.js";
import { overlay } from "../../scenario/layers.js";
import { type Point, pointsOf } from "../../scenario/points.js";
import type { Scenario } from "../../scenario/scenario.js";
import { written } from "../../scenario/written.js";
import { type Candidates, candidatesOf } from "./candidates.js";
import { isTooClose, judge } from "./judge.js";
import { type Effort, isHit, Search, type Trying } from "./search.js";
import { parseTargets, type Target } from "./targets.js";

export interface Goal {
  /** The parameter to solve for. `congregation=0..500` narrows the search. */
  for: string;
  /** Such as "success>=95%". All must be met. */
  targets: readonly string[];
  /** Looks for the largest value, not the least. */
  largest?: boolean;
}

const THOROUGH: Effort = { exhaustive: 256, dense: 64, spread: 1.1 };
/** For systems whose trials are long, where each candidate takes about a second. */
const THRIFTY: Effort = { exhaustive: 32, dense: 2, spread: 4 };
/** Points are searched this many at a time, which bounds the memory. */
const POINTS_AT_ONCE = 200;

interface Problem {
  scenario: Scenario;
  candidates: Candidates;
  targets: Target[];
  effort: Effort;
}

function withCandidate({ scenario, candidates }: Problem, point: Point, index: number): Point {
  return {
    ...point,
    given: overlay(scenario.system, point.given, { [candidates.parameter]: candidates.at(index) }),
  };
}

/** Solves some points with one engine, or gives nothing if the exact engine had to give way. */
async function solvePoints(
  workshop: Workshop,
  problem: Problem,
  points: Point[],
  engine: Engine,
  onShare: (share: number) => void,
): Promise<{ cell: Cell; point: Point }[] | undefined> {
  const { scenario, candidates, targets, effort } = problem;
  const survey = new Survey(scenario);
  const searches = points.map((point) => ({
    point,
    search: new Search(candidates.count, effort),
    cells: new Map<number, Cell>(),
  }));
  let tried = 0;
  for (let active = searches; active.length > 0; ) {
    const round = active.flatMap((owner) =>
      owner.search.next().map((index) => {
        const point = withCandidate(problem, owner.point, index);
        return { owner, index, given: point.given, cell: survey.cell(point) };
      }),
    );
    const given = round.filter(({ cell }) => cell.status === "ok").map((each) => each.given);
    const ahead = active.reduce((sum, { search }) => sum + search.ahead, given.length);
    const onProgress = ({ done, total }: Progress): void =>
      onShare((tried + (given.length * done) / (total || 1)) / (tried + ahead || 1));
    const answers = await answer({ ...workshop, onProgress }, scenario, given, engine);
    tried += given.length;
    if (!answers) return undefined;
    complete(
      scenario,
      round.map(({ cell }) => cell),
      answers,
    );
    for (const { owner, index, cell } of round) {
      owner.cells.set(index, cell);
      owner.search.tried.set(index, judge(cell, targets, engine === "simulate"));
    }
    active = [...new Set(round.map(({ owner }) => owner))];
  }

  const parameter = scenario.system.parameters[candidates.parameter];
  return searches.map(({ point, search, cells }) => {
    const { best } = search;
    const cell = cells.get(best) as Cell;
    cell.solved = isHit(search.tried.get(best) as Trying);
    const doubts = [...cells].filter(
      ([index, each]) => (index <= best || !cell.solved) && isTooClose(each, targets),
    );
    if (engine === "simulate" && doubts.length > 0) {
      cell.tooClose = doubts
        .sort(([a], [b]) => a - b)
        .map(([index]) => written(parameter, candidates.at(index)));
    }
    return { cell, point: withCandidate(problem, point, best) };
  });
}

async function solveAll(
  workshop: Workshop,
  problem: Problem,
  engine: Engine,
): Promise<Result | undefined> {
  const { scenario, candidates, targets, effort } = problem;
  const points = pointsOf(scenario);
  const survey = new Survey(scenario);
  const cells: Cell[] = [];
  for (let first = 0; first < points.length; first += POINTS_AT_ONCE) {
    const batch = points.slice(first, first + POINTS_AT_ONCE);
    const solved = await solvePoints(workshop, problem, batch, engine, (share) =>
      workshop.onProgress?.({
        stage: engine,
        done: first + share * batch.length,
        total: points.length,
      }),
    );
    if (!solved) return undefined;
    for (const { cell, point } of solved) {
      // The survey learns from this which values and rulings the answer rests on.
      survey.cell(point);
      cells.push(cell);
    }
  }
  const result = survey.result(engine, cells, trialsOf(scenario));
  compareWithBase(result);
  delete result.fixed[candidates.parameter];
  if (result.featured.length === 0)
    result.featured = [...new Set(targets.map(({ quantity }) => quantity.name))];
  return {
    ...result,
    search: {
      parameter: candidates.parameter,
      largest: candidates.largest,
      targets: targets.map(({ text }) => text),
      range: candidates.range,
      exhaustive: candidates.count <= effort.exhaustive,
    },
  };
}

/** At each point of a sweep, the least (or largest) value of one parameter that meets the targets. */
export function solveScenario(
  scenario: Scenario,
  goal: Goal,
  options: WorkOptions = {},
): Promise<Result> {
  const { system, settings } = scenario;
  const targets = parseTargets(system, goal.targets);
  const candidates = candidatesOf(scenario, goal.for, goal.largest ?? false);
  const problem = { scenario, candidates, targets, effort: system.long ? THRIFTY : THOROUGH };
  return withWorkshop(system, options, async (workshop) => {
    const exact =
      settings.engine === "simulate" ? undefined : await solveAll(workshop, problem, "exact");
    const result = exact ?? ((await solveAll(workshop, problem, "simulate")) as Result);
    if (!exact && !settings.engine) result.notes.push(FELL_BACK);
    return result;
  });
}
