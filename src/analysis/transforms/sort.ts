// `--sort` and `--top`: putting a finished result's cases in order, and keeping the first few.

import { mean } from "simple-statistics";
import { InputError } from "../../errors.js";
import { cellsPerVariant, type Quantity, type Result } from "../../result.js";
import { counted, grouped } from "../../words.js";
import { figureOf } from "../figures/figure.js";
import { cellName, dimensionsOf, indexAlong, isAxis } from "../figures/grid.js";
import { isSame } from "../figures/noise.js";
import { betterWay, isUnfunded } from "../figures/quantities.js";
import { checkPlain } from "./times.js";

export interface Order {
  /** The measure or fact to put the best first by. */
  sort?: string;
  /** How many cases to keep. */
  top?: number;
}

/**
 * Sorts by `merit`, highest first. Merits that differ only by rounding are tied, and go by `tie`,
 * or else keep their order.
 */
export function sortedBy<T>(
  items: T[],
  merit: (item: T) => number,
  tie: (a: T, b: T) => number = () => 0,
): T[] {
  const scored = items.map((item, index) => ({ item, index, score: merit(item) }));
  scored.sort((a, b) => b.score - a.score);
  for (let i = 1; i < scored.length; i++)
    if (isSame(scored[i].score, scored[i - 1].score)) scored[i].score = scored[i - 1].score;
  scored.sort((a, b) => b.score - a.score || tie(a.item, b.item) || a.index - b.index);
  return scored.map(({ item }) => item);
}

/** A sweep with each of its points as a case, since only a list can be put in order. */
function asCases(result: Result): Result {
  const dimensions = dimensionsOf(result).filter(isAxis);
  const cases = Array.from({ length: cellsPerVariant(result) }, (_, point) => ({
    name: cellName(dimensions, point),
    set: Object.fromEntries(
      result.axes.map(({ name, values }, i) => [name, values[indexAlong(dimensions[i], point)]]),
    ),
  }));
  const cells = result.cells.map((cell, i) => ({ ...cell, case: cases[i % cases.length].name }));
  return { ...result, axes: [], cases, cells };
}

/**
 * The mean of some cells' figures, signed so that higher is better. With no figures it is the
 * lowest.
 */
function meritOf(cells: Result["cells"], quantity: Quantity): number {
  const values = cells.flatMap((cell) =>
    isUnfunded(cell, quantity) ? [] : (figureOf(cell, quantity)?.value ?? []),
  );
  if (values.length === 0) return -Number.MAX_VALUE;
  return betterWay(quantity) * mean(values);
}

/** A result's cases in order, and cut short. The base rules decide the order. */
export function sortedOf(given: Result, { sort, top = Infinity }: Order): Result {
  if (sort === undefined && top === Infinity) return given;
  const option = sort === undefined ? "--top" : "--sort";
  checkPlain(given, option);
  if (given.cases.length + given.axes.length === 0)
    throw new InputError(`${option} needs cases or a sweep, and this is a single question`);
  const result = given.cases.length > 0 ? given : asCases(given);
  const { cases, cells, variants, glossary, roll } = result;
  const points = cellsPerVariant(result) / cases.length;
  const cellsOf = (variant: number, index: number): Result["cells"] => {
    const first = (variant * cases.length + index) * points;
    return cells.slice(first, first + points);
  };
  const quantity = glossary.quantities.find(({ name }) => name === sort);
  const merit = (index: number): number => (quantity ? meritOf(cellsOf(0, index), quantity) : 0);
  const kept = sortedBy([...cases.keys()], merit).slice(0, top);

  const notes = [...result.notes];
  if (quantity) {
    const first = betterWay(quantity) > 0 ? "highest" : "lowest";
    const averaged = points > 1 ? ", averaged over the cells of the sweep that have it" : "";
    const base = variants.length > 0 ? " in the base rules" : "";
    const sampled = cells.some((cell) => figureOf(cell, quantity)?.sampled);
    notes.push(
      `The order is by ${quantity.label}${base}${averaged}, the ${first} first.` +
        (sampled ? " Figures that lie within their margins could be in either order." : ""),
    );
  }
  if (kept.length < cases.length)
    notes.push(`This keeps the first ${grouped(top)} of ${counted(cases.length, "case")}.`);
  const shown = result.featured.length > 0 ? result.featured : [glossary.quantities[0].name];
  const before = { axes: given.axes, cases: given.cases, roll, featured: given.featured };
  const sorted = {
    ...result,
    notes,
    // `order` records how to reproduce the result, and no single command sorts twice.
    order: given.order ? undefined : { sort, top: top < Infinity ? top : undefined, before },
    featured:
      quantity && !shown.includes(quantity.name) ? [...shown, quantity.name] : result.featured,
    cases: kept.map((index) => cases[index]),
    cells: [undefined, ...variants].flatMap((_, variant) =>
      kept.flatMap((index) => cellsOf(variant, index)),
    ),
  };
  if (!roll || roll.length === 1) return sorted;
  // The formulas of a `roll` are its cases, so they are sorted too. A single formula has no case.
  const formulas = { ...sorted, roll: kept.map((index) => roll[index]) };
  if (kept.length > 1) return formulas;
  return {
    ...formulas,
    cases: [],
    cells: sorted.cells.map((cell) => ({ ...cell, case: undefined })),
  };
}
