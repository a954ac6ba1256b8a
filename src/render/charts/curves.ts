import * as Plot from "@observablehq/plot";
import type { Dimension } from "../../analysis/grid.js";
import { orderOf } from "../../analysis/grid.js";
import {
  fillOf,
  MUTED,
  type Panel,
  type Placed,
  placedCells,
  plot,
  pointable,
  widthOfLabels,
} from "./canvas.js";
import { tickText } from "./paint.js";

/** Okabe and Ito's colours, which stay apart with any colour vision. Dashes part them in grey. */
export const SERIES = [
  { colour: "#0072b2", dash: "none" },
  { colour: "#d55e00", dash: "7 3" },
  { colour: "#009e73", dash: "2 3" },
  { colour: "#cc79a7", dash: "9 3 2 3" },
  { colour: "#e69f00", dash: "4 4" },
  { colour: "#56b4e9", dash: "12 4" },
];

/** Curves with interval bands along a numeric axis: one for each of `series`, from number `first` on. */
export function curves(
  panel: Panel,
  x: Dimension,
  series: Dimension | undefined,
  hue: string,
  first = 0,
): SVGElement {
  const { paint, thumbnail } = panel;
  const cells = placedCells(panel, x, series).filter(({ j }) => j >= first);
  const order = orderOf(x);
  const numbers = order.map((index) => x.numbers?.[index] ?? index);
  const last = numbers.length - 1;
  const edge = (i: number, way: number): number =>
    numbers[i] + (way * Math.abs(numbers[i] - (numbers[i + way] ?? numbers[i - way]))) / 2;
  const at = ({ i }: Placed): number => numbers[i];
  const colourOf = ({ j }: Placed): string => (series ? SERIES[j].colour : hue);
  const lines = [...new Set(cells.map(({ j }) => j))].map((row) =>
    cells.filter(({ j }) => j === row),
  );
  // With several curves, each has a thin strip at the foot to hatch, so that one's gap does not hide another.
  const stripHeight = (paint.domain[1] - paint.domain[0]) * (lines.length > 1 ? 0.055 : 1);
  const strip = (j: number): number => paint.domain[0] + stripHeight * (lines.length + first - j);
  const gaps = cells.filter(({ interval }) => !interval);
  const points = cells.filter(({ interval }) => interval);
  const tick = (value: number): string => tickText(value, paint.unit);
  const left =
    widthOfLabels([...paint.domain, (paint.domain[0] + paint.domain[1]) / 2].map(tick)) + 22;
  const frame = thumbnail
    ? { width: 320, height: 170, margin: 8 }
    : {
        width: 460,
        height: 270,
        marginLeft: left,
        marginRight: 14,
        marginTop: 12,
        marginBottom: 42,
      };
  const named = (value: number): string =>
    x.labels[order[numbers.indexOf(value)]] ??
    tickText(value, x.labels[0].endsWith("%") ? "%" : "");
  const roomy = numbers.every(
    (value, i) =>
      i === 0 ||
      ((value - numbers[i - 1]) / (numbers[last] - numbers[0])) * 380 > widthOfLabels(x.labels) + 4,
  );
  return plot(panel, {
    ...frame,
    x: {
      domain: [edge(0, -1), edge(last, 1)],
      axis: thumbnail ? null : "bottom",
      label: x.label,
      labelAnchor: "center",
      labelArrow: "none",
      labelOffset: 36,
      ticks: roomy ? numbers : 7,
      tickFormat: named,
    },
    y: {
      domain: paint.domain,
      axis: thumbnail ? null : "left",
      grid: true,
      label: null,
      ticks: 5,
      tickSize: 0,
      tickFormat: tick,
    },
    color: { type: "identity" },
    marks: [
      Plot.rect(gaps, {
        x1: ({ i }) => edge(i, -1),
        x2: ({ i }) => edge(i, 1),
        y1: ({ j }) => strip(j),
        y2: ({ j }) => strip(j + 1),
        fill: (cell) => fillOf(panel, cell),
        stroke: (cell) => (lines.length > 1 ? colourOf(cell) : "none"),
        strokeWidth: 0.75,
        inset: lines.length > 1 ? 0.75 : 0,
        title: "reason",
        ...pointable(gaps),
      }),
      Plot.text(
        gaps.filter(({ kind }) => kind === "turned" && numbers.length < 14),
        {
          x: at,
          y: ({ j }) => strip(j + 0.5),
          text: "text",
          pointerEvents: "none",
        },
      ),
      Plot.ruleY(paint.domain[0] <= 0 ? [0] : [], { stroke: MUTED }),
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
          strokeWidth: 2,
          strokeDasharray: series && SERIES[line[0].j].dash,
        }),
      ]),
      Plot.dot(points, {
        x: at,
        y: ({ interval }) => interval.value,
        r: numbers.length > 40 ? 1.2 : 3.2,
        fill: (cell) => (cell.kind === "unclear" ? "#ffffff" : colourOf(cell)),
        stroke: (cell) => (cell.kind === "unclear" ? MUTED : "transparent"),
        strokeWidth: ({ kind }) => (kind === "unclear" ? 1 : 14),
        ...pointable(points),
      }),
    ],
  });
}
