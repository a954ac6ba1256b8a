// The library's functions. Each checks its arguments, as a JavaScript caller may pass anything, builds
// the scenario, and hands it to the code that the command uses too.
import { type Best, bestOf, type Wish } from "./analysis/best/index.js";
import { type Diff, diffOf } from "./analysis/diff/index.js";
import { explainScenario, type Trace } from "./analysis/explain.js";
import { type Sensitivity, sensitivityOf } from "./analysis/sensitivity.js";
import { type Goal, solveScenario } from "./analysis/solve/index.js";
import { timesOf } from "./analysis/transforms/times.js";
import { type Tuning, tuneScenario, type Wishes } from "./analysis/tune/index.js";
import { check, checkResult, isObject, isTexts } from "./arguments.js";
import type { WorkOptions } from "./engine/workers/context.js";
import { at } from "./errors.js";
import { builtInSystems } from "./language/built-in.js";
import { wholeTextOf } from "./language/index.js";
import type { Result } from "./result.js";
import { type RunOptions, runScenario } from "./runner/run.js";
import type { Draft } from "./scenario/draft.js";
import {
  type CircleNames,
  draftFromObject,
  type ScenarioDocument,
} from "./scenario/files/document.js";
import { draftFromYaml } from "./scenario/files/scenario-file.js";
import { parseWorkers } from "./scenario/parse/settings.js";
import { buildScenario, type Scenario } from "./scenario/scenario.js";
import { workedOut } from "./scenario/settle.js";
import type { System } from "./systems/definition.js";

/** The text of a scenario file, or its keys as an object, whose `system` may also be one of your own. */
export type Question = string | (Omit<ScenarioDocument, "system"> & { system?: string | System });

function optionsOf<Options extends WorkOptions>(options: Options | undefined): Options | undefined {
  if (options === undefined) return undefined;
  check(isObject(options), "the options must be an object, such as { workers: 2 }");
  const { workers, plugins = [], onProgress = () => {} } = options;
  if (workers !== undefined) at("workers", () => parseWorkers(String(workers)));
  check(isTexts(plugins), "plugins must be a list of paths");
  check(typeof onProgress === "function", "onProgress must be a function");
  return options;
}

function checkGoal(goal: Goal): void {
  check(
    isObject(goal) && typeof goal.for === "string",
    'a goal names its parameter, as in { for: "dice", targets: ["success >= 95%"] }',
  );
  check(isTexts(goal.targets), 'targets must be a list, such as ["success >= 95%"]');
}

/** `edit` may change the draft before it is checked. */
async function scenarioOf(
  question: Question,
  edit = (draft: Draft): Draft => draft,
): Promise<Scenario> {
  if (typeof question === "string")
    return buildScenario(edit(draftFromYaml(question, "the scenario")), builtInSystems);
  check(
    isObject(question),
    'a question is the text of a scenario file, or an object such as { system: "rokugan" }',
  );
  const { system } = question;
  if (typeof system !== "object" || system === null)
    return buildScenario(edit(draftFromObject({ ...question, system })), builtInSystems);
  check(
    isObject(system.parameters),
    "a system is a name, or what defineSystem or compileRules gives",
  );
  const draft = draftFromObject({ ...question, system: system.name });
  const text = wholeTextOf(system);
  return buildScenario(edit(draft), [system, ...builtInSystems], { system, text });
}

/** Answers a question, or a sweep of them. */
export async function run(question: Question, options?: RunOptions): Promise<Result> {
  return runScenario(await scenarioOf(question), optionsOf(options));
}

/** At each point of a sweep, finds the least (or largest) value of a parameter that meets the targets. */
export async function solve(
  question: Question,
  goal: Goal,
  options?: WorkOptions,
): Promise<Result> {
  checkGoal(goal);
  return solveScenario(await scenarioOf(question), goal, optionsOf(options));
}

/** Finds the smallest changes to the rules that meet the targets. */
export async function tune(
  question: Question,
  wishes: Wishes,
  options?: WorkOptions,
): Promise<Tuning> {
  check(
    isObject(wishes) && isTexts(wishes.targets) && isTexts(wishes.vary ?? []),
    'targets and vary must be lists, as in { targets: ["success >= 60%"], vary: ["break-tn"] }',
  );
  const { top = 1 } = wishes;
  check(Number.isInteger(top) && top > 0, "top must be a whole number above 0");
  return tuneScenario(await scenarioOf(question), wishes, optionsOf(options));
}

/** The odds over `count` rituals, each like the one in `result`. */
export function times(result: Result, count: number): Result {
  checkResult(result);
  check(Number.isInteger(count) && count > 0, "times must be a whole number above 0");
  return timesOf(result, count);
}

/** What differs between two results by more than noise. */
export function diff(old: Result, now: Result, measures: string[] = []): Diff {
  checkResult(old);
  checkResult(now);
  check(isTexts(measures), "measures must be a list of names");
  return diffOf(old, now, measures);
}

/** Ranks the circles of a question's party, or finds the best at each point of a sweep. */
export async function best(
  question: Question,
  wish: Wish & CircleNames = {},
  options?: WorkOptions,
): Promise<Best> {
  check(isObject(wish), 'a wish is an object, such as { targets: ["backlash <= 30%"], top: 5 }');
  const { targets = [], top, everyCircle, ...names } = wish;
  check(isTexts(targets), 'targets must be a list, such as ["backlash <= 30%"]');
  check(top === undefined || (Number.isInteger(top) && top > 0), "top must be 1 or more");
  const { circle } = draftFromObject({ circle: names });
  const scenario = await scenarioOf(question, (draft) => ({ ...draft, circle, choosing: true }));
  return bestOf(scenario, { targets, top, everyCircle }, optionsOf(options));
}

/** Ranks what one step in each parameter does to the question's measure. */
export async function sensitivity(question: Question, options?: RunOptions): Promise<Sensitivity> {
  return sensitivityOf(await scenarioOf(question), optionsOf(options));
}

/** Narrates one trial, with every die: the first, or the first with the outcome or event `until`. */
export async function explain(question: Question, until?: string): Promise<Trace> {
  check(until === undefined || typeof until === "string", "until must name an outcome or an event");
  return explainScenario(workedOut(await scenarioOf(question)), until);
}
