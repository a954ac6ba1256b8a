import type { JSX } from "preact";
import { render } from "preact-render-to-string";
import { greyHex } from "../charts/colour.js";
import { linesOf, textWidth } from "../lettering.js";
import type { Sheet } from "./sheet.js";
import { columnWidths, type Table } from "./table.js";

const MARGIN = 16;
const ROW = 24;
const PADDING = 9;
const SIZE = { title: 18, table: 13, note: 11 };

function widthOf(text: string): number {
  return textWidth(text, SIZE.table);
}

function columnEdges(table: Table): number[] {
  const widths = columnWidths(table, widthOf);
  const edges = [0];
  for (const width of widths) edges.push(edges[edges.length - 1] + Math.ceil(width) + 2 * PADDING);
  edges[widths.length] = Math.max(edges[widths.length], edges[1] + widthOf(table.top));
  return edges;
}

function drawn(table: Table): { width: number; height: number; shapes: JSX.Element } {
  const { caption, side, top, columns, rows } = table;
  const edges = columnEdges(table);
  const right = edges[edges.length - 1];
  const headTop = caption ? ROW : 0;
  const bodyTop = headTop + (top ? 2 : 1) * ROW;
  const height = bodyTop + rows.length * ROW;
  const rule = (y: number, from: number, weight: number): JSX.Element => (
    <line x1={from} x2={right} y1={y} y2={y} stroke="#000" stroke-width={weight} />
  );
  const words = (text: string, column: number, y: number): JSX.Element => (
    <text
      x={column === 0 ? PADDING : edges[column + 1] - PADDING}
      y={y + 16.5}
      text-anchor={column === 0 ? "start" : "end"}
    >
      {text}
    </text>
  );
  const shapes = (
    <>
      {rows.map(({ label, cells }, row) => (
        <>
          {cells.map(({ grey }, i) =>
            grey ? (
              <rect
                x={edges[i + 1]}
                y={bodyTop + row * ROW}
                width={edges[i + 2] - edges[i + 1]}
                height={ROW}
                fill={greyHex(grey)}
              />
            ) : null,
          )}
          {[label, ...cells.map(({ text }) => text)].map((text, i) =>
            words(text, i, bodyTop + row * ROW),
          )}
        </>
      ))}
      <g font-weight="bold">
        <text y={15}>{caption}</text>
        <text x={(edges[1] + right) / 2} y={headTop + 16.5} text-anchor="middle">
          {top}
        </text>
        {[side, ...columns].map((text, i) => words(text, i, bodyTop - ROW))}
      </g>
      {top && rule(headTop + ROW, edges[1], 0.5)}
      {rule(headTop, 0, 1.5)}
      {rule(bodyTop, 0, 0.75)}
      {rule(height, 0, 1.5)}
    </>
  );
  return { width: Math.max(right, widthOf(caption)), height, shapes };
}

export function sheetAsSvg({ title, description = "", tables, notes }: Sheet): string {
  const parts = tables.map(drawn);
  const inner = Math.ceil(
    parts.reduce(
      (most, { width }) => Math.max(most, width),
      Math.max(420, textWidth(title, SIZE.title)),
    ),
  );
  const opening = description ? linesOf(description, inner, SIZE.table) : [];
  let y = 36 + (description ? opening.length * 17 + 10 : 0);
  const placed = parts.map(({ height, shapes }) => {
    const group = <g transform={`translate(0 ${y})`}>{shapes}</g>;
    y += height + 20;
    return group;
  });
  const lines = notes.flatMap((note) => linesOf(note, inner, SIZE.note));
  const [width, height] = [inner + 2 * MARGIN, y + lines.length * 15 + 2 * MARGIN - 8];
  const picture = (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-family="Helvetica, Arial, sans-serif"
      font-size={SIZE.table}
    >
      <title>{title}</title>
      <rect width={width} height={height} fill="#fff" />
      <g transform={`translate(${MARGIN} ${MARGIN})`}>
        <text y={17} font-size={SIZE.title} font-weight="bold">
          {title}
        </text>
        {opening.map((line, index) => (
          <text y={42 + index * 17}>{line}</text>
        ))}
        {placed}
        {lines.map((line, index) => (
          <text y={y + index * 15} font-size={SIZE.note}>
            {line}
          </text>
        ))}
      </g>
    </svg>
  );
  return `${render(picture)}\n`;
}
