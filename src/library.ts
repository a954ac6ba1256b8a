import type { Result } from "./engine/result.js";
import { type RunOptions, runScenario } from "./engine/run.js";
import { draftFromObject, type ScenarioDocument } from "./scenario/document.js";
import { buildScenario, type Scenario } from "./scenario/scenario.js";
import type { System } from "./systems/definition.js";
import { builtInSystems } from "./systems/index.js";

/** The keys of a scenario file. `system` may also be a system of your own. */
export type Question = Omit<ScenarioDocument, "system"> & { system: string | System };

export function scenarioOf({ system, ...rest }: Question): Scenario {
  const named = typeof system === "string";
  const draft = draftFromObject({ ...rest, system: named ? system : system?.name });
  return buildScenario(draft, named || !system ? builtInSystems : [system]);
}

/** Answers a question, or a sweep of them. */
export async function run(question: Question, options?: RunOptions): Promise<Result> {
  return runScenario(scenarioOf(question), options);
}
