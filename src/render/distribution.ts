import { type Band, bandsOf, chanceAtLeast, summaryOf } from "../analysis/distribution.js";
import { type Figure, figureOf, type Spread, spreadOf } from "../analysis/figures.js";
import { cellName, dimensionsOf } from "../analysis/grid.js";
import { decimalsFor, figureText, fixed, shown, supportedDecimals } from "../analysis/rounding.js";
import { wilson } from "../engine/intervals.js";
import type { Cell, Quantity, Result } from "../result.js";

const CHANCE: Quantity = { name: "chance", kind: "event", label: "Chance" };
/** More distributions than this do not fit side by side. */
const MOST_COMPARED = 8;

export const SUMMARY_HEADINGS = ["Mean", "Deviation", "Lower quartile", "Median", "Upper quartile"];

export interface DistributionRow extends Band {
  atMost: number;
  label: string;
  exactlyText: string;
  atLeastText: string;
  atMostText: string;
}

/** Some cells' distributions of one tally, over the same values. */
export interface Comparison {
  values: number[];
  columns: { name: string; summary: string[]; atLeast: number[]; atLeastText: string[] }[];
}

function chanceText({ trials }: Spread, value: number, certain?: true): string {
  const widest = trials ? supportedDecimals(wilson(trials / 2, trials), CHANCE) : 2;
  const interval = trials
    ? wilson(Math.round(value * trials), trials)
    : { value, low: value, high: value };
  return shown({ ...interval, certain }, CHANCE, Math.max(0, Math.min(2, widest)));
}

/** A tally's distribution in bands, with their wording. */
export function distributionRows(spread: Spread): DistributionRow[] {
  const bands = bandsOf(spread.distribution);
  return bands.map((band, index) => {
    const [from, to] = [band.from, band.to].map((value) => fixed(value, 0));
    const last = index === bands.length - 1;
    const atMost = 1 - (bands[index + 1]?.atLeast ?? 0);
    const run = last ? `${from}+` : `${from} to ${to}`;
    // A value below the lowest one listed may yet be possible, and so may one above the highest.
    const sure = index === 0 && band.from === spread.least;
    return {
      ...band,
      atMost,
      label: from === to ? from : run,
      exactlyText: chanceText(spread, band.exactly),
      atLeastText: sure ? chanceText(spread, 1, true) : chanceText(spread, band.atLeast),
      atMostText: last ? "" : chanceText(spread, atMost),
    };
  });
}

/** What goes under `SUMMARY_HEADINGS`, for a cell that has the tally's distribution. */
export function summaryTexts(cell: Cell, quantity: Quantity): string[] {
  const { distribution, trials } = spreadOf(cell, quantity) as Spread;
  const { deviation, quartiles } = summaryOf(distribution);
  return [
    figureText(figureOf(cell, quantity) as Figure, quantity),
    fixed(deviation, trials ? decimalsFor(deviation, 2) : decimalsFor(deviation, 2, 2)),
    ...quartiles.map((value) => fixed(value, 0)),
  ];
}

/** "Mean 10.50", "Deviation 2.96" and so on. */
export function summaryPhrases(cell: Cell, quantity: Quantity): string[] {
  return summaryTexts(cell, quantity).map((text, index) => `${SUMMARY_HEADINGS[index]} ${text}`);
}

/** A tally's distributions side by side, if a few cells have one. */
export function comparisonOf(result: Result, quantity: Quantity): Comparison | undefined {
  if (result.cells.length > MOST_COMPARED) return undefined;
  const dimensions = dimensionsOf(result);
  const found = result.cells.flatMap((cell, index) => {
    const spread = spreadOf(cell, quantity);
    return spread ? [{ cell, spread, name: cellName(dimensions, index) }] : [];
  });
  const pooled = new Map<number, number>();
  for (const [value, chance] of found.flatMap(({ spread }) => spread.distribution))
    pooled.set(value, (pooled.get(value) ?? 0) + chance / found.length);
  if (found.length < 2 || pooled.size < 2) return undefined;
  const values = bandsOf([...pooled].sort(([a], [b]) => a - b)).map(({ from }) => from);
  const columns = found.map(({ cell, spread, name }) => {
    const atLeast = values.map((value) => chanceAtLeast(spread.distribution, value));
    const atLeastText = atLeast.map((chance, index) => {
      if (values[index] <= (spread.least ?? -Infinity)) return chanceText(spread, 1, true);
      return chance === 0 ? "" : chanceText(spread, chance);
    });
    return { name, summary: summaryTexts(cell, quantity), atLeast, atLeastText };
  });
  return { values, columns };
}
