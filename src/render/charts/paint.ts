// Chooses how each cell of a sweep looks in a chart. A `Paint` is the colour scale of one quantity
// over a whole result, and it gives a `Swatch`, a colour and a text, for each cell. All the panels
// of a chart share one, so that their colours can be compared.

import {
  interpolateBlues,
  interpolateOranges,
  interpolatePurples,
  interpolateRdBu,
  rgb,
  scaleLinear,
  scaleSqrt,
} from "d3";
import { median } from "simple-statistics";
import { type Figure, figureOf, measurementOf } from "../../analysis/figures/figure.js";
import { roundingFor, scaleOf, shown } from "../../analysis/figures/figure-text.js";
import { changeAt, type Flatness, flatness } from "../../analysis/figures/noise.js";
import { betterWay, isChance, isUnfunded } from "../../analysis/figures/quantities.js";
import { fixed, signedFixed, withoutTrailingZeros } from "../../analysis/figures/rounding.js";
import { unmetMark, whyNoFigures } from "../../analysis/figures/unmet.js";
import {
  type Cell,
  cellsPerVariant,
  type Interval,
  type Quantity,
  type Result,
} from "../../result.js";
import { shortRefusalOf } from "../sentences/situation.js";
import { changeReadout, MARKS } from "../table/readouts.js";
import { textWidth, widestOf } from "../text-width.js";
import { greyOf } from "./colour.js";
import { LEGEND_LENGTH, type Legend } from "./panels.js";

/** How one cell is drawn. */
export interface Swatch {
  /**
   * - "value": an ordinary figure.
   * - "unclear": a change that is zero, or too small to tell from zero.
   * - "turned": a variant has made the cell legal or illegal.
   * - "illegal", "unfunded", "missing": it has no figure.
   */
  kind: "value" | "unclear" | "illegal" | "unfunded" | "missing" | "turned";
  text: string;
  colour?: string;
  /** In the units that are shown: per cent for a chance. */
  interval?: Interval;
  /** Whether it is simulated. */
  sampled?: boolean;
  /** Why it has no figure, for a tooltip. */
  reason?: string;
}

export interface Paint {
  swatch(cell: number): Swatch;
  /** The least and greatest values that an axis should show. */
  domain: [number, number];
  unit: string;
  legend?: Legend;
  /** Whether the cells that have figures differ. */
  flatness: Flatness;
  /** If they do not, the value that they share: "0.46%", or "about 0.46%" if it is simulated. */
  flat?: string;
  /** Whether some figures are exact and others simulated. */
  mixed: boolean;
  /**
   * The width in pixels of the widest number, without a leading "<", ">" or "≈" (`usual`) and with
   * it.
   */
  numbers: { usual: number; widest: number };
  /** The smallest difference that cannot be put down to the simulation's noise. */
  noiseFloor: number;
}

/** One hue each, from light to dark, so that they read with any colour vision and in grey. */
const RAMPS = { good: interpolateBlues, bad: interpolateOranges, neutral: interpolatePurples };
/** A scale spans at least this many standard errors, so that noise cannot show as colour. */
const LEAST_SPAN = 60;
const PAPER = "#ffffff";
const MISSING: Swatch = { kind: "missing", text: MARKS.missing };

/** The colour of a quantity's bars or curve. */
export function hueOf({ tone }: Quantity): string {
  return rgb(RAMPS[tone ?? "neutral"](0.78)).formatHex();
}

/** The least span of a scale. The ticks of a narrower one would all read alike. */
const FINEST_SPAN = 1e-5;

export function tickText(value: number, unit: string): string {
  return `${withoutTrailingZeros(fixed(value, 6))}${unit}`;
}

