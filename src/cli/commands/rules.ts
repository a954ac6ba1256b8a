import { InputError } from "../../errors.js";
import { rulesAsJson, rulesAsMarkdown, rulesAsText } from "../../render/rules.js";
import { findSystem } from "../../scenario/lookup.js";
import { formatOf } from "../formats.js";
import { checkOut, deliver } from "../output.js";
import type { Invocation } from "../request.js";

export async function rulesCommand({ args, options, systems, plugins }: Invocation): Promise<void> {
  if (args.length > 1)
    throw new InputError(`rules takes one system's name, and nothing like ${args[1]}`);
  const chosen = args.length > 0 ? [findSystem(systems, args[0])] : systems;
  const format = formatOf(options, ["text", "markdown", "json"]);
  checkOut(options.out, plugins);
  const pages = chosen.map((system) => {
    if (format === "json") return rulesAsJson(system);
    return format === "text"
      ? rulesAsText(system)
      : `## ${system.name}\n\n${rulesAsMarkdown(system)}`;
  });
  await deliver(
    options.out,
    format === "json" && args.length === 0 ? `[\n${pages.join(",")}]\n` : pages.join("\n"),
  );
}
