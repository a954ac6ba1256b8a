// The options of `table`, and which of a result's dimensions they put in the rows and the columns.

import { type Dimension, type Slice, slicesOf } from "../../analysis/figures/grid.js";
import { quantitiesNamed } from "../../analysis/figures/quantities.js";
import { at, InputError } from "../../errors.js";
import type { Quantity, Result } from "../../result.js";
import type { ChartName } from "../../scenario/layout.js";
import { nameAmong, plain } from "../../scenario/parse/names.js";
import { dimensionsIn, type Wording } from "../sentences/labels.js";

export interface TableOptions extends Wording {
  /** The axis down the side, or "cases", "variants" or "measures". The first, unless given. */
  rows?: string;
  /** The axis along the top. The next, unless given. */
  columns?: string;
  /** The measures or facts in each cell. */
  measures?: readonly string[];
  decimals?: number;
  /** "exactly", "at-least" or "at-most": a tally's distribution, with a row for each value. */
  chart?: ChartName;
  /** Shades cells in greys, by the first measure. */
  shade?: boolean;
}

/** Which dimension goes where. With no `columns`, the quantities are the columns. */
export interface GridLayout {
  rows?: Dimension;
  columns?: Dimension;
  /** Set if the quantities are the rows. */
  measuresDown?: boolean;
  /** The combinations of the other dimensions' values. Each gets a table. */
  pages: Slice[];
  quantities: Quantity[];
}

/** Stands for `--rows measures` among the dimensions' names. No parameter can have this name. */
const MEASURES = "(measures)";

/**
 * Picks the dimensions for the rows and the columns from `names`. What the options leave open is
 * filled in order, with the variants last. `prefix` goes before an option's name in a message.
 */
export function placeAxes(
  names: string[],
  { rows, columns }: TableOptions,
  prefix = "--",
): (string | undefined)[] {
  const chosen = Object.entries({ rows, columns }).map(([option, typed]) => {
    if (typed === undefined) return undefined;
    const name = plain(typed).replace(/^(case|variant)s$/, "$1");
    if (/^measures?$/.test(name) && !names.includes(name)) return MEASURES;
    return at(prefix + option, () =>
      nameAmong(name, names, "an axis here (give a parameter several values to make one)"),
    );
  });
  if (chosen[0] && chosen[0] === chosen[1])
    throw new InputError(`${prefix}rows and ${prefix}columns name the same axis`);
  const free = names.filter((name) => !chosen.includes(name));
  free.sort((a, b) => Number(a === "variant") - Number(b === "variant"));
  return chosen.map((name) => name ?? free.shift());
}

export function gridLayoutOf(result: Result, options: TableOptions): GridLayout {
  const dimensions = dimensionsIn(result, options.labels);
  const placed = placeAxes(
    dimensions.map(({ name }) => name),
    options,
  );
  const [rows, columns] = placed.map((name) =>
    dimensions.find((dimension) => dimension.name === name),
  );
  const known = result.glossary.quantities.map(({ name }) => name);
  const asked = options.measures?.length ? options.measures : result.featured;
  const measures = result.glossary.quantities.filter(({ kind }) => kind !== "fact");
  const usual = placed.includes(MEASURES) ? measures.map(({ name }) => name) : [known[0]];
  const names =
    asked.length > 0 ? asked.map((name) => nameAmong(name, known, "a measure or fact")) : usual;
  return {
    rows,
    columns,
    measuresDown: placed[0] === MEASURES,
    pages: slicesOf(dimensions.filter((dimension) => dimension !== rows && dimension !== columns)),
    quantities: quantitiesNamed(result, names),
  };
}
