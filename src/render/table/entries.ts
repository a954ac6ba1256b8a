import { figureOf, knownOf } from "../../analysis/figures.js";
import { isUnfunded } from "../../analysis/grid.js";
import { changeAt, commonValue } from "../../analysis/noise.js";
import { meanLabel, roundingFor, scaleOf, shown, signedFixed } from "../../analysis/rounding.js";
import type { Quantity, Result } from "../../result.js";

export const MARKS = {
  illegal: "×",
  unfunded: "–",
  missing: "n/a",
};

/** One thing that a table says about each cell. */
export interface Entry {
  label: string;
  text(cell: number): string;
}

/** A quantity's values, rounded alike. */
export function valueEntry({ cells }: Result, quantity: Quantity, decimals?: number): Entry {
  const estimates = cells.map((cell) => figureOf(cell, quantity));
  const rounding = roundingFor(
    estimates.filter((each) => each !== undefined),
    quantity,
    decimals,
  );
  return {
    label: meanLabel(quantity),
    text(index) {
      const estimate = estimates[index];
      if (cells[index].status === "illegal") return MARKS.illegal;
      if (isUnfunded(cells[index], quantity)) return MARKS.unfunded;
      return estimate ? shown(estimate, quantity, rounding(estimate)) : MARKS.missing;
    },
  };
}

/** A quantity's changes from the base. They are often small, so they keep their margin's first digit. */
export function changeEntry(result: Result, quantity: Quantity): Entry {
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
      if (baseStatus) return status === "ok" ? "now legal" : "now illegal";
      if (!change) return status === "ok" ? MARKS.missing : MARKS.illegal;
      if (change.clear) return signedFixed(change.value * scaleOf(quantity), rounding(change));
      return change.sampled ? "≈0" : "0";
    },
  };
}

/** Each cell's place from 0 to 1 in the quantity's range. A flat quantity has no shading. */
export function shadesOf({ cells }: Result, quantity: Quantity): (number | undefined)[] {
  const known = cells.map((cell) =>
    isUnfunded(cell, quantity) ? undefined : knownOf(cell, quantity),
  );
  const present = known.filter((each) => each !== undefined);
  if (commonValue(present)) return [];
  const least = present.reduce((low, { value }) => Math.min(low, value), Infinity);
  const most = present.reduce((high, { value }) => Math.max(high, value), -Infinity);
  return known.map((each) => each && (each.value - least) / (most - least));
}
