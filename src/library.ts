import { explainScenario, type Telling } from "./analysis/explain.js";
import { type Sensitivity, sensitivityOf } from "./analysis/sensitivity.js";
import { type Goal, solveScenario } from "./analysis/solve/index.js";
import { type RunOptions, runScenario } from "./engine/run.js";
import type { WorkOptions } from "./engine/workshop.js";
import type { Result } from "./result.js";
import { draftFromObject, type ScenarioDocument } from "./scenario/document.js";
import { draftFromYaml } from "./scenario/file.js";
import { buildScenario, type Scenario } from "./scenario/scenario.js";
import type { System } from "./systems/definition.js";
import { builtInSystems } from "./systems/index.js";

/** The text of a scenario file, or its keys as an object, whose `system` may also be one of your own. */
export type Question = string | (Omit<ScenarioDocument, "system"> & { system: string | System });

function scenarioOf(question: Question): Scenario {
  if (typeof question === "string")
    return buildScenario(draftFromYaml(question, "the scenario"), builtInSystems);
  const { system } = question;
  if (typeof system !== "object")
    return buildScenario(draftFromObject({ ...question, system }), builtInSystems);
  return buildScenario(draftFromObject({ ...question, system: system.name }), [system]);
}

/** Answers a question, or a sweep of them. */
export async function run(question: Question, options?: RunOptions): Promise<Result> {
  return runScenario(scenarioOf(question), options);
}

/** At each point of a sweep, finds the least (or largest) value of a parameter that meets the targets. */
export async function solve(
  question: Question,
  goal: Goal,
  options?: WorkOptions,
): Promise<Result> {
  return solveScenario(scenarioOf(question), goal, options);
}

/** Ranks what one step in each parameter does to the question's measure. */
export async function sensitivity(question: Question, options?: RunOptions): Promise<Sensitivity> {
  return sensitivityOf(scenarioOf(question), options);
}

/** Tells one trial die by die: the first, or the first with the outcome or event `until`. */
export async function explain(question: Question, until?: string): Promise<Telling> {
  return explainScenario(scenarioOf(question), until);
}