/** A colour bar with the ticks at its ends, and those between whose labels do not overlap. */
function legendOf(ramp: (share: number) => string, ticks: Legend["ticks"]): Legend {
  type Tick = Legend["ticks"][number];
  const clear = (left: Tick, right: Tick): boolean =>
    (right.at - left.at) * LEGEND_LENGTH >= textWidth(left.text + right.text) / 2 + 4;
  const [first, last] = [ticks[0], ticks[ticks.length - 1]];
  const apart: Tick[] = [];
  for (const tick of ticks) {
    const end = tick === first || tick === last;
    if (end || (clear(apart[apart.length - 1], tick) && clear(tick, last))) apart.push(tick);
  }
  return { colours: Array.from({ length: 11 }, (_, step) => ramp(step / 10)), ticks: apart };
}

function scaled({ value, low, high }: Interval, quantity: Quantity): Interval {
  const scale = scaleOf(quantity);
  return { value: value * scale, low: low * scale, high: high * scale };
}

/** The swatch of a cell that has no figure, or undefined if it has one. */
function gapSwatch({ cells }: Result, index: number, quantity: Quantity): Swatch | undefined {
  const cell = cells[index];
  if (cell.status === "illegal")
    return {
      ...(cell.incomparable ? MISSING : { kind: "illegal", text: "" }),
      reason: shortRefusalOf(cell),
    };
  if (isUnfunded(cell, quantity))
    return { kind: "unfunded", text: MARKS.unfunded, reason: `Unfunded: ${cell.unfunded}` };
  const text = unmetMark(cell, quantity);
  if (text) return { kind: "missing", text, reason: `No figure: ${whyNoFigures(cell)}` };
  return figureOf(cell, quantity) ? undefined : MISSING;
}

/** A cell's text without the unit, which the figure gives once. */
export function numberOf({ text }: Pick<Swatch, "text">): string {
  return text.replace("%", "");
}

/** Finishes a paint: works out every swatch once, and measures their numbers. */
function withNumberWidths({ cells }: Result, paint: Omit<Paint, "numbers">): Paint {
  const swatches = cells.map((_, index) => paint.swatch(index));
  const texts = [...new Set(swatches.map(numberOf))];
  const digits = texts.map((text) => text.replace(/^[<>≈]/, ""));
  const numbers = { usual: widestOf(digits), widest: widestOf(texts) };
  return { ...paint, numbers, swatch: (index) => swatches[index] };
}

/** Whether a quantity differs among `cells`, leaving out the unfunded ones. */
export function flatnessOf(cells: Cell[], quantity: Quantity): Flatness {
  return flatness(
    cells.flatMap((cell) =>
      isUnfunded(cell, quantity) ? [] : (measurementOf(cell, quantity) ?? []),
    ),
  );
}

function isMixed(figures: { sampled: boolean }[]): boolean {
  return new Set(figures.map(({ sampled }) => sampled)).size > 1;
}

