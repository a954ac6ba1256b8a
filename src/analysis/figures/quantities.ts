// A quantity is anything that a cell has a figure for: the chance of an outcome or event, the mean
// of a tally, or a fact, which needs no dice. These say what kind one is, and which ones a result
// shows.

import type { Cell, Quantity, Result } from "../../result.js";

export function isChance({ kind }: Quantity): boolean {
  return kind === "outcome" || kind === "event";
}

/** 1 if more of a quantity counts as better, and −1 if less does. */
export function betterWay({ tone }: Quantity): number {
  return tone === "bad" ? -1 : 1;
}

export function quantitiesNamed({ glossary }: Result, names: readonly string[]): Quantity[] {
  return names.flatMap((name) => glossary.quantities.filter((quantity) => quantity.name === name));
}

/** Whether, in some cell, a chance is between 0% and 100%, or a mean is not 0. */
function isUncertain({ cells }: Result, { name, kind, condition }: Quantity): boolean {
  if (kind === "fact" || condition) return false;
  return cells.some((cell) => {
    const value = (cell.status === "ok" && cell.measures[name]?.value) || 0;
    return kind === "tally" ? value !== 0 : value > 1e-9 && value < 1 - 1e-9;
  });
}

/** The quantities that were asked for, or else the first outcome and those that the system features. */
export function featuredOf(result: Result): Quantity[] {
  if (result.featured.length > 0) return quantitiesNamed(result, result.featured);
  const { quantities } = result.glossary;
  const usual = quantities.filter(({ featured }, index) => featured || index === 0);
  if (!result.when || usual.some((quantity) => isUncertain(result, quantity))) return usual;
  // The condition has decided them all, as `--when collapse` makes Success 0%. Show one that it has not.
  const uncertain = quantities.find((quantity) => isUncertain(result, quantity));
  return uncertain ? [uncertain] : usual;
}

/** Whether a cell's figure is 0 only because the cost was not met, so that nobody rolled. */
export function isUnfunded(cell: Cell, { name, kind, condition }: Quantity): boolean {
  if (cell.status !== "ok" || cell.unfunded === undefined || kind === "fact" || condition)
    return false;
  return name !== "unfunded" || cell.unmet !== undefined;
}

/** The quantities that were asked for, or else all of them. */
export function askedOrAll(result: Result): Quantity[] {
  return result.featured.length > 0 ? featuredOf(result) : result.glossary.quantities;
}
