import { InputError } from "../../errors.js";
import { figureAnswer } from "../../render/answers/figure.js";
import { wordsFor } from "../../render/wording.js";
import type { Result } from "../../result.js";
import { laidOver } from "../../scenario/layout.js";
import { checkSize, MOST_REPORT_CELLS } from "../../scenario/limits.js";
import type { Scenario } from "../../scenario/scenario.js";
import { glossaryFor } from "../../scenario/scenario.js";
import { SUITED } from "../formats.js";
import { isLarge } from "../interrupt.js";
import { layoutIn } from "../layout.js";
import { tell } from "../output.js";
import { runForPrint } from "../print.js";
import { watched } from "../progress.js";
import { outputOf, publish } from "../publish.js";
import type { Invocation } from "../request.js";
import { resultFor } from "../result-for.js";

export async function figureCommand(invocation: Invocation): Promise<void> {
  const { options } = invocation;
  const output = await outputOf(options, SUITED.figure, ["width"]);
  let layout = layoutIn({ ...options, caption: options.caption ?? options.title });
  if (!options.out && process.stdout.isTTY)
    throw new InputError(`a figure needs a file: add --out figure.${output.format}`);

  const produce = (scenario: Scenario): Promise<Result> => {
    wordsFor(glossaryFor(scenario), layout.labels);
    return watched(invocation, (work) => runForPrint(scenario, work, layout.chart));
  };
  const result = await resultFor(invocation, produce, (shape) => {
    layout = laidOver(shape.layout, layout);
    checkSize(shape.cells, MOST_REPORT_CELLS, "a figure");
  });
  tell(result.notes);
  await publish(figureAnswer(result, layout), output, { layout, slow: isLarge(result) });
}
