import { InputError } from "../errors.js";
import { MOST_TRIALS } from "../scenario/limits.js";
import type { Scenario } from "../scenario/scenario.js";
import { writtenParams } from "../scenario/written.js";
import type { Params } from "../systems/parameters.js";
import { grouped } from "../words.js";
import type { Workshop } from "./dispatcher.js";
import { type Answered, compute, simulate } from "./evaluate.js";
import { MOST_STATES } from "./exact.js";
import type { Engine, Measures } from "./result.js";

/** The states that make an exact answer cheap: a few milliseconds' worth. */
export const CHEAP_STATES = 60_000;

export const FELL_BACK = "There are too many states for the exact engine, so this is simulated.";

export interface Approach {
  /** Use the exact engine if it can answer in so many states a cell, unless the scenario names an engine. */
  exactWithin?: number;
  /** After simulating, add the exact answer to each cell where that is cheap. */
  check?: boolean;
}

/** The trials a cell, or with a precision the ceiling. */
export function trialsOf({ system, settings }: Scenario): number {
  return settings.trials ?? (settings.precision ? MOST_TRIALS : (system.long?.trials ?? 1_000_000));
}

function refusal({ system }: Scenario, given: Params): InputError {
  const values = Object.entries(writtenParams(system, given)).map(
    ([name, value]) => `${name} ${value}`,
  );
  return new InputError(
    `the exact engine stops at ${grouped(MOST_STATES)} states, and ${system.name}` +
      `${values.length > 0 ? ` with ${values.join(", ")}` : ""} needs more. Use --engine simulate`,
  );
}

function addExact(measures: Measures, exact: Measures | undefined): void {
  for (const name in exact) {
    measures[name].exact = exact[name].value;
    if (exact[name].certain) measures[name].certain = true;
  }
}

/** Answers legal situations with the engine that the scenario and the approach call for. */
export async function answer(
  workshop: Workshop,
  scenario: Scenario,
  cells: Params[],
  { exactWithin, check }: Approach,
): Promise<{ engine: Engine; answers: Answered[] }> {
  const { system } = scenario;
  const { engine, seed = 1, precision, distribution = false } = scenario.settings;
  const limit = engine === "exact" ? MOST_STATES : engine ? undefined : exactWithin;
  if (limit) {
    const { answers, refused } = await compute(workshop, system, cells, { distribution, limit });
    if (refused === undefined) {
      return {
        engine: "exact",
        answers: answers.map((measures) => ({ measures: measures as Measures })),
      };
    }
    if (engine === "exact") throw refusal(scenario, cells[refused]);
  }

  const trials = trialsOf(scenario);
  const answers = await simulate(workshop, system, cells, {
    seed,
    trials,
    precision,
    distribution,
  });
  if (check) {
    const exact = await compute(workshop, system, cells, {
      distribution: false,
      limit: CHEAP_STATES,
      check,
    });
    for (const [index, { measures }] of answers.entries()) addExact(measures, exact.answers[index]);
  }
  return { engine: "simulate", answers };
}
