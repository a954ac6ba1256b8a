import type { GlossaryEntry, Quantity, Result } from "../../result.js";
import { phrased } from "../../systems/written.js";
import { listed } from "../../words.js";
import { type Figure, figureOf } from "../figures/figure.js";
import {
  meanLabel,
  roundingFor,
  scaleOf,
  shown,
  supportedDecimals,
} from "../figures/figure-text.js";
import { type Dimension, dimensionsOf, indexAlong } from "../figures/grid.js";
import { isChance, isUnfunded, quantitiesNamed } from "../figures/quantities.js";
import { decimalsFor, fixed, withoutTrailingZeros } from "../figures/rounding.js";
import type { Effect, Flat } from "./claims.js";
import { last, valueAlong } from "./series.js";

/** How many decimals may be added to a table's, so that two figures that differ look different. */
const EXTRA_DECIMALS = 3;
/** The smallest amount that is printed. For a chance it is in percentage points. */
const LEAST_AMOUNT = 0.001;

/**
 * The phrases that sentences about one result are built from: places on its axes, figures and
 * amounts.
 */
export class Phrasebook {
  readonly result: Result;
  private readonly dimensions: Dimension[];
  private readonly roundings = new Map<string, (figure: Figure) => number>();

  constructor(result: Result) {
    this.result = result;
    this.dimensions = dimensionsOf(result).filter(({ name }) => name !== "variant");
  }

  /** A quantity by name. A tally is labelled as its mean, since that is what its figures are. */
  quantity(name: string): Quantity {
    const [quantity] = quantitiesNamed(this.result, [name]);
    return { ...quantity, label: meanLabel(quantity) };
  }

  axis(name: string): Dimension {
    return this.dimensions.find((dimension) => dimension.name === name) as Dimension;
  }

  private entry({ name }: Dimension): GlossaryEntry {
    return this.result.glossary.parameters[name];
  }

  /** "4 participants", "Ring 5", or a case's own name. */
  phrase(axis: Dimension, index: number): string {
    const values = this.result.axes.find(({ name }) => name === axis.name)?.values;
    return values ? phrased(this.entry(axis), values[index]) : axis.labels[index];
  }

  /** A cell's bare value on an axis: "4". */
  label(axis: Dimension, cell: number): string {
    return axis.labels[indexAlong(axis, cell)];
  }

  /** "1 to 8 participants", "Faith 1 to 2". A phrase with words on both sides is said twice. */
  span(axis: Dimension, from: number, to: number): string {
    const [start, end] = [from, to].map((index) => this.phrase(axis, index));
    if (start.endsWith(axis.labels[from])) return `${start} to ${axis.labels[to]}`;
    return `${end.startsWith(axis.labels[to]) ? axis.labels[from] : start} to ${end}`;
  }

  /** The `span` from the first of some cells to the last. */
  across(axis: Dimension, cells: number[]): string {
    return this.span(axis, indexAlong(axis, cells[0]), indexAlong(axis, last(cells)));
  }

  /** "4", "4 or 5", or "4 to 9" for more than three, which may have others between them. */
  labels(axis: Dimension, cells: number[]): string {
    const labels = cells.map((cell) => this.label(axis, cell));
    return labels.length > 3 ? `${labels[0]} to ${last(labels)}` : listed(labels, "or");
  }

  /** "4 participants", "4 or 5 participants". */
  values(axis: Dimension, cells: number[]): string {
    if (cells.length === 1) return this.phrase(axis, indexAlong(axis, cells[0]));
    return phrased(this.entry(axis), this.labels(axis, cells));
  }

  /** "with 4 participants", "at Ring 5", "somewhere from 4 to 9 participants". */
  at(axis: Dimension, cells: number[]): string {
    if (cells.length > 3) return `somewhere from ${this.across(axis, cells)}`;
    const values = this.values(axis, cells);
    const endsInNumber = values.endsWith(this.label(axis, last(cells))) && !/^an? /.test(values);
    return `${endsInNumber ? "at" : "with"} ${values}`;
  }

  /** "with 8", where the axis has just been named. */
  briefly(axis: Dimension, cell: number): string {
    return `${this.at(axis, [cell]).split(" ")[0]} ${this.label(axis, cell)}`;
  }

