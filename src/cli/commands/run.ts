import { runScenario } from "../../engine/run.js";
import { InputError } from "../../errors.js";
import type { Result } from "../../result.js";
import { MOST_REPORT_CELLS } from "../../scenario/limits.js";
import { cellCount, checkSize, type Scenario } from "../../scenario/scenario.js";
import type { Content } from "../files.js";
import { formatOf } from "../formats.js";
import { blocking, isLarge } from "../interrupt.js";
import { checkOut, deliver, tell } from "../output.js";
import { watched } from "../progress.js";
import { type Invocation, requestOf } from "../request.js";

type Writer = (result: Result, plugins: string[]) => Promise<Content>;

export const WRITERS: Record<"text" | "json" | "csv" | "html", Writer> = {
  text: async (result) => (await import("../../render/text.js")).toText(result),
  json: async (result) => (await import("../../render/json.js")).jsonPieces(result),
  csv: async (result) => (await import("../../render/csv.js")).csvPieces(result),
  html: async (result, plugins) =>
    (await import("../../render/html.js")).toReport(result, { plugins }),
};

export const FORMATS = Object.keys(WRITERS) as (keyof typeof WRITERS)[];

/** A single question's report has distributions unasked, unless they are too much for the exact engine. */
async function withDistributions(
  scenario: Scenario,
  answer: (scenario: Scenario) => Promise<Result>,
): Promise<Result> {
  if (scenario.settings.distribution !== undefined) return answer(scenario);
  try {
    return await answer({ ...scenario, settings: { ...scenario.settings, distribution: true } });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const result = await answer(scenario);
    return {
      ...result,
      notes: [
        ...result.notes,
        "The distributions have too many states to be exact, and are left out.",
      ],
    };
  }
}

export async function runCommand(invocation: Invocation): Promise<void> {
  const { options, plugins } = invocation;
  const { scenario, sources } = await requestOf(invocation);
  const format = formatOf(options, FORMATS);
  const cells = cellCount(scenario);
  if (format === "html") checkSize(cells, MOST_REPORT_CELLS, "a report");
  checkOut(options.out, sources);

  const check = (format === "html" || format === "text") && cells <= MOST_REPORT_CELLS;
  const answer = (asked: Scenario): Promise<Result> =>
    watched(invocation, (work) => runScenario(asked, { ...work, check }));
  const single = scenario.axes.length + scenario.cases.length === 0;
  const result = await (format === "html" && single
    ? withDistributions(scenario, answer)
    : answer(scenario));
  tell(result.notes);
  await deliver(
    options.out,
    await blocking(isLarge(result), () => WRITERS[format](result, plugins)),
    format,
  );
}
