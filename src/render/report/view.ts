import {
  type Dimension,
  dimensionsOf,
  isAxis,
  planeOf,
  type Slice,
  slicesOf,
} from "../../analysis/grid.js";
import type { Quantity, Result } from "../../result.js";
import { bars } from "../charts/bars.js";
import type { Panel } from "../charts/canvas.js";
import { curves, SERIES } from "../charts/curves.js";
import { heatmap } from "../charts/heatmap.js";
import { heatmapLayout, MOST_ROWS } from "../charts/heatmap-layout.js";
import { hueOf } from "../charts/paint.js";

/** How a sweep is drawn. */
export interface View {
  form: "heatmap" | "curves" | "bars";
  x: Dimension;
  /** A heatmap's rows, or the dimension that has a curve for each value. */
  y?: Dimension;
  panels: Slice[];
  /** The dimensions that the reader picks a value of, as they would make too many panels. */
  selected: Dimension[];
}

/** Panels stand side by side up to this many. */
const MOST_PANELS = 8;

export function selectorsAmong(dimensions: Dimension[], most: number): Dimension[] {
  let panels = 1;
  return dimensions.filter(({ name, labels }) => {
    if (name !== "variant" && panels * labels.length > most) return true;
    panels *= labels.length;
    return false;
  });
}

/** Whether a panel is of the base rules, which have no change to show. */
export function isBase({ at }: Slice): boolean {
  return at.some(({ dimension, index }) => dimension.name === "variant" && index === 0);
}

/** Two axes make a heatmap, and one makes curves or bars. A single question has no view. */
export function viewOf(result: Result, all = dimensionsOf(result)): View | undefined {
  const axes = all.filter(isAxis);
  const cases = all.find(({ name }) => name === "case");
  const fewCases = !cases || cases.labels.length <= SERIES.length;
  let chart: Pick<View, "form" | "x" | "y">;
  if (axes.length === 1 && axes[0].numbers && fewCases) {
    const variants = all.find(
      ({ name, labels }) => name === "variant" && labels.length <= SERIES.length,
    );
    chart = { form: "curves", x: axes[0], y: cases ?? variants };
  } else {
    const [first, second] = planeOf(axes.length > 1 || !cases ? axes : [cases, ...axes]);
    if (!first) return undefined;
    // Words make better row labels than column labels.
    const [y, x] = second && first.numbers && !second.numbers ? [second, first] : [first, second];
    chart = second ? { form: "heatmap", x, y } : { form: "bars", x: first };
  }
  const rest = all.filter((dimension) => dimension !== chart.x && dimension !== chart.y);
  return { ...chart, panels: slicesOf(rest), selected: selectorsAmong(rest, MOST_PANELS) };
}

/** A heatmap's columns and rows, swapped if only then every cell has its number, in one band. */
function turnedToFit(panel: Panel, x: Dimension, y: Dimension): [Dimension, Dimension] {
  if (panel.thumbnail || x.labels.length > MOST_ROWS) return [x, y];
  const fits = (across: Dimension, down: Dimension): boolean => {
    const { bands, dense } = heatmapLayout(panel, across, down);
    return bands === 1 && !dense;
  };
  return !fits(x, y) && fits(y, x) ? [y, x] : [x, y];
}

/** One panel of a view: of the quantity's values, or of its `changes` from the base. */
export function chartOf(
  { form, x, y }: View,
  panel: Panel,
  quantity: Quantity,
  changes = false,
): SVGElement {
  if (form === "heatmap" && y) return heatmap(panel, ...turnedToFit(panel, x, y));
  if (form === "bars") return bars(panel, x, changes ? undefined : hueOf(quantity));
  return curves(panel, x, y, hueOf(quantity), changes && y?.name === "variant" ? 1 : 0);
}
