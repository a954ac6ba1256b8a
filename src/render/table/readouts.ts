// Readouts: functions that give the text of one measure, or of its change, in any cell of a result.
// A readout sees all the cells first, so that it can round them alike.

import { type Figure, figureOf, measurementOf } from "../../analysis/figures/figure.js";
import {
  figuresTogether,
  meanLabel,
  roundingFor,
  scaleOf,
  shown,
  withMargin,
} from "../../analysis/figures/figure-text.js";
import { changeAt, flatness } from "../../analysis/figures/noise.js";
import { isUnfunded } from "../../analysis/figures/quantities.js";
import { signedFixed } from "../../analysis/figures/rounding.js";
import { unmetMark } from "../../analysis/figures/unmet.js";
import { isIncomparable, type Quantity, type Result } from "../../result.js";

/** What stands in a cell that has no figure. */
export const MARKS = {
  illegal: "×",
  unfunded: "–",
  missing: "n/a",
};

export interface Readout {
  label: string;
  text(cell: number): string;
}

/**
 * A readout for each of some quantities that are shown together. `decimals` overrides the usual
 * rounding.
 */
export function valueReadouts(
  result: Result,
  quantities: Quantity[],
  decimals?: number,
): Readout[] {
  const { cells, search } = result;
  const roundings = new Map(
    quantities.map((quantity) => {
      const figures = cells.flatMap((cell) => figureOf(cell, quantity) ?? []);
      return [quantity, roundingFor(figures, quantity, decimals)];
    }),
  );
  const decimalsOf = (figure: Figure, quantity: Quantity): number =>
    roundings.get(quantity)?.(figure) ?? 0;
  const figures = cells.map((cell) =>
    figuresTogether(quantities, (quantity) => figureOf(cell, quantity), decimalsOf),
  );
  return quantities.map((quantity, place) => ({
    label: meanLabel(quantity),
    text(index) {
      const figure = figures[index][place];
      if (isIncomparable(cells[index])) return MARKS.missing;
      if (cells[index].status === "illegal") return MARKS.illegal;
      if (isUnfunded(cells[index], quantity)) return MARKS.unfunded;
      if (!figure) return unmetMark(cells[index], quantity) ?? MARKS.missing;
      const text = shown(figure, quantity, decimalsOf(figure, quantity));
      // A bound such as "<0.01%" would not show whether a finer target is met.
      const coarse = search && decimals === undefined && !figure.sampled && /^[<>]/.test(text);
      return coarse ? withMargin(figure, quantity)[0] : text;
    },
  }));
}

/**
 * A quantity's changes from the base rules. Changes are often small, so a simulated one is shown
 * down to the first digit of its margin.
 */
export function changeReadout(result: Result, quantity: Quantity): Readout {
  const changes = result.cells.map((_, index) => changeAt(result, index, quantity));
  const whole =
    quantity.kind === "fact" && changes.every((each) => Number.isInteger(each?.value ?? 0));
  const rounding = roundingFor(
    changes.filter((each) => each !== undefined),
    quantity,
    whole ? 0 : undefined,
    1,
  );
  return {
    label: `${quantity.label}: change`,
    text(index) {
      const { status, baseStatus } = result.cells[index];
      const change = changes[index];
      if (isIncomparable(result.cells[index])) return MARKS.missing;
      if (baseStatus) return status === "ok" ? "now legal" : "now illegal";
      if (status !== "ok") return MARKS.illegal;
      if (!change) return unmetMark(result.cells[index], quantity) ?? MARKS.missing;
      if (change.clear) return signedFixed(change.value * scaleOf(quantity), rounding(change));
      return change.sampled ? "≈0" : "0";
    },
  };
}

/**
 * Where each cell lies between the quantity's least and greatest values, from 0 to 1. It is empty
 * if the cells cannot be told apart.
 */
export function shadesOf({ cells }: Result, quantity: Quantity): (number | undefined)[] {
  const known = cells.map((cell) =>
    isUnfunded(cell, quantity) ? undefined : measurementOf(cell, quantity),
  );
  const present = known.filter((each) => each !== undefined);
  if (flatness(present).kind !== "varies") return [];
  const least = present.reduce((low, { value }) => Math.min(low, value), Infinity);
  const most = present.reduce((high, { value }) => Math.max(high, value), -Infinity);
  return known.map((each) => each && (each.value - least) / (most - least));
}
