// The answer to a plain question, or to a sweep of them.

import { sourcesOf } from "../../analysis/figures/figure.js";
import { cellName, dimensionsOf } from "../../analysis/figures/grid.js";
import { featuredOf } from "../../analysis/figures/quantities.js";
import { findingsOf } from "../../analysis/findings/index.js";
import type { Tagged } from "../../analysis/stored/upgrade.js";
import type { Quantity, Result } from "../../result.js";
import type { ChartName } from "../../scenario/layout.js";
import { capitalised } from "../../words.js";
import { type Block, blocksOf, type Document, list, paragraph, section } from "../document.js";
import type { ReportOptions } from "../options.js";
import { intervalException, methodNote, methodOf, simulationOf } from "../sentences/method.js";
import { remarksOnSweep } from "../sentences/remarks.js";
import { titleOf } from "../sentences/situation.js";
import { comparisonOf, varyingTallies } from "../table/distribution-rows.js";
import { sweepGrids } from "../table/grid.js";
import { markNotes } from "../table/notes.js";
import type { RenderContext } from "./answer.js";
import { cellCard } from "./cell.js";
import { assumptionsAndMethod, documentStart, sweptIn } from "./common.js";
import { distributionBlocks } from "./distributions.js";
import { adviceBlocks } from "./play.js";

/** Whether a result is one question, perhaps under several variants, and not a sweep. */
function isSingle({ axes, cases }: Result): boolean {
  return axes.length === 0 && cases.length <= 1;
}

/**
 * Charts for paper or a picture: of a sweep's values and changes, and of the distributions if there
 * are only a few cells.
 */
function chartsOf(result: Tagged, { charts }: RenderContext): Block[] {
  if (!charts) return [];
  const single = isSingle(result);
  const tallies = varyingTallies(result);
  const compared = tallies.length > 0 && comparisonOf(result, tallies[0]);
  const drawn = (chart: ChartName, quantities: Quantity[]): Block => ({
    kind: "chart",
    label: titleOf(result),
    groups: charts.figureGroups(
      { ...result, featured: quantities.map(({ name }) => name) },
      { chart },
    ),
    optional: true,
  });
  return blocksOf(
    !single && !(compared && result.roll) && drawn("values", featuredOf(result)),
    !single && result.variants.length > 0 && drawn("changes", featuredOf(result)),
    compared
      ? drawn("side-by-side", [tallies[0]])
      : single && tallies.length > 0 && drawn("exactly", tallies),
  );
}

function cellCards(result: Result, context: RenderContext): Block[] {
  return result.cells.map((_, index) => cellCard(result, index, context));
}

/** How to play each cell that has advice: a single question, or a cell that a study names. */
function adviceCards(result: Result): Block[] {
  const dimensions = dimensionsOf(result);
  return result.cells.flatMap((cell, index) =>
    cell.status === "ok" && cell.play?.advice
      ? adviceBlocks(cell, result, cellName(dimensions, index))
      : [],
  );
}

function findingsList(result: Result): Block[] {
  return list(
    findingsOf(result).map(({ text }) => text),
    { heading: "Findings" },
  );
}

/**
 * How a single question was answered. A terminal shows the simulation even where it was only a
 * check.
 */
function singleMethod(result: Result, terminal: boolean): string {
  if (result.cells.every((cell) => cell.status !== "ok" || cell.unfunded))
    return "Nothing was rolled.";
  const simulation = terminal && simulationOf(result);
  const margins =
    simulation || sourcesOf(result).simulated > 0
      ? `; ± is a 95% interval${intervalException(result)}`
      : "";
  return `${simulation ? capitalised(simulation) : methodOf(result)}${margins}.`;
}

function singleBlocks(result: Tagged, context: RenderContext): Block[] {
  const { medium } = context;
  const method = result.cells.some(({ status }) => status === "ok")
    ? singleMethod(result, medium === "terminal")
    : "";
  return blocksOf(
    cellCards(result, context),
    adviceCards(result),
    chartsOf(result, context),
    medium !== "picture" && distributionBlocks(result, medium === "terminal"),
    assumptionsAndMethod(result, context, method),
  );
}

/** A picture has only the charts, and so needs no notes on the tables. */
function sweepBlocks(result: Tagged, context: RenderContext): Block[] {
  const { medium } = context;
  const { tables, quantities } = sweepGrids(result);
  const unit = result.variants.length > 0 ? ["Changes in a chance are in percentage points."] : [];
  const tableNotes = medium === "picture" ? [] : [...markNotes(result, tables), ...unit];
  return blocksOf(
    adviceCards(result),
    sweptIn(result, context),
    chartsOf(result, context),
    medium !== "picture" && tables,
    list([...tableNotes, ...remarksOnSweep(result)], { look: "notes" }),
    findingsList(result),
    medium !== "picture" && distributionBlocks(result, medium === "terminal"),
    assumptionsAndMethod(
      result,
      context,
      result.cells.some(({ status }) => status === "ok") ? methodNote(result, quantities) : "",
    ),
  );
}

export function oddsDocument(
  result: Tagged,
  context: RenderContext,
  options: ReportOptions = {},
): Document {
  const { report } = context;
  const start = documentStart(result, context, options);
  const single = isSingle(result);
  if (!report) return { ...start, blocks: (single ? singleBlocks : sweepBlocks)(result, context) };
  // A study's written answer takes the place of the findings.
  const findings = options.answer ? [] : findingsList(result);
  const blocks = blocksOf(
    !single && remarksOnSweep(result).map((remark) => paragraph(remark, "remark")),
    findings.length > 0 && section({ look: "verdict" }, findings),
    single ? cellCards(result, context) : report.surfaces(result),
    adviceCards(result),
    report.distributions(result),
    report.provenance(result, options.plugins),
    report.numbers(result),
  );
  return { ...start, blocks };
}
