// Sentences and columns for `solve`, which finds the least (or largest) value of one parameter that
// meets some targets, in each cell of a sweep.
//
// "Least", "none" and "best" are claims. They are made only of a cell whose search tried or ruled
// out every value, and found none too close to call.

import { cellName, dimensionsOf } from "../../analysis/figures/grid.js";
import {
  type Cell,
  type GlossaryEntry,
  isIncomparable,
  type Result,
  type Written,
} from "../../result.js";
import { worded } from "../../systems/written.js";
import { capitalised, counted, grouped, listed } from "../../words.js";
import type { CsvColumn } from "../data/csv-rows.js";
import { MARKS, type Readout } from "../table/readouts.js";

type SolveRecord = NonNullable<Result["search"]>;

const MOST_LISTED = 8;
const TOO_CLOSE = "?";
const UNTRIED = "*";

/**
 * Whether a cell's search left values untried. A result of version 0.1.0 says so only of the whole.
 */
function hasUntried(cell: Cell, search: SolveRecord): boolean {
  return cell.search ? cell.search.untried > 0 : !search.exhaustive;
}

function isProven(cell: Cell, search: SolveRecord): boolean {
  return !cell.tooClose && !hasUntried(cell, search);
}

/** "least", or for a list of choices "first". */
function extremeOf({ largest }: SolveRecord, { kind }: GlossaryEntry): string {
  if (["choice", "switch", "roster"].includes(kind)) return largest ? "last" : "first";
  return largest ? "largest" : "least";
}

/** How many values a search checked, and how many it left untried. */
function effortText({ search: evidence }: Cell, entry: GlossaryEntry): string {
  if (evidence?.firstUntried === undefined) return "not every value was tried";
  const { evaluated, ruledOut, untried, firstUntried } = evidence;
  return (
    `${counted(evaluated + ruledOut, "value")} checked; ${grouped(untried)} not tried, ` +
    `the first of them ${worded(entry, firstUntried)}`
  );
}

function tooCloseText({ tooClose = [] }: Cell, entry: GlossaryEntry): string {
  const values = tooClose.slice(0, MOST_LISTED).map((value) => worded(entry, value));
  const more = tooClose.length - values.length;
  const all = more > 0 ? [...values, `${grouped(more)} more`] : values;
  return `too close to call at ${entry.label} ${listed(all)}`;
}

/**
 * What a table shows for one cell: the value that was found, or why there is none, with a mark for
 * any doubt.
 */
function answerText(cell: Cell, search: SolveRecord, entry: GlossaryEntry): string {
  const marks = (cell.tooClose ? TOO_CLOSE : "") + (hasUntried(cell, search) ? UNTRIED : "");
  const value = worded(entry, cell.params[search.parameter]);
  if (cell.solved) return value + marks;
  if (cell.status === "illegal" && cell.incomparable) return MARKS.missing;
  if (cell.status === "illegal") return marks ? `not found${marks}` : MARKS.illegal;
  const verdict = marks ? `not found${marks}` : "none";
  if (cell.search?.nobodyRolls) return `${verdict}; nobody rolls`;
  if (cell.unmet) return verdict;
  return `${verdict}; ${cell.search?.best ? "best" : "closest seen"} ${value}`;
}

/** The column for the value that `solve` found. Any other result has none. */
export function searchReadouts({ search, cells, glossary }: Result): Readout[] {
  if (!search) return [];
  const entry = glossary.parameters[search.parameter];
  return [{ label: entry.label, text: (index) => answerText(cells[index], search, entry) }];
}

/** For the CSV that has a row for each cell. */
export function searchColumns({ search }: Result): CsvColumn[] {
  if (!search) return [];
  return [
    ["solved", (cell) => cell.solved],
    ["search-proven", (cell) => isProven(cell, search)],
    ["search-untried", (cell) => cell.search?.untried],
    ["search-first-untried", (cell) => cell.search?.firstUntried],
    ["search-too-close", (cell) => cell.tooClose?.join("; ")],
  ];
}

/** For the CSV that is laid out as a table. */
export function searchTableColumns({ search, glossary }: Result): CsvColumn[] {
  if (!search) return [];
  const entry = glossary.parameters[search.parameter];
  const solvedText = (cell: Cell): Written | undefined => {
    const doubts = [
      ...(cell.tooClose ? ["too close to call"] : []),
      ...(hasUntried(cell, search) ? [`unproven: ${effortText(cell, entry)}`] : []),
    ];
    return doubts.length > 0 ? `${cell.solved}, but ${doubts.join(", and ")}` : cell.solved;
  };
  return [
    [entry.label, (cell) => cell.params[search.parameter]],
    ["Solved", solvedText],
  ];
}

