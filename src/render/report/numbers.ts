// A report's last card: every cell's figures as a table, and as a CSV file to download. The page's
// script also reads its tooltips from this table.

import { gzipSync, strFromU8, strToU8 } from "fflate";
import { conditionOf, type Figure, figureOf, simulatedOf } from "../../analysis/figures/figure.js";
import {
  changeText,
  figuresTogether,
  figureText,
  meanLabel,
  withMargin,
} from "../../analysis/figures/figure-text.js";
import { dimensionsOf, indexAlong } from "../../analysis/figures/grid.js";
import { changeAt } from "../../analysis/figures/noise.js";
import { unmetMark, whyNoFigures } from "../../analysis/figures/unmet.js";
import type { Quantity, Result } from "../../result.js";
import { counted } from "../../words.js";
import { toSpreadsheetCsv } from "../data/csv.js";
import { fileNameOf } from "../data/file-name.js";
import {
  type Block,
  paragraph,
  rowOf,
  section,
  type Table,
  type TableCell,
  type TableRow,
} from "../document.js";
import { remarksOn, sharedRemarks } from "../sentences/remarks.js";
import { shortRefusalOf } from "../sentences/situation.js";

/** A longer table starts folded, which also keeps it off the printed page. */
const MOST_OPEN_ROWS = 40;
/**
 * A CSV of more characters than this is gzipped, as it would otherwise be half of the page's size.
 */
const LONGEST_UNPACKED = 500_000;

/**
 * If both engines ran: the figure of the one that is not on show, and whether the simulation's
 * interval missed the exact value.
 */
function otherEngineAside(
  figure: Figure,
  simulated: Figure | undefined,
  quantity: Quantity,
): string[] {
  if (!simulated?.sampled || simulated.exact === undefined) return [];
  const { exact, low, high } = simulated;
  const other = figure.sampled
    ? `exact ${figureText({ value: exact, low: exact, high: exact, sampled: false }, quantity)}`
    : `simulated ${figureText(simulated, quantity)}`;
  return [exact < low || exact > high ? `${other}, off by chance` : other];
}

/** One cell's row, after the columns that say where it is. It leaves out the `shared` remarks. */
function rowAt(
  result: Result,
  index: number,
  quantities: Quantity[],
  hasRollColumn: boolean,
  shared: string[],
): TableCell[] {
  const cell = result.cells[index];
  if (cell.status === "illegal") return [{ text: shortRefusalOf(cell), wide: true }];
  const [figures, simulated] = [figureOf, simulatedOf].map((of) =>
    figuresTogether(quantities, (quantity) => of(cell, quantity)),
  );
  const roll = {
    text: cell.unfunded ? `Unfunded: ${cell.unfunded}` : (cell.roll ?? ""),
    asides: [
      ...(cell.capped ? ["stopped at the ceiling on trials"] : []),
      ...(cell.unmet ? [`No figures: ${whyNoFigures(cell)}.`] : []),
      ...remarksOn(result, cell).filter((remark) => !shared.includes(remark)),
    ],
  };
  const cells = quantities.map((quantity, i): TableCell => {
    const figure = figures[i];
    if (!figure) return { text: unmetMark(cell, quantity) ?? "" };
    const [text, margin] = withMargin(figure, quantity);
    const asides = otherEngineAside(figure, simulated[i], quantity);
    const change = quantity.kind !== "fact" && figure.change && changeAt(result, index, quantity);
    if (change) asides.push(`change ${changeText(change, quantity)}`);
    return { text, margin, asides };
  });
  return hasRollColumn ? [roll, ...cells] : cells;
}

function tableOfCells(result: Result, shared: string[]): Table {
  const { cells, glossary } = result;
  const dimensions = dimensionsOf(result);
  const quantities = [...conditionOf(result), ...glossary.quantities].filter((quantity) =>
    cells.some((cell) => figureOf(cell, quantity)),
  );
  const hasRollColumn = cells.some(
    (cell) =>
      cell.status === "illegal" ||
      cell.roll ||
      cell.unfunded ||
      cell.unmet ||
      cell.capped ||
      cell.remarks?.some((remark) => !shared.includes(remark)),
  );
  const sides = [...dimensions.map(({ label }) => label), ...(hasRollColumn ? ["Roll"] : [])];
  return {
    kind: "table",
    look: "cells",
    head: [...sides, ...quantities.map(meanLabel)],
    kinds: [...sides.map(() => undefined), ...quantities.map(({ kind }) => kind)],
    align:
      "h".repeat(dimensions.length) + (hasRollColumn ? "l" : "") + "r".repeat(quantities.length),
    rows: cells.map(
      (_, index): TableRow =>
        rowOf([
          ...dimensions.map((dimension) => dimension.labels[indexAlong(dimension, index)]),
          ...rowAt(result, index, quantities, hasRollColumn, shared),
        ]),
    ),
  };
}

function downloadOf(result: Result): Block {
  const [csv, file] = [toSpreadsheetCsv(result), `${fileNameOf(result)}.csv`];
  const link = { kind: "download", label: "Download as CSV" } as const;
  if (csv.length <= LONGEST_UNPACKED) {
    const text = encodeURIComponent(csv).replaceAll("%2C", ",");
    return { ...link, file, address: `data:text/csv;charset=utf-8,${text}` };
  }
  const packed = strFromU8(gzipSync(strToU8(csv), { level: 1, mtime: 0 }), true);
  return { ...link, file: `${file}.gz`, address: `data:application/gzip;base64,${btoa(packed)}` };
}

/** Every cell, as a table and as a file. */
export function numbers(result: Result): Block {
  const open = result.cells.length <= MOST_OPEN_ROWS;
  // The page of a single question has already given every number.
  const printed = open && result.axes.length + result.cases.length > 0;
  const shared = result.cells.length > 1 ? sharedRemarks(result) : [];
  return section(
    { heading: "The numbers", look: "card", print: printed ? "sideways" : "unprinted" },
    downloadOf(result),
    section(
      { heading: `A table of ${counted(result.cells.length, "cell")}`, look: "fold", open },
      tableOfCells(result, shared),
      shared.map((remark) => paragraph(remark, "note")),
    ),
  );
}
