// From a scenario to its result: lists the cells, works out their formulas (`settle`), gets the odds of the
// legal ones, and assembles them.
import { type EngineChoice, Evaluator } from "../engine/evaluator.js";
import { MODEST_STATES } from "../engine/graph/limits.js";
import { pause } from "../engine/pause.js";
import { addRisks, nameCell } from "../engine/people.js";
import { type WorkOptions, withContexts } from "../engine/workers/context.js";
import type { LegalCell, Result } from "../result.js";
import { plannedCells, withGiven } from "../scenario/plan.js";
import type { Scenario } from "../scenario/scenario.js";
import { inspectCell, type SettledCell, settle } from "../scenario/settle.js";
import { trialsOf } from "../settings.js";
import { percentText, writtenParams } from "../systems/written.js";
import { counted, grouped, listed } from "../words.js";
import { resultOf } from "./assemble.js";
import { cellOf, withOdds } from "./cells.js";
import { Premises } from "./premises.js";

export interface RunOptions extends WorkOptions, EngineChoice {
  /** @internal Leaves out each person's shares of a named circle's risks. */
  noShares?: boolean;
}

/** A large sweep stops this often while its cells are made, so that Ctrl-C is heard. */
const CELLS_BETWEEN_PAUSES = 4096;
/** The most trials for the other reading of a rule, if that has to be simulated. */
const OTHER_READING_TRIALS = 1_000_000;

/**
 * Where a game's rule can be read in two ways, a single question also shows the odds under the other
 * reading, unless the user has chosen one.
 */
async function addOtherReading(
  evaluator: Evaluator,
  settled: SettledCell,
  cell: LegalCell,
): Promise<void> {
  const { system, settings } = evaluator;
  const reading = inspectCell(settled).inspection.otherReading;
  if (!reading || reading.parameter in settled.given) return;
  const set = { [reading.parameter]: reading.value };
  const setup = settle(withGiven(settled, set));
  const other = cellOf(setup);
  if (other.status !== "ok") return;
  const [exact] = settings.engine === "simulate" ? [] : await evaluator.exact([setup]);
  const odds =
    exact ??
    (await evaluator.pilot([setup], Math.min(OTHER_READING_TRIALS, trialsOf(evaluator))))[0];
  cell.otherReading = {
    name: reading.name,
    set: writtenParams(system, set),
    cell: withOdds(system, other, odds),
  };
}

/** Says so if a mean that is shown has an interval which cannot be called 95%. */
function unboundedNote({ cells, glossary }: Result): string[] {
  const labels = glossary.quantities
    .filter(({ name }) =>
      cells.some((cell) => {
        const estimate = cell.status === "ok" ? cell.measures[name] : undefined;
        return (
          estimate?.unbounded && (estimate.exact === undefined || (cell as LegalCell).simulatedOnly)
        );
      }),
    )
    .map(({ label }) => label);
  if (labels.length === 0) return [];
  return [
    `No bound was found for ${listed(labels)}, so the margin there is not a 95% interval: it cannot allow for a huge result that is too rare to have come up.`,
  ];
}

/** `evaluator` has the scenario's system and settings. */
async function runOn(
  evaluator: Evaluator,
  scenario: Scenario,
  { noShares, ...asked }: RunOptions,
): Promise<Result> {
  const { settings, roll } = scenario;
  const choice = roll ? { exactWithin: MODEST_STATES, ...asked } : asked;
  const premises = new Premises(scenario);
  const plan = plannedCells(scenario).map(settle);
  const cells: Result["cells"] = [];
  for (const settled of plan) {
    cells.push(cellOf(settled, premises));
    if (cells.length % CELLS_BETWEEN_PAUSES === 0) await pause();
  }
  const legal = cells.filter((cell) => cell.status === "ok");
  const setups = plan.filter((_, index) => cells[index].status === "ok");
  const { engine, answers, notes } = await evaluator.evaluate(setups, {
    advice: plan.length === 1,
    ...choice,
  });
  for (const [index, cell] of legal.entries()) withOdds(setups[index].system, cell, answers[index]);
  if (plan.length === 1 && legal.length === 1) await addOtherReading(evaluator, plan[0], legal[0]);
  const { party, circle } = scenario;
  if (party && circle) {
    for (const [index, cell] of cells.entries()) nameCell(cell, plan[index], party, circle);
    // Each person's shares take more work, so a sweep goes without them.
    if (!noShares && scenario.axes.length + scenario.cases.length === 0)
      for (const [index, cell] of legal.entries())
        await addRisks(evaluator, party, [{ circle, setup: setups[index], cell }]);
  }

  const result = resultOf(scenario, premises, engine, cells);
  result.notes.push(...notes, ...unboundedNote(result));
  const capped = legal.filter((cell) => cell.capped).length;
  if (capped > 0) {
    result.notes.push(
      `${counted(capped, "cell")} stopped at the ceiling of ${grouped(trialsOf(scenario))} trials, ` +
        `short of ±${percentText(settings.precision ?? 0)}.`,
    );
  }
  return result;
}

export function runScenario(scenario: Scenario, options: RunOptions = {}): Promise<Result> {
  return withContexts(scenario.known ?? [], options, (contextOf) =>
    runOn(new Evaluator(scenario, contextOf), scenario, options),
  );
}
