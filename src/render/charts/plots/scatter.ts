// The chart of `best`: every circle as a dot, by its gain and its risk.

import * as Plot from "@observablehq/plot";
import { extent, range, scaleLinear } from "d3";
import { type Best, circleName } from "../../../analysis/best/index.js";
import type { Spot, TradeOff } from "../../../analysis/best/trade-off.js";
import { meanLabel, scaleOf } from "../../../analysis/figures/figure-text.js";
import { isChance } from "../../../analysis/figures/quantities.js";
import type { Quantity } from "../../../result.js";
import { LINE_HEIGHT, textWidth } from "../../text-width.js";
import { tickText } from "../paint.js";
import type { ChartFrame, PanelGroup } from "../panels.js";
import { NARROW } from "../picture/shapes.js";
import { axesOf, letteredFront, spotText } from "../trade-off.js";
import { INK, plot } from "./plot.js";

const COLOURS = { unbeaten: "#1a5c9e", meets: "#79818e", misses: "#d3b9ab" };
const MARGINS = { marginTop: 40, marginRight: 30, marginBottom: 42, marginLeft: 50 };
/**
 * With more circles than this, only the unbeaten ones have a tooltip, and dots that would overlap
 * are drawn once.
 */
const MOST_TIPS = 1100;
/**
 * SVG paths for the key's symbols. A key draws each on a line, which `NO_LINE` hides with a dash
 * pattern that is all gap.
 */
const DOT = "M-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0";
const RING = "M-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0M-3.5 0a3.5 3.5 0 0 1 7 0a3.5 3.5 0 0 1-7 0";
const NO_LINE = "0 99";
/** In pixels: how far from its dot a letter is, if there is room. */
const NEAR = 15;

type Pixel = [x: number, y: number];

/**
 * Places each dot's letter, greedily. It tries rings of 16 places ever further out, starting above
 * and to the left, and takes the first that covers no dot or earlier letter.
 */
function placesFor(dots: Pixel[], letters: string[], width: number, height: number): Pixel[] {
  const taken = dots.map(([x, y]) => ({ x, y, across: 4, down: 4 }));
  const around = range(NEAR, width, 9).flatMap((far) =>
    range(16).map((turn): Pixel => {
      const angle = Math.PI * (1.25 + (Math.ceil(turn / 2) * (turn % 2 ? 1 : -1)) / 8);
      return [far * Math.cos(angle), far * Math.sin(angle)];
    }),
  );
  return dots.map(([left, top], index) => {
    const [across, down] = [textWidth(letters[index]) / 2 + 1.5, LINE_HEIGHT / 2];
    const isFree = ([x, y]: Pixel): boolean =>
      x - across > MARGINS.marginLeft - 8 &&
      x + across < width &&
      y - down > LINE_HEIGHT + 3 &&
      y + down < height - MARGINS.marginBottom &&
      taken.every(
        (box) => Math.abs(box.x - x) > box.across + across || Math.abs(box.y - y) > box.down + down,
      );
    const places = around.map(([dx, dy]): Pixel => [left + dx, top + dy]);
    const [x, y] = places.find(isFree) ?? places[0];
    taken.push({ x, y, across, down });
    return [x, y];
  });
}

