import type { Cell, Result } from "../result.js";
import { cellsPerVariant } from "../result.js";
import { type Point, pointsOf } from "../scenario/points.js";
import type { Scenario } from "../scenario/scenario.js";
import { percentText, writtenParams } from "../scenario/written.js";
import type { Params } from "../systems/parameters.js";
import { read, situationOf } from "../systems/situation.js";
import { counted, grouped } from "../words.js";
import { answer, checkAnswers, FELL_BACK, trialsOf } from "./answer.js";
import type { Answered } from "./evaluate.js";
import { difference } from "./intervals.js";
import { pause } from "./pause.js";
import { Survey } from "./survey.js";
import { type WorkOptions, withWorkshop } from "./workshop.js";

export interface RunOptions extends WorkOptions {
  /** Uses the exact engine if it can answer in so many states a cell, unless the scenario names an engine. */
  exactWithin?: number;
  /** After simulating, adds the exact answer to each cell where that is cheap. */
  check?: boolean;
}

const NO_CHANGE = { value: 0, low: 0, high: 0 };

/** Gives each variant's cell its change from the base's cell at the same point. */
export function compareWithBase(result: Result): void {
  const { cells, engine } = result;
  const points = cellsPerVariant(result);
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

/** Gives the legal ones among `cells` their answers, which are in the same order. */
export function complete({ system }: Scenario, cells: Cell[], answers: Answered[]): void {
  for (const [index, cell] of cells.filter((each) => each.status === "ok").entries()) {
    Object.assign(cell, answers[index]);
    if (!system.unfunded) continue;
    // Funding follows from the parameters, so no engine is in doubt about it.
    for (const [name, estimate] of Object.entries(cell.measures)) {
      if (cell.unfunded || name === "unfunded") estimate.certain = true;
    }
  }
}

/** Gives a single question's cell its other reading, if it has one that was not ruled out. */
function otherReadingOf(
  scenario: Scenario,
  points: Point[],
  cell: Cell,
): { given: Params; cell: Cell } | undefined {
  if (points.length > 1 || cell.status !== "ok") return undefined;
  const { system } = scenario;
  const [point] = points;
  const reading = read(situationOf(system, point.given)).otherReading;
  if (!reading || reading.parameter in point.given) return undefined;
  const set = { [reading.parameter]: reading.value };
  const given = { ...point.given, ...set };
  const other = new Survey(scenario).cell({ ...point, given });
  cell.otherReading = { name: reading.name, set: writtenParams(system, set), cell: other };
  return { given, cell: other };
}

export async function runScenario(scenario: Scenario, options: RunOptions = {}): Promise<Result> {
  const survey = new Survey(scenario);
  const points = pointsOf(scenario);
  const cells: Cell[] = [];
  for (const point of points) if (cells.push(survey.cell(point)) % 4096 === 0) await pause();
  const other = otherReadingOf(scenario, points, cells[0]);
  const asking = other ? [...cells, other.cell] : cells;
  const given = (other ? [...points, other] : points)
    .filter((_, index) => asking[index].status === "ok")
    .map((point) => point.given);
  const asked = scenario.settings.engine;
  const tryExact = asked ? asked === "exact" : options.exactWithin !== undefined;

  const engine = await withWorkshop(scenario.system, options, async (workshop) => {
    const limit = asked ? undefined : options.exactWithin;
    const exact = tryExact ? await answer(workshop, scenario, given, "exact", limit) : undefined;
    const answers = exact ?? ((await answer(workshop, scenario, given, "simulate")) as Answered[]);
    if (!exact && options.check) await checkAnswers(workshop, scenario, given, answers);
    complete(scenario, asking, answers);
    return exact ? "exact" : "simulate";
  });

  const result = survey.result(engine, cells, trialsOf(scenario));
  compareWithBase(result);
  if (tryExact && engine === "simulate") result.notes.push(FELL_BACK);
  const capped = cells.filter((cell) => cell.status === "ok" && cell.capped).length;
  if (capped > 0) {
    result.notes.push(
      `${counted(capped, "cell")} stopped at the ceiling of ${grouped(trialsOf(scenario))} trials, ` +
        `short of ±${percentText(scenario.settings.precision ?? 0)}.`,
    );
  }
  return result;
}
