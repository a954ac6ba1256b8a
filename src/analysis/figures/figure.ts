// A cell may hold both a simulated estimate and an exact value for a quantity. This file chooses
// between them, so that tables, charts, findings and searches all use the same number: the figure.

import { margin, Z } from "../../engine/simulation/intervals.js";
import type { Cell, Estimate, Quantity, Result } from "../../result.js";

/** The one number that stands for a cell's measure or fact, wherever it is printed, drawn or judged. */
export interface Figure extends Estimate {
  /** Whether it comes from dice, so that `low` and `high` are a 95% interval. */
  sampled: boolean;
  /** For an outcome: the value to print, where plain rounding would not add up to 100%. */
  share?: number;
}

/** A figure's value and its standard error, which is 0 if the value is exact. */
export interface Measurement {
  value: number;
  error: number;
}

/** Each value of a tally with its chance. `trials` is how many it rests on, if it is simulated. */
export interface TallyDistribution extends Pick<Estimate, "least" | "most"> {
  distribution: NonNullable<Estimate["distribution"]>;
  trials?: number;
}

/** Whether a computed mean is a whole number, but for rounding. */
export function isWhole(value: number): boolean {
  return Math.abs(value - Math.round(value)) <= 1e-11 * Math.abs(value);
}

/**
 * Whether a simulation could not have come out otherwise: a certainty, or a whole-number mean that
 * the exact engine confirms.
 */
export function isConstant({ value, exact, certain }: Estimate): boolean {
  if (certain || exact === undefined) return certain === true;
  return Number.isInteger(value) && isWhole(exact) && Math.round(exact) === value;
}

export function exactly(value: number): Figure {
  return { value, low: value, high: value, sampled: false };
}

/** A result's condition as it was typed, or by its label if it is one outcome or event. */
export function conditionName({ when = "", glossary }: Result): string {
  return glossary.quantities.find(({ name }) => name === when)?.label ?? when;
}

/** The chance of a result's condition as a quantity, in a list that is empty if it has no condition. */
export function conditionOf(result: Result): Quantity[] {
  if (result.when === undefined) return [];
  return [
    { name: "when", kind: "event", label: `Chance of ${conditionName(result)}`, condition: true },
  ];
}

/** A cell's estimate as it is stored. A fact has none. */
export function estimateOf(cell: Cell, { name, condition, worth }: Quantity): Estimate | undefined {
  if (cell.status !== "ok") return undefined;
  if (worth) return cell.play && exactly(cell.play.worth);
  return condition ? cell.when : cell.measures[name];
}

/** Whether two cells' figures mean the same. Worths do not, if the players have different goals. */
export function areComparable(cells: Cell[], { worth }: Quantity): boolean {
  const goalOf = (cell: Cell): string | undefined =>
    cell.status === "ok" ? cell.play?.for.replace(/\s/g, "") : undefined;
  return !worth || goalOf(cells[0]) === goalOf(cells[1]);
}

/** How many trials a cell's simulated figure rests on: under a condition, those that met it. */
export function trialsBehind(cell: Cell, { condition }: Quantity): number | undefined {
  if (cell.status !== "ok") return undefined;
  return condition ? cell.trials : (cell.met ?? cell.trials);
}

/** The simulated figure for a measure, if there is one, whether or not there is an exact one too. */
export function simulatedOf(cell: Cell, quantity: Quantity): Figure | undefined {
  const { kind, worth } = quantity;
  if (cell.status !== "ok" || kind === "fact" || worth || !cell.trials) return undefined;
  const estimate = estimateOf(cell, quantity);
  if (!estimate) return undefined;
  if (estimate.certain || (kind === "tally" && isConstant(estimate)))
    return { ...estimate, ...exactly(estimate.value) };
  return { ...estimate, sampled: true };
}

/**
 * A cell's figure: the exact value wherever there is one, unless the simulator was asked for by
 * name. There is none for an illegal cell, a fact that does not apply, a measure that the cell's
 * system lacks, or any measure of a cell whose condition was not met.
 */
export function figureOf(cell: Cell, quantity: Quantity): Figure | undefined {
  if (cell.status !== "ok") return undefined;
  if (quantity.kind === "fact") {
    const value = cell.facts[quantity.name];
    return value === undefined ? undefined : exactly(value);
  }
  const estimate = estimateOf(cell, quantity);
  if (!estimate) return undefined;
  if (estimate.exact !== undefined && !cell.simulatedOnly) {
    return { ...estimate, ...exactly(estimate.exact) };
  }
  // V8 is slow to add a key to a spread copy, and `best` asks this of tens of thousands of cells.
  return simulatedOf(cell, quantity) ?? Object.assign({}, estimate, { sampled: false });
}

/** A tally's distribution. As in `figureOf`, the exact one is preferred. */
export function distributionOf(
  cell: Cell,
  { name, kind }: Quantity,
): TallyDistribution | undefined {
  if (cell.status !== "ok" || kind !== "tally") return undefined;
  const { distribution, exactDistribution, least, most } = cell.measures[name] ?? {};
  if (exactDistribution && !cell.simulatedOnly)
    return { distribution: exactDistribution, least, most };
  return distribution && { distribution, least, most, trials: cell.met ?? cell.trials };
}

export function standardError(figure: Figure): number {
  return figure.sampled ? margin(figure) / Z : 0;
}

export function measurementOf(cell: Cell, quantity: Quantity): Measurement | undefined {
  const figure = figureOf(cell, quantity);
  return figure && { value: figure.value, error: standardError(figure) };
}

/** How many of the funded cells have exact figures, and how many have simulated ones. */
export function sourcesOf({ cells }: Result): { exact: number; simulated: number } {
  const sources = { exact: 0, simulated: 0 };
  for (const cell of cells) {
    if (cell.status !== "ok" || cell.unfunded) continue;
    const [first = cell.when] = Object.values(cell.measures);
    const checked = first?.exact !== undefined && !cell.simulatedOnly;
    sources[checked || !cell.trials ? "exact" : "simulated"]++;
  }
  return sources;
}
