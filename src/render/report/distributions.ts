// A report's cards for distributions: the cells side by side if there are few, and three charts and
// a table for each cell.

import { distributionOf } from "../../analysis/figures/figure.js";
import { dimensionsOf, type Slice, sliceName, slicesOf } from "../../analysis/figures/grid.js";
import { whyNoFigures } from "../../analysis/figures/unmet.js";
import type { Quantity, Result } from "../../result.js";
import type { PanelGroup } from "../charts/panels.js";
import { comparisonChart, comparisonKey, distributionChart } from "../charts/plots/distribution.js";
import { menusAmong, menuValuesOf } from "../charts/view.js";
import { type Block, paragraph, rowOf, section } from "../document.js";
import {
  comparisonOf,
  distributionRows,
  distributionTable,
  RELATIONS,
  SUMMARY_HEADINGS,
  summaryPhrases,
  varyingTallies,
} from "../table/distribution-rows.js";

/**
 * Each cell has three charts and a table for each tally, so a larger sweep leaves them to the CSV.
 */
const MOST_CELLS = 300;

function sideBySide(result: Result, quantity: Quantity): Block | undefined {
  const comparison = comparisonOf(result, quantity);
  if (!comparison) return undefined;
  const label = `${quantity.label}, side by side`;
  const group: PanelGroup = {
    note: "The chance of at least each value.",
    key: comparisonKey(comparison),
    panels: [{ draw: (frame) => comparisonChart({ ...frame, fill: true }, quantity, comparison) }],
  };
  const rows = comparison.columns.map(({ name, summary }) => rowOf([name, ...summary]));
  return section(
    { heading: label, look: "card" },
    { kind: "chart", label, groups: [group] },
    { kind: "table", head: ["", ...SUMMARY_HEADINGS], align: "hrrrrr", rows },
  );
}

/** One cell's distribution of a tally, or why it has none. */
function panelOf({ cells }: Result, quantity: Quantity, slice: Slice): Block | undefined {
  const cell = cells[slice.offset];
  const headed = (aside: string) => ({
    look: "panel" as const,
    at: menuValuesOf(slice),
    heading: [sliceName(slice), aside].filter(Boolean).join(" · "),
  });
  if (cell.status === "illegal")
    return section(headed(`${cell.incomparable ? "no figure" : "illegal"}: ${cell.reason}`));
  if (cell.unmet) return section(headed(`no figure: ${whyNoFigures(cell)}`));
  const spread = distributionOf(cell, quantity);
  if (!spread) return undefined;
  const rows = distributionRows(spread);
  const panels: PanelGroup["panels"] = RELATIONS.map(([relation, heading]) => ({
    heading,
    label: `${quantity.label}: ${heading}`,
    draw: (frame) => distributionChart(frame, quantity, rows, relation),
  }));
  const notes = [sliceName(slice)].filter(Boolean);
  return section(
    headed(spread.trials ? "simulated" : "computed exactly"),
    paragraph(summaryPhrases(cell, quantity).join(" · "), "note"),
    { kind: "chart", label: quantity.label, groups: [{ panels, narrow: true }], notes },
    section(
      { heading: "As numbers", look: "fold", print: "unprinted" },
      distributionTable(quantity, rows),
    ),
  );
}

export function distributions(result: Result): Block[] {
  const tallies = varyingTallies(result);
  if (tallies.length === 0) return [];
  if (result.cells.length > MOST_CELLS)
    return paragraph(
      `Distributions are drawn for up to ${MOST_CELLS} cells. These are in the CSV file below.`,
      "note",
    );
  const dimensions = dimensionsOf(result);
  const cards = tallies.map((quantity) =>
    section(
      { heading: `${quantity.label}: the whole distribution`, look: "card" },
      slicesOf(dimensions).map((slice) => panelOf(result, quantity, slice)),
    ),
  );
  return [
    ...tallies.flatMap((quantity) => sideBySide(result, quantity) ?? []),
    section({ menus: menusAmong(dimensions, 3) }, cards),
  ];
}
