import { sensitivityOf } from "../../analysis/sensitivity.js";
import { resultAnswer } from "../../render/answers/result.js";
import { loadScenario } from "../input/scenario.js";
import type { Invocation } from "../options.js";
import { checkOutPath, printNotes } from "../output/deliver.js";
import { FORMATS_FOR } from "../output/formats.js";
import { outputOf, publish } from "../output/publish.js";
import { withProgress } from "../work/progress.js";

export async function sensitivityCommand(invocation: Invocation): Promise<void> {
  const { options, plugins } = invocation;
  const { scenario, sources } = await loadScenario(invocation);
  const output = await outputOf(options, FORMATS_FOR.odds);
  checkOutPath(options.out, sources);
  const result = await withProgress(invocation, (work) => sensitivityOf(scenario, work));
  printNotes(result.notes);
  await publish(resultAnswer(result, { plugins }), output, scenario);
}
