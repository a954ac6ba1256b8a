import { sensitivityOf } from "../../analysis/sensitivity.js";
import { sensitivityAsText } from "../../render/sensitivity.js";
import { formatOf } from "../formats.js";
import { checkOut, deliver, tell } from "../output.js";
import { watched } from "../progress.js";
import { type Invocation, requestOf } from "../request.js";
import { FORMATS, WRITERS } from "./run.js";

export async function sensitivityCommand(invocation: Invocation): Promise<void> {
  const { options, plugins } = invocation;
  const { scenario, sources } = await requestOf(invocation);
  const format = formatOf(options, FORMATS);
  checkOut(options.out, sources);
  const result = await watched(invocation, (work) => sensitivityOf(scenario, work));
  tell(result.notes);
  await deliver(
    options.out,
    format === "text" ? sensitivityAsText(result) : await WRITERS[format](result, plugins),
    format,
  );
}
