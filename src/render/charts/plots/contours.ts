// Contour lines for a dense heatmap, by d3's marching squares.

import { contours, ticks } from "d3";
import type { Paint } from "../paint.js";
import type { PlacedCell } from "./plot.js";

interface Contour {
  level: number;
  /** In cells: the middle of the first cell is at 0, 0. */
  points: [number, number][];
}

/**
 * Plot's own contour mark would run lines along the edge of every illegal cell, and through the
 * noise of a plateau that lies at a contour's level. So lines are cut where they meet a cell with
 * no value, and such levels are left out.
 */
export function contoursOf(
  cells: PlacedCell[],
  columns: number,
  { domain, noiseFloor }: Paint,
): Contour[] {
  const values = cells.map(({ interval }) => interval?.value ?? Number.NaN);
  const rows = cells.length / columns;
  const drawable = ([x, y]: [number, number]): boolean => {
    if (x < 0 || y < 0 || x > columns - 1 || y > rows - 1) return false;
    const [left, right] = [Math.floor, Math.ceil].map(
      (round) => values[round(y) * columns + round(x)],
    );
    return Math.abs(left - right) > 0 && !Number.isNaN(left + right);
  };
  const clearOfNoise = (level: number): boolean => {
    const near = values.filter((value) => Math.abs(value - level) < noiseFloor / 2).length;
    return near <= (columns + rows) * 1.5;
  };
  const levels = ticks(...domain, 6).filter(
    (level) => level > domain[0] && level < domain[1] && clearOfNoise(level),
  );
  const generator = contours().size([columns, rows]);
  return levels.flatMap((level) =>
    generator
      .contour(values, level)
      .coordinates.flat()
      .flatMap((ring) => {
        const lines: Contour["points"][] = [[]];
        for (const [x, y] of ring) {
          const point: [number, number] = [x - 0.5, y - 0.5];
          if (drawable(point)) lines[lines.length - 1].push(point);
          else lines.push([]);
        }
        return lines.filter((points) => points.length > 5).map((points) => ({ level, points }));
      }),
  );
}
