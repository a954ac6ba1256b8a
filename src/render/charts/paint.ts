import {
  interpolateBlues,
  interpolateOranges,
  interpolatePurples,
  interpolateRdBu,
  lab,
  scaleLinear,
  scaleSqrt,
} from "d3";
import { median } from "simple-statistics";
import { figureOf, type Known, knownOf } from "../../analysis/figures.js";
import { betterWay, isChance, isUnfunded } from "../../analysis/grid.js";
import { changeAt, commonValue } from "../../analysis/noise.js";
import {
  decimalsFor,
  fixed,
  roundingFor,
  scaleOf,
  shown,
  signedFixed,
  withoutTrailingZeros,
} from "../../analysis/rounding.js";
import type { Interval, Quantity, Result } from "../../result.js";
import { changeEntry } from "../table/entries.js";

/** How one cell is drawn. */
export interface Swatch {
  kind: "value" | "unclear" | "illegal" | "unfunded" | "missing" | "turned";
  text: string;
  colour?: string;
  /** In the units that are shown: per cent for a chance. */
  interval?: Interval;
  /** Why it is illegal or unfunded. */
  reason?: string;
}

export interface Legend {
  /** Colours at even steps along the scale, and labels at shares of its length. */
  colours: string[];
  ticks: { at: number; text: string }[];
}

/** A quantity's values, or its changes, in colour. One serves all the panels of a figure. */
export interface Paint {
  swatch(cell: number): Swatch;
  domain: [number, number];
  unit: string;
  legend?: Legend;
  /** The one value that every rolled cell shares, if they do. */
  flat?: string;
  /** The smallest difference that stands clear of the noise. */
  grain: number;
}

/** One hue each, from light to dark, so that they read with any colour vision and in grey. */
const RAMPS = { good: interpolateBlues, bad: interpolateOranges, neutral: interpolatePurples };
/** A scale spans at least this many standard errors, so that noise cannot show as colour. */
const LEAST_SPAN = 60;
const PAPER = "#ffffff";

export function hueOf({ tone }: Quantity): string {
  return RAMPS[tone ?? "neutral"](0.78);
}

export function inkOn(colour: string): string {
  return lab(colour).l < 52 ? "#ffffff" : "#14181f";
}

export function tickText(value: number, unit: string): string {
  return `${withoutTrailingZeros(fixed(value, 6))}${unit}`;
}

function legendOf(ramp: (share: number) => string, ticks: Legend["ticks"]): Legend {
  const apart = ticks.filter(
    ({ at }, i) => i === 0 || i === ticks.length - 1 || (at - ticks[i - 1].at > 0.11 && at < 0.88),
  );
  return { colours: Array.from({ length: 11 }, (_, step) => ramp(step / 10)), ticks: apart };
}

function scaled({ value, low, high }: Interval, quantity: Quantity): Interval {
  const scale = scaleOf(quantity);
  return { value: value * scale, low: low * scale, high: high * scale };
}

function unrolled({ cells }: Result, index: number, quantity: Quantity): Swatch | undefined {
  const cell = cells[index];
  if (cell.status === "illegal")
    return { kind: "illegal", text: "", reason: `Illegal: ${cell.reason}` };
  if (isUnfunded(cell, quantity))
    return { kind: "unfunded", text: "–", reason: `Unfunded: ${cell.unfunded}` };
  return figureOf(cell, quantity) ? undefined : { kind: "missing", text: "n/a" };
}

