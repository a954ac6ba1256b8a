// A line chart, for a sweep over one numeric axis, with a curve for each case or variant.

import * as Plot from "@observablehq/plot";
import {
  symbol,
  symbolCircle,
  symbolCross,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
  ticks,
} from "d3";
import type { Dimension } from "../../../analysis/figures/grid.js";
import { orderOf } from "../../../analysis/figures/grid.js";
import { widestOf } from "../../text-width.js";
import { BLACK } from "../colour.js";
import { tickText } from "../paint.js";
import {
  fillOf,
  lineChartWidth,
  MUTED,
  type Panel,
  type PlacedCell,
  placedCells,
  plot,
  pointable,
  THUMBNAIL,
} from "./plot.js";

/**
 * Okabe and Ito's colours, which stay distinct with any colour vision. The dashes tell the curves
 * apart in grey.
 */
export const SERIES = [
  { colour: "#0072b2", dash: "none" },
  { colour: "#d55e00", dash: "7 3" },
  { colour: "#009e73", dash: "2 3" },
  { colour: "#cc79a7", dash: "9 3 2 3" },
  { colour: "#e69f00", dash: "4 4" },
  { colour: "#56b4e9", dash: "12 4" },
];

/** Two more, as up to eight distributions can be drawn side by side. */
const SPARE = [
  { colour: BLACK, dash: "12 3 2 3 2 3" },
  { colour: MUTED, dash: "2 7" },
];

/** In black and white, each curve also has a symbol. */
const SYMBOLS = [
  symbolCircle,
  symbolSquare,
  symbolTriangle,
  symbolDiamond,
  symbolCross,
  symbolStar,
];
/** A symbol's area, and the least distance between two along a curve, in pixels. */
const SYMBOL = { area: 38, apart: 30 };

/** How curve number `index` is drawn, for its key too. */
export function strokeOf(
  index: number,
  grey = false,
): { colour: string; dash: string; symbol?: string } {
  const { colour, dash } = [...SERIES, ...SPARE][index];
  if (!grey) return { colour, dash };
  return {
    colour: index % 2 ? "#666666" : BLACK,
    dash,
    symbol: symbol(SYMBOLS[index], SYMBOL.area)() ?? undefined,
  };
}

/** In pixels: the height of the plot, and of each strip under it that marks a curve's gaps. */
const HEIGHT = 210;
const STRIP = 14;

/**
 * The point halfway from `numbers[i]` to its neighbour below (`way` is −1) or above (1). At an end
 * of the axis, the other neighbour's distance is used.
 */
export function edgeOf(numbers: number[], i: number, way: number): number {
  return numbers[i] + (way * Math.abs(numbers[i] - (numbers[i + way] ?? numbers[i - way]))) / 2;
}

/**
 * How a sweep's curve is drawn. Curves of changes are grey, so that the colour of their dots can
 * say whether a change is for the better.
 */
export function seriesStroke(
  index: number,
  changes = false,
  grey = false,
): ReturnType<typeof strokeOf> {
  const stroke = strokeOf(index, grey || changes);
  return grey ? stroke : { ...stroke, symbol: undefined };
}

/**
 * A curve with its band of 95% intervals for each value of `series`, or just one in `hue`. A gap is
 * a cell with no figure. `under` is drawn behind everything.
 */
