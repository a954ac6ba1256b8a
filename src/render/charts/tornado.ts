import * as Plot from "@observablehq/plot";
import { betterWay } from "../../analysis/grid.js";
import { scaleOf } from "../../analysis/rounding.js";
import type { Lever, Sensitivity } from "../../analysis/sensitivity.js";
import { stepEffect, stepName } from "../sensitivity.js";
import { CHARACTER, MUTED, type Panel, plot, shortened } from "./canvas.js";
import { tickText } from "./paint.js";

const BETTER = "#2166ac";
const WORSE = "#c9551d";

/** A bar for each step of each lever, to one scale for the whole result. */
export function tornado(
  panel: Pick<Panel, "document" | "id" | "label">,
  result: Sensitivity,
  levers: Lever[],
): SVGElement {
  const { quantity, levers: all } = result.sensitivity;
  const reach = all[0].swing * scaleOf(quantity) * 1.05;
  const rowsOf = (lever: Lever) =>
    lever.steps.map((step) => ({
      name: `${shortened(result.glossary.parameters[lever.parameter].label)}: ${shortened(stepName(result, lever, step), 30)}`,
      effect: stepEffect(result, step),
      size: step.change?.clear ? step.change.value * scaleOf(quantity) : 0,
    }));
  const rows = levers.flatMap(rowsOf);
  const names = all
    .filter(({ swing }) => swing > 0)
    .flatMap(rowsOf)
    .map(({ name }) => name.length);
  const left = Math.max(...names) * (CHARACTER - 0.5) + 14;
  const better = betterWay(quantity);
  const y = (_: unknown, index: number): number => index;
  const label = (negative: boolean): Plot.Markish =>
    Plot.text(rows, {
      y,
      x: 0,
      filter: ({ size }) => size < 0 === negative,
      text: "effect",
      textAnchor: negative ? "start" : "end",
      dx: negative ? 6 : -6,
    });
  return plot(panel, {
    width: left + 340,
    height: rows.length * 21 + 34,
    marginLeft: left,
    marginTop: 4,
    marginBottom: 26,
    x: {
      domain: [-reach, reach],
      label: null,
      grid: true,
      ticks: 5,
      tickFormat: (value) => tickText(value, ""),
    },
    y: {
      type: "band",
      label: null,
      padding: 0.22,
      tickSize: 0,
      tickFormat: (index) => rows[index].name,
    },
    color: { type: "identity" },
    marks: [
      Plot.barX(rows, {
        y,
        x1: 0,
        x2: "size",
        fill: ({ size }) => (size * better > 0 ? BETTER : WORSE),
      }),
      Plot.ruleX([0], { stroke: MUTED }),
      label(true),
      label(false),
    ],
  });
}
