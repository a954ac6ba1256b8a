import type { Interval, LegalCell, Quantity } from "../../result.js";
import type { System } from "../../systems/definition.js";
import { type Figure, figureOf } from "../figures.js";
import { isChance } from "../quantities.js";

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
  /** By the figure's value. */
  met: boolean;
  /** Whether that holds for every value that the truth could have. If not, it is too close to call. */
  sure: boolean;
}

/** An exact 90% may come out as 0.8999999999999999, and still meets 90%. This is a share of the bound. */
const ROUNDING = 1e-12;
/**
 * A search judges many values, and a 95% interval would mislead it about one close value in 40.
 * So a simulated verdict must hold for an interval this many times as wide: about four standard errors.
 */
const CAUTION = 2;

/** Where the truth can lie: an exact figure's bounds, or a simulated one's interval with `CAUTION`. */
export function boundsOf(figure: Figure, quantity: Quantity): Interval {
  const { value, low, high, sampled } = figure;
  if (!sampled) return figure;
  if (!isChance(quantity)) {
    return { value, low: value - CAUTION * (value - low), high: value + CAUTION * (high - value) };
  }
  // A chance widens by ratio, so that what was seen to happen stays possible.
  const lowered = (from: number, to: number): number => from && from * (to / from) ** CAUTION;
  return { value, low: lowered(value, low), high: 1 - lowered(1 - value, 1 - high) };
}

/**
 * Whether a chance is known to be above 0. Both engines give weight only to what can happen, however
 * loose their bounds. That a 0 is not `certain` shows nothing: the paths left out may all lead elsewhere.
 */
function isPossible({ value }: Interval): boolean {
  return value > 0;
}

/** Whether a chance is known to be off the end of the scale that `bound` is: above 0%, or below 100%. */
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

/** What a miss is measured in: 1 for a chance, so that it counts in points, and otherwise the size of the target. */
export function unitOf(limits: Limit[]): number {
  return Math.max(1, ...limits.map(({ bound }) => Math.abs(bound)));
}
