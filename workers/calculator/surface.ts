// The odds in each cell of a surface. Some cells may have none: the game may be too large to solve
// there, or the rules may go wrong at those values. The others are still shown.
import { refine, type TaskContext } from "../../src/analysis/interactive/refine.js";
import { Unsolved } from "../../src/engine/play/plan.js";
import { messageOf } from "../../src/errors.js";
import { mistakeIn } from "../../src/language/source.js";
import { BASE, type Cell, type Result } from "../../src/result.js";
import type { Axis } from "../../src/scenario/layers.js";
import type { Link } from "../../src/scenario/link/index.js";
import { scenarioOf, without } from "../../src/scenario/link/situation.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import { trialsOf } from "../../src/settings.js";
import { written } from "../../src/systems/written.js";

export interface Sweep {
  result: Result;
  /** Why each cell that has no odds has none, by its index. */
  failures: Map<number, string>;
}

/** The most trials for a cell that is simulated by itself. */
const MOST_TRIALS = 100_000;

/** The axes of each cell of a sweep, with one value on each. The last axis varies fastest. */
function pointsOf(axes: Axis[]): Axis[][] {
  return axes.reduce(
    (points: Axis[][], { name, values }) =>
      points.flatMap((point) => values.map((value) => [...point, { name, values: [value] }])),
    [[]],
  );
}

function reasonOf(error: unknown): string {
  return error instanceof Unsolved ? error.why : (mistakeIn(error)?.problem ?? messageOf(error));
}

async function cellByCell(scenario: Scenario, context: TaskContext): Promise<Sweep> {
  const { system, axes } = scenario;
  const settings = { ...scenario.settings, trials: Math.min(MOST_TRIALS, trialsOf(scenario)) };
  const points = pointsOf(axes);
  const results = new Map<number, Result>();
  const failures: Sweep["failures"] = new Map();
  for (const [index, point] of points.entries()) {
    try {
      await refine({ ...scenario, axes: point, settings }, context, (result) =>
        results.set(index, result),
      );
    } catch (error) {
      context.signal.throwIfAborted();
      results.delete(index);
      failures.set(index, reasonOf(error));
    }
  }
  const found = [...results.values()];
  // Any cell's result describes the question. One that was simulated also has the trials.
  const template = found.find(({ engine }) => engine === "simulate") ?? found[0];
  if (!template) throw new Error(failures.get(0));
  const writtenAxis = ({ name, values }: Axis): Result["axes"][number] => ({
    name,
    values: values.map((value) => written(system.parameters[name], value)),
  });
  const blankAt = (point: Axis[]): Cell => {
    const values = point.map(writtenAxis).map(({ name, values: [value] }) => [name, value]);
    const params = { ...template.cells[0].params, ...Object.fromEntries(values) };
    return { variant: BASE, params, status: "ok", facts: {}, measures: {} };
  };
  const cells = points.map((point, index) => results.get(index)?.cells[0] ?? blankAt(point));
  return { result: { ...template, axes: axes.map(writtenAxis), cells }, failures };
}

export async function surface(
  link: Link,
  { axes }: { axes: Axis[] },
  context: TaskContext,
  show: (sweep: Sweep) => void,
): Promise<void> {
  const names = axes.map(({ name }) => name);
  const scenario = { ...scenarioOf(without(link, names)), axes };
  // One sweep is quicker, except with choices: each cell's best play is found by itself anyway.
  if (!scenario.system.play?.choices.length) {
    try {
      return await refine(scenario, context, (result) => show({ result, failures: new Map() }));
    } catch (error) {
      // Going cell by cell gets round an error in some cells, but not cancelling or faulty dice.
      if (context.signal.aborted || !(await context.isFair())) throw error;
    }
  }
  show(await cellByCell(scenario, context));
}
