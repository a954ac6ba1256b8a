import { tuneScenario, USUAL_TOP } from "../../analysis/tune/index.js";
import { resultAnswer } from "../../render/answers/result.js";
import { cellCount } from "../../scenario/scenario.js";
import { topOf } from "../input/view.js";
import type { Invocation } from "../options.js";
import { checkOutPath, printNotes } from "../output/deliver.js";
import { FORMATS_FOR } from "../output/formats.js";
import { checkCells, outputOf, publish } from "../output/publish.js";
import { loadSearchScenario } from "../work/result.js";
import { runSearch } from "../work/search.js";

export async function tuneCommand(invocation: Invocation): Promise<void> {
  const { options, plugins } = invocation;
  const { scenario, sources } = await loadSearchScenario(invocation);
  const output = await outputOf(options, FORMATS_FOR.tune);
  const { target: targets = [], vary } = options;
  const top = topOf(options) ?? USUAL_TOP;
  checkCells(output, cellCount({ ...scenario, variants: [] }) * (top + 1));
  checkOutPath(options.out, sources);

  const result = await runSearch(invocation, {
    run: (work) => tuneScenario(scenario, { targets, vary, top }, work),
    narrowing:
      "name what may change with --vary NAME=LOW..HIGH, or ask for --top 1 or fewer --trials",
  });
  printNotes(result.notes);
  await publish(resultAnswer(result, { plugins }), output, scenario);
  if (result.proposals.some(({ meets }) => meets)) return;
  if (options.out) printNotes(["No change was found to meet the targets."]);
  process.exitCode = 1;
}
