// Compares one figure with one limit, allowing for the figure's sampling noise and rounding.

import type { Interval, LegalCell, Quantity } from "../../result.js";
import type { System } from "../../systems/definition.js";
import { type Figure, figureOf } from "../figures/figure.js";
import { isChance } from "../figures/quantities.js";

/** One side of a target: a number that a measure or fact must stay above, or below. */
export interface Limit {
  quantity: Quantity;
  /** 1 for "at least", −1 for "at most". */
  sign: number;
  strict: boolean;
  bound: number;
}

/** What a figure says of a limit. */
export interface Verdict {
  /** Whether the figure's own value meets the limit. */
  met: boolean;
  /**
   * Whether the verdict is the same throughout its confidence bounds. If not, it is too close to
   * call.
   */
  sure: boolean;
}

/**
 * An exact 90% may come out as 0.8999999999999999, and still meets 90%. This is a fraction of the
 * bound.
 */
const ROUNDING = 1e-12;
/**
 * A search judges many values, and a 95% interval would mislead it about one close value in 40.
 * So a simulated verdict must hold for an interval this many times as wide: about four standard errors.
 */
const WIDENING = 2;

/**
 * The confidence bounds that a verdict uses: an exact figure's error bounds, or a simulated
 * figure's interval times `WIDENING`.
 */
export function boundsOf(figure: Figure, quantity: Quantity): Interval {
  const { value, low, high, sampled } = figure;
  if (!sampled) return figure;
  if (!isChance(quantity)) {
    return {
      value,
      low: value - WIDENING * (value - low),
      high: value + WIDENING * (high - value),
    };
  }
  // A chance widens on a log scale, so that the lower bound of something that was seen stays above 0.
  const lowered = (from: number, to: number): number => from && from * (to / from) ** WIDENING;
  return { value, low: lowered(value, low), high: 1 - lowered(1 - value, 1 - high) };
}

/**
 * Whether a chance is known to be above 0. Both engines give weight only to what can happen, so any
 * positive value proves it. The converse fails: a 0 proves nothing unless it is marked `certain`.
 */
function isPossible({ value }: Interval): boolean {
  return value > 0;
}

/**
 * For a limit at 0% or 100%: whether the chance is known not to be at that end. `others` are the
 * cell's other outcomes.
 */
function isOffEnd({ quantity, bound }: Limit, figure: Figure, others: Interval[]): boolean {
  if (bound === 0) return isPossible(figure);
  // 1 − 10⁻²⁰ rounds to 1, but the other outcomes keep what it lacks.
  if (quantity.kind === "outcome") return others.some(isPossible);
  return figure.sampled ? figure.value < 1 : figure.high < 1;
}

/** The verdict on one limit. A fact that does not apply misses it. */
export function verdictOn(limit: Limit, cell: LegalCell, system: System): Verdict {
  const { quantity, sign, strict, bound } = limit;
  const figure = figureOf(cell, quantity);
  if (!figure) return { met: false, sure: true };

  if (isChance(quantity) && (bound === 0 || bound === 1)) {
    const others = Object.keys(system.outcomes).filter((name) => name !== quantity.name);
    const off = isOffEnd(
      limit,
      figure,
      others.map((name) => cell.measures[name]),
    );
    // Whether the limit points away from its end of the scale, as "above 0%" and "below 100%" do.
    const inwards = sign > 0 === (bound === 0);
    // "At least 0%" always holds, and "over 100%" never does.
    if (inwards !== strict) return { met: inwards, sure: true };
    return { met: off === inwards, sure: off || figure.certain === true };
  }

  const { value, low, high } = boundsOf(figure, quantity);
  const size = isChance(quantity) ? Math.min(bound, 1 - bound) : Math.abs(bound);
  const equal = Math.abs(value - bound) <= ROUNDING * size + 4 * Number.EPSILON * Math.abs(bound);
  if (equal) return { met: !strict, sure: high - low <= 10 * ROUNDING * Math.abs(bound) };
  return { met: sign * (value - bound) > 0, sure: bound < low || bound > high };
}

/**
 * Whether these targets ask for an unfunded ritual, as "unfunded>=100%" does. Otherwise it meets
 * none of them: that nobody rolls is no way to avoid a botch, or to keep a cost down.
 */
export function wantUnfunded(targets: readonly Limit[]): boolean {
  const onOdds = targets.filter(({ quantity }) => quantity.kind !== "fact");
  return (
    onOdds.every(({ quantity }) => quantity.name === "unfunded") &&
    onOdds.some(({ sign, strict, bound }) => sign > 0 && (strict || bound > 0))
  );
}

/**
 * The unit in which a miss is measured, so that misses of different targets can be added: 1 for a
 * chance, and otherwise the size of the bound, if that is above 1.
 */
export function unitOf(limits: Limit[]): number {
  return Math.max(1, ...limits.map(({ bound }) => Math.abs(bound)));
}
