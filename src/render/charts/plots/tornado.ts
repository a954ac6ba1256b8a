// The tornado chart of `sensitivity`: horizontal bars for the change that each step makes, the
// largest first.

import * as Plot from "@observablehq/plot";
import { scaleOf } from "../../../analysis/figures/figure-text.js";
import { betterWay } from "../../../analysis/figures/quantities.js";
import type { Lever, Sensitivity } from "../../../analysis/sensitivity.js";
import { stepEffect, stepName } from "../../sentences/sensitivity.js";
import { FONT_SIZE, LINE_HEIGHT, wrapLabels, wrapText } from "../../text-width.js";
import { tickText } from "../paint.js";
import type { ChartFrame } from "../panels.js";
import { NARROW } from "../picture/shapes.js";
import { MUTED, plot } from "./plot.js";

const BETTER = "#2166ac";
const WORSE = "#c9551d";

const BAR = 15;
const GAP = 6;
/** The least room in which names can stand beside their bars. */
const ROOM_FOR_NAMES = 480;

/**
 * A bar for each step of `levers`. The scale is that of the whole result, so that its panels can be
 * compared. A name goes to the left of its bar, or on a phone above it.
 */
export function tornado(frame: ChartFrame, result: Sensitivity, levers: Lever[]): SVGElement {
  const { room = NARROW } = frame;
  const { quantity, levers: all } = result.sensitivity;
  const reach = Math.max(...all.map(({ swing }) => swing)) * scaleOf(quantity) * 1.05;
  const stepsOf = (lever: Lever) =>
    lever.steps.map((step) => ({
      name: `${result.glossary.parameters[lever.parameter].label}: ${stepName(result, lever, step)}`,
      effect: stepEffect(result, step),
      size: step.change?.clear ? step.change.value * scaleOf(quantity) : 0,
    }));
  const namesAtLeft = room >= ROOM_FOR_NAMES;
  const names = all.flatMap((lever) => (lever.swing > 0 ? stepsOf(lever) : []));
  const nameRoom = namesAtLeft
    ? wrapLabels(
        names.map(({ name }) => name),
        room / 2,
      ).width
    : room;
  let height = 0;
  const rows = levers.flatMap(stepsOf).map((step) => {
    const lines = wrapText(step.name, nameRoom);
    const [top, text] = [height, lines.length * LINE_HEIGHT];
    height += (namesAtLeft ? Math.max(BAR, text) : text + 2 + BAR) + GAP;
    const bar = namesAtLeft ? (top + height - GAP) / 2 : height - GAP - BAR / 2;
    return { ...step, name: lines.join("\n"), bar, nameAt: namesAtLeft ? bar : top + text / 2 };
  });
  const better = betterWay(quantity);
  const extent = {
    y1: ({ bar }: { bar: number }) => bar - BAR / 2,
    y2: ({ bar }: { bar: number }) => bar + BAR / 2,
  };
  const effects = (negative: boolean): Plot.Markish =>
    Plot.text(rows, {
      y: "bar",
      x: 0,
      filter: ({ size }) => size < 0 === negative,
      text: "effect",
      textAnchor: negative ? "start" : "end",
      dx: negative ? 6 : -6,
    });
  return plot(frame, {
    width: room,
    height: height + 30,
    marginLeft: namesAtLeft ? nameRoom + 14 : 14,
    marginRight: 14,
    marginTop: 4,
    marginBottom: 26,
    x: {
      domain: [-reach, reach],
      label: null,
      grid: namesAtLeft,
      ticks: 5,
      tickFormat: (value) => tickText(value, ""),
    },
    y: { domain: [height, 0], axis: null },
    color: { type: "identity" },
    marks: [
      Plot.rect(rows, {
        ...extent,
        x1: 0,
        x2: "size",
        fill: ({ size }) => (size * better > 0 ? BETTER : WORSE),
      }),
      namesAtLeft
        ? Plot.ruleX([0], { stroke: MUTED })
        : Plot.ruleX(rows, { ...extent, x: 0, stroke: MUTED }),
      Plot.text(rows, {
        y: "nameAt",
        text: "name",
        lineHeight: LINE_HEIGHT / FONT_SIZE,
        ...(namesAtLeft && { frameAnchor: "left", textAnchor: "end", dx: -12 }),
      }),
      effects(true),
      effects(false),
    ],
  });
}
