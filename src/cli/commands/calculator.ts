import { InputError } from "../../errors.js";
import { calculatorPage } from "../../render/calculator.js";
import { checkOut, deliver, tell } from "../output.js";
import type { Invocation } from "../request.js";

export async function calculatorCommand({ options, plugins }: Invocation): Promise<void> {
  if (plugins.length > 0)
    throw new InputError("the calculator holds the built-in systems only, so it takes no --plugin");
  // A megabyte of script is no use on a terminal.
  const out = options.out ?? (process.stdout.isTTY ? "calculator.html" : undefined);
  checkOut(out);
  await deliver(out, calculatorPage());
  if (out && !options.out) tell([`Wrote ${out}.`]);
}
