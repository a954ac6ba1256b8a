import type { Cell, Quantity, Result } from "../result.js";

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

/** Whether a measure is anywhere more than nothing and less than certain. */
function isOpen({ cells }: Result, { name, kind, condition }: Quantity): boolean {
  if (kind === "fact" || condition) return false;
  return cells.some((cell) => {
    const value = (cell.status === "ok" && cell.measures[name]?.value) || 0;
    return kind === "tally" ? value !== 0 : value > 1e-9 && value < 1 - 1e-9;
  });
}

/** What was asked for, or else the headline outcome and the system's own choice. */
export function featuredOf(result: Result): Quantity[] {
  if (result.featured.length > 0) return quantitiesNamed(result, result.featured);
  const { quantities } = result.glossary;
  const usual = quantities.filter(({ featured }, index) => featured || index === 0);
  if (!result.when || usual.some((quantity) => isOpen(result, quantity))) return usual;
  // The condition has settled them, as a collapse settles Success: the first that it leaves open stands in.
  const open = quantities.find((quantity) => isOpen(result, quantity));
  return open ? [open] : usual;
}

/** Whether a cell's measure is 0 only because nobody rolled. */
export function isUnfunded(cell: Cell, { name, kind, condition }: Quantity): boolean {
  if (cell.status !== "ok" || cell.unfunded === undefined || kind === "fact" || condition)
    return false;
  return name !== "unfunded" || cell.unmet !== undefined;
}

/** What was asked for, or else everything. */
export function askedOrAll(result: Result): Quantity[] {
  return result.featured.length > 0 ? featuredOf(result) : result.glossary.quantities;
}
