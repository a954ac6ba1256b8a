import { cellsPerVariant, type Quantity, type Result } from "../../result.js";
import { type Measurement, measurementOf } from "../figures.js";
import { type Dimension, dimensionsOf, indexAlong, orderOf, slicesOf } from "../grid.js";
import { differs, thresholdFor } from "../noise.js";
import { betterWay, isUnfunded } from "../quantities.js";

/** One legal cell's figure. */
export interface Point extends Measurement {
  cell: number;
  unfunded: boolean;
}

/** The cells along one numeric axis, in rising order, with everything else held still. */
export interface Track {
  legal: Point[];
  /** Those of them in which somebody rolls. */
  rolled: Point[];
  /** Whether no illegal or unfunded cell lies between two that are rolled. */
  unbroken: boolean;
}

export function pointOf(result: Result, cell: number, quantity: Quantity): Point | undefined {
  const known = measurementOf(result.cells[cell], quantity);
  if (!known) return undefined;
  const unfunded = isUnfunded(result.cells[cell], quantity);
  return { value: known.value, error: known.error, cell, unfunded };
}

/** One quantity over the base's cells, and how to compare them without being fooled by noise. */
export class Series {
  readonly result: Result;
  readonly quantity: Quantity;
  readonly dimensions: Dimension[];
  readonly rolled: Point[];
  /** What counts as a large difference: the largest of its values, whatever the sign. */
  readonly scale: number;
  /** The standard errors that make a difference clear. */
  readonly threshold: number;
  private readonly points: (Point | undefined)[];

  constructor(result: Result, quantity: Quantity) {
    this.result = result;
    this.quantity = quantity;
    this.dimensions = dimensionsOf(result).filter(({ name }) => name !== "variant");
    this.threshold = thresholdFor(result.cells.length);
    this.points = Array.from({ length: cellsPerVariant(result) }, (_, cell) =>
      pointOf(result, cell, quantity),
    );
    this.rolled = this.points.filter((point): point is Point => point?.unfunded === false);
    this.scale = this.rolled.reduce(
      (most, { value }) => Math.max(most, Math.abs(value)),
      Number.MIN_VALUE,
    );
  }

  /** The track that passes through a cell. */
  trackThrough(cell: number, axis: Dimension, order = orderOf(axis)): Track {
    const start = cell - indexAlong(axis, cell) * axis.stride;
    const all = order.map((index) => this.points[start + index * axis.stride]);
    const legal = all.filter((point) => point !== undefined);
    const rolled = legal.filter(({ unfunded }) => !unfunded);
    const unbroken = all.indexOf(last(rolled)) - all.indexOf(rolled[0]) < rolled.length;
    return { legal, rolled, unbroken };
  }

  /** The base's tracks in which somebody rolls. */
  tracksAlong(axis: Dimension): Track[] {
    const order = orderOf(axis);
    return slicesOf(this.dimensions.filter(({ name }) => name !== axis.name))
      .map(({ offset }) => this.trackThrough(offset, axis, order))
      .filter(({ rolled }) => rolled.length > 0);
  }

  /** How much higher `to` is than `from`, as a share of `scale`: 0 unless that is clear. */
  rise(from: Measurement, to: Measurement): number {
    return differs(from, to, this.threshold) ? (to.value - from.value) / this.scale : 0;
  }

  /** The same, counted as positive if it is better for the players. */
  gain(from: Measurement, to: Measurement): number {
    return betterWay(this.quantity) * this.rise(from, to);
  }

  /** The gain at each step along some points. */
  gains(points: Point[]): number[] {
    return points.slice(1).map((point, i) => this.gain(points[i], point));
  }

  /** The most by which the true values of any two of these can differ. */
  widestGap(points: Point[]): number {
    const reach = thresholdFor(Math.sqrt(points.length));
    let [low, high] = [Infinity, -Infinity];
    for (const { value, error } of points) {
      low = Math.min(low, value - reach * error);
      high = Math.max(high, value + reach * error);
    }
    return differs({ value: low, error: 0 }, { value: high, error: 0 }, 0) ? high - low : 0;
  }

  /** What every claim about some points begins with. */
  about(points: Point[]): { quantity: string; cells: number[]; exact: boolean } {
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
export function greatest<T>(items: T[], score: (item: T) => number): T | undefined {
  let [top, most]: [T | undefined, number] = [undefined, -Infinity];
  for (const item of items) {
    const points = score(item);
    if (points > most) [top, most] = [item, points];
  }
  return top;
}
