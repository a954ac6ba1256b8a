// What `table` gives for a distribution: a row for each value of a tally, and a column for each
// cell, or for each of "exactly", "at least" and "at most".

import { bandsOf } from "../../analysis/figures/distribution.js";
import {
  distributionOf,
  type Figure,
  type TallyDistribution,
} from "../../analysis/figures/figure.js";
import { roundingFor, shown } from "../../analysis/figures/figure-text.js";
import { cellName, sliceName, slicesOf } from "../../analysis/figures/grid.js";
import { isUnfunded } from "../../analysis/figures/quantities.js";
import { rounded } from "../../analysis/figures/rounding.js";
import { unmetMark } from "../../analysis/figures/unmet.js";
import { InputError } from "../../errors.js";
import type { Cell, Result } from "../../result.js";
import { checkSize, MOST_CELLS } from "../../scenario/limits.js";
import { capitalised } from "../../words.js";
import { type PrintedValue, recorderFor } from "../book/printed.js";
import type { CsvValue } from "../data/csv-rows.js";
import { figuresAlign, rowOf, type Table } from "../document.js";
import { labelWithCondition } from "../sentences/condition.js";
import { dimensionsIn } from "../sentences/labels.js";
import {
  bandLabel,
  CHANCE,
  CHART_RELATIONS,
  figureWithin,
  MOST_COMPARED,
  type Relation,
  relationWords,
  summaryPhrases,
  talliesOf,
} from "./distribution-rows.js";
import type { TableSet } from "./grid.js";
import { placeAxes, type TableOptions } from "./layout.js";
import { MARKS } from "./readouts.js";

/** With more values than this, they are grouped into bands. */
const MOST_ROWS = 1000;
/**
 * If the highest value is rarer than this, as with exploding dice, the values are taken to have no
 * end.
 */
const ENDLESS = 1e-9;
/** A printed table then ends with one row, such as "31+", that holds about this much chance. */
const TAIL = 1e-4;

interface ValueRange {
  from: number;
  to: number;
  label: string;
}

/**
 * Which chances a table of a distribution gives, or undefined if the table is to be a grid. A roll
 * with no sweep has its total's distribution by default.
 */
export function relationsOf(
  result: Result,
  { chart, rows, columns, measures }: TableOptions,
): Relation[] | undefined {
  if (chart && CHART_RELATIONS[chart]) return [CHART_RELATIONS[chart]];
  const { roll, axes, cells, featured, glossary } = result;
  const [first] = glossary.quantities;
  const total = [...featured, ...(measures ?? [])].every((name) => name === first.name);
  const usual = roll && axes.length === 0 && total && chart !== "values" && !rows && !columns;
  if (!usual || !cells.some((cell) => (distributionOf(cell, first)?.distribution.length ?? 0) > 1))
    return undefined;
  return cells.length === 1 ? Object.values(CHART_RELATIONS) : ["exactly"];
}

/**
 * The values of each row, for some distributions that share a table. CSV is `whole`: it has a row
 * for every value.
 */
function rowRanges(spreads: TallyDistribution[], whole: boolean): ValueRange[] {
  const pooled = new Map<number, number>();
  for (const { distribution } of spreads)
    for (const [value, chance] of distribution)
      pooled.set(value, Math.max(pooled.get(value) ?? 0, chance));
  const pairs = [...pooled].sort(([a], [b]) => a - b);
  let end = pairs.length - 1;
  if (!whole && pairs[end][1] < ENDLESS)
    for (let tail = pairs[end][1]; end > 0 && tail < TAIL; ) tail += pairs[--end][1];
  const runs =
    end < MOST_ROWS || whole
      ? pairs
          .slice(0, end + 1)
          .map(([from], i) => ({ from, to: i < end ? from : pairs[pairs.length - 1][0] }))
      : bandsOf(pairs);
  return runs.map(({ from, to }, i) => ({ from, to, label: bandLabel({ from, to }, i, runs) }));
}

/** Each row's chance. Those of "at least" and "at most" are running totals. */
function chancesOf(spread: TallyDistribution, rows: ValueRange[], relation: Relation): Figure[] {
  const chances = rows.map(() => 0);
  let row = 0;
  for (const [value, chance] of spread.distribution) {
    while (value > rows[row].to) row++;
    chances[row] += chance;
  }
  if (relation === "atMost") for (let i = 1; i < rows.length; i++) chances[i] += chances[i - 1];
  if (relation === "atLeast")
    for (let i = rows.length - 2; i >= 0; i--) chances[i] += chances[i + 1];
  return rows.map(({ from, to }, i) =>
    figureWithin(
      spread,
      relation === "atMost" ? -Infinity : from,
      relation === "atLeast" ? Infinity : to,
      chances[i],
    ),
  );
}