export function curves(
  panel: Panel,
  x: Dimension,
  series: Dimension | undefined,
  hue: string,
  { changes, under }: { changes?: boolean; under?: Plot.Markish } = {},
): SVGElement {
  const { paint, thumbnail, grey } = panel;
  // The base has no change to show.
  const first = changes && series?.name === "variant" ? 1 : 0;
  const cells = placedCells(panel, x, series).filter(({ j }) => j >= first);
  const order = orderOf(x);
  const numbers = order.map((index) => x.numbers?.[index] ?? index);
  const last = numbers.length - 1;
  const edge = (i: number, way: number): number => edgeOf(numbers, i, way);
  const at = ({ i }: PlacedCell): number => numbers[i];
  const colourOf = ({ j }: PlacedCell): string =>
    series || grey || changes ? seriesStroke(j, changes, grey).colour : hue;
  const lines = [...new Set(cells.map(({ j }) => j))].map((row) =>
    cells.filter(({ j }) => j === row),
  );
  const gaps = cells.filter(({ interval }) => !interval);
  const joins = (left?: PlacedCell, right?: PlacedCell): boolean =>
    left?.j === right?.j &&
    left?.kind === right?.kind &&
    left?.text === right?.text &&
    left?.i === (right?.i ?? 0) - 1;
  // On a screen each gap is a shape, for its tooltip. In print, neighbouring gaps are merged.
  const runs = gaps.flatMap((cell, n) => {
    if (!panel.fill) return { ...cell, end: cell.i };
    if (joins(gaps[n - 1], cell)) return [];
    const last = gaps.find((other, m) => m >= n && !joins(other, gaps[m + 1])) as PlacedCell;
    return { ...cell, end: last.i };
  });
  const points = cells.filter(({ interval }) => interval);
  // A lone curve's gaps are hatched from top to bottom. Of several, each has a strip for its gaps,
  // below the axis, where it hides no other curve and cannot be read as a value.
  const [floor, ceiling] = paint.domain;
  const strips = lines.length > 1 ? [...new Set(gaps.map(({ j }) => j))] : [];
  const below = (count: number): number => floor - ((ceiling - floor) * count * STRIP) / HEIGHT;
  const gapLevel = ({ j }: PlacedCell, share: number): number =>
    strips.length > 0 ? below(0.6 + strips.indexOf(j) + share) : floor + share * (ceiling - floor);
  const gutter = strips.length > 0 ? strips.length + 0.8 : 0;
  const levels = ticks(floor, ceiling, 5);
  const tick = (value: number): string => tickText(value, paint.unit);
  const [width, left] = [lineChartWidth(panel), widestOf(levels.map(tick)) + 8];
  const frame = thumbnail
    ? { ...THUMBNAIL, margin: 8 }
    : {
        width,
        height: Math.round(HEIGHT + gutter * STRIP + 54),
        marginLeft: left,
        marginRight: 14,
        marginTop: 12,
        marginBottom: 42,
      };
  const named = (value: number): string =>
    x.labels[order[numbers.indexOf(value)]] ?? tickText(value, /[%/]/.test(x.labels[0]) ? "%" : "");
  const [span, label] = [width - left - 14, widestOf(x.labels) + 4];
  const scale = span / (edge(last, 1) - edge(0, -1));
  const tickAtEveryValue = numbers.every(
    (value, i) => i === 0 || (value - numbers[i - 1]) * scale > label,
  );
  // In grey, a symbol at every point would hide the dashes, so some are left out. A point is always
  // marked if it has no neighbour to draw a line to, or if its change is unclear.
  const every = grey ? Math.ceil((SYMBOL.apart * numbers.length) / span) : 1;
  const dots = points.filter(
    ({ i, j, kind }) =>
      (i + j) % every === 0 ||
      kind === "unclear" ||
      !points.some((other) => other.j === j && Math.abs(other.i - i) === 1),
  );
  const symbols = {
    r: Math.sqrt(SYMBOL.area / Math.PI),
    symbol: ({ j }: PlacedCell) => SYMBOLS[j],
  };
  return plot(panel, {
    ...frame,
    x: {
      domain: [edge(0, -1), edge(last, 1)],
      axis: thumbnail ? null : "bottom",
      label: x.label,
      labelAnchor: "center",
      labelArrow: "none",
      labelOffset: 36,
      ticks: tickAtEveryValue ? numbers : Math.min(7, Math.floor(span / (1.6 * label))),
      tickFormat: named,
    },
    y: {
      domain: [below(gutter), ceiling],
      axis: thumbnail ? null : "left",
      grid: true,
      label: null,
      ticks: levels,
      tickSize: 0,
      tickFormat: tick,
    },
    color: { type: "identity" },
    marks: [
      under,
      Plot.rect(runs, {
        x1: ({ i }) => edge(i, -1),
        x2: ({ end }) => edge(end, 1),
        y1: (cell) => gapLevel(cell, 0),
        y2: (cell) => gapLevel(cell, 1),
        fill: (cell) => fillOf(panel, cell),
        stroke: (cell) => (lines.length > 1 ? colourOf(cell) : "none"),
        strokeWidth: 0.75,
        inset: lines.length > 1 ? 0.75 : 0,
        title: "reason",
        ...pointable(runs),
      }),
      // With no colour to say whose a strip is, it has its curve's symbol.
      Plot.dot(grey && strips.length > 0 ? runs : [], {
        x: at,
        y: (cell) => gapLevel(cell, 0.5),
        fill: colourOf,
        ...symbols,
      }),
      Plot.text(
        gaps.filter(({ kind }) => kind === "turned" && span / numbers.length > 36),
        {
          x: at,
          y: (cell) => gapLevel(cell, 0.5),
          text: "text",
          pointerEvents: "none",
        },
      ),
      Plot.ruleY([...(floor <= 0 ? [0] : []), ...(gutter > 0 ? [floor] : [])], { stroke: MUTED }),
      lines.map((line) => [
        Plot.areaY(line, {
          x: at,
          y1: ({ interval }) => interval?.low,
          y2: ({ interval }) => interval?.high,
          fill: colourOf(line[0]),
          fillOpacity: 0.22,
        }),
        Plot.line(line, {
          x: at,
          y: ({ interval }) => interval?.value,
          stroke: colourOf(line[0]),
          strokeWidth: changes ? 1.3 : 2,
          strokeDasharray: series && SERIES[line[0].j].dash,
        }),
      ]),
      Plot.dot(dots, {
        x: at,
        y: ({ interval }) => interval.value,
        r: Math.max(1.2, Math.min(changes ? 4 : 3.2, span / numbers.length / 3.5)),
        ...(grey && symbols),
        fill: (cell) =>
          cell.kind === "unclear" ? "#ffffff" : changes && !grey ? cell.colour : colourOf(cell),
        stroke: changes ? MUTED : "none",
        strokeWidth: 1,
        ...pointable(dots),
      }),
    ],
  });
}
