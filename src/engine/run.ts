import { pointsOf } from "../scenario/points.js";
import type { Scenario } from "../scenario/scenario.js";
import { percentText } from "../scenario/written.js";
import { counted, grouped } from "../words.js";
import { type Approach, answer, FELL_BACK, trialsOf } from "./answer.js";
import { difference } from "./intervals.js";
import type { Cell, LegalCell, Result } from "./result.js";
import { Survey } from "./survey.js";
import { type WorkOptions, withWorkshop } from "./workshop.js";

export type RunOptions = WorkOptions & Approach;

const NO_CHANGE = { value: 0, low: 0, high: 0 };

/** Gives each variant's cell its change from the base's cell at the same point. */
export function compareWithBase({ cells, variants, engine }: Result): void {
  const points = cells.length / (variants.length + 1);
  for (let index = points; index < cells.length; index++) {
    const cell = cells[index];
    const base = cells[index % points];
    if (cell.status !== base.status) cell.baseStatus = base.status;
    if (cell.status !== "ok" || base.status !== "ok") continue;
    // The same parameters roll the same dice, so these are not two independent samples.
    const same = JSON.stringify(cell.params) === JSON.stringify(base.params);
    for (const [name, estimate] of Object.entries(cell.measures)) {
      estimate.change = same
        ? NO_CHANGE
        : difference(estimate, base.measures[name], engine === "exact");
    }
  }
}

/** A cell's funding follows from its parameters, so no engine is in doubt about it. */
export function markFunding({ measures, unfunded }: LegalCell): void {
  for (const [name, estimate] of Object.entries(measures)) {
    if (unfunded || name === "unfunded") estimate.certain = true;
  }
}

export async function runScenario(scenario: Scenario, options: RunOptions = {}): Promise<Result> {
  const survey = new Survey(scenario);
  const points = pointsOf(scenario);
  const cells: Cell[] = points.map((point) => survey.cell(point));
  const legal = cells.filter((cell) => cell.status === "ok");
  const given = points
    .filter((_, index) => cells[index].status === "ok")
    .map((point) => point.given);

  const { engine, answers } = await withWorkshop(scenario.system, options, (workshop) =>
    answer(workshop, scenario, given, options),
  );
  for (const [index, cell] of legal.entries()) {
    Object.assign(cell, answers[index]);
    if (scenario.system.unfunded) markFunding(cell);
  }

  const result = survey.result(engine, cells, trialsOf(scenario));
  compareWithBase(result);
  if (options.exactWithin && !scenario.settings.engine && engine === "simulate")
    result.notes.push(FELL_BACK);
  const capped = legal.filter((cell) => cell.capped).length;
  if (capped > 0) {
    result.notes.push(
      `${counted(capped, "cell")} stopped at the ceiling of ${grouped(trialsOf(scenario))} trials, ` +
        `short of ±${percentText(scenario.settings.precision ?? 0)}.`,
    );
  }
  return result;
}
