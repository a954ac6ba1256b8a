import { bestOf, hasAnswer } from "../../analysis/best/index.js";
import { resultAnswer } from "../../render/answers/result.js";
import { topOf } from "../input/view.js";
import type { Invocation } from "../options.js";
import { checkOutPath, printNotes } from "../output/deliver.js";
import { FORMATS_FOR } from "../output/formats.js";
import { outputOf, publish } from "../output/publish.js";
import { loadSearchScenario } from "../work/result.js";
import { runSearch } from "../work/search.js";

export async function bestCommand(invocation: Invocation): Promise<void> {
  const { options, plugins } = invocation;
  const { scenario, sources } = await loadSearchScenario(invocation, { choosing: true });
  const output = await outputOf(options, FORMATS_FOR.odds);
  const wish = {
    targets: options.target,
    top: topOf(options),
    everyCircle: output.format === "html",
  };
  checkOutPath(options.out, sources);

  const result = await runSearch(invocation, {
    run: (work) => bestOf(scenario, wish, work),
    narrowing:
      "name a --leader, leave people out with --without, or use --engine simulate with fewer --trials",
  });
  printNotes(result.notes);
  await publish(resultAnswer(result, { plugins }), output, scenario);
  if (!hasAnswer(result)) process.exitCode = 1;
}