export function valuePaint(result: Result, quantity: Quantity): Paint {
  const rolled = result.cells.filter((_, index) => !unrolled(result, index, quantity));
  const known = rolled.map((cell) => knownOf(cell, quantity) as Known);
  const estimates = rolled.map((cell) => figureOf(cell, quantity) as Interval);
  const values = estimates.map((estimate) => scaled(estimate, quantity).value);
  const noise =
    estimates.reduce((most, { low, high }) => Math.max(most, (high - low) / 4), 0) *
    scaleOf(quantity);
  const unit = isChance(quantity) ? "%" : "";
  const common = commonValue(known);
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const floor = least >= 0 && least < most / 3 ? 0 : least;
  const top = Math.min(unit ? 100 : Infinity, Math.max(most, floor + LEAST_SPAN * noise));
  const bottom = Math.max(Math.min(0, least), Math.min(floor, top - LEAST_SPAN * noise));
  // A risk that is tiny nearly everywhere gets a square-root scale, or its surface would be blank.
  const skewed = bottom === 0 && values.length > 0 && median(values) < top / 12;
  const share = (skewed ? scaleSqrt() : scaleLinear()).domain([bottom, top]).nice(5).clamp(true);
  const ramp = (at: number): string => RAMPS[quantity.tone ?? "neutral"](0.04 + 0.88 * at);
  const rounding = roundingFor(estimates, quantity, undefined, 1);
  const flat =
    common &&
    shown(
      { ...estimates[0], value: common.value },
      quantity,
      Math.min(rounding(estimates[0]), decimalsFor(common.value * scaleOf(quantity), 2, 1)),
    );
  const [from, to] = share.domain();
  const marks = [...new Set([from, ...share.ticks(skewed ? 8 : 4), to])];
  const ticks = marks.filter(
    (mark) => quantity.kind !== "fact" || to - from < 1 || Number.isInteger(mark),
  );
  return {
    unit,
    flat,
    domain: common
      ? [Math.min(0, 2 * least), unit ? Math.min(100, 2 * most || 1) : Math.max(0, 2 * most) || 1]
      : [from, to],
    grain: 8 * noise,
    legend:
      common || values.length === 0
        ? undefined
        : legendOf(
            ramp,
            ticks.map((mark) => ({ at: share(mark), text: tickText(mark, unit) })),
          ),
    swatch(index) {
      const other = unrolled(result, index, quantity);
      if (other) return other;
      const estimate = figureOf(result.cells[index], quantity) as Interval;
      const interval = scaled(estimate, quantity);
      const text = flat ?? shown(estimate, quantity, rounding(estimate));
      return { kind: "value", text, interval, colour: ramp(common ? 0.25 : share(interval.value)) };
    },
  };
}

/** Changes from the base on a diverging scale: blue is better for the players, or else simply more. */
export function changePaint(result: Result, quantity: Quantity): Paint {
  const changes = result.cells.map((_, index) => changeAt(result, index, quantity));
  const sizes = changes.map((change) =>
    change ? Math.max(-change.low, change.high) * scaleOf(quantity) : 0,
  );
  const [, reach] = scaleLinear()
    .domain([0, Math.max(...sizes) || 1])
    .nice(4)
    .domain();
  const better = betterWay(quantity);
  // The ramp jumps at zero, so that even the smallest real change has some colour.
  const ramp = (at: number): string => {
    const side = better * (2 * at - 1);
    return side === 0
      ? PAPER
      : interpolateRdBu(0.5 + Math.sign(side) * (0.08 + 0.36 * Math.abs(side)));
  };
  const entry = changeEntry(result, quantity);
  const ticks = [-1, -0.5, 0, 0.5, 1].map((part) => ({
    at: (part + 1) / 2,
    text: withoutTrailingZeros(signedFixed(part * reach, 6)),
  }));
  return {
    unit: "",
    domain: [-reach, reach],
    grain: Infinity,
    legend: changes.some((change) => change?.clear) ? legendOf(ramp, ticks) : undefined,
    swatch(index) {
      const { baseStatus, status } = result.cells[index];
      const change = changes[index];
      const other = unrolled(result, index, quantity);
      if (baseStatus) {
        const reason = other?.reason ?? "Legal only under this variant";
        return { kind: "turned", text: status === "ok" ? "legal" : "illegal", reason };
      }
      if (!change || (other && !change.clear)) return other ?? { kind: "missing", text: "n/a" };
      const interval = scaled(change, quantity);
      if (!change.clear) return { kind: "unclear", text: entry.text(index), interval };
      return {
        kind: "value",
        text: entry.text(index),
        interval,
        colour: ramp((interval.value / reach + 1) / 2),
      };
    },
  };
}
