import type { Answered } from "../../engine/batches.js";
import type { Evaluator, Setup } from "../../engine/evaluator.js";
import { CHEAP_STATES } from "../../engine/graph/limits.js";
import type { Cell, LegalCell, Result } from "../../result.js";
import { resultOf } from "../../runner/assemble.js";
import { cellOf, withOdds } from "../../runner/cells.js";
import { Premises } from "../../runner/premises.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { SettledCell } from "../../scenario/settle.js";
import { trialsOf } from "../../settings.js";

/**
 * A way to get a value's odds. The exact ones give nothing if there are too many states. A number
 * is a brief look, with that share of the usual trials. "full" is the last resort: all the trials
 * or, if the exact engine was insisted on, its refusal.
 */
export type Method = "quick exact" | "exact" | number | "full";

export interface Request {
  setup: Setup;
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
  evaluator: Evaluator,
  setups: Setup[],
): Promise<(Answered | undefined)[]> {
  if (method === "full") return (await evaluator.evaluate(setups)).answers;
  if (method === "exact") return evaluator.exact(setups);
  if (method === "quick exact") return evaluator.exact(setups, CHEAP_STATES);
  const { system, settings } = evaluator;
  const usual = trialsOf({ system, settings: { trials: settings.trials } });
  return evaluator.glance(
    setups,
    Math.min(usual, Math.max(FEWEST_TRIALS, Math.ceil(usual * method))),
  );
}

/** Answers a round of requests, those of one method together. */
export async function answerAll(evaluator: Evaluator, requests: Request[]): Promise<Replies> {
  const replies = new Map<Request, LegalCell>();
  for (const method of new Set(requests.map((request) => request.method))) {
    const asked = requests.filter((request) => request.method === method);
    const answers = await oddsBy(
      method,
      evaluator,
      asked.map(({ setup }) => setup),
    );
    for (const [index, odds] of answers.entries()) {
      const cell = { ...asked[index].cell, trials: undefined };
      const { system } = asked[index].setup;
      if (odds) replies.set(asked[index], withOdds(system, cell, odds));
    }
  }
  return requests.map((request) => replies.get(request));
}

/** A result whose cells are these points, each with what its search found there. */
export function resultOfFound(
  scenario: Scenario,
  found: { point: SettledCell; cell: Cell }[],
): Result {
  const premises = new Premises(scenario);
  const cells = found.map(({ point, cell }): Cell => {
    const described = cellOf(point, premises);
    return { ...described, ...cell, variant: point.variant, params: described.params };
  });
  const simulated = cells.some((cell) => cell.status === "ok" && cell.trials);
  return resultOf(
    scenario,
    premises,
    scenario.settings.engine ?? (simulated ? "simulate" : "exact"),
    cells,
  );
}
