// The calculator's odds, by progressive refinement: rough figures at once, and better ones as they
// come.

import { sum } from "simple-statistics";
import { CHEAP_STATES } from "../../engine/graph/limits.js";
import { RunError } from "../../errors.js";
import { mistakeIn } from "../../language/source.js";
import type { Result } from "../../result.js";
import { runScenario } from "../../runner/run.js";
import { cellCount, type Scenario } from "../../scenario/scenario.js";
import { trialsOf } from "../../settings.js";
import { distributionOf, sourcesOf } from "../figures/figure.js";
import { PILOT_GROWTH, pilotSizes } from "../search/ladder.js";
import { BAD_DICE } from "./dice-check.js";

/**
 * The exact engine's limit in a single question's second round. With an estimate on show, it can
 * take longer, as rules that compare two whole rolls need.
 */
const SECOND_TRY_STATES = 5 * CHEAP_STATES;

/**
 * Refinement stops before the distributions have this many values in all, as a phone would run out of
 * memory.
 */
const MOST_VALUES = 200_000;

/** What one of the calculator's tasks needs from the worker that runs it. */
export interface TaskContext {
  signal: AbortSignal;
  /** Whether this browser's dice pass their test. */
  isFair(): Promise<boolean>;
}

/** Copies the exact values that an earlier round found into a later round, which only simulates. */
function copyExact(from: Result, to: Result): void {
  for (const [index, cell] of to.cells.entries()) {
    const checked = from.cells[index];
    if (cell.status !== "ok" || checked.status !== "ok") continue;
    // Where no trial met the condition, the exact answer stands alone.
    if (checked.when && !checked.trials) {
      to.cells[index] = checked;
      continue;
    }
    cell.simulatedOnly = checked.simulatedOnly;
    if (cell.when && checked.when?.exact !== undefined)
      Object.assign(cell.when, { exact: checked.when.exact, certain: checked.when.certain });
    if (checked.unmet === "impossible") cell.unmet = checked.unmet;
    for (const [name, estimate] of Object.entries(checked.measures)) {
      if (!cell.measures[name]) continue;
      const { exact, certain, exactDistribution, least, most } = estimate;
      if (exact !== undefined) Object.assign(cell.measures[name], { exact, certain });
      if (exactDistribution) Object.assign(cell.measures[name], { exactDistribution, least, most });
    }
  }
}

/** How many values its simulated distributions have in all. */
function valuesIn({ cells }: Result): number {
  const estimates = cells.flatMap((cell) =>
    cell.status === "ok" ? Object.values(cell.measures) : [],
  );
  return sum(estimates.map(({ distribution = [] }) => distribution.length));
}

function isExact(result: Result): boolean {
  const { cells, glossary } = result;
  return (
    sourcesOf(result).simulated === 0 &&
    cells.every((cell) => glossary.quantities.every((each) => !distributionOf(cell, each)?.trials))
  );
}

/**
 * Calls `show` with the exact answer if that is cheap, and otherwise with simulations of ever more
 * trials. The second round also computes each cell that is cheap by itself, and later rounds keep
 * those exact values.
 */
export async function refine(
  scenario: Scenario,
  { isFair, ...options }: TaskContext,
  show: (result: Result) => void,
): Promise<void> {
  const { settings } = scenario;
  const single = cellCount(scenario) === 1;
  const stateLimits = single ? [CHEAP_STATES, SECOND_TRY_STATES] : [CHEAP_STATES];
  const engine = settings.engine === "simulate" ? "simulate" : undefined;
  // A sweep gets at most a quarter of the usual trials, to spare a phone's battery.
  const usual = trialsOf({ ...scenario, settings: {} }) / 4;
  const most = single ? trialsOf(scenario) : Math.min(usual, trialsOf(scenario));
  const pilots = pilotSizes(most);
  let checked: Result | undefined;
  let values = 0;
  for (let round = 0; ; round++) {
    const final = round >= pilots.length;
    const check = !checked && (final || round > 0);
    const result = await runScenario(
      { ...scenario, settings: { ...settings, engine, trials: final ? most : pilots[round] } },
      { ...options, advice: false, check, exactWithin: stateLimits[round] },
    ).catch(async (error) => {
      if (mistakeIn(error) || options.signal.aborted || (await isFair())) throw error;
    });
    if (result && checked) copyExact(checked, result);
    const exact = result && isExact(result);
    if (!result || (!exact && !(await isFair()))) {
      // This browser cannot simulate, so all that is left is the exact engine's next limit.
      if (stateLimits[round + 1]) continue;
      throw new RunError(BAD_DICE);
    }
    if (check) checked = result;
    show(result);
    const [before, now] = [values, valuesIn(result)];
    values = now;
    // Expect the distributions to grow by the same factor in the next round as in this one.
    const expected = before > 0 ? (now * now) / before : now * PILOT_GROWTH;
    if (final || expected > MOST_VALUES || (exact && (checked || result.engine === "exact")))
      return;
  }
}
