import { resultAnswer } from "../../render/answers/result.js";
import type { Result } from "../../result.js";
import { runScenario } from "../../runner/run.js";
import type { Layout } from "../../scenario/layout.js";
import { MOST_REPORT_CELLS } from "../../scenario/limits.js";
import { cellCount, type Scenario } from "../../scenario/scenario.js";
import { SUITED } from "../formats.js";
import { isLarge } from "../interrupt.js";
import { tell } from "../output.js";
import { watched } from "../progress.js";
import { checkCells, outputOf, publish } from "../publish.js";
import type { Invocation } from "../request.js";
import { resultFor } from "../result-for.js";

export async function runCommand(invocation: Invocation): Promise<void> {
  const { options, plugins } = invocation;
  const output = await outputOf(options, SUITED.odds);
  const { format } = output;
  const produce = (scenario: Scenario): Promise<Result> => {
    const check = cellCount(scenario) <= MOST_REPORT_CELLS;
    // A single question's report has distributions unasked.
    const spread = format === "html" && scenario.axes.length + scenario.cases.length === 0;
    const { settings } = scenario;
    const asked = {
      ...scenario,
      settings: { ...settings, distribution: settings.distribution ?? (spread || undefined) },
    };
    return watched(invocation, (work) => runScenario(asked, { ...work, check }));
  };
  let layout: Layout | undefined;
  const result = await resultFor(invocation, produce, (shape) => {
    layout = shape.layout;
    checkCells(output, shape.cells);
  });
  tell(result.notes);
  await publish(resultAnswer(result, { plugins }), output, { layout, slow: isLarge(result) });
}
