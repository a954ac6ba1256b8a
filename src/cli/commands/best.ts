import { bestOf, hasAnswer } from "../../analysis/best/index.js";
import { InputError } from "../../errors.js";
import { formatOf } from "../formats.js";
import { paperOf } from "../options.js";
import { checkOut, deliver, tell } from "../output.js";
import { watched } from "../progress.js";
import { type Invocation, requestOf } from "../request.js";
import { storedIn, topOf } from "../result-for.js";
import { FORMATS, WRITERS } from "./run.js";

export async function bestCommand(invocation: Invocation): Promise<void> {
  const { args, options, plugins } = invocation;
  if (await storedIn(invocation))
    throw new InputError(`${args[0]} is a stored result, and a search needs a scenario`);
  const { scenario, sources } = await requestOf(invocation, true);
  const format = formatOf(options, [...FORMATS, "pdf"]);
  const paper = options.paper ? paperOf(options) : (scenario.layout?.paper ?? "a4");
  const wish = { targets: options.target, top: topOf(options), everyCircle: format === "html" };
  checkOut(options.out, sources);

  const result = await watched(invocation, (work) => bestOf(scenario, wish, work));
  tell(result.notes);
  const content =
    format === "pdf"
      ? (await import("../../render/pdf.js")).toHandout(result, { paper })
      : WRITERS[format](result, plugins);
  await deliver(options.out, await content, format);
  if (!hasAnswer(result)) process.exitCode = 1;
}