/** For each tally: its rows, and their chances, indexed by cell, then by relation, then by row. */
function talliesIn(result: Result, options: TableOptions, whole: boolean) {
  if (options.rows)
    throw new InputError("a distribution's values are its rows, so it takes no other");
  const relations = relationsOf(result, options) as Relation[];
  return talliesOf({ ...result, featured: [...(options.measures ?? result.featured)] }).map(
    (quantity) => {
      const spreads = result.cells.map((cell) =>
        isUnfunded(cell, quantity) ? undefined : distributionOf(cell, quantity),
      );
      const rows = rowRanges(
        spreads.filter((spread) => spread !== undefined),
        whole,
      );
      checkSize(
        rows.length * spreads.length,
        whole ? 100 * MOST_CELLS : MOST_CELLS,
        "a table of distributions",
      );
      const chances = spreads.map((spread) =>
        relations.map((relation) => spread && chancesOf(spread, rows, relation)),
      );
      return { quantity, relations, rows, chances };
    },
  );
}

function markOf(cell: Cell): keyof typeof MARKS {
  if (cell.status === "illegal") return cell.incomparable ? "missing" : "illegal";
  return cell.unfunded ? "unfunded" : "missing";
}

/**
 * One dimension goes across, and each value of any other has a table. Any labels must already have
 * been applied.
 */
export function distributionTables(result: Result, options: TableOptions): TableSet {
  const { cells } = result;
  const dimensions = dimensionsIn(result, options.labels);
  const [name] = placeAxes(
    dimensions.map((each) => each.name),
    { rows: options.columns },
  );
  const across = dimensions.find((each) => each.name === name);
  const record = recorderFor(result, dimensions);
  const printed: PrintedValue[] = [];
  const tallies = talliesIn(result, options, false);
  const tables = tallies.flatMap(({ quantity, relations, rows, chances }) => {
    const figures = chances.flat(2).filter((figure) => figure !== undefined);
    const rounding = roundingFor(figures, CHANCE, options.decimals ?? 2);
    const textAt = (cell: number, way: number, row: number): string => {
      const figure = chances[cell][way]?.[row];
      const text = figure
        ? shown(figure, CHANCE, rounding(figure))
        : (unmetMark(cells[cell], quantity) ?? MARKS[markOf(cells[cell])]);
      const words = `${relationWords(relations[way])} ${rows[row].label}`;
      printed.push(record(cell, `${quantity.name} ${words}`, `${quantity.label} ${words}`, text));
      return text;
    };
    return slicesOf(dimensions.filter((each) => each !== across)).map((page): Table => {
      const columns = across
        ? across.labels.map((label, i) => ({
            label,
            cell: page.offset + i * across.stride,
            way: 0,
          }))
        : relations.map((relation, way) => ({
            label: capitalised(relationWords(relation)),
            cell: page.offset,
            way,
          }));
      const subject = across && `The chance of ${relationWords(relations[0])} each value`;
      return {
        kind: "table",
        caption: [subject, sliceName(page)].filter(Boolean).join(" — "),
        top: across && across.name !== "case" ? across.label : undefined,
        head: [quantity.label, ...columns.map(({ label }) => label)],
        align: figuresAlign(1 + columns.length),
        rows: rows.map(({ label }, row) =>
          rowOf([label, ...columns.map(({ cell, way }) => textAt(cell, way, row))]),
        ),
      };
    });
  });
  const notes = tallies.flatMap(({ quantity, chances }) =>
    cells.flatMap((cell, index) => {
      if (cells.length > MOST_COMPARED || !chances[index][0]) return [];
      const subject = [tallies.length > 1 && quantity.label, cellName(dimensions, index)]
        .filter(Boolean)
        .join(", ");
      const summary = summaryPhrases(cell, quantity).join(", ");
      // An author's own footnotes replace this one.
      if (!options.notes)
        printed.push(
          record(index, `${quantity.name} summary`, `footnote on ${quantity.label}`, summary),
        );
      return `${subject && `${subject}: `}${summary}.`;
    }),
  );
  const quantities = tallies.map(({ quantity }) => quantity);
  const names = quantities.map(({ label }) => `The distribution of ${label}`);
  return { tables, notes, quantities, names, printed: () => printed };
}

/**
 * For CSV: a row for every value, and a column for each cell. Several tallies are told apart in a
 * first column.
 */
export function distributionCsvRows(result: Result, options: TableOptions): CsvValue[][] {
  const { decimals } = options;
  const dimensions = dimensionsIn(result, options.labels);
  const tallies = talliesIn(result, options, true);
  const several = tallies.length > 1;
  const head = result.cells.flatMap((_, cell) =>
    tallies[0].relations.map((relation) =>
      [cellName(dimensions, cell), labelWithCondition(result, capitalised(relationWords(relation)))]
        .filter(Boolean)
        .join(": "),
    ),
  );
  const body = tallies.flatMap(({ quantity, rows, chances }) =>
    rows.map(({ from }, row) => [
      ...(several ? [quantity.label] : []),
      from,
      ...chances.flatMap((ways, cell) =>
        ways.map((figures) => {
          if (!figures)
            return unmetMark(result.cells[cell], quantity) ?? markOf(result.cells[cell]);
          return decimals === undefined
            ? figures[row].value
            : rounded(figures[row].value, decimals + 2);
        }),
      ),
    ]),
  );
  return [[...(several ? ["Measure", "Value"] : [tallies[0].quantity.label]), ...head], ...body];
}
