// The tables of distributions in an answer that is not a report.

import { hasSeveralValues } from "../../analysis/figures/distribution.js";
import { distributionOf } from "../../analysis/figures/figure.js";
import { cellName, dimensionsOf } from "../../analysis/figures/grid.js";
import { fixed } from "../../analysis/figures/rounding.js";
import type { Quantity, Result } from "../../result.js";
import {
  type Block,
  blocksOf,
  figuresAlign,
  list,
  rowOf,
  section,
  type Table,
} from "../document.js";
import {
  comparisonOf,
  distributionRows,
  distributionTable,
  SUMMARY_HEADINGS,
  summaryPhrases,
  varyingTallies,
} from "../table/distribution-rows.js";

/**
 * The cells side by side, if there are only a few: their summaries, and their chances of at least
 * each value.
 */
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
  return { kind: "table", head, align: figuresAlign(head.length), rows };
}

/** For each tally that varies: the cells side by side, and then each cell's whole distribution. */
export function distributionBlocks(result: Result, terminal: boolean): Block[] {
  const tallies = varyingTallies(result);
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