function scatter(frame: ChartFrame, result: Best, tradeOff: TradeOff): SVGElement {
  const { spots } = tradeOff;
  const [up, across] = axesOf(result, tradeOff);
  const { room: width = NARROW } = frame;
  const height = Math.max(300, Math.round(width * 0.55));
  const scaleFor = (key: "gain" | "risk", ends: number[]) => {
    const [least = 0, most = 0] = extent(spots, (spot) => spot[key].value);
    return scaleLinear([Math.min(0, least), most > 0 ? most : 1], ends).nice(5);
  };
  const x = scaleFor("risk", [MARGINS.marginLeft, width - MARGINS.marginRight]);
  const y = scaleFor("gain", [height - MARGINS.marginBottom, MARGINS.marginTop]);
  const axisOf = (scale: typeof x, quantity: Quantity, whole = false) => ({
    domain: scale.domain(),
    ticks: scale.ticks(width > NARROW ? 5 : 4).filter((tick) => !whole || Number.isInteger(tick)),
    tickFormat: (tick: number) => tickText(tick * scaleOf(quantity), isChance(quantity) ? "%" : ""),
    tickSize: 0,
    tickPadding: 10,
    label: meanLabel(quantity),
  });
  const pixelOf = ({ risk, gain }: Spot): Pixel => [
    Math.round(x(risk.value)),
    Math.round(y(gain.value)),
  ];
  const place = {
    x: (spot: Spot) => x.invert(pixelOf(spot)[0]),
    y: (spot: Spot) => y.invert(pixelOf(spot)[1]),
  };
  const title = (spot: Spot): string =>
    `${circleName(spot)}: ${up.label} ${spotText(spot, "gain", up)}, ${across.label} ${spotText(spot, "risk", across)}`;
  const crowd = (meets: boolean): Plot.Markish => {
    const beaten = spots.filter((spot) => !spot.unbeaten && spot.meets === meets);
    const fill = meets ? COLOURS.meets : COLOURS.misses;
    if (spots.length <= MOST_TIPS) return Plot.dot(beaten, { ...place, r: 3, fill, title });
    const apart = new Map(
      beaten.map((spot) => [
        pixelOf(spot)
          .map((each) => each >> 1)
          .join(),
        spot,
      ]),
    );
    return Plot.dot(apart.values(), { ...place, r: 1.5, fill });
  };
  const marks = letteredFront(tradeOff);
  const front = marks.map(({ spot }) => spot);
  const letters = marks.map(({ letter }) => letter);
  const pixels = placesFor(front.map(pixelOf), letters, width, height);
  const [lefts, tops] = [x, y].map((scale, n) => pixels.map((pixel) => scale.invert(pixel[n])));
  const first = result.cells[0] && circleName(result.cells[0]);
  const stroke = { stroke: COLOURS.unbeaten, strokeWidth: 1.5 };
  return plot(frame, {
    ...MARGINS,
    width,
    height,
    x: { ...axisOf(x, across, !tradeOff.risk), labelOffset: 38 },
    y: { ...axisOf(y, up), grid: true },
    color: { type: "identity" },
    marks: [
      crowd(false),
      crowd(true),
      Plot.line(front, { ...place, ...stroke, opacity: 0.3 }),
      Plot.link(front, {
        x1: place.x,
        y1: place.y,
        x2: lefts,
        y2: tops,
        ...stroke,
        strokeWidth: 0.6,
      }),
      Plot.dot(front, {
        ...place,
        ...stroke,
        r: 4,
        fill: ({ meets }) => (meets ? COLOURS.unbeaten : "#ffffff"),
        title,
      }),
      Plot.dot(
        spots.filter((spot) => circleName(spot) === first),
        { ...place, r: 8, stroke: INK, title },
      ),
      Plot.text(letters, {
        x: lefts,
        y: tops,
        fill: COLOURS.unbeaten,
        stroke: "#ffffff",
        strokeWidth: 5,
        fontWeight: 700,
      }),
    ],
  });
}

export function scatterGroup(result: Best, tradeOff: TradeOff): PanelGroup {
  const some = (unbeaten: boolean, meets: boolean): boolean =>
    tradeOff.spots.some((spot) => spot.unbeaten === unbeaten && spot.meets === meets);
  const entries: [shown: boolean, colour: string, symbol: string, label: string][] = [
    [some(true, true) || some(false, true), INK, RING, "the best"],
    [some(true, true), COLOURS.unbeaten, DOT, "unbeaten"],
    [some(true, false), COLOURS.unbeaten, RING, "unbeaten, but off target"],
    [some(false, true), COLOURS.meets, DOT, "beaten"],
    [some(false, false), COLOURS.misses, DOT, "beaten, and off target"],
  ];
  const lines = entries.flatMap(([shown, colour, symbol, label]) =>
    shown ? { label, colour, symbol, dash: NO_LINE } : [],
  );
  const [up, across] = axesOf(result, tradeOff);
  const label = `Every circle, by ${up.label} and ${across.label}`;
  return { key: { lines }, panels: [{ label, draw: (frame) => scatter(frame, result, tradeOff) }] };
}
