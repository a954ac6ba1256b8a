// Writes a whole document as one SVG picture, by stacking its text, tables and charts. PNG and a
// figure's PDF are made from this.

import { sum } from "simple-statistics";
import { areaOf, chartBox } from "../charts/picture/paging.js";
import {
  greyBox,
  type Picture,
  pictureFrom,
  ruleBox,
  type SvgBox,
  stacked,
  textBox,
  translated,
  widthFactor,
} from "../charts/picture/shapes.js";
import { cellText, type Document, type Table } from "../document.js";
import { FONT_SIZE, textWidth } from "../text-width.js";
import { type Fit, type FittedTable, fitTable } from "./fit.js";
import { type FlatBlock, flatBlocksOf } from "./flatten.js";
import type { Page } from "./format.js";

/**
 * In pixels: the space at each side of a cell's text, that above and below it, and the least width
 * of a picture of tables.
 */
const PADDING = 5;
const LEADING = 2.5;
const NARROWEST = 360;
const HEADINGS = { title: 12.5, chapter: 12.5, heading: 12, caption: FONT_SIZE };

/** In points: the width of a picture that has charts, unless one is given. */
const USUAL_WIDTH = (120 * 72) / 25.4;
const SCREEN_MARGIN = 14;

const widthOf = (text: string, bold = false): number =>
  textWidth(text) * widthFactor(text, bold) + 2 * PADDING;

function partBox(
  { caption, top, head, align, rows, widths, stretch }: FittedTable,
  room: number,
): SvgBox {
  const edges = [0, ...widths.map((_, i) => sum(widths.slice(0, i + 1)))];
  const right = edges[widths.length];
  const rowBox = (texts: string[], bold: boolean, greys: (number | undefined)[] = []): SvgBox => {
    const cells = texts.map((text, i) =>
      textBox(text, widths[i] - PADDING / 2, {
        bold,
        anchor: align[i] === "r" ? "end" : undefined,
      }),
    );
    const height = Math.max(FONT_SIZE + 3, ...cells.map((cell) => cell.height)) + 2 * LEADING;
    const shapes = cells.map(({ markup }, i) => {
      const x = align[i] === "r" ? edges[i + 1] - PADDING - stretch / 2 : edges[i] + PADDING;
      const grey = greys[i];
      return (
        (grey ? greyBox(edges[i], widths[i], height, grey) : "") + translated(x, LEADING, markup)
      );
    });
    return { height, markup: shapes.join("") };
  };
  const spanning = textBox(top, right - edges[1], { bold: true, anchor: "middle" });
  const boxes = [
    ruleBox(0, right, 1.3),
    ...(top
      ? [
          {
            height: spanning.height + 2 * LEADING,
            markup: translated((edges[1] + right) / 2, LEADING, spanning.markup),
          },
          ruleBox(edges[1], right, 0.4),
        ]
      : []),
    rowBox(head, true),
    ruleBox(0, right, 0.7),
    ...rows.flatMap(({ cells, opens }) => [
      ...(opens ? [ruleBox(0, right, 0.3)] : []),
      rowBox(
        cells.map(cellText),
        false,
        cells.map(({ grey }) => grey),
      ),
    ]),
    ruleBox(0, right, 1.3),
  ];
  return stacked([textBox(caption, room, { bold: true }), stacked(boxes, 0)], 4);
}

function blockBox(block: FlatBlock, fit: Fit, index: number): SvgBox {
  const { room } = fit;
  switch (block.kind) {
    case "heading":
      return textBox(block.text, room, { bold: true, size: HEADINGS[block.level] });
    case "list": {
      const items: string[] = block.items;
      return stacked(
        items.map((item) => textBox(block.look === "notes" ? item : `• ${item}`, room)),
        1,
      );
    }
    case "table":
      return stacked(
        fitTable(block, fit).map((part) => partBox(part, room)),
        12,
      );
    case "chart":
      return chartBox(block, room, `${index}-`);
    default:
      return stacked(
        block.text.split("\n").map((line) => textBox(line, room)),
        0,
      );
  }
}

/**
 * With no width given and no chart, the picture is as wide as its tables need. One for a `screen`
 * always has a margin.
 */
export function documentAsPicture(document: Document, page: Page = {}, screen = false): Picture {
  const blocks = flatBlocksOf(document);
  const [chart] = blocks.filter((block) => block.kind === "chart");
  const points = page.width ?? (chart && (chart.width ?? USUAL_WIDTH));
  const natural = (table: Table): number =>
    sum(fitTable(table, { room: table.align.includes("l") ? 720 : Infinity, widthOf })[0].widths);
  const tables = blocks.filter((block) => block.kind === "table");
  const area = points
    ? areaOf(points)
    : {
        width: Math.ceil(Math.max(NARROWEST, ...tables.map(natural))) + 1,
        margin: SCREEN_MARGIN,
        scale: 0.85,
      };
  const fit = { room: area.width, widthOf, stretched: points ? 150 : 56 };
  const whole = stacked(
    blocks.map((block, index) => blockBox(block, fit, index)),
    8,
  );
  return pictureFrom(whole, {
    ...area,
    ...(screen && { margin: SCREEN_MARGIN }),
    label: document.title,
    grey: chart?.grey,
  });
}

export function write(document: Document, page: Page = {}): string {
  return documentAsPicture(document, page).svg;
}

export function writePicture({ svg }: Picture): string {
  return svg;
}
