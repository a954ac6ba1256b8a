// Draws a chart for print: chooses how many panels share a row, and splits a chart that is taller
// than the page into several pictures.

import { at, InputError } from "../../../errors.js";
import { quoted } from "../../../words.js";
import type { Chart } from "../../document.js";
import { FONT_SIZE, textWidth } from "../../text-width.js";
import type { PanelGroup } from "../panels.js";
import { type Plate, panelWidth, plateBox } from "./plate.js";
import { type Picture, type PictureArea, pictureFrom, type SvgBox } from "./shapes.js";

/** The size of a chart's text on paper, in points. This sets the scale from pixels to points. */
const PRINTED_FONT_SIZE = 7.5;
/** No picture is laid out wider than this. A larger one is scaled up, text and all. */
const MOST_PIXELS = 780;
const MARGIN = 2;
const MOST_PANELS = 48;
/** The page, in points, for a format that has none, such as Markdown. */
const ENDLESS_PAGE = { width: (170 * 72) / 25.4, height: Infinity };

/** The area in pixels of a picture that is `points` wide on paper. */
export function areaOf(points: number): PictureArea {
  const pixels = Math.min(MOST_PIXELS, Math.floor((points * FONT_SIZE) / PRINTED_FONT_SIZE));
  return { width: pixels - 2 * MARGIN, margin: MARGIN, scale: points / pixels };
}

/** Whether an ordinary panel reads well at this many pixels. */
export function isRoomy(room: number): boolean {
  return room >= 300;
}

/** How many panels go in a row: they take as few rows as will fit, with about as many in each. */
function acrossFor(groups: PanelGroup[], width: number): number {
  const lone = groups.every(({ panels }) => panels.length === 1);
  const count = lone ? groups.length : Math.max(...groups.map(({ panels }) => panels.length));
  let most = count;
  while (most > 1 && !groups.every(({ fits = isRoomy }) => fits(panelWidth(width, most)))) most--;
  return Math.ceil(count / Math.ceil(count / most));
}

/** Draws every panel, for a picture that is `width` pixels wide. */
function plateOf({ groups, label, grey }: Chart, width: number, id: string): Plate {
  const count = groups.flatMap(({ panels }) => panels).length;
  if (count > MOST_PANELS) {
    throw new InputError(
      `that is ${count} panels, and a figure has at most ${MOST_PANELS}. Sweep fewer parameters, or fewer values`,
    );
  }
  const across = acrossFor(groups, width);
  const room = panelWidth(width, across);
  const long = groups
    .flatMap(({ axisTitles = [] }) => axisTitles)
    .find((title) => textWidth(title) > room - 20);
  if (long) {
    throw new InputError(
      `${quoted(long)} is too long for an axis of this figure. Give it a shorter label, or the figure more width`,
    );
  }
  const drawn = groups.map(({ heading, key, panels }, group) => ({
    heading,
    key,
    panels: panels.map((panel, index) => ({
      heading: panel.heading,
      chart: panel.draw({ id: `${id}chart-${group}-${index}`, label, room, fill: true, grey }),
    })),
  }));
  return { id, groups: drawn, width, across };
}

/** A whole chart, so many pixels wide. */
export function chartBox(chart: Chart, width: number, id: string): SvgBox {
  return plateBox(plateOf(chart, width, id));
}

/**
 * A chart for a page of this size in points. One that is too tall is halved, by its groups or its
 * rows, until each part fits.
 */
export function picturesOf(chart: Chart, page = ENDLESS_PAGE): Picture[] {
  const { name, label, grey, optional } = chart;
  const area = areaOf(Math.min(chart.width ?? Infinity, page.width));
  const paged = (plate: Plate): Picture[] => {
    const picture = pictureFrom(plateBox(plate), { ...area, label, grey });
    if (picture.height <= page.height) return [picture];
    const { groups, across, id } = plate;
    const halves = <T>(all: T[], row: number): T[][] => {
      const half = row * Math.ceil(all.length / row / 2);
      return [all.slice(0, half), all.slice(half)].filter(({ length }) => length > 0);
    };
    const parts =
      groups.length > 1
        ? halves(groups, 1)
        : halves(groups[0].panels, across).map((panels) => [{ ...groups[0], panels }]);
    if (parts.length === 1)
      throw new InputError(
        "this chart is taller than a page. Give it fewer rows, or make it a table",
      );
    return parts.flatMap((part, i) => paged({ ...plate, groups: part, id: `${id}${i}-` }));
  };
  try {
    const id = name ? `${name.toLowerCase().replaceAll(" ", "-")}-` : "";
    return at(name, () => paged(plateOf(chart, area.width, id)));
  } catch (error) {
    if (optional && error instanceof InputError) return [];
    throw error;
  }
}
