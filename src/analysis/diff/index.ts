// `diff`: what differs between two results by more than sampling noise. Cells are matched by their
// variant, case and values, so the two sweeps need not have the same shape.

import { InputError } from "../../errors.js";
import { type Cell, type Quantity, type Result, unmetIn, type Written } from "../../result.js";
import { nameAmong } from "../../scenario/parse/names.js";
import { counted } from "../../words.js";
import { conditionOf, distributionOf } from "../figures/figure.js";
import { cellName, dimensionsOf, indexAlong, isAxis } from "../figures/grid.js";
import { criticalValue } from "../figures/noise.js";
import { isChance } from "../figures/quantities.js";
import { bySize, changeIn, type FigureChange, type FigurePair, pairsOf } from "./figure-changes.js";

type Status = "ok" | "unfunded" | "illegal" | "impossible" | "exploit";

/** Where a cell is in one of the two results, and what became of it there. */
export interface Side {
  index: number;
  status: Status;
  /** From `solve`: the value that it found, or "none". */
  answer?: Written;
}

/**
 * One cell that differs: in its figures, in its status, or by being in only the new result ("came")
 * or the old ("went").
 */
export interface Difference {
  kind: "changed" | "status" | "came" | "went";
  /** "Ring 4, Participants 3", or nothing for a single question. */
  name: string;
  /** Its variant, its case and its value on each axis. */
  at: Record<string, Written>;
  old?: Side;
  new?: Side;
  /** The largest first. Only a cell that "changed" has any. */
  moves: FigureChange[];
}

export interface Diff {
  /** The cells that changed, the largest change first. Then those that changed status, came and went. */
  differences: Difference[];
  /** How many cells both results have. */
  matched: number;
  /** Whether any figure that was compared comes from dice. */
  sampled: boolean;
  /** What is fixed at one value in the old result, and at another in the new. */
  settings: { name: string; old: Written; new: Written }[];
  /** The measures, facts and distributions that only one of them has. */
  unmatched: Quantity[];
}

/**
 * Each cell's variant, case and value on each of `axes`, by which it is matched with a cell of the
 * other result.
 */
function coordinatesIn(result: Result, axes: string[]): Difference["at"][] {
  const dimensions = dimensionsOf(result).filter(isAxis);
  return result.cells.map((cell, index) => {
    const values = axes.map((name) => {
      const axisIndex = result.axes.findIndex((axis) => axis.name === name);
      const value =
        axisIndex < 0
          ? cell.params[name]
          : result.axes[axisIndex].values[indexAlong(dimensions[axisIndex], index)];
      return [name, value ?? "none"];
    });
    const named = cell.case === undefined ? {} : { case: cell.case };
    return { variant: cell.variant, ...named, ...Object.fromEntries(values) };
  });
}

/** "impossible" is for a condition that cannot be met. */
function statusOf(cell: Cell): Status {
  if (cell.status === "illegal") return "illegal";
  if (cell.unfunded) return "unfunded";
  return cell.unmet === "impossible" || cell.unmet === "exploit" ? cell.unmet : "ok";
}

function sideOf({ cells, search }: Result, index: number): Side {
  const cell = cells[index];
  const status = statusOf(cell);
  if (!search) return { index, status };
  return { index, status, answer: cell.solved ? cell.params[search.parameter] : "none" };
}

/** The distributions that one result has and the other lacks. */
function loneDistributions(results: Result[], quantities: Quantity[]): Quantity[] {
  return quantities.flatMap((quantity) => {
    const [old, now] = results.map(({ cells }) =>
      cells.some((cell) => distributionOf(cell, quantity)),
    );
    return old === now ? [] : { ...quantity, name: `the distribution of ${quantity.name}` };
  });
}

function settingsBetween(old: Result, now: Result): Diff["settings"] {
  const onlyValue = (result: Result, name: string): Written | undefined => {
    const base = result.cells.filter(({ variant }) => variant === result.cells[0].variant);
    const value = base[0].params[name];
    return base.every(({ params }) => params[name] === value) ? (value ?? "none") : undefined;
  };
  return Object.keys(now.glossary.parameters).flatMap((name) => {
    if (!Object.hasOwn(old.glossary.parameters, name)) return [];
    const [from, to] = [old, now].map((result) => onlyValue(result, name));
    return from === undefined || to === undefined || from === to
      ? []
      : [{ name, old: from, new: to }];
  });
}

