// The answer to a plain question, or to a sweep of them.

import { hasSeveralValues } from "../../analysis/distribution.js";
import { conditionOf, distributionOf, sourcesOf } from "../../analysis/figures.js";
import { findingsOf } from "../../analysis/findings/index.js";
import { cellName, dimensionsOf, planeOf, slicesOf } from "../../analysis/grid.js";
import { askedOrAll, featuredOf } from "../../analysis/quantities.js";
import { fixed } from "../../analysis/rounding.js";
import type { Tagged } from "../../analysis/stored/upgrade.js";
import type { Quantity, Result } from "../../result.js";
import type { Chart } from "../../scenario/layout.js";
import { capitalised } from "../../words.js";
import { intervalException, methodOf, remarksOnSweep, simulationOf, titleOf } from "../captions.js";
import {
  comparisonOf,
  distributionRows,
  distributionTable,
  SUMMARY_HEADINGS,
  spreadAmong,
  summaryPhrases,
} from "../distribution.js";
import {
  type Block,
  blocksOf,
  type Document,
  list,
  paragraph,
  rowOf,
  section,
  type Table,
} from "../document.js";
import type { ReportOptions } from "../options.js";
import { gridOf } from "../table/grid.js";
import { markNotes, methodNote } from "../table/notes.js";
import { changeReadout, valueReadouts } from "../table/readouts.js";
import type { Context } from "./answer.js";
import { cellCard } from "./cell.js";
import { frameOf, groundsOf, sweptIn } from "./frame.js";
import { adviceBlocks } from "./play.js";

function comparisonTable(result: Result, quantity: Quantity): Table | undefined {
  const { values = [], columns } = comparisonOf(result, quantity) ?? {};
  if (!columns) return undefined;
  const head = [quantity.label, ...columns.map(({ name }) => name)];
  const rows = [
    ...SUMMARY_HEADINGS.map((text, i) =>
      rowOf([text, ...columns.map(({ summary }) => summary[i])]),
    ),
    ...values.map((value, i) =>
      rowOf([`At least ${fixed(value, 0)}`, ...columns.map(({ atLeastText }) => atLeastText[i])], {
        opens: i === 0,
      }),
    ),
  ];
  return { kind: "table", head, align: "h".padEnd(head.length, "r"), rows };
}

function distributionTables(result: Result, tallies: Quantity[], terminal: boolean): Block[] {
  const dimensions = dimensionsOf(result);
  const each = result.cells.map((cell, index) =>
    tallies.map((quantity) => {
      const spread = distributionOf(cell, quantity);
      if (!spread || !hasSeveralValues(spread.distribution)) return undefined;
      const source = spread.trials ? "Simulated" : "Computed exactly";
      return section(
        { heading: [cellName(dimensions, index), source].filter(Boolean).join(" · ") },
        list(summaryPhrases(cell, quantity), { look: "settings" }),
        distributionTable(quantity, distributionRows(spread), terminal),
      );
    }),
  );
  return blocksOf(
    tallies.map((quantity) => comparisonTable(result, quantity)),
    each,
  );
}

/** A sweep as grids: a quantity to a column if there is one dimension, or else to a grid. */
function gridsOf(result: Result): { tables: Table[]; quantities: Quantity[] } {
  const all = dimensionsOf(result);
  const dimensions = all.filter(({ name }) => name !== "variant");
  const [rows, columns] = planeOf(dimensions);
  const measures = result.glossary.quantities.filter(({ kind }) => kind !== "fact");
  const quantities = [
    ...(columns || result.featured.length > 0 ? featuredOf(result) : measures),
    ...conditionOf(result),
  ];
  const pages = slicesOf(all.filter((dimension) => dimension !== rows && dimension !== columns));
  const tables = (columns ? quantities.map((quantity) => [quantity]) : [quantities]).flatMap(
    (group) => {
      const values = valueReadouts(result, group);
      const changes =
        result.variants.length > 0 ? group.map((quantity) => changeReadout(result, quantity)) : [];
      return pages.flatMap((page) => {
        const varied = page.at.some(
          ({ dimension, index }) => dimension.name === "variant" && index > 0,
        );
        return (varied ? [values, changes] : [values]).map((entries) =>
          gridOf({ rows, columns }, page, entries),
        );
      });
    },
  );
  return { tables, quantities };
}

/** Charts for paper or a picture: of a sweep and its changes, and of the distributions of a few cells. */
function chartsOf(
  result: Tagged,
  { charts }: Context,
  single: boolean,
  tallies: Quantity[],
): Block[] {
  if (!charts) return [];
  const compared = tallies.length > 0 && comparisonOf(result, tallies[0]);
  const drawn = (chart: Chart, quantities: Quantity[]): Block => ({
    kind: "chart",
    label: titleOf(result),
    groups: charts.subjectsOf(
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

export function oddsDocument(
  result: Tagged,
  context: Context,
  options: ReportOptions = {},
): Document {
  const { medium, report } = context;
  const frame = frameOf(result, context, options);
  const single = result.axes.length === 0 && result.cases.length <= 1;
  const cards = single ? result.cells.map((_, index) => cellCard(result, index, context)) : [];
  const dimensions = dimensionsOf(result);
  const advice = result.cells.flatMap((cell, index) =>
    cell.status === "ok" && cell.play?.advice
      ? adviceBlocks(cell, result, cellName(dimensions, index))
      : [],
  );
  const remarks = single ? [] : remarksOnSweep(result);
  const told = (report || !single) && !options.answer;
  const findings = list(told ? findingsOf(result).map(({ text }) => text) : [], {
    heading: "Findings",
  });
  if (report) {
    const blocks = blocksOf(
      remarks.map((remark) => paragraph(remark, "remark")),
      findings.length > 0 && section({ look: "verdict" }, findings),
      single ? cards : report.surfaces(result),
      advice,
      report.distributions(result),
      report.provenance(result, options.plugins),
      report.numbers(result),
    );
    return { ...frame, blocks };
  }

  const { tables, quantities } = single ? { tables: [], quantities: [] } : gridsOf(result);
  const tallies = spreadAmong(result, askedOrAll(result));
  const points =
    !single && result.variants.length > 0 ? ["Changes in a chance are in percentage points."] : [];
  // A terminal has the simulation beside each exact figure.
  const rolled = medium === "terminal" && simulationOf(result);
  const sampled =
    rolled || sourcesOf(result).simulated > 0
      ? `; ± is a 95% interval${intervalException(result)}`
      : "";
  const method = single
    ? `${rolled ? capitalised(rolled) : methodOf(result)}${sampled}.`
    : methodNote(result, quantities);
  const picture = medium === "picture";
  const blocks = blocksOf(
    cards,
    advice,
    sweptIn(result, context),
    chartsOf(result, context, single, tallies),
    picture ? [] : tables,
    list([...(picture ? [] : [...markNotes(result, tables), ...points]), ...remarks], {
      look: "notes",
    }),
    findings,
    picture ? [] : distributionTables(result, tallies, medium === "terminal"),
    groundsOf(result, context, result.cells.some(({ status }) => status === "ok") ? method : ""),
  );
  return { ...frame, blocks };
}