/** A quantity's values on a sequential scale, from light to dark. */
export function valuePaint(result: Result, quantity: Quantity, decimals?: number): Paint {
  const rolled = result.cells.filter((_, index) => !gapSwatch(result, index, quantity));
  const estimates = rolled.map((cell) => figureOf(cell, quantity) as Figure);
  const values = estimates.map((estimate) => scaled(estimate, quantity).value);
  // The largest standard error. A 95% interval is about four of them wide.
  const noise =
    estimates.reduce((most, { low, high }) => Math.max(most, (high - low) / 4), 0) *
    scaleOf(quantity);
  const unit = isChance(quantity) ? "%" : "";
  const likeness = flatnessOf(rolled, quantity);
  const common = likeness.kind === "exact" || likeness.kind === "close" ? likeness : undefined;
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  // The scale starts at zero if the values come near it. It is then widened to its least span,
  // upward if there is room below 100%, or else downward.
  const floor = least >= 0 && least < most / 3 ? 0 : least;
  const span = Math.max(LEAST_SPAN * noise, FINEST_SPAN);
  const top = Math.min(unit ? 100 : Infinity, Math.max(most, floor + span));
  const bottom = Math.max(Math.min(0, least), Math.min(floor, top - span));
  // A risk that is tiny nearly everywhere gets a square-root scale, or its surface would be blank.
  const skewed = bottom === 0 && values.length > 0 && median(values) < top / 12;
  const share = (skewed ? scaleSqrt() : scaleLinear()).domain([bottom, top]).nice(5).clamp(true);
  const ramp = (at: number): string =>
    rgb(RAMPS[quantity.tone ?? "neutral"](0.04 + 0.88 * at)).formatHex();
  const rounding = roundingFor(estimates, quantity, decimals, 1);
  const textOf = (figure: Figure): string => shown(figure, quantity, rounding(figure));
  const flat =
    common &&
    (common.kind === "exact"
      ? withoutTrailingZeros(textOf(estimates[0]))
      : `about ${textOf({ ...estimates[0], value: common.value })}`);
  const [from, to] = share.domain();
  const marks = [...new Set([from, ...share.ticks(skewed ? 8 : 4), to])];
  const ticks = marks.filter(
    (mark) => quantity.kind !== "fact" || to - from < 1 || Number.isInteger(mark),
  );
  return withNumberWidths(result, {
    unit,
    flatness: likeness,
    flat,
    mixed: isMixed(estimates),
    domain: common
      ? [Math.min(0, 2 * least), unit ? Math.min(100, 2 * most || 1) : Math.max(0, 2 * most) || 1]
      : [from, to],
    noiseFloor: 8 * noise,
    legend:
      common || values.length === 0
        ? undefined
        : legendOf(
            ramp,
            ticks.map((mark) => ({ at: share(mark), text: tickText(mark, unit) })),
          ),
    swatch(index) {
      const other = gapSwatch(result, index, quantity);
      if (other) return other;
      const figure = figureOf(result.cells[index], quantity) as Figure;
      const interval = scaled(figure, quantity);
      const colour = ramp(common ? 0.25 : share(interval.value));
      return { kind: "value", text: textOf(figure), interval, colour, sampled: figure.sampled };
    },
  });
}

/**
 * The same paint in greys. All are light enough for black text, since a printing press darkens
 * them.
 */
export function inGreys(paint: Paint): Paint {
  const { legend } = paint;
  const light = (colour: string): string => greyOf(colour, 0.6);
  return {
    ...paint,
    legend: legend && { ...legend, colours: legend.colours.map(light) },
    swatch(cell) {
      const swatch = paint.swatch(cell);
      return { ...swatch, colour: swatch.colour && light(swatch.colour) };
    },
  };
}

/**
 * Changes from the base on a diverging scale: blue is better for the players, or else simply more.
 */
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
      : rgb(interpolateRdBu(0.5 + Math.sign(side) * (0.08 + 0.36 * Math.abs(side)))).formatHex();
  };
  const readout = changeReadout(result, quantity);
  const ticks = [-1, -0.5, 0, 0.5, 1].map((part) => ({
    at: (part + 1) / 2,
    text: withoutTrailingZeros(signedFixed(part * reach, 6)),
  }));
  return withNumberWidths(result, {
    unit: "",
    domain: [-reach, reach],
    noiseFloor: Infinity,
    flatness: { kind: "varies" },
    mixed: isMixed(changes.slice(cellsPerVariant(result)).filter((each) => each !== undefined)),
    legend: changes.some((change) => change?.clear) ? legendOf(ramp, ticks) : undefined,
    swatch(index) {
      const { baseStatus, status } = result.cells[index];
      const change = changes[index];
      const other = gapSwatch(result, index, quantity);
      if (baseStatus) {
        const reason = other?.reason ?? "Legal only under this variant";
        return { kind: "turned", text: status === "ok" ? "legal" : "illegal", reason };
      }
      if (!change || (other && !change.clear)) return other ?? MISSING;
      const interval = scaled(change, quantity);
      const figure = { text: readout.text(index), interval, sampled: change.sampled };
      if (!change.clear) return { kind: "unclear", ...figure };
      return { kind: "value", ...figure, colour: ramp((interval.value / reach + 1) / 2) };
    },
  });
}
