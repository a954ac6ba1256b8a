// A whole result as CSV: a row for each cell, with every parameter and measure at full precision.
// table/csv.ts writes the rounded grid that `table` gives.

import {
  conditionOf,
  distributionOf,
  estimateOf,
  exactly,
  figureOf,
} from "../../analysis/figures/figure.js";
import { changeAt } from "../../analysis/figures/noise.js";
import { whyNoFigures } from "../../analysis/figures/unmet.js";
import { checkResult } from "../../arguments.js";
import {
  cellsPerVariant,
  type Estimate,
  type Interval,
  type LegalCell,
  type Quantity,
  type Result,
  type Risk,
} from "../../result.js";
import { entryFor, type Share, sharesIn } from "../sentences/people.js";
import { styleOf } from "../sentences/play.js";
import { searchColumns } from "../sentences/solve.js";
import { type CsvColumn, type CsvValue, csvRows } from "./csv-rows.js";

function ifLegal(of: (cell: LegalCell) => CsvValue): CsvColumn[1] {
  return (cell) => (cell.status === "ok" ? of(cell) : undefined);
}

/** One figure of each cell, with its interval. */
function intervalColumns(heading: string, intervals: (Interval | undefined)[]): CsvColumn[] {
  return [
    [heading, (_, index) => intervals[index]?.value],
    [`${heading}-low`, (_, index) => intervals[index]?.low],
    [`${heading}-high`, (_, index) => intervals[index]?.high],
  ];
}

function distributionColumn(heading: string, all: Estimate["distribution"][]): CsvColumn[] {
  if (!all.some(Boolean)) return [];
  return [[heading, (_, index) => all[index]?.map((pair) => pair.join("=")).join(" ")]];
}

/**
 * One measure's columns: the figures that a page would show, and then the other engine's, if both
 * ran.
 */
function measureColumns(quantity: Quantity, result: Result): CsvColumn[] {
  const { name } = quantity;
  const { cells } = result;
  const figures = cells.map((cell) => figureOf(cell, quantity));
  const changeOf = (index: number): Interval | undefined => {
    const change = index >= cellsPerVariant(result) ? changeAt(result, index, quantity) : undefined;
    return change && !change.sampled && !change.clear ? exactly(0) : change;
  };
  const columnsFor = (
    heading: string,
    values: (Interval | undefined)[],
    change: typeof changeOf,
    distributions: Estimate["distribution"][],
  ): CsvColumn[] => [
    ...intervalColumns(heading, values),
    ...(result.variants.length > 0
      ? intervalColumns(`${heading}-change`, [...cells.keys()].map(change))
      : []),
    ...distributionColumn(`${heading}-distribution`, distributions),
  ];
  const spreads = cells.map((cell) => distributionOf(cell, quantity)?.distribution);
  const columns = columnsFor(name, figures, changeOf, spreads);
  if (figures.every((figure) => figure?.exact === undefined)) return columns;
  if (cells.some((cell) => cell.status === "ok" && cell.simulatedOnly))
    return [...columns, [`${name}-exact`, (_, index) => figures[index]?.exact]];
  const simulated = cells.map((cell) => estimateOf(cell, quantity));
  return [
    ...columns,
    ...columnsFor(
      `${name}-simulated`,
      simulated,
      (index) => simulated[index]?.change,
      simulated.map((estimate) => estimate?.distribution),
    ),
  ];
}

/** For a party: a column for each person's share of each risk, such as "wounds: Sayo". */
function riskColumns({ cells, glossary }: Result): CsvColumn[] {
  const sharesOf = (risk?: Risk): Share[] => sharesIn(risk, glossary.quantities);
  const people = cells.flatMap((cell) =>
    cell.status === "ok" ? Object.entries(cell.people ?? {}) : [],
  );
  return [...new Map(people)].flatMap(([name, risk]) =>
    sharesOf(risk).map(
      ({ quantity }, i): CsvColumn => [
        `${quantity.name}: ${name}`,
        ifLegal((cell) => sharesOf(entryFor(cell.people, name))[i]?.estimate.value),
      ],
    ),
  );
}

function columnsOf(result: Result): CsvColumn[] {
  const { variants, cases, axes, glossary } = result;
  const layered = [...cases, ...variants].flatMap(({ set, inherited }) =>
    Object.keys({ ...set, ...inherited }),
  );
  const sought = result.search ? [result.search.parameter] : [];
  const varied = [...axes.map(({ name }) => name), ...sought, ...layered];
  const parameters = [...new Set([...varied, ...Object.keys(result.fixed)])].filter(
    (name) => name !== "rules" || glossary.parameters.rules.kind !== "rule",
  );
  const columns: CsvColumn[] = [];
  if (variants.length > 0) columns.push(["variant", (cell) => cell.variant]);
  if (cases.length > 0) columns.push(["case", (cell) => cell.case]);
  if (result.cells.some(({ leader }) => leader !== undefined))
    columns.push(["leader", (cell) => cell.leader], ["with", (cell) => cell.helpers?.join(", ")]);
  for (const name of parameters) columns.push([name, (cell) => cell.params[name]]);
  columns.push(...searchColumns(result));
  columns.push(
    ["status", (cell) => cell.status],
    [
      "reason",
      (cell) => (cell.status === "ok" ? (cell.unfunded ?? whyNoFigures(cell)) : cell.reason),
    ],
    ["trials", ifLegal((cell) => cell.trials)],
  );
  if (variants.length > 0) columns.push(["base-status", (cell) => cell.baseStatus ?? cell.status]);
  if (result.precision) columns.push(["capped", ifLegal((cell) => cell.capped ?? false)]);
  if (result.cells.some((cell) => cell.status === "ok" && cell.choices))
    columns.push(["play", ifLegal((cell) => (cell.exploit ? undefined : styleOf(cell)))]);
  // The glossary has no worth under a condition, or where it is just one of the measures.
  if (
    !glossary.quantities.some(({ worth }) => worth) &&
    result.cells.some((cell) => cell.status === "ok" && cell.play)
  )
    columns.push(["play-worth", ifLegal((cell) => cell.play?.worth)]);
  if (result.when !== undefined)
    columns.push(["condition", () => result.when], ["met", ifLegal((cell) => cell.met)]);
  for (const quantity of [...conditionOf(result), ...glossary.quantities]) {
    const { name, kind } = quantity;
    if (kind !== "fact") columns.push(...measureColumns(quantity, result));
    else columns.push([`fact-${name}`, ifLegal((cell) => cell.facts[name])]);
  }
  return [...columns, ...riskColumns(result)];
}

/** The CSV text in pieces of 500 rows, so that a large one is never held whole. */
export function* csvPieces(result: Result): Generator<string> {
  const columns = columnsOf(result);
  yield csvRows([columns.map(([heading]) => heading)]);
  for (let first = 0; first < result.cells.length; first += 500) {
    yield csvRows(
      result.cells
        .slice(first, first + 500)
        .map((cell, i) => columns.map(([, of]) => of(cell, first + i))),
    );
  }
}

export function toCsv(result: Result): string {
  checkResult(result);
  return [...csvPieces(result)].join("");
}

/**
 * Adds a byte-order mark if any of the text is not ASCII. Without one, Excel does not read it as
 * UTF-8.
 */
export function forSpreadsheet(pieces: string[]): string[] {
  return pieces.some((piece) => /\P{ASCII}/u.test(piece)) ? ["\uFEFF", ...pieces] : pieces;
}

export function toSpreadsheetCsv(result: Result): string {
  return forSpreadsheet([...csvPieces(result)]).join("");
}
