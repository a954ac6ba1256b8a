// Turns a tally's distribution into rows of text, for tables and charts. A tally is a number that
// each trial scores, such as wounds or a roll's total.
//
// Where there are too many values to show, neighbours are grouped into bands (see
// analysis/figures/distribution.ts).

import {
  type Band,
  bandsOf,
  chanceWithin,
  hasSeveralValues,
  summaryOf,
} from "../../analysis/figures/distribution.js";
import {
  distributionOf,
  exactly,
  type Figure,
  figureOf,
  type TallyDistribution,
} from "../../analysis/figures/figure.js";
import { figureText, shown, supportedDecimals } from "../../analysis/figures/figure-text.js";
import { cellName, dimensionsOf } from "../../analysis/figures/grid.js";
import { askedOrAll } from "../../analysis/figures/quantities.js";
import { decimalsFor, fixed } from "../../analysis/figures/rounding.js";
import { whyNoFigures } from "../../analysis/figures/unmet.js";
import { wilson } from "../../engine/simulation/intervals.js";
import { InputError } from "../../errors.js";
import { type Cell, type Quantity, type Result, unmetIn } from "../../result.js";
import { rowOf, type Table } from "../document.js";

/** Stands in for a measure, so that a distribution's chances are rounded as any other chance is. */
export const CHANCE: Quantity = { name: "chance", kind: "event", label: "Chance" };
/** More distributions than this do not fit side by side. */
export const MOST_COMPARED = 8;

export const SUMMARY_HEADINGS = ["Mean", "Deviation", "Lower quartile", "Median", "Upper quartile"];

/** The three chances that can be given for a value, each with its heading. */
export const RELATIONS = [
  ["exactly", "Exactly"],
  ["atLeast", "At least"],
  ["atMost", "At most"],
] as const;
export type Relation = (typeof RELATIONS)[number][0];

/** The relation that each `--chart` of a distribution asks for. */
export const CHART_RELATIONS: Record<string, Relation> = {
  exactly: "exactly",
  "at-least": "atLeast",
  "at-most": "atMost",
};

/** "at least", for the middle of a sentence. */
export function relationWords(relation: Relation): string {
  return Object.fromEntries(RELATIONS)[relation].toLowerCase();
}

/** A band of values, with its label and its three chances as text. */
export interface DistributionRow extends Band {
  atMost: number;
  label: string;
  exactlyText: string;
  atLeastText: string;
  atMostText: string;
}

/** Several cells' distributions of one tally, over the same bands. */
export interface DistributionComparison {
  /** The first value of each band. */
  values: number[];
  /** Each band in words: "7", or "10 to 14". */
  labels: string[];
  /** How many values a band holds. */
  width: number;
  /**
   * One for each cell: its summary, and its three chances for each band, as numbers and as text.
   */
  columns: ({ name: string; summary: string[] } & Record<Relation, number[]> &
    Record<`${Relation}Text`, string[]>)[];
}

export interface NamedCell {
  cell: Cell;
  name: string;
}

/**
 * The `chance` that a tally is from `from` to `to`, as a figure with its margin. It is certain only
 * if the tally's known least and most values prove it, as a value that is not listed may still be
 * possible.
 */
export function figureWithin(
  { trials, least = -Infinity, most = Infinity }: TallyDistribution,
  from: number,
  to: number,
  chance: number,
): Figure {
  if (from <= least && to >= most) return { ...exactly(1), certain: true };
  if (to < least || from > most) return { ...exactly(0), certain: true };
  const value = Math.min(1, chance);
  return trials ? { ...wilson(Math.round(value * trials), trials), sampled: true } : exactly(value);
}

/**
 * The same as text. All of a simulated distribution has the decimals that its least precise chance,
 * a half, supports.
 */
function textWithin(spread: TallyDistribution, from: number, to: number, chance: number): string {
  const { trials } = spread;
  const decimals = trials ? supportedDecimals(wilson(trials / 2, trials), CHANCE) : 2;
  return shown(figureWithin(spread, from, to, chance), CHANCE, Math.max(0, Math.min(2, decimals)));
}

/** "7", "10 to 14", or for the last band "40+". */
export function bandLabel(
  band: Pick<Band, "from" | "to">,
  index: number,
  { length }: unknown[],
): string {
  const [from, to] = [band.from, band.to].map((value) => fixed(value, 0));
  if (from === to) return from;
  return index === length - 1 ? `${from}+` : `${from} to ${to}`;
}

/**
 * A row for each band. The last has no "at most" unless it is known to end at the highest possible
 * value.
 */
export function distributionRows(spread: TallyDistribution, mostRows?: number): DistributionRow[] {
  const bands = bandsOf(spread.distribution, mostRows);
  return bands.map((band, index) => {
    const last = index === bands.length - 1;
    const atMost = 1 - (bands[index + 1]?.atLeast ?? 0);
    const { from, to } = band;
    const open = last && to < (spread.most ?? Infinity);
    return {
      ...band,
      atMost,
      label: bandLabel(band, index, bands),
      exactlyText: textWithin(spread, from, to, band.exactly),
      atLeastText: textWithin(spread, from, Infinity, band.atLeast),
      atMostText: open ? "" : textWithin(spread, -Infinity, to, atMost),
    };
  });
}

