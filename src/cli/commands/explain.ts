import { explainScenario } from "../../analysis/explain.js";
import { isBuiltIn } from "../../language/built-in.js";
import { traceAnswer } from "../../render/answers/trace.js";
import { workedOut } from "../../scenario/settle.js";
import { SUITED } from "../formats.js";
import { blocking } from "../interrupt.js";
import { checkOut, tell } from "../output.js";
import { outputOf, publish } from "../publish.js";
import { type Invocation, requestOf } from "../request.js";

export async function explainCommand(invocation: Invocation): Promise<void> {
  const { options } = invocation;
  const { scenario, sources } = await requestOf(invocation);
  const output = await outputOf(options, SUITED.explain);
  checkOut(options.out, sources);
  const trace = await blocking(!isBuiltIn(scenario.system), () =>
    explainScenario(workedOut(scenario), options.until),
  );
  tell(trace.outline.notes);
  await publish(traceAnswer(trace), output, scenario);
}
