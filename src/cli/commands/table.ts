import { MOST_STATES } from "../../engine/exact.js";
import { runScenario } from "../../engine/run.js";
import { at, InputError } from "../../errors.js";
import { jsonPieces } from "../../render/json.js";
import { toPdf } from "../../render/pdf.js";
import { type PrintOptions, toTable } from "../../render/table/formats.js";
import { placeAxes } from "../../render/table/layout.js";
import type { Result } from "../../result.js";
import { MOST_REPORT_CELLS } from "../../scenario/limits.js";
import { cellCount, checkSize, type Scenario } from "../../scenario/scenario.js";
import { parseWhole } from "../../scenario/settings.js";
import type { Content } from "../files.js";
import { formatOf } from "../formats.js";
import { blocking, isLarge } from "../interrupt.js";
import { type Options, paperOf } from "../options.js";
import { checkOut, deliver, tell } from "../output.js";
import { watched } from "../progress.js";
import { type Invocation, requestOf } from "../request.js";

const FORMATS = [
  "text",
  "markdown",
  "dokuwiki",
  "html",
  "latex",
  "csv",
  "svg",
  "pdf",
  "json",
] as const;
const DRAWN: readonly string[] = ["html", "svg", "pdf"];

function printOptionsOf(options: Options, { axes, cases, variants }: Scenario): PrintOptions {
  const { rows, columns, decimals, shade } = options;
  const layers = [
    ...(variants.length > 0 ? ["variant"] : []),
    ...(cases.length > 0 ? ["case"] : []),
  ];
  placeAxes([...layers, ...axes.map(({ name }) => name)], { rows, columns });
  const places =
    decimals === undefined ? undefined : at("--decimals", () => parseWhole(decimals, 0, 8));
  return { rows, columns, decimals: places, shade, paper: paperOf(options) };
}

/** Checks all that can be checked, then gets the result and writes it as tables. */
export async function tabulate(
  invocation: Invocation,
  produce: (scenario: Scenario) => Promise<Result>,
): Promise<Result> {
  const { options } = invocation;
  const { scenario, sources } = await requestOf(invocation);
  const format = formatOf(options, FORMATS);
  const print = printOptionsOf(options, scenario);
  if (DRAWN.includes(format))
    checkSize(cellCount(scenario), MOST_REPORT_CELLS, `a table in ${format}`);
  if (format === "pdf" && !options.out && process.stdout.isTTY)
    throw new InputError("a PDF needs a file: add --out table.pdf");
  checkOut(options.out, sources);

  const result = await produce(scenario);
  const unshaded = print.shade && !DRAWN.includes(format) && format !== "latex";
  tell([
    ...result.notes,
    ...(unshaded ? [`${format} has no shading, so --shade has no effect.`] : []),
  ]);
  const write = async (): Promise<Content> => {
    if (format === "json") return jsonPieces(result);
    return format === "pdf" ? toPdf(result, print) : toTable(result, format, print);
  };
  await deliver(options.out, await blocking(isLarge(result), write), format);
  return result;
}

export async function tableCommand(invocation: Invocation): Promise<void> {
  await tabulate(invocation, (scenario) =>
    watched(invocation, (work) =>
      runScenario(scenario, {
        ...work,
        exactWithin: MOST_STATES,
        check: scenario.settings.engine === "simulate",
      }),
    ),
  );
}