/** What goes under `SUMMARY_HEADINGS`, for a cell that has the tally's distribution. */
export function summaryTexts(cell: Cell, quantity: Quantity): string[] {
  const { distribution, trials } = distributionOf(cell, quantity) as TallyDistribution;
  const { deviation, quartiles } = summaryOf(distribution);
  return [
    figureText(figureOf(cell, quantity) as Figure, quantity),
    fixed(deviation, trials ? decimalsFor(deviation, 2) : decimalsFor(deviation, 2, 2)),
    ...quartiles.map((value) => fixed(value, 0)),
  ];
}

/** "Mean 10.50", "Deviation 2.96" and so on. */
export function summaryPhrases(cell: Cell, quantity: Quantity): string[] {
  const [mean, ...rest] = summaryTexts(cell, quantity).map(
    (text, index) => `${SUMMARY_HEADINGS[index]} ${text}`,
  );
  // A mean may be known exactly where its distribution is only simulated.
  const apart = distributionOf(cell, quantity)?.trials && !figureOf(cell, quantity)?.sampled;
  return [apart ? `${mean} (exact)` : mean, ...rest];
}

/**
 * Sets some cells' distributions of a tally side by side, if at least two have one. The bands are
 * chosen from their average.
 */
export function comparisonAmong(
  cells: NamedCell[],
  quantity: Quantity,
  mostRows?: number,
): DistributionComparison | undefined {
  const found = cells.flatMap((named) => {
    const spread = distributionOf(named.cell, quantity);
    return spread ? [{ ...named, spread }] : [];
  });
  if (found.length < 2) return undefined;
  const pooled = new Map<number, number>();
  for (const [value, chance] of found.flatMap(({ spread }) => spread.distribution))
    pooled.set(value, (pooled.get(value) ?? 0) + chance / found.length);
  if (pooled.size < 2) return undefined;
  const bands = bandsOf(
    [...pooled].sort(([a], [b]) => a - b),
    mostRows,
  );
  const values = bands.map(({ from }) => from);
  const columns = found.map(({ cell, spread, name }) => {
    const textOf = (chance: number, from: number, to: number): string =>
      chance === 0 ? "" : textWithin(spread, from, to, chance);
    const within = (from: number, to: number): number =>
      chanceWithin(spread.distribution, from, to);
    const exactly = bands.map(({ from, to }) => within(from, to));
    const atLeast = bands.map(({ from }) => within(from, Infinity));
    const atMost = bands.map(({ to }) => within(-Infinity, to));
    return {
      name,
      summary: summaryTexts(cell, quantity),
      exactly,
      atLeast,
      atMost,
      exactlyText: bands.map(({ from, to }, index) => textOf(exactly[index], from, to)),
      atLeastText: bands.map(({ from }, index) => textOf(atLeast[index], from, Infinity)),
      // Past the highest value that is listed, a higher one may yet be possible.
      atMostText: bands.map(({ to }, index) =>
        atLeast[index + 1] || to >= (spread.most ?? Infinity)
          ? textOf(atMost[index], -Infinity, to)
          : "",
      ),
    };
  });
  return { values, labels: bands.map(bandLabel), width: bands[0].width, columns };
}

/** The same for a result's cells, if there are only a few. */
export function comparisonOf(
  result: Result,
  quantity: Quantity,
): DistributionComparison | undefined {
  if (result.cells.length > MOST_COMPARED) return undefined;
  const dimensions = dimensionsOf(result);
  const cells = result.cells.map((cell, index) => ({ cell, name: cellName(dimensions, index) }));
  return comparisonAmong(cells, quantity);
}

/** The tallies on show whose distribution has more than one value, in some cell. */
export function varyingTallies(result: Result): Quantity[] {
  return askedOrAll(result).filter((quantity) =>
    result.cells.some((cell) =>
      hasSeveralValues(distributionOf(cell, quantity)?.distribution ?? []),
    ),
  );
}

/**
 * The tallies whose distributions a chart or table shows: those that were asked for, or else the
 * first that varies. It refuses if none varies.
 */
export function talliesOf(result: Result): Quantity[] {
  const varying = varyingTallies(result);
  if (varying.length > 0) return varying.slice(0, result.featured.length || 1);
  const tallies = result.glossary.quantities.filter(
    ({ kind, worth }) => kind === "tally" && !worth,
  );
  const unmet =
    result.cells.every((cell) => cell.status !== "ok" || cell.unmet) && result.cells.find(unmetIn);
  if (unmet) throw new InputError(`there is no distribution, as ${whyNoFigures(unmet)}`);
  const hint = tallies.map(({ name }) => name).join(", ") || "none";
  throw new InputError(
    `that chart needs the distribution of a tally that varies, in one ritual (this system's tallies: ${hint})`,
  );
}

/** One distribution as a table, with all three chances of each value. */
export function distributionTable(
  { label }: Quantity,
  rows: DistributionRow[],
  terminal = false,
): Table {
  const likeliest = Math.max(...rows.map(({ exactly }) => exactly));
  return {
    kind: "table",
    look: "bare",
    head: [
      label,
      ...RELATIONS.map(([relation, heading]) => (terminal ? relationWords(relation) : heading)),
    ],
    align: "rrrr",
    rows: rows.map((row) =>
      rowOf([row.label, row.exactlyText, row.atLeastText, row.atMostText], {
        bar: row.exactly / likeliest,
      }),
    ),
  };
}
