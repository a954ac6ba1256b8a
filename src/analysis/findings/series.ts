// One quantity's figures over a sweep, and the comparisons that every kind of claim is built from.

import { cellsPerVariant, type Quantity, type Result } from "../../result.js";
import { type Measurement, measurementOf } from "../figures/figure.js";
import { type Dimension, dimensionsOf, indexAlong, orderOf, slicesOf } from "../figures/grid.js";
import { criticalValue, differs, isSame } from "../figures/noise.js";
import { betterWay, isUnfunded } from "../figures/quantities.js";

/** One legal cell's figure. */
export interface Point extends Measurement {
  cell: number;
  unfunded: boolean;
}

/** The cells along one numeric axis, in rising order, with every other axis fixed. */
export interface Track {
  legal: Point[];
  /** The legal ones in which the cost is met, so that somebody rolls. */
  funded: Point[];
  /** Whether no illegal or unfunded cell lies between two funded ones. */
  contiguous: boolean;
}

export function pointOf(result: Result, cell: number, quantity: Quantity): Point | undefined {
  const measurement = measurementOf(result.cells[cell], quantity);
  if (!measurement) return undefined;
  const unfunded = isUnfunded(result.cells[cell], quantity);
  return { value: measurement.value, error: measurement.error, cell, unfunded };
}

/** One quantity over the cells of the base rules. Its comparisons count only significant differences. */
export class Series {
  readonly result: Result;
  readonly quantity: Quantity;
  readonly dimensions: Dimension[];
  readonly funded: Point[];
  /** The largest absolute value. Differences are measured as fractions of this. */
  readonly scale: number;
  /** How many standard errors make a difference clear, given that any pair may be compared. */
  readonly threshold: number;
  private readonly points: (Point | undefined)[];

  constructor(result: Result, quantity: Quantity) {
    this.result = result;
    this.quantity = quantity;
    this.dimensions = dimensionsOf(result).filter(({ name }) => name !== "variant");
    this.threshold = criticalValue(result.cells.length ** 2);
    this.points = Array.from({ length: cellsPerVariant(result) }, (_, cell) =>
      pointOf(result, cell, quantity),
    );
    this.funded = this.points.filter((point): point is Point => point?.unfunded === false);
    this.scale = this.funded.reduce(
      (most, { value }) => Math.max(most, Math.abs(value)),
      Number.MIN_VALUE,
    );
  }

  /** The track that passes through a cell. */
  trackThrough(cell: number, axis: Dimension, order = orderOf(axis)): Track {
    const start = cell - indexAlong(axis, cell) * axis.stride;
    const all = order.map((index) => this.points[start + index * axis.stride]);
    const legal = all.filter((point) => point !== undefined);
    const funded = legal.filter(({ unfunded }) => !unfunded);
    const contiguous = all.indexOf(last(funded)) - all.indexOf(funded[0]) < funded.length;
    return { legal, funded, contiguous };
  }

  /** Every track along an axis that has a funded cell. */
  tracksAlong(axis: Dimension): Track[] {
    const order = orderOf(axis);
    return slicesOf(this.dimensions.filter(({ name }) => name !== axis.name))
      .map(({ offset }) => this.trackThrough(offset, axis, order))
      .filter(({ funded }) => funded.length > 0);
  }

  /**
   * How much higher `to` is than `from`, as a fraction of `scale`, or 0 if the difference is not
   * clear.
   */
  rise(from: Measurement, to: Measurement): number {
    return differs(from, to, this.threshold) ? (to.value - from.value) / this.scale : 0;
  }

  /** The same as `rise`, signed so that better for the players is positive. */
  gain(from: Measurement, to: Measurement): number {
    return betterWay(this.quantity) * this.rise(from, to);
  }

  /** The gain at each step along some points. */
  gains(points: Point[]): number[] {
    return points.slice(1).map((point, i) => this.gain(points[i], point));
  }

  /** An upper confidence bound on the difference between the true values of any two of these. */
  widestGap(points: Point[]): number {
    const reach = criticalValue(points.length);
    let [low, high] = [Infinity, -Infinity];
    for (const { value, error } of points) {
      low = Math.min(low, value - reach * error);
      high = Math.max(high, value + reach * error);
    }
    return isSame(low, high) ? 0 : high - low;
  }

  /** The fields that every claim about some points has. */
  basisOf(points: Point[]): { quantity: string; cells: number[]; exact: boolean } {
    return { quantity: this.quantity.name, cells: cellsOf(points), exact: allExact(points) };
  }
}

export function cellsOf(points: Point[]): number[] {
  return points.map(({ cell }) => cell);
}

export function allExact(points: Measurement[]): boolean {
  return points.every(({ error }) => error === 0);
}

/** A cell's value on a numeric axis. */
export function valueAlong(axis: Dimension, cell: number): number {
  return (axis.numbers as number[])[indexAlong(axis, cell)];
}

export function last<T>(items: T[]): T {
  return items[items.length - 1];
}

/** The item with the greatest score, or the first of several. */
export function maxBy<T>(items: T[], score: (item: T) => number): T | undefined {
  let [top, most]: [T | undefined, number] = [undefined, -Infinity];
  for (const item of items) {
    const scored = score(item);
    if (scored > most) [top, most] = [item, scored];
  }
  return top;
}
