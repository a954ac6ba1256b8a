import type { Quantity, Result } from "../../result.js";
import { cellsPerVariant } from "../../result.js";
import { figureOf, type Known, knownOf } from "../figures.js";
import {
  betterWay,
  type Dimension,
  dimensionsOf,
  isChance,
  isUnfunded,
  orderOf,
  placeName,
  type Slice,
  sliceName,
  slicesOf,
} from "../grid.js";
import { differs, thresholdFor } from "../noise.js";
import { decimalsFor, fixed, scaleOf, shown } from "../rounding.js";

export interface Finding {
  kind: "peak" | "harm" | "dip" | "cliff" | "ceiling" | "idle" | "flat" | "range" | "variant";
  /** The measure or fact that it is about, and the axis, if there is one. */
  quantity: string;
  axis?: string;
  text: string;
  /** How much it matters. Only the order means anything. */
  weight: number;
}

export interface Point extends Known {
  cell: number;
  /** Its place along the axis. */
  index: number;
  unfunded: boolean;
}

/** The legal cells along one axis, in rising order, with everything else held still. */
export interface Track {
  slice: Slice;
  /** Those that were rolled. */
  points: Point[];
  withUnfunded: Point[];
}

/** One quantity of a result under its base rules, with the tests and the wording that findings share. */
export class Subject {
  readonly result: Result;
  readonly quantity: Quantity;
  readonly dimensions: Dimension[];
  /** Every cell that was rolled. */
  readonly points: Point[];
  /** What counts as a large difference: the largest of its values, whatever the sign. */
  readonly scale: number;
  private readonly threshold: number;

  constructor(result: Result, quantity: Quantity) {
    this.result = result;
    this.quantity = quantity;
    this.dimensions = dimensionsOf(result).filter(({ name }) => name !== "variant");
    this.threshold = thresholdFor(result.cells.length);
    const cells = cellsPerVariant(result);
    const all = Array.from({ length: cells }, (_, cell) => this.pointAt(cell, 0));
    this.points = all.filter((point): point is Point => point?.unfunded === false);
    const sizes = this.points.map(({ value }) => Math.abs(value));
    this.scale = sizes.reduce((most, size) => Math.max(most, size), Number.MIN_VALUE);
  }

  private pointAt(cell: number, index: number): Point | undefined {
    const known = knownOf(this.result.cells[cell], this.quantity);
    return (
      known && {
        ...known,
        cell,
        index,
        unfunded: isUnfunded(this.result.cells[cell], this.quantity),
      }
    );
  }

  tracksAlong(axis: Dimension): Track[] {
    const order = axis.numbers ? orderOf(axis) : [];
    return slicesOf(this.dimensions.filter(({ name }) => name !== axis.name))
      .map((slice) => {
        const withUnfunded = order.flatMap(
          (index) => this.pointAt(slice.offset + index * axis.stride, index) ?? [],
        );
        return { slice, withUnfunded, points: withUnfunded.filter(({ unfunded }) => !unfunded) };
      })
      .filter(({ points }) => points.length > 1);
  }

  /** How much better `to` is than `from`, as a share of `scale`: 0 unless that is beyond noise. */
  gain(from: Known, to: Known): number {
    if (!differs(from, to, this.threshold)) return 0;
    return (betterWay(this.quantity) * (to.value - from.value)) / this.scale;
  }

  /** The gain at each step along some points. */
  steps(points: Point[]): number[] {
    return points.slice(1).map((point, i) => this.gain(points[i], point));
  }

  /** The points that cannot be told from the best one (or, with −1, from the worst). */
  best(points: Point[], direction = 1): Point[] {
    const sign = direction * betterWay(this.quantity);
    const top = points.reduce((most, point) =>
      sign * point.value > sign * most.value ? point : most,
    );
    return points.filter((point) => this.gain(point, top) === 0);
  }

  /** The largest true difference that noise could hide between two such points, as a share of `scale`. */
  blindSpot(point: Known): number {
    return (2 * this.threshold * point.error) / this.scale;
  }

  say(point: Known & { cell?: number }): string {
    const size = point.value * scaleOf(this.quantity);
    const certain =
      point.cell === undefined
        ? undefined
        : figureOf(this.result.cells[point.cell], this.quantity)?.certain;
    const decimals = Math.min(
      3,
      isChance(this.quantity) ? decimalsFor(size, 2, 1) : decimalsFor(size, 3),
    );
    return shown(
      { value: point.value, low: point.value, high: point.value, certain },
      this.quantity,
      decimals,
    );
  }

  /** "Success falls from 90.0% to 81.0%". */
  move(from: Point, to: Point): string {
    return `${this.quantity.label} ${to.value > from.value ? "rises" : "falls"} from ${this.say(from)} to ${this.say(to)}`;
  }

  /** A difference, in points if it is a chance's. */
  amount(difference: number): string {
    const size = Math.abs(difference) * scaleOf(this.quantity);
    return (
      fixed(size, Math.min(3, decimalsFor(size, 2, 1))) + (isChance(this.quantity) ? " points" : "")
    );
  }

  finding(
    kind: Finding["kind"],
    axis: Dimension | undefined,
    weight: number,
    text: string,
  ): Finding[] {
    return [{ kind, quantity: this.quantity.name, axis: axis?.name, weight, text }];
  }
}

/** " (Ring 5, Distraction 2%)", or nothing if there is no other dimension. */
export function where(slice: Pick<Slice, "at">): string {
  return slice.at.length > 0 ? ` (${sliceName(slice)})` : "";
}

export function between(axis: Dimension, from: Point, to: Point): string {
  return `from ${placeName(axis, from.index)} to ${axis.labels[to.index]}`;
}

export function last<T>(items: T[]): T {
  return items[items.length - 1];
}

/** The item with the greatest score, or the first of several. */
export function greatest<T>(items: T[], score: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>(
    (top, item) => (top && score(top) >= score(item) ? top : item),
    undefined,
  );
}
