import { InputError } from "../../errors.js";
import { tableAnswer } from "../../render/answers/table.js";
import { resolveLabels } from "../../render/sentences/labels.js";
import { placeAxes } from "../../render/table/layout.js";
import type { Result } from "../../result.js";
import { type Layout, laidOver } from "../../scenario/layout.js";
import type { Scenario } from "../../scenario/scenario.js";
import { scenarioGlossary } from "../../scenario/scenario.js";
import { layoutIn } from "../input/layout.js";
import { isLarge } from "../interrupt.js";
import type { Invocation } from "../options.js";
import { printNotes } from "../output/deliver.js";
import { documentFormat, FORMATS_FOR } from "../output/formats.js";
import { checkCells, outputOf, publish } from "../output/publish.js";
import { runForPrint, tableChartOf } from "../work/print.js";
import { withProgress } from "../work/progress.js";
import { resultFor } from "../work/result.js";

/** Checks all that can be checked, then gets the result and writes it as tables. */
export async function tabulate(
  invocation: Invocation,
  produce: (scenario: Scenario, layout: Layout) => Promise<Result>,
): Promise<Result> {
  const { options } = invocation;
  const output = await outputOf(options, FORMATS_FOR.odds);
  const { format } = output;
  let layout = layoutIn(options);
  const { decimals, chart } = layout;
  if (format === "json" && decimals !== undefined)
    throw new InputError("JSON keeps every figure in full, so it takes no --decimals");
  if (chart !== tableChartOf(chart))
    throw new InputError(
      `--chart ${chart} is for figure. A table takes values, exactly, at-least, at-most or card`,
    );

  const labelled = (scenario: Scenario): Promise<Result> => {
    resolveLabels(scenarioGlossary(scenario), layout.labels);
    return produce(scenario, layout);
  };
  const result = await resultFor(invocation, labelled, (shape) => {
    layout = laidOver(shape.layout, layout);
    if (options.for !== undefined) layout.chart = "values";
    // A file's own decimals are for its printed pages.
    if (format === "csv") layout.decimals = decimals;
    layout.shade &&= documentFormat(format)?.takes?.includes("shade");
    placeAxes(shape.dimensions, layout);
    checkCells(output, shape.cells, "a table");
  });
  printNotes(result.notes);
  await publish(tableAnswer(result, layout), output, { layout, slow: isLarge(result) });
  return result;
}

/** `runForPrint` for a table, with a progress bar. */
export function runForTable(
  invocation: Invocation,
  scenario: Scenario,
  layout?: Layout,
): Promise<Result> {
  return withProgress(invocation, (work) =>
    runForPrint(scenario, work, tableChartOf(layout?.chart)),
  );
}

export async function tableCommand(invocation: Invocation): Promise<void> {
  await tabulate(invocation, (scenario, layout) => runForTable(invocation, scenario, layout));
}
