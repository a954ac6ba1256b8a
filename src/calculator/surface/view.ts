// Turns a sweep's result into what the surface shows: its axes, colours, caption and key.

import type { Sweep } from "../../../workers/calculator/surface.js";
import { meanLabel } from "../../analysis/figures/figure-text.js";
import { type Dimension, dimensionsOf } from "../../analysis/figures/grid.js";
import { isChance } from "../../analysis/figures/quantities.js";
import { decimalsFor, fixed } from "../../analysis/figures/rounding.js";
import { margin } from "../../engine/simulation/intervals.js";
import { type Paint, type Swatch, valuePaint } from "../../render/charts/paint.js";
import { conditionNotes } from "../../render/sentences/condition.js";
import { methodOf } from "../../render/sentences/method.js";
import type { Axis } from "../../scenario/layers.js";
import type { Params } from "../../systems/parameters.js";
import { counted, listed } from "../../words.js";

export interface SweepOver extends Sweep {
  /** The vertical axis, if there are two, and then the horizontal one. */
  axes: Axis[];
}

/** All that the page and a saved file show of one measure's surface. */
export interface SurfaceView extends SweepOver {
  x: Dimension;
  y: Dimension;
  paint: Paint;
  /** "Success over Ring and Participants". */
  label: string;
  /** Sentences on its unit, its margin and its method. */
  caption: string;
  /** The kinds of cell in it that have no number, each with its words for the key. */
  blanks: [kind: Swatch["kind"], words: string][];
}

const BLANKS: SurfaceView["blanks"] = [
  ["illegal", "not allowed"],
  ["unfunded", "unfunded"],
];

export function surfaceViewOf(sweep: SweepOver, measure: string): SurfaceView {
  const { result, failures } = sweep;
  const { quantities } = result.glossary;
  const quantity = quantities.find(({ name }) => name === measure) ?? quantities[0];
  const dimensions = dimensionsOf(result);
  const [x, y = { name: "", label: "", labels: [""], stride: x.labels.length }] =
    dimensions.toReversed();
  const paint = valuePaint(result, quantity);
  const swatches = result.cells.map((_, index) => paint.swatch(index));
  const kinds = new Set(swatches.map(({ kind }) => kind));
  const margins = swatches.flatMap(({ sampled, interval }) =>
    sampled && interval ? [margin(interval)] : [],
  );
  const widest = Math.max(...margins);
  const { kind } = paint.flatness;
  const some = result.when ? "wherever it has a figure" : "wherever there is a roll";
  const caption = [
    `${meanLabel(quantity)}${isChance(quantity) ? ", in per cent" : ""}`,
    margins.length > 0 && `The margin is at most ± ${fixed(widest, decimalsFor(widest, 2))}`,
    margins.length > 1 && kind !== "varies" && "There are too few trials to tell these cells apart",
    kind === "exact" && `It is ${paint.flat} ${kinds.size > 1 ? some : "throughout"}`,
    paint.mixed && "Slanted figures are simulated",
    methodOf(result),
    failures.size > 0 &&
      `${counted(failures.size, "cell has", "cells have")} no odds: ${[...failures.values()][0]}`,
  ].filter(Boolean);
  return {
    ...sweep,
    x,
    y,
    paint,
    label: `${meanLabel(quantity)} over ${listed(dimensions.map(({ label }) => label))}`,
    caption: [`${caption.join(". ")}.`, ...conditionNotes(result)].join(" "),
    blanks: BLANKS.filter(([kind]) => kinds.has(kind)),
  };
}

/** The cell that has these values, if one does. */
export function cellAt({ axes, y }: SurfaceView, params: Params): number | undefined {
  const [column, row = 0] = axes.map(({ name, values }) => values.indexOf(params[name])).reverse();
  return row < 0 || column < 0 ? undefined : row * y.stride + column;
}
