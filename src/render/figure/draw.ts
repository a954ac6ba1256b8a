import { InputError } from "../../errors.js";
import type { Result } from "../../result.js";
import type { Chart } from "../../scenario/layout.js";
import { MOST_REPORT_CELLS } from "../../scenario/limits.js";
import { checkSize } from "../../scenario/scenario.js";
import { oneLine, quoted } from "../../words.js";
import { titleOf } from "../captions.js";
import { type Picture, type Plate, panelWidth, pictureOf } from "../charts/plate.js";
import { TYPE, textWidth } from "../lettering.js";
import { closingNotes, situationNotes } from "../table/notes.js";
import { dimensionsIn, reworded, type Wording } from "../wording.js";
import { type Subject, subjectsOf } from "./subjects.js";

export interface FigureLayout extends Wording {
  chart?: Chart;
  /** In points. */
  width: number;
  grey?: boolean;
  decimals?: number;
}

/** The size of the type in points. Past so many pixels across, the whole figure is enlarged. */
const SIZE = 7.5;
const MOST_PIXELS = 780;
const MARGIN = 2;
const MOST_PANELS = 48;

/** The charts of a result that is already in the words to print. */
export function subjectsIn(result: Result, layout: Omit<FigureLayout, "width">): Subject[] {
  checkSize(result.cells.length, MOST_REPORT_CELLS, "a figure");
  const dimensions = dimensionsIn(result, layout.labels);
  return subjectsOf({ ...layout, result, dimensions }, layout.chart);
}

/** The notes on what a figure shows. A sensitivity's variants are its bars. */
export function figureNotes(result: Result): string[] {
  return situationNotes("sensitivity" in result ? { ...result, variants: [] } : result);
}

/** How many panels make a row: as few rows as fit, which are then as full as they can be. */
function acrossFor(subjects: Subject[], width: number): number {
  const lone = subjects.every(({ panels }) => panels.length === 1);
  const count = lone ? subjects.length : Math.max(...subjects.map(({ panels }) => panels.length));
  let most = count;
  while (most > 1 && !subjects.every(({ fits }) => fits(panelWidth(width, most)))) most--;
  return Math.ceil(count / Math.ceil(count / most));
}

/** Draws some subjects to a width. It has no caption or notes yet. */
export function plateOf(
  document: Document,
  subjects: Subject[],
  { width: points, grey }: FigureLayout,
  { id = "", label }: Pick<Plate, "id" | "label">,
): Plate {
  const count = subjects.flatMap(({ panels }) => panels).length;
  if (count > MOST_PANELS) {
    throw new InputError(
      `that is ${count} panels, and a figure has at most ${MOST_PANELS}. Sweep fewer parameters, or fewer values`,
    );
  }
  const pixels = Math.min(MOST_PIXELS, Math.floor((points * TYPE) / SIZE));
  const width = pixels - 2 * MARGIN;
  const across = acrossFor(subjects, width);
  const room = panelWidth(width, across);
  const long = subjects
    .flatMap(({ titles }) => titles)
    .find((title) => textWidth(title) > room - 20);
  if (long) {
    throw new InputError(
      `${quoted(long)} is too long for an axis of this figure. Give it a shorter label, or the figure more width`,
    );
  }
  const groups = subjects.map(({ heading, key, panels }, group) => ({
    heading,
    key,
    panels: panels.map((panel, index) => ({
      heading: panel.heading,
      chart: panel.draw({
        document,
        id: `${id}chart-${group}-${index}`,
        label,
        room,
        fill: true,
        grey,
      }),
    })),
  }));
  return {
    id,
    label,
    groups,
    notes: [],
    width,
    margin: MARGIN,
    across,
    scale: points / pixels,
    grey,
  };
}

/** A plate in as many pictures as it takes for each to be at most `tallest` points high. */
export function paged(plate: Plate, tallest: number): Picture[] {
  const picture = pictureOf(plate);
  if (picture.height <= tallest) return [picture];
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
  return parts.flatMap((part, i) => paged({ ...plate, groups: part, id: `${id}${i}-` }, tallest));
}

/** A figure that stands alone, with its caption and notes in it. */
export function figureOn(document: Document, given: Result, layout: FigureLayout): Picture {
  const result = reworded(given, layout.labels);
  const subjects = subjectsIn(result, layout);
  const caption = layout.caption && oneLine(layout.caption);
  const quantities = subjects.flatMap((subject) => subject.quantities);
  return pictureOf({
    ...plateOf(document, subjects, layout, { label: caption || titleOf(result) }),
    caption,
    notes: layout.notes?.map(oneLine) ?? [
      ...figureNotes(result),
      ...closingNotes(result, quantities),
    ],
  });
}
