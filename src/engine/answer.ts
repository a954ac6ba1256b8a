import { InputError } from "../errors.js";
import type { Engine, Measures } from "../result.js";
import { MOST_TRIALS } from "../scenario/limits.js";
import type { Scenario } from "../scenario/scenario.js";
import { writtenParams } from "../scenario/written.js";
import type { Params } from "../systems/parameters.js";
import { grouped } from "../words.js";
import type { Workshop } from "./dispatcher.js";
import { type Answered, compute, simulate } from "./evaluate.js";
import { CHEAP_STATES, MOST_STATES } from "./exact.js";

export { CHEAP_STATES };

export const FELL_BACK = "There are too many states for the exact engine, so this is simulated.";

/** The trials a cell, or with a precision the ceiling. */
export function trialsOf({ system, settings }: Scenario): number {
  return settings.trials ?? (settings.precision ? MOST_TRIALS : (system.long?.trials ?? 1_000_000));
}

function refusal({ system }: Scenario, given: Params, cause: string): InputError {
  const values = Object.entries(writtenParams(system, given)).map(
    ([name, value]) => `${name} ${value}`,
  );
  return new InputError(
    `the exact engine stops at ${grouped(MOST_STATES)} states, and ${system.name}` +
      `${values.length > 0 ? ` with ${values.join(", ")}` : ""} needs more: ${cause}. Use --engine simulate`,
  );
}

/**
 * Answers legal situations with one engine. The exact engine gives nothing if a cell needs
 * more than `limit` states, unless the scenario insists on it: then that is an input error.
 */
export async function answer(
  workshop: Workshop,
  scenario: Scenario,
  cells: Params[],
  engine: Engine,
  limit = MOST_STATES,
): Promise<Answered[] | undefined> {
  const { system, settings } = scenario;
  const { seed = 1, precision, distribution = false } = settings;
  if (engine === "simulate") {
    return simulate(workshop, system, cells, {
      seed,
      trials: trialsOf(scenario),
      precision,
      distribution,
    });
  }
  const { answers, refused } = await compute(workshop, system, cells, { distribution, limit });
  if (refused === undefined) return answers.map((measures) => ({ measures: measures as Measures }));
  if (settings.engine === "exact") throw refusal(scenario, cells[refused.cell], refused.cause);
  return undefined;
}

/** Puts the exact value beside each simulated one, in the cells where that is cheap. */
export async function checkAnswers(
  workshop: Workshop,
  { system, settings }: Scenario,
  cells: Params[],
  answers: Answered[],
): Promise<void> {
  const check = async (distribution: boolean): Promise<(Measures | undefined)[]> =>
    (await compute(workshop, system, cells, { distribution, limit: CHEAP_STATES, check: true }))
      .answers;
  const exact = await check(false);
  const spread = settings.distribution ? await check(true) : [];
  for (const [index, answered] of answers.entries()) {
    if (settings.engine === "simulate") answered.simulatedOnly = true;
    for (const [name, { value, certain }] of Object.entries(exact[index] ?? {})) {
      const estimate = answered.measures[name];
      const { distribution, least = estimate.least } = spread[index]?.[name] ?? {};
      estimate.exact = value;
      if (certain) estimate.certain = true;
      if (distribution) Object.assign(estimate, { exactDistribution: distribution, least });
    }
  }
}
