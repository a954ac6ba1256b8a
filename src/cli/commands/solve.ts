import { solveScenario } from "../../analysis/solve/index.js";
import { InputError } from "../../errors.js";
import { searchWarnings } from "../../render/sentences/solve.js";
import type { Invocation } from "../options.js";
import { printNotes } from "../output/deliver.js";
import { runSearch } from "../work/search.js";
import { tabulate } from "./table.js";

export async function solveCommand(invocation: Invocation): Promise<void> {
  const { for: parameter, target: targets = [], largest } = invocation.options;
  if (parameter === undefined)
    throw new InputError("solve needs a parameter to look for, such as --for congregation");
  const result = await tabulate(invocation, (scenario) =>
    runSearch(invocation, {
      run: (work) => solveScenario(scenario, { for: parameter, targets, largest }, work),
      narrowing: `give a range with --for ${parameter.split("=")[0]}=LOW..HIGH, or ask for fewer --trials`,
    }),
  );
  printNotes(searchWarnings(result));
  if (!result.cells.some(({ solved }) => solved)) process.exitCode = 1;
}
