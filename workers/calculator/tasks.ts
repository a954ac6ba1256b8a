// The tasks: everything that the page finds out by running a system's rules. Each takes a link and
// an input, and passes plain data to `show`, perhaps several times as its figures improve.

import type { Move } from "../../src/analysis/advice/moves.js";
import { movesFrom } from "../../src/analysis/advice/party-moves.js";
import { type Best, bestOf } from "../../src/analysis/best/index.js";
import { explainScenario, type Line, type Trace } from "../../src/analysis/explain.js";
import { BAD_DICE } from "../../src/analysis/interactive/dice-check.js";
import { type FormInfo, formInfoOf } from "../../src/analysis/interactive/form-info.js";
import { refine, type TaskContext } from "../../src/analysis/interactive/refine.js";
import { cachedPlanOf, Unsolved } from "../../src/engine/play/plan.js";
import { RunError } from "../../src/errors.js";
import { rollsIn } from "../../src/language/syntax/rolls.js";
import { heaviestLine } from "../../src/language/workload.js";
import type { Result } from "../../src/result.js";
import { runScenario } from "../../src/runner/run.js";
import { inForce } from "../../src/scenario/link/circle.js";
import type { Link } from "../../src/scenario/link/index.js";
import {
  givenOrDefault,
  inspectSituation,
  scenarioOf,
  without,
} from "../../src/scenario/link/situation.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import { counted, grouped, listed } from "../../src/words.js";
import { distributions } from "./distributions.js";
import { surface } from "./surface.js";
import { whatNow } from "./what-now.js";

/**
 * The changes that the players could make, each of which is a variant in `result`. An illegal
 * situation has no result, and its moves are those that make it legal.
 */
export interface TriedMoves {
  moves: Move[];
  result?: Result;
  unfunded?: boolean;
}

/** A long trial's account keeps this many lines at each end, and this many characters of a line. */
const KEPT_LINES = 250;
const KEPT_CHARACTERS = 1000;

function abridged(lines: Line[]): Line[] {
  const left = lines.length - 2 * KEPT_LINES;
  const gap: Line = { kind: "story", text: `… ${counted(left, "line")} left out …` };
  return (left > 1 ? lines.toSpliced(KEPT_LINES, left, gap) : lines).map(({ kind, text }) => ({
    kind,
    text: text.length > KEPT_CHARACTERS ? `${text.slice(0, KEPT_CHARACTERS)}…` : text,
  }));
}

/** So many dice, or steps, in one trial are worth naming as the cause of a wait. */
const HEAVY = 10_000;

/**
 * If a game is too large to solve, says so with advice for the page, where the engine's is for the
 * command. Otherwise its best play is now cached for the odds.
 */
function checkSolvable({ system, set }: Scenario): void {
  const { illegal, ...situation } = inspectSituation(system, set);
  try {
    if (!illegal) cachedPlanOf(situation);
  } catch (error) {
    if (!(error instanceof Unsolved)) throw error;
    const choices = listed(system.play?.choices ?? []);
    throw new RunError(`${error.why}. Or give ${choices} a habit, under Habits and goal`);
  }
}

type Show<T> = (value: T) => void;

const TASKS = {
  async formInfo(link: Link, _: object, __: TaskContext, show: Show<FormInfo>): Promise<void> {
    show(formInfoOf(scenarioOf(link).system, link.set));
  },

  async odds(link: Link, _: object, context: TaskContext, show: Show<Result>): Promise<void> {
    const scenario = scenarioOf(link);
    if (scenario.system.play?.choices.length) checkSolvable(scenario);
    await refine({ ...scenario, ...inForce(link) }, context, show);
  },

  /** The exact odds again, with advice on each choice. */
  async howToPlay(
    link: Link,
    _: object,
    { signal }: TaskContext,
    show: Show<Result>,
  ): Promise<void> {
    show(await runScenario({ ...scenarioOf(link), settings: {} }, { signal }));
  },

  distributions,
  surface,
  whatNow,

  /** Why the odds may be slow, and what would help, in sentences. */
  async slowness(link: Link, _: object, __: TaskContext, show: Show<string>): Promise<void> {
    const { system, text, set } = link;
    const isFile = text !== undefined && !rollsIn(text);
    const {
      line = 0,
      times = 0,
      dice = 0,
    } = (isFile && heaviestLine(text, givenOrDefault(system, set))) || {};
    if (dice >= HEAVY)
      show(
        `Line ${line} rolls about ${grouped(dice)} dice in every trial. Repeat it fewer times, or roll fewer dice.`,
      );
    else if (times >= HEAVY)
      show(
        `Line ${line} is run about ${grouped(times)} times in every trial. Repeat it fewer times.`,
      );
    else if (scenarioOf(link).system.play?.choices.length)
      show(
        "Best play is found by trying every option wherever the game can stand. Have the rules remember fewer or smaller numbers, or give each choice a habit under Habits and goal.",
      );
    else
      show(
        "Each trial is long, or the dice can fall in very many ways. Use shorter loops, or fewer and smaller dice.",
      );
  },

  async advice(link: Link, _: object, context: TaskContext, show: Show<TriedMoves>): Promise<void> {
    const scenario = scenarioOf(link);
    const { system, set } = scenario;
    const { illegal, unfunded } = inspectSituation(system, set);
    const moves = movesFrom({ ...link, system });
    if (illegal) return show({ moves });
    const variants = moves.map(({ values }, index) => ({ name: `${index}`, set: values }));
    await refine({ ...scenario, variants }, context, (result) =>
      show({ result, moves, unfunded: unfunded !== undefined }),
    );
  },

  async best(link: Link, _: object, context: TaskContext, show: Show<Best>): Promise<void> {
    const scenario = {
      ...scenarioOf({ ...without(link, link.system.party?.decides ?? []), settings: {} }),
      party: link.party,
      wanted: { with: [], without: [] },
    };
    const result = await bestOf(scenario, { top: 1 }, context);
    if (result.engine === "simulate" && !(await context.isFair())) throw new RunError(BAD_DICE);
    show(result);
  },

  async trial(
    link: Link,
    { seed }: { seed: number },
    _: TaskContext,
    show: Show<Trace>,
  ): Promise<void> {
    const scenario = { ...scenarioOf(link), ...inForce(link), settings: { seed } };
    const { outline, trial } = await explainScenario(scenario);
    show({ outline, trial: trial && { ...trial, lines: abridged(trial.lines) } });
  },
};

export type TaskName = keyof typeof TASKS;
export type InputOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type ShowOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[3];

export function runTask<Name extends TaskName>(
  name: Name,
  link: Link,
  input: InputOf<Name>,
  context: TaskContext,
  show: ShowOf<Name>,
): Promise<void> {
  return TASKS[name](link, input as never, context, show as never);
}
