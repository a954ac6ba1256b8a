import { cellName, dimensionsOf } from "../../analysis/grid.js";
import type { Cell, Result, Written } from "../../result.js";
import { worded } from "../../scenario/written.js";
import { listed } from "../../words.js";
import { type Entry, MARKS } from "./entries.js";

type Column = [heading: string, of: (cell: Cell) => Written | undefined];

const MOST_LISTED = 8;
const TOO_CLOSE = "?";
const UNSOLVED = "none";

/** The parameter that was solved for, if there is one. */
export function soughtIn({ search }: Result): string[] {
  return search ? [search.parameter] : [];
}

/** The value that `solve` found. */
export function searchEntries(result: Result): Entry[] {
  return soughtIn(result).map((parameter) => {
    const term = result.glossary.parameters[parameter];
    return {
      label: term.label,
      text(index) {
        const { status, params, solved, tooClose } = result.cells[index];
        if (status === "illegal") return MARKS.illegal;
        const value = worded(term, params[parameter]) + (tooClose ? TOO_CLOSE : "");
        return solved ? value : `${UNSOLVED}; best ${value}`;
      },
    };
  });
}

/** For the CSV that has a row for each cell. */
export function searchColumns({ search }: Result): Column[] {
  return search ? [["solved", (cell) => cell.solved]] : [];
}

/** For the CSV that is laid out as a table. */
export function searchTableColumns(result: Result): Column[] {
  return soughtIn(result).flatMap((parameter): Column[] => [
    [result.glossary.parameters[parameter].label, (cell) => cell.params[parameter]],
    ["Solved", (cell) => (cell.tooClose ? `${cell.solved}, but too close to call` : cell.solved)],
  ]);
}

export function searchNotes(result: Result): string[] {
  const { search, cells, glossary } = result;
  if (!search) return [];
  const term = glossary.parameters[search.parameter];
  const dimensions = dimensionsOf(result);
  const notes = [
    `The ${search.largest ? "largest" : "least"} ${term.label} (${search.range}) that gives ${listed(search.targets)}.`,
  ];
  if (cells.some((cell) => cell.status === "ok" && !cell.solved)) {
    notes.push(`"${UNSOLVED}" means that no value does; the one that comes closest follows.`);
  }
  const close = [...cells.entries()].filter(([, cell]) => cell.tooClose);
  for (const [index, { tooClose = [] }] of close.slice(0, MOST_LISTED)) {
    const values = listed(tooClose.slice(0, MOST_LISTED).map((value) => worded(term, value)));
    const where = dimensions.length > 0 ? `${cellName(dimensions, index)}: ` : "";
    notes.push(
      `${TOO_CLOSE} ${where}too close to call at ${term.label} ${values}. More trials may settle it.`,
    );
  }
  return notes;
}
