import { sourcesOf } from "../analysis/figures.js";
import { trialsOf } from "../engine/evaluator.js";
import { CHEAP_STATES, MOST_STATES } from "../engine/exact.js";
import { runScenario } from "../engine/run.js";
import type { WorkerPool } from "../engine/workers/pool.js";
import { RunError } from "../errors.js";
import type { Result } from "../result.js";
import { cellCount, type Scenario } from "../scenario/scenario.js";
import { BAD_DICE, diceAreFair } from "./dice-check.js";
import { sidePool } from "./pools.js";

/** The test of this browser's dice, made once, as the page starts. */
export const fairDice = diceAreFair((scenario) => runScenario(scenario, { pool: sidePool }));

/** Gives a later round the exact values that an earlier one found. */
function copyExact(from: Result, to: Result): void {
  for (const [index, cell] of to.cells.entries()) {
    const checked = from.cells[index];
    if (cell.status !== "ok" || checked.status !== "ok") continue;
    cell.simulatedOnly = checked.simulatedOnly;
    for (const [name, { exact, certain }] of Object.entries(checked.measures))
      if (exact !== undefined) Object.assign(cell.measures[name], { exact, certain });
  }
}

/**
 * Shows the exact answer if that is cheap, and otherwise simulations of ever more trials. The first
 * is for speed alone; from the second on, each cell that has a cheap exact value shows that.
 */
export async function refine(
  scenario: Scenario,
  options: { pool: WorkerPool; signal: AbortSignal },
  show: (result: Result) => void,
): Promise<void> {
  const { system, settings } = scenario;
  const single = cellCount(scenario) === 1;
  // A link that insists on the exact engine only gives it more room.
  const exactWithin = single && settings.engine === "exact" ? MOST_STATES : CHEAP_STATES;
  const engine = settings.engine === "simulate" ? "simulate" : undefined;
  // A panel of dozens of cells stops sooner, to spare a phone's battery.
  const usual = trialsOf({ ...scenario, settings: {} }) / 4;
  const most = single ? trialsOf(scenario) : Math.min(usual, trialsOf(scenario));
  let checked: Result | undefined;
  for (let round = 0; ; round++) {
    const wanted = (system.long ? 256 : 8192) * 4 ** round;
    const final = wanted * 2 > most;
    const check = !checked && (final || round > 0);
    const result = await runScenario(
      { ...scenario, settings: { ...settings, engine, trials: final ? most : wanted } },
      { ...options, check, exactWithin: round === 0 ? exactWithin : undefined },
    );
    if (checked) copyExact(checked, result);
    if (check) checked = result;
    const exact = sourcesOf(result).simulated === 0;
    if (!exact && !(await fairDice)) throw new RunError(BAD_DICE);
    show(result);
    if (final || (exact && (checked || result.engine === "exact"))) return;
  }
}