  /** " (Ring 5, 2% distraction)": where a cell is on every dimension but those in `but`. */
  where(cell: number, but: string[] = []): string {
    const places = this.dimensions
      .filter(({ name, labels }) => !but.includes(name) && labels.length > 1)
      .map((dimension) => this.phrase(dimension, indexAlong(dimension, cell)));
    return places.length > 0 ? ` (${places.join(", ")})` : "";
  }

  /** Whether the parameter has values between those of these cells that the sweep did not try. */
  skips(axis: Dimension, cells: number[]): boolean {
    const width = valueAlong(axis, last(cells)) - valueAlong(axis, cells[0]);
    return this.entry(axis).kind !== "whole" || width > cells.length - 1;
  }

  /** Whether any of these cells lacks a figure for the quantity only because it is unfunded. */
  goesUnfunded(name: string, cells = this.result.cells): boolean {
    const quantity = this.quantity(name);
    return cells.some((cell) => isUnfunded(cell, quantity));
  }

  figure(name: string, cell: number): Figure {
    return figureOf(this.result.cells[cell], this.quantity(name)) as Figure;
  }

  /** The decimals that a table gives a figure. */
  private decimals(quantity: Quantity, figure: Figure): number {
    const rounding =
      this.roundings.get(quantity.name) ??
      roundingFor(
        this.result.cells.flatMap((cell) => figureOf(cell, quantity) ?? []),
        quantity,
      );
    this.roundings.set(quantity.name, rounding);
    return rounding(figure);
  }

  /** A cell's figure, as its table prints it. */
  printed(name: string, cell: number): string {
    return this.figures(name, cell)[0];
  }

  /** Several cells' figures as their table prints them, with more decimals if that tells them apart. */
  figures(name: string, ...cells: number[]): string[] {
    const quantity = this.quantity(name);
    const figures = cells.map((cell) => this.figure(name, cell));
    const rounded = (extra: number): string[] =>
      figures.map((figure) => shown(figure, quantity, this.decimals(quantity, figure) + extra));
    for (let extra = 0; extra <= EXTRA_DECIMALS; extra++) {
      if (new Set(rounded(extra)).size === cells.length) return rounded(extra);
    }
    return rounded(0);
  }

  /** A flat quantity's value and its margin, which is widened to cover the rounding of that value. */
  flat({ quantity: name, cells, value, margin }: Flat): [value: string, margin: string] {
    if (margin === 0) return [this.printed(name, cells[0]), ""];
    const quantity = this.quantity(name);
    const interval = { value, low: value - margin, high: value + margin };
    const decimals = Math.max(0, supportedDecimals(interval, quantity) + 1);
    const scale = scaleOf(quantity);
    const rounded = Number((value * scale).toFixed(decimals));
    const text = `${fixed(rounded, decimals)}${isChance(quantity) ? "%" : ""}`;
    return [text, this.bound(name, margin + Math.abs(rounded / scale - value))];
  }

  private inUnits(quantity: Quantity, number: string): string {
    return isChance(quantity) ? `${number} ${number === "1" ? "point" : "points"}` : number;
  }

  /** "0.25 points": an upper bound, and so rounded up. */
  bound(name: string, amount: number): string {
    const quantity = this.quantity(name);
    const size = Math.max(LEAST_AMOUNT, amount * scaleOf(quantity));
    const decimals = Math.min(3, decimalsFor(size, size < 1 ? 1 : 2));
    const up = Math.ceil(size * 10 ** decimals) / 10 ** decimals;
    return this.inUnits(quantity, withoutTrailingZeros(fixed(up, decimals)));
  }

  /**
   * "15.2 points": the size of a change, to the decimals of its cells but with at least one digit.
   * It is nothing if the change is too small to print.
   */
  amount({ quantity: name, cell, against, by }: Effect): string | undefined {
    const quantity = this.quantity(name);
    const size = Math.abs(by) * scaleOf(quantity);
    if (size < LEAST_AMOUNT) return undefined;
    if (quantity.kind === "fact") return withoutTrailingZeros(fixed(size, 4));
    const ends = [cell, against].map((each) => this.decimals(quantity, this.figure(name, each)));
    return this.inUnits(quantity, fixed(size, Math.max(Math.min(...ends), decimalsFor(size, 1))));
  }
}
