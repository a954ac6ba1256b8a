import { explainScenario } from "../../analysis/explain.js";
import { traceAsText } from "../../render/trace.js";
import { workedOut } from "../../scenario/scenario.js";
import { isBuiltIn } from "../../systems/index.js";
import { formatOf } from "../formats.js";
import { blocking } from "../interrupt.js";
import { checkOut, deliver, tell } from "../output.js";
import { type Invocation, requestOf } from "../request.js";

export async function explainCommand(invocation: Invocation): Promise<void> {
  const { options } = invocation;
  const { scenario, sources } = await requestOf(invocation);
  const format = formatOf(options, ["text", "json"]);
  checkOut(options.out, sources);
  const trace = await blocking(!isBuiltIn(scenario.system), () =>
    explainScenario(workedOut(scenario), options.until),
  );
  tell(trace.outline.notes);
  await deliver(
    options.out,
    format === "text" ? traceAsText(trace) : `${JSON.stringify(trace, null, 2)}\n`,
  );
}
