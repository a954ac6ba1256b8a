// Chooses how to draw a sweep, as a heatmap, curves or bars, and describes its panels and their
// key.

import {
  type Dimension,
  dimensionsOf,
  isAxis,
  planeOf,
  type Slice,
  sliceName,
  slicesOf,
} from "../../analysis/figures/grid.js";
import { cellsPerVariant, type Quantity, type Result } from "../../result.js";
import { hueOf, type Paint, type Swatch } from "./paint.js";
import type { KeyEntries, PanelGroup } from "./panels.js";
import { isRoomy } from "./picture/paging.js";
import { bars } from "./plots/bars.js";
import { curves, SERIES, seriesStroke } from "./plots/curves.js";
import { heatmap } from "./plots/heatmap.js";
import { heatmapLayout, MOST_ROWS } from "./plots/heatmap-layout.js";
import type { Panel } from "./plots/plot.js";

/** How a sweep is drawn. */
export interface SweepView {
  form: "heatmap" | "curves" | "bars";
  x: Dimension;
  /** A heatmap's rows, or the dimension that has a curve for each value. */
  y?: Dimension;
  /** The combinations of the other dimensions' values. Each gets a panel. */
  slices: Slice[];
  /**
   * The dimensions that get a menu in a report, as they would make too many panels to show at once.
   */
  menus: Dimension[];
}

/** Panels stand side by side up to this many. */
const MOST_PANELS = 8;

/**
 * The dimensions that need a menu, if at most `most` panels are to be on show. Variants are always
 * shown together.
 */
export function menusAmong(dimensions: Dimension[], most: number): Dimension[] {
  let panels = 1;
  return dimensions.filter(({ name, labels }) => {
    if (name !== "variant" && panels * labels.length > most) return true;
    panels *= labels.length;
    return false;
  });
}

/** Whether a panel is of the base rules, which have no change to show. */
function isBase({ at }: Slice): boolean {
  return at.some(({ dimension, index }) => dimension.name === "variant" && index === 0);
}

/** Two axes make a heatmap, and one makes curves or bars. A single question has no view. */
export function sweepViewOf(result: Result, all = dimensionsOf(result)): SweepView | undefined {
  const axes = all.filter(isAxis);
  const cases = all.find(({ name }) => name === "case");
  const fewCases = !cases || cases.labels.length <= SERIES.length;
  let chart: Pick<SweepView, "form" | "x" | "y">;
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
  return { ...chart, slices: slicesOf(rest), menus: menusAmong(rest, MOST_PANELS) };
}

/**
 * A heatmap's columns and rows. They are swapped if that is the only way to fit every cell's number
 * in without wrapping the columns.
 */
function transposedToFit(panel: Panel, x: Dimension, y: Dimension): [Dimension, Dimension] {
  if (panel.thumbnail || x.labels.length > MOST_ROWS) return [x, y];
  const fits = (across: Dimension, down: Dimension): boolean => {
    const { bands, dense } = heatmapLayout(panel, across, down);
    return bands === 1 && !dense;
  };
  return !fits(x, y) && fits(y, x) ? [y, x] : [x, y];
}

/** One panel of a view: of the quantity's values, or of its `changes` from the base. */
export function drawPanel(
  { form, x, y }: SweepView,
  panel: Panel,
  quantity: Quantity,
  changes = false,
): SVGElement {
  if (form === "heatmap" && y) return heatmap(panel, ...transposedToFit(panel, x, y));
  if (form === "bars") return bars(panel, x, changes ? undefined : hueOf(quantity));
  return curves(panel, x, y, hueOf(quantity), { changes });
}

const CHIPS: Partial<Record<Swatch["kind"], string>> = {
  illegal: "the rules forbid it",
  unfunded: "unfunded, so nobody rolls",
  unclear: "no change",
  turned: "made legal or illegal",
};

/** A quantity's values, or its changes from the base, over a whole sweep. */
export interface Plotted {
  result: Result;
  view: SweepView;
  quantity: Quantity;
  paint: Paint;
  changes?: boolean;
}

export function keyEntries({ result, view, paint, changes }: Plotted, grey = false): KeyEntries {
  const { form, y } = view;
  const first = changes ? cellsPerVariant(result) : 0;
  const swatches = result.cells.slice(first).map((_, index) => paint.swatch(first + index));
  const kinds = new Set<string>(swatches.map(({ kind }) => kind));
  const doubtful = swatches.some(({ kind, sampled }) => kind === "unclear" && sampled);
  const chips = doubtful ? { ...CHIPS, unclear: "no change that can be told from zero" } : CHIPS;
  const series =
    form === "curves" && y
      ? [...y.labels.entries()].slice(changes && y.name === "variant" ? 1 : 0)
      : [];
  return {
    legend: form === "heatmap" || (changes && !grey) ? paint.legend : undefined,
    lines: series.map(([index, label]) => ({ label, ...seriesStroke(index, changes, grey) })),
    chips: Object.entries(chips).filter(([kind]) => kinds.has(kind)),
    remark:
      form === "heatmap" && paint.mixed
        ? "Figures in italics are simulated, and the rest exact"
        : undefined,
  };
}

/** The menus' values that show a slice: "ring=0 case=2". */
export function menuValuesOf({ at }: Slice): string {
  return at.map(({ dimension, index }) => `${dimension.name}=${index}`).join(" ");
}

/** A sweep's panels. `asideOn` may give a few words to follow a panel's heading. */
export function sweepGroup(
  plotted: Plotted,
  grey = false,
  asideOn?: (slice: Slice) => string | undefined,
): PanelGroup {
  const { view, quantity, paint, changes } = plotted;
  const { form, x, y, menus } = view;
  const over = [y, x].flatMap((dimension) => dimension?.label ?? []).join(" and ");
  const subject = `${changes ? "Change in " : ""}${quantity.label} over ${over}`;
  const slices = view.slices.filter((slice) => !(changes && isBase(slice)));
  return {
    key: keyEntries(plotted, grey),
    axisTitles: form === "bars" ? [] : [x.label, ...(form === "heatmap" && y ? [y.label] : [])],
    panels: slices.map((slice) => ({
      heading: sliceName(slice),
      aside: asideOn?.(slice),
      label: [subject, sliceName(slice)].filter(Boolean).join(", "),
      at: menuValuesOf(slice),
      draw: (frame) =>
        drawPanel(view, { ...frame, paint, offset: slice.offset }, quantity, changes),
    })),
    visibleCount: menus.reduce((left, { labels }) => left / labels.length, slices.length),
    fits(room) {
      if (form !== "heatmap" || !y) return isRoomy(room);
      const { bands, dense } = heatmapLayout({ paint, room }, x, y);
      return dense ? isRoomy(room) : bands === 1 && room >= 200;
    },
  };
}
