import { explainScenario } from "../../analysis/explain.js";
import { tellingAsText } from "../../render/telling.js";
import { formatOf } from "../formats.js";
import { blocking } from "../interrupt.js";
import { checkOut, deliver, tell } from "../output.js";
import { type Invocation, requestOf } from "../request.js";

export async function explainCommand(invocation: Invocation): Promise<void> {
  const { options, plugins } = invocation;
  const { scenario, sources } = await requestOf(invocation);
  const format = formatOf(options, ["text", "json"]);
  checkOut(options.out, sources);
  const telling = await blocking(plugins.length > 0, () =>
    explainScenario(scenario, options.until),
  );
  tell(telling.outline.notes);
  await deliver(
    options.out,
    format === "text" ? tellingAsText(telling) : `${JSON.stringify(telling, null, 2)}\n`,
  );
}
