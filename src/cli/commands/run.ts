import { resultAnswer } from "../../render/answers/result.js";
import type { Result } from "../../result.js";
import { runScenario } from "../../runner/run.js";
import type { Layout } from "../../scenario/layout.js";
import { MOST_REPORT_CELLS } from "../../scenario/limits.js";
import { cellCount, type Scenario } from "../../scenario/scenario.js";
import { isLarge } from "../interrupt.js";
import type { Invocation } from "../options.js";
import { printNotes } from "../output/deliver.js";
import { FORMATS_FOR } from "../output/formats.js";
import { checkCells, outputOf, publish } from "../output/publish.js";
import { withProgress } from "../work/progress.js";
import { resultFor } from "../work/result.js";

export async function runCommand(invocation: Invocation): Promise<void> {
  const { options, plugins } = invocation;
  const output = await outputOf(options, FORMATS_FOR.odds);
  const { format } = output;
  const produce = (scenario: Scenario): Promise<Result> => {
    const check = cellCount(scenario) <= MOST_REPORT_CELLS;
    // A single question's report has distributions by default.
    const isReport = format === "html" && scenario.axes.length + scenario.cases.length === 0;
    const { settings } = scenario;
    const asked = {
      ...scenario,
      settings: { ...settings, distribution: settings.distribution ?? (isReport || undefined) },
    };
    return withProgress(invocation, (work) => runScenario(asked, { ...work, check }));
  };
  let layout: Layout | undefined;
  const result = await resultFor(invocation, produce, (shape) => {
    layout = shape.layout;
    checkCells(output, shape.cells);
  });
  printNotes(result.notes);
  await publish(resultAnswer(result, { plugins }), output, { layout, slow: isLarge(result) });
}
