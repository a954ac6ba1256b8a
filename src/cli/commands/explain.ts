import { explainScenario } from "../../analysis/explain.js";
import { isBuiltIn } from "../../language/built-in.js";
import { traceAnswer } from "../../render/answers/trace.js";
import { workedOut } from "../../scenario/settle.js";
import { loadScenario } from "../input/scenario.js";
import { blocking } from "../interrupt.js";
import type { Invocation } from "../options.js";
import { checkOutPath, printNotes } from "../output/deliver.js";
import { FORMATS_FOR } from "../output/formats.js";
import { outputOf, publish } from "../output/publish.js";

export async function explainCommand(invocation: Invocation): Promise<void> {
  const { options } = invocation;
  const { scenario, sources } = await loadScenario(invocation);
  const output = await outputOf(options, FORMATS_FOR.explain);
  checkOutPath(options.out, sources);
  const trace = await blocking(!isBuiltIn(scenario.system), () =>
    explainScenario(workedOut(scenario), options.until),
  );
  printNotes(trace.outline.notes);
  await publish(traceAnswer(trace), output, scenario);
}
