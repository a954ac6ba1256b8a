// Remarks: the sentences that go with a cell's figures. They are the system's own remarks, each
// person's part and risk, and the odds under another reading of the rules.

import { formatMeasure } from "../../analysis/figures/figure-text.js";
import { cellName, dimensionsOf, indexAlong, isAxis } from "../../analysis/figures/grid.js";
import { featuredOf } from "../../analysis/figures/quantities.js";
import type { Cell, LegalCell, Result } from "../../result.js";
import { counted } from "../../words.js";
import { risksIn, rolesIn } from "./people.js";

/** One cell's remarks. */
export function remarksOn(result: Result, cell: Cell): string[] {
  if (cell.status !== "ok") return [];
  const { otherReading: other } = cell;
  const remarks = [
    ...(cell.remarks ?? []),
    ...rolesIn(cell),
    ...risksIn(cell, result.glossary.quantities),
  ];
  if (other?.cell.status !== "ok") return remarks;
  const [quantity] = featuredOf(result).filter(({ kind }) => kind !== "fact");
  const { name, label } = quantity ?? result.glossary.quantities[0];
  const figure = formatMeasure(result, other.cell, name);
  const roll = other.cell.roll ? ` this is ${other.cell.roll}, and` : ",";
  return [...remarks, `${other.name}${roll} ${label} is ${figure}.`];
}

/** The system's own remarks that every legal cell has. */
export function commonRemarks({ cells }: Result): string[] {
  const legal = cells.filter((cell) => cell.status === "ok");
  const everywhere = (remark: string): boolean =>
    legal.every((cell) => cell.remarks?.includes(remark));
  return legal[0]?.remarks?.filter(everywhere) ?? [];
}

/** The remarks that hold for every legal cell of a sweep. */
export function sharedRemarks(result: Result): string[] {
  const legal = result.cells.filter((cell) => cell.status === "ok");
  return legal.length === 1 ? remarksOn(result, legal[0]) : commonRemarks(result);
}

/** For `roll`: each formula, and how it was understood, in words. */
function rollLines(result: Result): string[] {
  const { roll = [], cells } = result;
  const dimensions = dimensionsOf(result).filter(({ name }) => name !== "case" || roll.length < 2);
  const formulas = roll.length > 1 && dimensionsOf(result).find(({ name }) => name === "case");
  return roll.flatMap((formula, index) => {
    const rolled = cells.filter(
      (cell, place): cell is LegalCell =>
        cell.status === "ok" && (!formulas || indexAlong(formulas, place) === index),
    );
    if (rolled.length === 0) return [];
    const alike = rolled.every((cell) => cell.roll === rolled[0].roll);
    const where = alike ? "" : `with ${cellName(dimensions, cells.indexOf(rolled[0]))}, that is `;
    return [`${formula} — ${where}${rolled[0].roll}.`];
  });
}

/** Some legal cells in words: the variant or case whose cells they are, or else the first and how many more. */
function nameOfCells(result: Result, cells: number[]): string {
  const dimensions = dimensionsOf(result);
  const [first, ...others] = cells;
  const legal = [...result.cells.keys()].filter((cell) => result.cells[cell].status === "ok");
  const whole = dimensions.find((dimension) => {
    const isAlike = (cell: number): boolean =>
      indexAlong(dimension, cell) === indexAlong(dimension, first);
    return (
      !isAxis(dimension) && cells.every(isAlike) && legal.filter(isAlike).length === cells.length
    );
  });
  if (others.length === 0) return cellName(dimensions, first);
  return whole
    ? cellName([whole], first)
    : `${cellName(dimensions, first)}, and ${counted(others.length, "more cell")}`;
}

const MOST_REMARKS = 4;

/**
 * A sweep's remarks: those that hold in every cell, and then the first few of the rest, each with
 * where it holds.
 */
export function remarksOnSweep(result: Result): string[] {
  const shared = sharedRemarks(result);
  const places = new Map<string, number[]>();
  for (const [index, cell] of result.cells.entries()) {
    for (const remark of remarksOn(result, cell)) {
      if (shared.includes(remark)) continue;
      if (!places.get(remark)?.push(index)) places.set(remark, [index]);
    }
  }
  const some = [...places]
    .slice(0, MOST_REMARKS)
    .map(([remark, cells]) => `${nameOfCells(result, cells)}: ${remark}`);
  const rest = places.size - some.length;
  return [
    ...rollLines(result),
    ...shared,
    ...some,
    ...(rest > 0 ? [`Other cells have ${counted(rest, "more such remark")}.`] : []),
  ];
}
