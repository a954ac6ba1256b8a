import { InputError } from "../../errors.js";
import { calculatorPage } from "../../render/calculator.js";
import { writeLink } from "../../scenario/link.js";
import { linkFromFile } from "../../scenario/link-file.js";
import { quoted } from "../../words.js";
import { readText } from "../beside.js";
import { checkOut, deliver, tell } from "../output.js";
import type { Invocation } from "../request.js";

export async function calculatorCommand({ args, options, plugins }: Invocation): Promise<void> {
  if (plugins.length > 0)
    throw new InputError("the calculator holds the built-in systems only, so it takes no --plugin");
  const [file] = args;
  const stray = args.find((arg, index) => index > 0 || arg.startsWith("--"));
  if (stray) throw new InputError(`calculator takes one file and --out, and not ${quoted(stray)}`);
  const start = file && writeLink(linkFromFile(await readText(file), file));
  // A megabyte of script is no use on a terminal.
  const out = options.out ?? (process.stdout.isTTY ? "calculator.html" : undefined);
  checkOut(out, args);
  await deliver(out, calculatorPage(start));
  if (out && !options.out) tell([`Wrote ${out}.`]);
}