/** A note on what a mark means, and then a line for each of the first few cells that carry it. */
function markedNotes(
  result: Result,
  mark: string,
  meaning: string,
  textOf: (cell: Cell) => string | undefined,
): string[] {
  const dimensions = dimensionsOf(result);
  const marked = result.cells.flatMap((cell, index) => {
    const text = textOf(cell);
    return text ? [{ text, index }] : [];
  });
  if (marked.length === 0) return [];
  const opening = `${mark} marks ${meaning}`;
  if (dimensions.length === 0) return [`${opening}: ${marked[0].text}.`];
  const more = marked.length - MOST_LISTED;
  return [
    `${opening}.`,
    ...marked
      .slice(0, MOST_LISTED)
      .map(({ text, index }) => `${mark} ${cellName(dimensions, index)}: ${text}.`),
    ...(more > 0 ? [`${mark} Likewise at ${counted(more, "more point")}.`] : []),
  ];
}

/**
 * The footnotes of a table of `solve`: what was sought, and what each word and mark in it means.
 */
export function searchNotes(result: Result): string[] {
  const { search, cells, glossary } = result;
  if (!search) return [];
  const entry = glossary.parameters[search.parameter];
  const extreme = extremeOf(search, entry);
  const sought = `${entry.label} (${search.among ?? search.range}) that gives ${listed(search.targets)}`;
  const proven = cells.filter((cell) => isProven(cell, search));
  const missed = cells.filter((cell) => !cell.solved && !isIncomparable(cell));
  const legal = missed.filter((cell) => cell.status === "ok");
  const simulated = cells.some((cell) => cell.search?.simulated);
  const sampledDoubt = cells.some((cell) => cell.tooClose && (cell.search?.simulated ?? true));
  return [
    proven.length === cells.length
      ? `The ${extreme} ${sought}.`
      : proven.length > 0
        ? `A value of ${sought}. One with no mark is the ${extreme}.`
        : `A search for a value of ${sought}.`,
    proven.some((cell) => cell.status === "ok" && !cell.solved) &&
      '"none" means that no value does.',
    missed.some((cell) => !isProven(cell, search)) &&
      '"not found" means that no value was seen to, though one may.',
    legal.some((cell) => cell.search?.best && !cell.search.nobodyRolls && !cell.unmet) &&
      '"best" is a value that comes as close as any.',
    legal.some((cell) => cell.search?.nobodyRolls) && "A ritual that nobody rolls meets no target.",
    legal.some((cell) => cell.choices) && "A value that leaves an exploit meets no target.",
    ...markedNotes(result, UNTRIED, "a search that may have missed an answer", (cell) =>
      hasUntried(cell, search) ? effortText(cell, entry) : undefined,
    ),
    ...markedNotes(result, TOO_CLOSE, "an answer that is in doubt", (cell) =>
      cell.tooClose ? tooCloseText(cell, entry) : undefined,
    ),
    sampledDoubt && "More trials may settle what is too close to call.",
    simulated && result.engine === "exact" && "Some values that miss were judged by simulation.",
  ].filter((note) => note !== false);
}

/** For standard error: where there is no answer, and where the answer is not proven. */
export function searchWarnings({ search, cells, glossary }: Result): string[] {
  if (!search) return [];
  const entry = glossary.parameters[search.parameter];
  const say = (holds: (cell: Cell) => boolean, what: string): string[] => {
    const { length } = cells.filter(holds);
    if (length === 0) return [];
    if (cells.length > 1)
      return [`At ${grouped(length)} of the ${grouped(cells.length)} points, ${what}.`];
    const [cell] = cells;
    const why = [
      ...(hasUntried(cell, search) ? [effortText(cell, entry)] : []),
      ...(cell.tooClose ? [tooCloseText(cell, entry)] : []),
    ];
    return [`${capitalised(what)}${why.length > 0 ? `: ${why.join("; ")}` : ""}.`];
  };
  return [
    ...say((cell) => !cell.solved && isProven(cell, search), "no value meets the target"),
    ...say(
      (cell) => !cell.solved && !isProven(cell, search),
      "no value was found to meet the target, though one may",
    ),
    ...say(
      (cell) => cell.solved === true && !isProven(cell, search),
      `the value found is not proven to be the ${extremeOf(search, entry)}`,
    ),
  ];
}
