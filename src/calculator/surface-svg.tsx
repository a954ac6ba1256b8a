import { render } from "preact";
import { settingsIn, titleOf } from "../render/captions.js";
import { fillOf, INK, WIDE } from "../render/charts/canvas.js";
import { heatmap } from "../render/charts/heatmap.js";
import { flowed, wrapped } from "../render/columns.js";
import { textWidth } from "../render/lettering.js";
import type { Params } from "../systems/parameters.js";
import { cellAt, type Picture } from "./surface-picture.js";

const EDGE = 16;
const LINE = 16;
const RAMP = 220;

/** A surface as a file that explains itself: its title and situation, the chart, its key and its caption. */
export function surfaceSvg(picture: Picture, params: Params): string {
  const { result, x, y, paint, label, caption, blanks } = picture;
  const panel = { document, paint, offset: 0, id: "surface", label, room: WIDE };
  const marked = cellAt(picture, params);
  const chart = heatmap(panel, x, y, marked);
  const [chartWidth, chartHeight] = ["width", "height"].map((side) =>
    Number(chart.getAttribute(side)),
  );
  const title = `${titleOf(result)}: ${label}`;
  const situation = flowed(settingsIn(result, result.fixed), " · ");
  const notes = wrapped(
    `${caption}${marked === undefined ? "" : " The ring marks the situation."}`,
  );
  const chartTop = EDGE + LINE * (situation.length + 2);
  const keyTop = chartTop + chartHeight + 8;
  const notesTop = keyTop + 3 * LINE;
  const width =
    2 * EDGE +
    Math.ceil(
      Math.max(
        2 * RAMP + 60,
        chartWidth,
        textWidth(title, 16),
        ...[...situation, ...notes].map((text) => textWidth(text, 12)),
      ),
    );
  const height = notesTop + LINE * notes.length;
  const lines = (texts: string[], top: number) =>
    texts.map((text, index) => (
      <text key={text} x={EDGE} y={top + LINE * index}>
        {text}
      </text>
    ));
  const { colours = [], ticks = [] } = paint.legend ?? {};
  const holder = document.createElement("div");
  render(
    <svg
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-family="Helvetica, Arial, sans-serif"
      font-size="12"
      fill={INK}
    >
      <title>{label}</title>
      <rect width={width} height={height} fill="#fff" />
      <text x={EDGE} y={EDGE + 10} font-size="15" font-weight="bold">
        {title}
      </text>
      {lines(situation, EDGE + 2 * LINE - 2)}
      <g transform={`translate(${EDGE} ${chartTop})`} ref={(group) => void group?.append(chart)} />
      <g transform={`translate(${2 * EDGE} ${keyTop})`}>
        <linearGradient id="ramp">
          {colours.map((colour, index) => (
            <stop key={index} offset={index / (colours.length - 1)} stop-color={colour} />
          ))}
        </linearGradient>
        {paint.legend && <rect width={RAMP} height="11" fill="url(#ramp)" />}
        {ticks.map(({ at, text }) => (
          <text key={text} x={at * RAMP} y="25" text-anchor="middle">
            {text}
          </text>
        ))}
        {blanks.map(([kind, words], index) => (
          <g key={kind} transform={`translate(${(paint.legend ? RAMP + 36 : 0) + 110 * index} 0)`}>
            <rect
              width="20"
              height="13"
              stroke="#b4b9c2"
              fill={fillOf(panel, { kind, text: "" })}
            />
            <text x="26" y="11">
              {words}
            </text>
          </g>
        ))}
      </g>
      {lines(notes, notesTop)}
    </svg>,
    holder,
  );
  return new XMLSerializer().serializeToString(holder.firstChild as Node);
}
