import { solveScenario } from "../../analysis/solve/index.js";
import { InputError } from "../../errors.js";
import { tell } from "../output.js";
import { watched } from "../progress.js";
import type { Invocation } from "../request.js";
import { tabulate } from "./table.js";

export async function solveCommand(invocation: Invocation): Promise<void> {
  const { for: parameter, target: targets = [], largest } = invocation.options;
  if (parameter === undefined)
    throw new InputError("solve needs a parameter to look for, such as --for congregation");
  const { cells } = await tabulate(invocation, (scenario) =>
    watched(invocation, (work) =>
      solveScenario(scenario, { for: parameter, targets, largest }, work),
    ),
  );
  const unsolved = cells.filter(({ solved }) => !solved).length;
  if (unsolved === 0) return;
  tell([
    cells.length === 1
      ? "No value meets the target."
      : `At ${unsolved} of the ${cells.length} points, no value meets the target.`,
  ]);
  if (unsolved === cells.length) process.exitCode = 1;
}
