import { InputError } from "../../errors.js";
import { figureAnswer } from "../../render/answers/figure.js";
import { resolveLabels } from "../../render/sentences/labels.js";
import type { Result } from "../../result.js";
import { laidOver } from "../../scenario/layout.js";
import { checkSize, MOST_REPORT_CELLS } from "../../scenario/limits.js";
import type { Scenario } from "../../scenario/scenario.js";
import { scenarioGlossary } from "../../scenario/scenario.js";
import { layoutIn } from "../input/layout.js";
import { isLarge } from "../interrupt.js";
import type { Invocation } from "../options.js";
import { printNotes } from "../output/deliver.js";
import { FORMATS_FOR } from "../output/formats.js";
import { outputOf, publish } from "../output/publish.js";
import { runForPrint } from "../work/print.js";
import { withProgress } from "../work/progress.js";
import { resultFor } from "../work/result.js";

export async function figureCommand(invocation: Invocation): Promise<void> {
  const { options } = invocation;
  const output = await outputOf(options, FORMATS_FOR.figure, ["width"]);
  let layout = layoutIn({ ...options, caption: options.caption ?? options.title });
  if (!options.out && process.stdout.isTTY)
    throw new InputError(`a figure needs a file: add --out figure.${output.format}`);

  const produce = (scenario: Scenario): Promise<Result> => {
    resolveLabels(scenarioGlossary(scenario), layout.labels);
    return withProgress(invocation, (work) => runForPrint(scenario, work, layout.chart));
  };
  const result = await resultFor(invocation, produce, (shape) => {
    layout = laidOver(shape.layout, layout);
    checkSize(shape.cells, MOST_REPORT_CELLS, "a figure");
  });
  printNotes(result.notes);
  await publish(figureAnswer(result, layout), output, { layout, slow: isLarge(result) });
}
