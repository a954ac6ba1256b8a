// Works out the size of a heatmap's cells, and where they and the labels go. Text is never shrunk:
// columns that do not fit wrap into another band of rows underneath, and if there are far too many
// the cells lose their numbers.

import { type Dimension, orderOf } from "../../../analysis/figures/grid.js";
import { roundStep } from "../../../analysis/figures/rounding.js";
import { LINE_HEIGHT, textWidth, widestOf, wrapLabels } from "../../text-width.js";
import { NARROW } from "../picture/shapes.js";
import { type Panel, THUMBNAIL } from "./plot.js";

/** A label of a row or a column, and its place along that axis. */
interface AxisTick {
  index: number;
  lines: string[];
}

/** Where a heatmap's parts go, in pixels. */
export interface HeatmapLayout {
  width: number;
  height: number;
  cellWidth: number;
  cellHeight: number;
  /** Whether the cells are too many to have a number each. */
  dense: boolean;
  /** How many columns are in each band. */
  across: number;
  bands: number;
  /** The top left corner of the cell in column `i` and row `j`. */
  corner(i: number, j: number): [x: number, y: number];
  columnTicks: AxisTick[];
  rowTicks: AxisTick[];
}

/** With more columns or rows than this, two numeric axes are drawn dense, with contours. */
const MOST_COLUMNS = 16;
export const MOST_ROWS = 26;
/** Across fewer rows or columns than this, contours say little. */
const FEWEST_FOR_CONTOURS = 6;
const MOST_BANDS = 4;
/**
 * A number may be condensed to this share of its width, so that one ">99.9" does not widen every
 * column.
 */
const CONDENSED = 0.82;
/**
 * In pixels: a row's height on a screen and in print, the size of a dense heatmap, and the right
 * margin.
 */
const ROW = 24;
const PRINTED_ROW = 20;
const DENSE = { width: 400, height: 280 };
const RIGHT = 4;

function labelsOf(dimension: Dimension): string[] {
  return orderOf(dimension).map((index) => dimension.labels[index]);
}

/**
 * The labels to show: all of them if they are words, or else round numbers at least `every` cells
 * apart.
 */
function ticksOf({ numbers }: Dimension, lines: string[][], every: number): AxisTick[] {
  const step = numbers ? roundStep(every) : 1;
  // If the axis starts at 1, then 5, 10 and so on are at the indices 4, 9 and so on.
  const phase = lines[0][0] === "1" && step > 2 ? 1 : 0;
  return lines.flatMap((each, index) => ((index + phase) % step ? [] : { index, lines: each }));
}

/** Cases name themselves, and any other axis has a title. */
export function axisTitle({ name, label }: Dimension): string {
  return name === "case" ? "" : label;
}

/** Row `j`'s place from the top. Numbers rise up the page, and words read down it. */
function rowAt({ numbers, labels }: Dimension, j: number): number {
  return numbers ? labels.length - 1 - j : j;
}

export function thumbnailLayout(x: Dimension, y: Dimension): HeatmapLayout {
  const across = x.labels.length;
  const [cellWidth, cellHeight] = [THUMBNAIL.width / across, THUMBNAIL.height / y.labels.length];
  return {
    ...THUMBNAIL,
    cellWidth,
    cellHeight,
    dense: across > MOST_COLUMNS || y.labels.length > MOST_ROWS,
    across,
    bands: 1,
    corner: (i, j) => [i * cellWidth, rowAt(y, j) * cellHeight],
    columnTicks: [],
    rowTicks: [],
  };
}

/** Fits a heatmap into its room, with whole labels and type of full size. */
export function heatmapLayout(
  { paint, room = NARROW, fill }: Pick<Panel, "paint" | "room" | "fill">,
  x: Dimension,
  y: Dimension,
): HeatmapLayout {
  const [columns, rows] = [x.labels.length, y.labels.length];
  const side = wrapLabels(labelsOf(y), y.numbers ? room : Math.min(220, room * 0.38));
  const left = side.width + 7;
  const free = room - left - RIGHT;

  const { usual, widest } = paint.numbers;
  const words = x.numbers ? [] : x.labels.flatMap((label) => label.split(" "));
  const headingWidth = x.numbers
    ? 0
    : Math.max(Math.min(90, widestOf(words)), widestOf(x.labels) / 4) + 6;
  // The narrowest that a column can be, and so how many bands all the columns need.
  const least = Math.min(free, Math.max(20, usual + 3, widest * CONDENSED + 1.5, headingWidth));
  const bandsNeeded = Math.ceil(columns / Math.floor(free / least));
  const surface =
    y.numbers !== undefined &&
    Math.min(columns, rows) >= FEWEST_FOR_CONTOURS &&
    (columns > MOST_COLUMNS || rows > MOST_ROWS);
  const dense =
    x.numbers !== undefined &&
    (surface || bandsNeeded > MOST_BANDS || (y.numbers !== undefined && rows > 2 * MOST_ROWS));
  const across = Math.ceil(columns / (dense ? 1 : bandsNeeded));
  const bands = Math.ceil(columns / across);

  // It keeps to a phone's width if it can, so that three fit across a screen.
  const onPhone = (NARROW - left - RIGHT) / across;
  const comfortable = dense ? (DENSE.width - left) / across : Math.max(widest + 4, headingWidth);
  const wanted = onPhone >= least && bands === 1 ? onPhone : Math.max(comfortable, onPhone);
  const cellWidth = fill ? free / across : Math.min(free / across, wanted);
  const cellHeight =
    dense && y.numbers
      ? Math.min(ROW, DENSE.height / rows)
      : Math.max(fill ? PRINTED_ROW : ROW, side.height + 5);

  const foot = wrapLabels(labelsOf(x), x.numbers ? room : cellWidth - 5);
  const top = axisTitle(y) ? LINE_HEIGHT + 5 : 2;
  const band = rows * cellHeight + foot.height + 12;
  const width = Math.round(left + across * cellWidth + RIGHT);
  const inside = ({ index, lines }: AxisTick): boolean =>
    left + ((index % across) + 0.5) * cellWidth + textWidth(lines[0]) / 2 <= width + 1;
  return {
    width,
    height: Math.round(top + bands * band + (axisTitle(x) ? LINE_HEIGHT : 0)),
    cellWidth,
    cellHeight,
    dense,
    across,
    bands,
    corner: (i, j) => [
      left + (i % across) * cellWidth,
      top + Math.floor(i / across) * band + rowAt(y, j) * cellHeight,
    ],
    columnTicks: ticksOf(x, foot.lines, (foot.width + 3) / cellWidth).filter(inside),
    rowTicks: ticksOf(y, side.lines, (LINE_HEIGHT + 2) / cellHeight),
  };
}
