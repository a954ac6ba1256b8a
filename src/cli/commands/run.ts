import type { Result } from "../../engine/result.js";
import { runScenario } from "../../engine/run.js";
import { MOST_REPORT_CELLS } from "../../scenario/limits.js";
import { cellCount, checkSize } from "../../scenario/scenario.js";
import { type Content, checkOut, deliver, formatOf, tell } from "../output.js";
import { watched } from "../progress.js";
import { type Invocation, requestOf } from "../request.js";

export const WRITERS = {
  text: async (result) => (await import("../../render/text.js")).toText(result),
  json: async (result) => (await import("../../render/json.js")).jsonPieces(result),
  csv: async (result) => (await import("../../render/csv.js")).csvPieces(result),
  html: async (result, plugins) =>
    (await import("../../render/html.js")).toReport(result, { plugins }),
} satisfies Record<string, (result: Result, plugins: string[]) => Promise<Content>>;

export const FORMATS = Object.keys(WRITERS) as (keyof typeof WRITERS)[];

export async function runCommand(invocation: Invocation): Promise<void> {
  const { options, plugins } = invocation;
  const { scenario, sources } = await requestOf(invocation);
  const format = formatOf(options, FORMATS);
  const cells = cellCount(scenario);
  if (format === "html") checkSize(cells, MOST_REPORT_CELLS, "a report");
  checkOut(options.out, sources);

  const single = scenario.axes.length + scenario.cases.length === 0;
  if (format === "html" && single) scenario.settings.distribution ??= true;
  const read = (format === "html" || format === "text") && cells <= MOST_REPORT_CELLS;
  const check = read && format === "text" && cells === 1 ? "extremes" : read;
  const result = await watched(invocation, (work) => runScenario(scenario, { ...work, check }));
  tell(result.notes);
  await deliver(options.out, await WRITERS[format](result, plugins));
}
