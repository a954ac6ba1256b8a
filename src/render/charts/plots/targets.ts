// The charts of `tune`: each set of rules, over the bands that the targets allow.

import * as Plot from "@observablehq/plot";
import { scaleLinear } from "d3";
import { scaleOf } from "../../../analysis/figures/figure-text.js";
import {
  type Dimension,
  dimensionsOf,
  indexAlong,
  orderOf,
  sliceName,
  slicesOf,
} from "../../../analysis/figures/grid.js";
import type { TargetEntry, Tuning } from "../../../analysis/tune/index.js";
import { cellsPerVariant, type Quantity } from "../../../result.js";
import { hueOf, type Paint, valuePaint } from "../paint.js";
import type { PanelGroup } from "../panels.js";
import { keyEntries, type SweepView } from "../view.js";
import { bars } from "./bars.js";
import { curves, edgeOf } from "./curves.js";
import type { Panel } from "./plot.js";

const BAND = { fill: "#dde5d0", fillOpacity: 0.75, stroke: "#7d8f5e", strokeWidth: 0.75 };
/** The most proposals that get a curve. More would hide one another. */
const MOST_CURVES = 3;
const MOST_PANELS = 12;

/** A paint whose scale has room for the targets' bounds. */
function widenedFor(paint: Paint, quantity: Quantity, targets: TargetEntry[]): Paint {
  const bounds = targets.flatMap(({ low, high }) => [low ?? [], high ?? []].flat());
  const ends = [...paint.domain, ...bounds.map((bound) => bound * scaleOf(quantity))];
  const scale = scaleLinear([Math.min(...ends), Math.max(...ends)], [0, 1]).nice(5);
  return { ...paint, domain: scale.domain() as Paint["domain"] };
}

/** The ranges of an axis, in its own units, that cover the values for which `holds` is true. */
function rangesWhere(x: Dimension, holds: (index: number) => boolean): [number, number][] {
  const order = orderOf(x);
  const numbers = order.map((index) => x.numbers?.[index] ?? index);
  const ranges: [number, number][] = [];
  for (const [i, index] of order.entries()) {
    if (!holds(index)) continue;
    if (i > 0 && holds(order[i - 1])) ranges[ranges.length - 1][1] = edgeOf(numbers, i, 1);
    else ranges.push([edgeOf(numbers, i, -1), edgeOf(numbers, i, 1)]);
  }
  return ranges;
}

/**
 * One panel, with each target's band behind it. With a numeric axis `x` each set of rules has a
 * curve, and with none a bar.
 */
function panelWithBands(
  panel: Panel,
  x: Dimension | undefined,
  rules: Dimension,
  quantity: Quantity,
  targets: TargetEntry[],
): SVGElement {
  const { offset, paint } = panel;
  const [floor, ceiling] = [Math.min(x ? Infinity : 0, paint.domain[0]), paint.domain[1]];
  const bands = targets.map(({ low, high, cells, trend }) => {
    const from = low === undefined ? floor : low * scaleOf(quantity);
    const to = high === undefined ? ceiling : high * scaleOf(quantity);
    if (trend) return null;
    if (!x) return cells.includes(offset) ? Plot.rect([0], { ...BAND, x1: from, x2: to }) : null;
    const ranges = rangesWhere(x, (index) => cells.includes(offset + index * x.stride));
    return Plot.rect(ranges, { ...BAND, x1: "0", x2: "1", y1: from, y2: to });
  });
  return x
    ? curves(panel, x, rules, hueOf(quantity), { under: bands })
    : bars(panel, rules, hueOf(quantity), bands);
}

/**
 * One quantity under the written rules and the best proposals. `totalPanels` is how many panels
 * there would be if none were left out.
 */
export function targetsGroup(
  result: Tuning,
  quantity: Quantity,
): PanelGroup & { totalPanels: number } {
  const targets = result.tuning.targets.filter(({ measure }) => measure === quantity.name);
  const dimensions = dimensionsOf(result).filter(
    ({ name, labels }) => name !== "variant" && labels.length > 1,
  );
  const numeric = dimensions
    .filter(({ numbers }) => numbers)
    .sort((a, b) => b.labels.length - a.labels.length);
  const trend = [...targets, ...result.tuning.targets].find((target) => target.trend)?.trend;
  const x: Dimension | undefined = numeric.find(({ name }) => name === trend?.axis) ?? numeric[0];
  const names = result.proposals.map(
    ({ name, meets }, index) => `${index + 1}. ${name}${meets ? "" : " (misses)"}`,
  );
  const labels = ["As written", ...(x ? names.slice(0, MOST_CURVES) : names)];
  const rules = { name: "variant", label: "Rules", labels, stride: cellsPerVariant(result) };

  // Only the panels that hold a targeted cell are drawn. A panel is known by its first cell.
  const targetedOffsets = new Set(
    targets.flatMap(({ cells }) =>
      cells.map((cell) => cell - (x ? indexAlong(x, cell) * x.stride : 0)),
    ),
  );
  const all = slicesOf(dimensions.filter((dimension) => dimension !== x));
  const slices = all.filter(
    ({ offset }) => targetedOffsets.size === 0 || targetedOffsets.has(offset),
  );
  const paint = widenedFor(valuePaint(result, quantity), quantity, targets);
  const view: SweepView = {
    form: x ? "curves" : "bars",
    x: x ?? rules,
    y: rules,
    slices,
    menus: [],
  };
  return {
    totalPanels: all.length,
    key: keyEntries({ result, quantity, paint, view }),
    panels: slices.slice(0, MOST_PANELS).map((slice) => ({
      heading: sliceName(slice),
      label: [`${quantity.label} over ${view.x.label}`, sliceName(slice)]
        .filter(Boolean)
        .join(", "),
      draw: (frame) =>
        panelWithBands({ ...frame, paint, offset: slice.offset }, x, rules, quantity, targets),
    })),
  };
}
