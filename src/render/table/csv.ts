// What `table` gives as CSV: the same rows and columns as in print, but with numbers that a
// spreadsheet can use.

import { conditionOf, figureOf } from "../../analysis/figures/figure.js";
import { type Dimension, placeName } from "../../analysis/figures/grid.js";
import { isChance, isUnfunded } from "../../analysis/figures/quantities.js";
import { rounded } from "../../analysis/figures/rounding.js";
import { unmetMark, whyNoFigures } from "../../analysis/figures/unmet.js";
import { type Cell, isIncomparable, type Quantity, type Result } from "../../result.js";
import { type CsvColumn, type CsvValue, csvRows } from "../data/csv-rows.js";
import { labelWithCondition } from "../sentences/condition.js";
import { reworded } from "../sentences/labels.js";
import { searchTableColumns } from "../sentences/solve.js";
import { advisedPlay, cardLines } from "./card.js";
import { distributionCsvRows, relationsOf } from "./distribution.js";
import { gridLayoutOf, type TableOptions } from "./layout.js";

/**
 * A figure rounded as a page would round it. A chance is a fraction here and a percentage there, so
 * it gets two more decimals.
 */
function numberOf(cell: Cell, quantity: Quantity, decimals?: number): number | undefined {
  const value = figureOf(cell, quantity)?.value;
  if (value === undefined || decimals === undefined || quantity.kind === "fact") return value;
  return rounded(value, decimals + (isChance(quantity) ? 2 : 0));
}

/** CSV holds one table, so dimensions that would each make several become leading columns. */
export function tableAsCsv(given: Result, options: TableOptions): string {
  const result = reworded(given, options.labels);
  if (options.chart === "card") {
    const lines = advisedPlay(result).advice.flatMap((advice) =>
      cardLines(advice).map((line) => [advice.choice, ...line]),
    );
    return csvRows([["Choice", "When", "Take"], ...lines]);
  }
  if (relationsOf(result, options)) return csvRows(distributionCsvRows(result, options));
  const { rows, columns, measuresDown, pages, quantities } = gridLayoutOf(result, options);
  const entries = [...quantities, ...conditionOf(result)].map(
    (quantity): CsvColumn => [
      quantity.condition || quantity.kind === "fact"
        ? quantity.label
        : labelWithCondition(result, quantity.label),
      (cell) => {
        if (isUnfunded(cell, quantity)) return "unfunded";
        if (unmetMark(cell, quantity)) return `no figure: ${whyNoFigures(cell)}`;
        return numberOf(cell, quantity, options.decimals);
      },
    ],
  );
  entries.unshift(...searchTableColumns(result));
  const fieldOf = (dimension: Dimension, index: number): CsvValue => {
    const value = result.axes.find(({ name }) => name === dimension.name)?.values[index];
    return typeof value === "number" ? value : dimension.labels[index];
  };
  const across = columns?.labels.map((_, i) => ({
    offset: i * columns.stride,
    name: placeName(columns, i),
  }));
  const places = across ?? [{ offset: 0, name: "" }];
  const sides = [...pages[0].at.map(({ dimension }) => dimension), ...(rows ? [rows] : [])];
  const valueAt = (index: number, of: CsvColumn[1]): CsvValue => {
    const cell = result.cells[index];
    if (cell.status === "ok") return of(cell, index);
    return isIncomparable(cell) ? `no figure: ${cell.reason}` : "illegal";
  };
  if (measuresDown) {
    const lines = pages.flatMap((page) =>
      entries.map(([label, of]) => [
        ...page.at.map(({ dimension, index }) => fieldOf(dimension, index)),
        label,
        ...places.map(({ offset }) => valueAt(page.offset + offset, of)),
      ]),
    );
    const names = places.map(({ name }) => name || "Value");
    return csvRows([[...sides.map(({ label }) => label), "Measure", ...names], ...lines]);
  }
  const head = places.flatMap(({ name }) =>
    entries.map(([label]) => (name ? `${name}: ${label}` : label)),
  );
  const body = pages.flatMap((page) =>
    (rows?.labels ?? [""]).map((_, row) => [
      ...page.at.map(({ dimension, index }) => fieldOf(dimension, index)),
      ...(rows ? [fieldOf(rows, row)] : []),
      ...places.flatMap(({ offset }) =>
        entries.map(([, of]) => valueAt(page.offset + row * (rows?.stride ?? 0) + offset, of)),
      ),
    ]),
  );
  return csvRows([[...sides.map(({ label }) => label), ...head], ...body]);
}