/** The quantities to compare, and those that only one of the results has. */
function quantitiesToCompare(
  old: Result,
  now: Result,
  names: readonly string[],
): [Quantity[], Quantity[]] {
  const isIn = ({ glossary }: Result, quantity: Quantity): boolean =>
    glossary.quantities.some(
      (each) =>
        each.name === quantity.name &&
        (each.kind === quantity.kind || (isChance(each) && isChance(quantity))),
    );
  const shared = now.glossary.quantities.filter((quantity) => isIn(old, quantity));
  if (shared.length === 0)
    throw new InputError(`${old.system} and ${now.system} have no measure in common`);
  const known = shared.map(({ name }) => name);
  const asked = names.map((name) => nameAmong(name, known, "a measure or fact of both"));
  if (asked.length > 0) return [shared.filter(({ name }) => asked.includes(name)), []];
  const unmatched = [
    ...old.glossary.quantities.filter((quantity) => !isIn(now, quantity)),
    ...now.glossary.quantities.filter((quantity) => !isIn(old, quantity)),
  ];
  return [shared, unmatched];
}

function isSameCondition(old: Result, now: Result): boolean {
  const [from, to] = [old, now].map(({ when }) => when?.toLowerCase().replace(/\s/g, ""));
  return from === to;
}

/**
 * What differs between two results, in the `measures` named or else in all. Two simulations of
 * the same odds show a difference about 1 time in 1,000, however many cells they have.
 */
export function diffOf(old: Result, now: Result, measures: readonly string[] = []): Diff {
  const [oldTimes, times] = [old.times ?? 1, now.times ?? 1];
  if (oldTimes !== times) {
    throw new InputError(
      `the old result is about ${counted(oldTimes, "ritual")} and the new about ${counted(times, "ritual")}, so they cannot be compared`,
    );
  }
  if (!isSameCondition(old, now)) {
    const [from, to] = [old, now].map(({ when }) =>
      when ? `the trials with ${when}` : "all trials",
    );
    throw new InputError(
      `the old result is about ${from} and the new about ${to}, so they cannot be compared`,
    );
  }
  const [shared, unmatched] = quantitiesToCompare(old, now, measures);
  const quantities = [...shared, ...conditionOf(now)];
  const axes = [...new Set([...now.axes, ...old.axes].map(({ name }) => name))];
  const [oldCoordinates, coordinates] = [old, now].map((result) => coordinatesIn(result, axes));
  const oldIndexAt = new Map(oldCoordinates.map((at, index) => [JSON.stringify(at), index]));
  const oldIndices = coordinates.map((at) => oldIndexAt.get(JSON.stringify(at)));
  const taken = new Set(oldIndices);
  const matched = oldIndices.filter((oldIndex) => oldIndex !== undefined).length;
  const pairsAt = (oldIndex: number, index: number): FigurePair[] =>
    quantities.flatMap((each) => pairsOf([old.cells[oldIndex], now.cells[index]], each));
  const compared = oldIndices.reduce<number>(
    (count, oldIndex, index) =>
      count + (oldIndex === undefined ? 0 : pairsAt(oldIndex, index).length),
    0,
  );
  // The test is two-sided, so each figure counts as two comparisons.
  const threshold = criticalValue(2 * compared);

  const [oldDimensions, dimensions] = [old, now].map(dimensionsOf);
  let sampled = false;
  const found = oldIndices.flatMap((oldIndex, index): Difference[] => {
    const entry = { name: cellName(dimensions, index), at: coordinates[index], moves: [] };
    const after = sideOf(now, index);
    if (oldIndex === undefined) return [{ kind: "came", ...entry, new: after }];
    const before = sideOf(old, oldIndex);
    // A condition that one run never saw may be the one that the other proved impossible.
    const alike = [old.cells[oldIndex], now.cells[index]].every(
      (cell) => unmetIn(cell) && unmetIn(cell) !== "exploit",
    );
    if (before.status !== after.status && !alike)
      return [{ kind: "status", ...entry, old: before, new: after }];
    const pairs = pairsAt(oldIndex, index);
    sampled ||= pairs.some((pair) => pair.old?.sampled || pair.new?.sampled);
    const moves = pairs.flatMap((pair) => changeIn(pair, threshold, times)).sort(bySize);
    if (moves.length === 0 && before.answer === after.answer) return [];
    return [{ kind: "changed", ...entry, old: before, new: after, moves }];
  });
  const went = oldCoordinates.flatMap((at, index): Difference[] => {
    if (taken.has(index)) return [];
    const name = cellName(oldDimensions, index);
    return [{ kind: "went", name, at, old: sideOf(old, index), moves: [] }];
  });
  const of = (kind: Difference["kind"]): Difference[] => found.filter((each) => each.kind === kind);
  const changed = of("changed").sort(({ moves: [a] }, { moves: [b] }) =>
    a && b ? bySize(a, b) : Number(!a) - Number(!b),
  );
  return {
    differences: [...changed, ...of("status"), ...of("came"), ...went],
    matched,
    sampled,
    settings: settingsBetween(old, now),
    unmatched: [...unmatched, ...loneDistributions([old, now], quantities)],
  };
}
