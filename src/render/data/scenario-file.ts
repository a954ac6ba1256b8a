import { stringify } from "yaml";
import { checkResult } from "../../arguments.js";
import type { Result } from "../../result.js";
import { layersOf, scenarioDocumentOf } from "./scenario.js";

/** The text of the scenario file that gives this result again. */
export function toScenarioFile(result: Result): string {
  checkResult(result);
  const document = scenarioDocumentOf(result);
  // An object would put the names "2" and "10" in its own order.
  const inOrder = (key: "cases" | "variants"): Map<string, unknown> | undefined =>
    document[key] && new Map(layersOf(result, key));
  return stringify(
    { ...document, cases: inOrder("cases"), variants: inOrder("variants") },
    { aliasDuplicateObjects: false, blockQuote: "literal" },
  );
}
