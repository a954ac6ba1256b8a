import { sum } from "simple-statistics";
import { CHEAP_STATES } from "../engine/graph/limits.js";
import { RunError } from "../errors.js";
import { mistakeIn } from "../language/source.js";
import type { Result } from "../result.js";
import { runScenario } from "../runner/run.js";
import { cellCount, type Scenario } from "../scenario/scenario.js";
import { trialsOf } from "../settings.js";
import { BAD_DICE } from "./dice-check.js";
import { distributionOf, sourcesOf } from "./figures.js";

/** Rules often compare two whole rolls, which is not cheap, but is worth a second try once an estimate is on show. */
const PATIENT_STATES = 5 * CHEAP_STATES;

/** A trial may be of any length, so the first round is short. Each later one has so many times more trials. */
const FIRST_TRIALS = 256;
const GROWTH = 8;

/** Past so many values in its distributions, more trials would take more memory than a phone has. */
const MOST_VALUES = 200_000;

/** What a task needs of the thread that it runs on. */
export interface TaskContext {
  signal: AbortSignal;
  /** Whether this browser's dice pass their test. */
  isFair(): Promise<boolean>;
}

/** Gives a later round the exact values that an earlier one found. */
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
 * Shows the exact answer if that is cheap, and otherwise simulations of ever more trials. The first
 * is for speed alone; from the second on, each cell that has a cheap exact value shows that.
 */
export async function refine(
  scenario: Scenario,
  { isFair, ...options }: TaskContext,
  show: (result: Result) => void,
): Promise<void> {
  const { settings } = scenario;
  const single = cellCount(scenario) === 1;
  const limits = single ? [CHEAP_STATES, PATIENT_STATES] : [CHEAP_STATES];
  const engine = settings.engine === "simulate" ? "simulate" : undefined;
  // A panel of dozens of cells stops sooner, to spare a phone's battery.
  const usual = trialsOf({ ...scenario, settings: {} }) / 4;
  const most = single ? trialsOf(scenario) : Math.min(usual, trialsOf(scenario));
  let checked: Result | undefined;
  let values = 0;
  for (let round = 0; ; round++) {
    const wanted = FIRST_TRIALS * GROWTH ** round;
    const final = wanted * 2 > most;
    const check = !checked && (final || round > 0);
    const result = await runScenario(
      { ...scenario, settings: { ...settings, engine, trials: final ? most : wanted } },
      { ...options, advice: false, check, exactWithin: limits[round] },
    ).catch(async (error) => {
      if (mistakeIn(error) || options.signal.aborted || (await isFair())) throw error;
    });
    if (result && checked) copyExact(checked, result);
    const exact = result && isExact(result);
    if (!result || (!exact && !(await isFair()))) {
      // With no dice to trust, only a further try of the exact engine can help.
      if (limits[round + 1]) continue;
      throw new RunError(BAD_DICE);
    }
    if (check) checked = result;
    show(result);
    const [before, now] = [values, valuesIn(result)];
    values = now;
    // The next round's values will grow by about as much as this one's did.
    const foreseen = before > 0 ? (now * now) / before : now * GROWTH;
    if (final || foreseen > MOST_VALUES || (exact && (checked || result.engine === "exact")))
      return;
  }
}
