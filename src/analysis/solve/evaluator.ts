// All that `solve` asks of the engine.

import { answer, CHEAP_STATES, trialsOf } from "../../engine/answer.js";
import type { Workshop } from "../../engine/dispatcher.js";
import { type Answered, compute } from "../../engine/evaluate.js";
import { MOST_STATES } from "../../engine/exact.js";
import { pause } from "../../engine/pause.js";
import { compareWithBase, complete } from "../../engine/run.js";
import { Survey } from "../../engine/survey.js";
import { type WorkOptions, withWorkshop } from "../../engine/workshop.js";
import type { Cell, LegalCell, Result } from "../../result.js";
import type { Point } from "../../scenario/points.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { Params } from "../../systems/parameters.js";

export type { WorkOptions };

/**
 * A way to get a value's odds. The exact ones give nothing if there are too many states. A number
 * is a brief look, with that share of the usual trials. "full" is the last resort: all the trials
 * or, if the exact engine was insisted on, its refusal.
 */
export type Method = "quick exact" | "exact" | number | "full";

export interface Request {
  given: Params;
  /** What is known of it with no dice. */
  cell: LegalCell;
  method: Method;
}

/** For each request, its cell with the odds, or nothing if its method could not give them. */
export type Replies = (LegalCell | undefined)[];

/** No look is briefer than this. */
const FEWEST_TRIALS = 200;

async function oddsBy(
  method: Method,
  workshop: Workshop,
  scenario: Scenario,
  given: Params[],
): Promise<(Answered | undefined)[]> {
  const { system, settings } = scenario;
  if (method === "full")
    return (await answer(workshop, scenario, given, settings.engine ?? "simulate")) ?? [];
  if (method === "quick exact" || method === "exact") {
    const { answers } = await compute(workshop, system, given, {
      distribution: settings.distribution ?? false,
      limit: method === "exact" ? MOST_STATES : CHEAP_STATES,
      check: true,
    });
    return Array.from(answers, (measures) => measures && { measures });
  }
  const usual = trialsOf({ ...scenario, settings: { trials: settings.trials } });
  const trials = Math.min(usual, Math.max(FEWEST_TRIALS, Math.ceil(usual * method)));
  const brief = { ...scenario, settings: { seed: settings.seed, trials } };
  return (await answer(workshop, brief, given, "simulate")) ?? [];
}

/** Lends `use` a function that answers a round of requests, on workers that stay between rounds. */
export function withEvaluator<T>(
  scenario: Scenario,
  options: WorkOptions,
  use: (evaluate: (requests: Request[]) => Promise<Replies>) => Promise<T>,
): Promise<T> {
  return withWorkshop(scenario.system, { ...options, onProgress: undefined }, (workshop) =>
    use(async (requests) => {
      if (requests.length === 0) await pause();
      options.signal?.throwIfAborted();
      const replies = new Map<Request, LegalCell>();
      for (const method of new Set(requests.map((request) => request.method))) {
        const asked = requests.filter((request) => request.method === method);
        const answers = await oddsBy(
          method,
          workshop,
          scenario,
          asked.map(({ given }) => given),
        );
        for (const [index, odds] of answers.entries()) {
          if (!odds) continue;
          const cell = { ...asked[index].cell, trials: undefined };
          complete(scenario, [cell], [odds]);
          replies.set(asked[index], cell);
        }
      }
      return requests.map((request) => replies.get(request));
    }),
  );
}

/** A result whose cells are these points, each with what its search found there. */
export function resultOf(scenario: Scenario, found: { point: Point; cell: Cell }[]): Result {
  const survey = new Survey(scenario);
  const cells = found.map(({ point, cell }): Cell => {
    const described = survey.cell(point);
    return { ...described, ...cell, variant: point.variant, params: described.params };
  });
  const simulated = cells.some((cell) => cell.status === "ok" && cell.trials);
  const engine = scenario.settings.engine ?? (simulated ? "simulate" : "exact");
  const result = survey.result(engine, cells, trialsOf(scenario));
  compareWithBase(result);
  return result;
}
