import type { Sensitivity } from "../analysis/sensitivity.js";
import type { Result } from "../engine/result.js";
import type { ReportOptions } from "./report/index.js";

/** A document for Plot to draw in. */
export async function blankDocument(): Promise<Document> {
  return globalThis.document ?? (await import("linkedom")).parseHTML("<html></html>").document;
}

/** One self-contained HTML page. Plot takes a quarter of a second to load, so it waits until now. */
export async function toReport(
  result: Result | Sensitivity,
  options: ReportOptions = {},
): Promise<string> {
  const [{ reportPage, sensitivityPage }, document] = await Promise.all([
    import("./report/index.js"),
    blankDocument(),
  ]);
  return "sensitivity" in result
    ? sensitivityPage(result, document, options)
    : reportPage(result, document, options);
}
