import { stringify } from "yaml";
import { checkResult } from "../arguments.js";
import type { Result } from "../result.js";
import { documentOf } from "./reproduce.js";

/** The text of the scenario file that gives this result again. */
export function toScenarioFile(result: Result): string {
  checkResult(result);
  const document = documentOf(result);
  // An object would put the names "2" and "10" in its own order.
  const inOrder = (layers: Result["cases"]): Map<string, unknown> | undefined =>
    layers.length > 0 ? new Map(layers.map(({ name, set }) => [name, set])) : undefined;
  return stringify(
    { ...document, cases: inOrder(result.cases), variants: inOrder(result.variants) },
    { aliasDuplicateObjects: false },
  );
}
