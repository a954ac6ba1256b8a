// Puts finished cells together with the question that they answer, as a `Result`.

import { CONFIDENCE, difference } from "../engine/simulation/intervals.js";
import {
  type Cell,
  cellsPerVariant,
  type Engine,
  type Estimate,
  isIncomparable,
  type Result,
  type WrittenLayer,
} from "../result.js";
import type { Layer } from "../scenario/layers.js";
import { writtenCircle } from "../scenario/party/circle.js";
import { soleCellOf } from "../scenario/plan.js";
import { rulebookOf, type Scenario, scenarioGlossary } from "../scenario/scenario.js";
import { settle } from "../scenario/settle.js";
import { trialsOf } from "../settings.js";
import { written, writtenParams } from "../systems/written.js";
import { version } from "../version.js";
import { cellOf } from "./cells.js";
import { Premises } from "./premises.js";

const NO_CHANGE = { value: 0, low: 0, high: 0 };

/** Gives each variant's cell its change from the base's cell at the same point. */
function compareWithBase(result: Result, { variants }: Scenario): void {
  const { cells, engine } = result;
  const points = cellsPerVariant(result);
  for (let index = points; index < cells.length; index++) {
    const cell = cells[index];
    const base = cells[index % points];
    if (isIncomparable(cell)) continue;
    if (cell.status !== base.status) cell.baseStatus = base.status;
    if (cell.status !== "ok" || base.status !== "ok") continue;
    // The same parameters roll the same dice, so these are not two independent samples.
    const same =
      !variants[Math.floor(index / points) - 1].other &&
      JSON.stringify(cell.params) === JSON.stringify(base.params);
    const compare = (estimate?: Estimate, against?: Estimate): void => {
      if (estimate && against)
        estimate.change = same ? NO_CHANGE : difference(estimate, against, engine === "exact");
    };
    for (const name in cell.measures) compare(cell.measures[name], base.measures[name]);
    compare(cell.when, base.when);
  }
}

/** The result that some finished cells make. They are in the order of the scenario's plan. */
export function resultOf(
  scenario: Scenario,
  premises: Premises,
  engine: Engine,
  cells: Cell[],
): Result {
  const { system, title, description, set, axes, cases, variants, featured, settings } = scenario;
  const rulebook = rulebookOf(scenario);
  const writtenLayer = (layer: Layer, inherited: Result["fixed"]): WrittenLayer => ({
    name: layer.name,
    set: {
      ...(layer.other && { rules: layer.other.name }),
      ...writtenParams(layer.other?.system ?? system, layer.set),
      ...layer.rules,
    },
    ...(layer.other?.text !== undefined && { rules: layer.other.text }),
    ...(Object.keys(inherited).length > 0 && { inherited }),
  });
  const result: Result = {
    schema: 1,
    version,
    system: system.name,
    rules: scenario.text,
    roll: scenario.roll,
    measures: Object.keys(rulebook.measures).length > 0 ? rulebook.measures : undefined,
    when: rulebook.when,
    title,
    description,
    engine,
    seed: settings.seed ?? 1,
    confidence: CONFIDENCE,
    ...(engine === "simulate" && { trials: trialsOf(scenario), precision: settings.precision }),
    set: { ...writtenParams(system, set), ...rulebook.rules },
    axes: axes.map(({ name, values }) => ({
      name,
      values: values.map((value) => written(system.parameters[name], value)),
    })),
    cases: cases.map((layer) => writtenLayer(layer, premises.inheritedBy(layer))),
    variants: variants.map((layer) => writtenLayer(layer, premises.otherDefaultsOf(layer))),
    fixed: premises.fixed(),
    featured,
    ...premises.assumptions(),
    notes: premises.notes(),
    circle: writtenCircle(scenario, rulebook.rules),
    glossary: scenarioGlossary(scenario),
    cells,
  };
  compareWithBase(result, scenario);
  return result;
}

/** A single situation's result, before anything is rolled. */
export function outlineOf(scenario: Scenario): Result {
  const premises = new Premises(scenario);
  const cell = cellOf(settle(soleCellOf(scenario)), premises);
  return resultOf(
    { ...scenario, settings: { ...scenario.settings, trials: 1 } },
    premises,
    "simulate",
    [cell],
  );
}
