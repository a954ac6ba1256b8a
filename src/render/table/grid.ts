// Lays out a result's cells as grids: one dimension down the side, perhaps another along the top,
// and a table for each value of the rest.

import { conditionOf } from "../../analysis/figures/figure.js";
import {
  dimensionsOf,
  planeOf,
  type Slice,
  sliceName,
  slicesOf,
} from "../../analysis/figures/grid.js";
import { featuredOf } from "../../analysis/figures/quantities.js";
import type { Quantity, Result } from "../../result.js";
import type { PrintedValue } from "../book/printed.js";
import { recorderFor } from "../book/printed.js";
import { figuresAlign, rowOf, type Table, type TableCell } from "../document.js";
import { labelWithCondition } from "../sentences/condition.js";
import { dimensionsIn } from "../sentences/labels.js";
import { searchReadouts } from "../sentences/solve.js";
import type { GridLayout } from "./layout.js";
import { gridLayoutOf, type TableOptions } from "./layout.js";
import { shadingNote } from "./notes.js";
import { changeReadout, MARKS, type Readout, shadesOf, valueReadouts } from "./readouts.js";

/** The tables of one result, with what a caption, the footnotes and `diff` need to know of them. */
export interface TableSet {
  tables: Table[];
  /** Their footnotes. */
  notes: string[];
  /** The measures and facts in them. */
  quantities: Quantity[];
  /** What a caption would call each of those. */
  names: string[];
  /** Each value as it is printed, for `diff` to compare. */
  printed(): PrintedValue[];
}

/** The five levels of shading, from white. They can be told apart on a greyscale printer. */
const GREYS = [1, 0.94, 0.88, 0.81, 0.73];

/**
 * One table: the cells of the slice `page`, each showing all of `readouts`. `shades` has a number
 * from 0 to 1 for each cell of the result that is to be shaded.
 */
function gridOf(
  { rows, columns, measuresDown }: Omit<GridLayout, "pages" | "quantities">,
  page: Slice,
  readouts: Readout[],
  shades: (number | undefined)[] = [],
): Table {
  const cellOf = (index: number, inCell: Readout[]): TableCell => {
    const texts = inCell.map((readout) => readout.text(index));
    // A mark such as "×" is printed once, and not as "× / ×".
    const marked = texts.every((text) => text === texts[0] && Object.values(MARKS).includes(text));
    const shade = inCell[0] === readouts[0] ? shades[index] : undefined;
    const step =
      shade === undefined ? 0 : Math.min(GREYS.length - 1, Math.floor(shade * GREYS.length));
    return {
      text: marked ? texts[0] : texts.join(" / "),
      grey: step > 0 ? GREYS[step] : undefined,
    };
  };
  const labels = readouts.map(({ label }) => label);
  const tableOf = (
    side: string,
    head: string[],
    body: (string | TableCell)[][],
    subject = "",
  ): Table => ({
    kind: "table",
    caption: [subject, sliceName(page)].filter(Boolean).join(" — "),
    top: columns?.label,
    head: [side, ...head],
    align: figuresAlign(1 + head.length),
    rows: body.map((cells) => rowOf(cells)),
  });
  const across = (first: number, inCell: Readout[]): TableCell[] =>
    (columns?.labels ?? [""]).map((_, column) =>
      cellOf(first + column * (columns?.stride ?? 0), inCell),
    );
  if (measuresDown) {
    const body = readouts.map((readout) => [readout.label, ...across(page.offset, [readout])]);
    return tableOf("Measure", columns?.labels ?? ["Value"], body);
  }
  const body = (rows?.labels ?? [""]).map((label, row) => {
    const first = page.offset + row * (rows?.stride ?? 0);
    return [
      label,
      ...(columns ? across(first, readouts) : readouts.map((readout) => cellOf(first, [readout]))),
    ];
  });
  return tableOf(rows?.label ?? "", columns?.labels ?? labels, body, columns && labels.join(" / "));
}

/**
 * A single situation with more measures than this has them as rows, unless the options say
 * otherwise.
 */
const MOST_ACROSS = 4;

/** The grids that `table` prints, laid out as its options ask. */
export function gridTables(result: Result, options: TableOptions): TableSet {
  const layout = gridLayoutOf(result, options);
  const { quantities, pages } = layout;
  layout.measuresDown ||=
    result.cells.length === 1 && !options.columns && quantities.length > MOST_ACROSS;
  const readouts = valueReadouts(result, quantities, options.decimals).map((readout, i) =>
    quantities[i].kind === "fact"
      ? readout
      : { ...readout, label: labelWithCondition(result, readout.label) },
  );
  const shades = options.shade ? shadesOf(result, quantities[0]) : [];
  return {
    tables: pages.map((page) =>
      gridOf(layout, page, [...searchReadouts(result), ...readouts], shades),
    ),
    notes: shades.length > 0 ? [shadingNote(quantities[0])] : [],
    quantities,
    names: readouts.map(({ label }) => label),
    printed() {
      const record = recorderFor(result, dimensionsIn(result, options.labels));
      return result.cells.flatMap((_, cell) =>
        readouts.map(({ label, text }, i) =>
          record(cell, quantities[i].name, readouts.length > 1 ? label : "", text(cell)),
        ),
      );
    },
  };
}

/**
 * The grids in a sweep's own answer. With one dimension each measure is a column, and with more
 * each has its own grids. A variant's grid is followed by one of its changes from the base.
 */
export function sweepGrids(result: Result): { tables: Table[]; quantities: Quantity[] } {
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
        return (varied ? [values, changes] : [values]).map((readouts) =>
          gridOf({ rows, columns }, page, readouts),
        );
      });
    },
  );
  return { tables, quantities };
}
