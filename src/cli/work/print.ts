// Running a scenario for a table or a figure, where exact figures are preferred.
import { sensitivityOf } from "../../analysis/sensitivity.js";
import { MOST_STATES } from "../../engine/graph/limits.js";
import type { WorkOptions } from "../../engine/workers/context.js";
import type { Result } from "../../result.js";
import { runScenario } from "../../runner/run.js";
import { type ChartName, DISTRIBUTION_CHARTS } from "../../scenario/layout.js";
import type { Scenario } from "../../scenario/scenario.js";

/** Runs a scenario for a table, or for a `chart`: exactly where that can be done, unless it names an engine. */
export function runForPrint(
  scenario: Scenario,
  work: WorkOptions,
  chart?: ChartName,
): Promise<Result> {
  if (chart === "sensitivity") return sensitivityOf(scenario, work);
  const { settings } = scenario;
  const distribution = DISTRIBUTION_CHARTS.some((name) => name === chart);
  return runScenario(
    distribution ? { ...scenario, settings: { ...settings, distribution } } : scenario,
    { ...work, exactWithin: MOST_STATES, check: settings.engine === "simulate" },
  );
}

/** A scenario's chart, if a table can show it. */
export function tableChartOf(chart?: ChartName): ChartName | undefined {
  return ["values", "exactly", "at-least", "at-most", "card"].includes(chart ?? "")
    ? chart
    : undefined;
}
