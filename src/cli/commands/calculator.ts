import { InputError } from "../../errors.js";
import { calculatorPage } from "../../render/site/calculator.js";
import { linkFrom, lostInLink } from "../../scenario/link/from-scenario.js";
import { writeLink } from "../../scenario/link/index.js";
import { listed } from "../../words.js";
import { loadScenario } from "../input/scenario.js";
import type { Invocation } from "../options.js";
import { checkOutPath, deliver, printNotes } from "../output/deliver.js";
import { formatOf } from "../output/formats.js";
import { checkReplaceable } from "../output/replaceable.js";

export async function calculatorCommand(invocation: Invocation): Promise<void> {
  const { args, options, plugins } = invocation;
  if (plugins.length > 0)
    throw new InputError("the calculator runs no JavaScript of yours, so it takes no --plugin");
  const { scenario, sources = [] } =
    args.length > 0 ? await loadScenario(invocation, { choosing: true }) : {};
  const start = scenario && writeLink(linkFrom(scenario));
  // A megabyte of script is no use on a terminal.
  const out = options.out ?? (process.stdout.isTTY ? "calculator.html" : undefined);
  // This refuses any other --format or extension.
  formatOf(options, ["html"]);
  if (out && !options.out) checkReplaceable(out);
  checkOutPath(out, sources);
  await deliver(out, calculatorPage(start));
  const lost = scenario ? lostInLink(scenario) : [];
  if (lost.length > 0) printNotes([`The calculator leaves out ${listed(lost)}.`]);
  if (out && !options.out) printNotes([`Wrote ${out}.`]);
}
