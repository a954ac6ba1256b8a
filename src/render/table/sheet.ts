import { cellName, dimensionsOf, isChance, type Slice, sliceName } from "../../analysis/grid.js";
import { margin } from "../../engine/intervals.js";
import type { Quantity, Result } from "../../engine/result.js";
import { worded } from "../../scenario/written.js";
import { listed } from "../../words.js";
import { layerLines, methodOf, settingsIn, titleOf } from "../captions.js";
import { decimalsFor, fixed, scaleOf } from "../numbers.js";
import { type Entry, MARKS, shadesOf, solutionEntry, valueEntry } from "./entries.js";
import { type Layout, layoutOf, type TableOptions } from "./layout.js";

export interface TableCell {
  text: string;
  /** A grey from 0 (black) to 1 (white), light enough for black type. */
  grey?: number;
}

export interface Table {
  caption: string;
  /** The heading of the row labels, and the one that spans the columns. Either may be empty. */
  side: string;
  top: string;
  columns: string[];
  rows: { label: string; cells: TableCell[] }[];
}

/** Tables as plain text, with nothing left for a format to do but escape and arrange it. */
export interface Sheet {
  title: string;
  tables: Table[];
  notes: string[];
}

/** Five steps, which stay apart on a greyscale printer. */
const GREYS = [1, 0.94, 0.88, 0.81, 0.73];
const MOST_LISTED = 8;

export function tableOf(
  { rows, columns }: Pick<Layout, "rows" | "columns">,
  page: Slice,
  entries: Entry[],
  shades: (number | undefined)[] = [],
): Table {
  const cellOf = (index: number, parts: Entry[]): TableCell => {
    const texts = parts.map((entry) => entry.text(index));
    const marked = texts.every((text) => text === texts[0] && Object.values(MARKS).includes(text));
    const shade = parts[0] === entries[0] ? shades[index] : undefined;
    const step =
      shade === undefined ? 0 : Math.min(GREYS.length - 1, Math.floor(shade * GREYS.length));
    return {
      text: marked ? texts[0] : texts.join(" / "),
      grey: step > 0 ? GREYS[step] : undefined,
    };
  };
  const subject = columns ? entries.map(({ label }) => label).join(" / ") : "";
  return {
    caption: [subject, sliceName(page)].filter(Boolean).join(" — "),
    side: rows?.label ?? "",
    top: columns?.label ?? "",
    columns: columns?.labels ?? entries.map(({ label }) => label),
    rows: (rows?.labels ?? [""]).map((label, row) => {
      const first = page.offset + row * (rows?.stride ?? 0);
      const cells = columns
        ? columns.labels.map((_, column) => cellOf(first + column * columns.stride, entries))
        : entries.map((entry) => cellOf(first, [entry]));
      return { label, cells };
    }),
  };
}

/** What the marks in these tables mean, each with an example. */
export function markNotes(result: Result, tables: Table[]): string[] {
  const texts = new Set(
    tables.flatMap(({ rows }) =>
      rows.flatMap(({ cells }) => cells.flatMap(({ text }) => text.split(" / "))),
    ),
  );
  const illegal = result.cells.find((cell) => cell.status === "illegal");
  const unfunded = result.cells.find((cell) => cell.status === "ok" && cell.unfunded);
  const notes: string[] = [];
  if (texts.has(MARKS.illegal) && illegal) {
    notes.push(`${MARKS.illegal} marks what the rules forbid (for example: ${illegal.reason}).`);
  }
  if (texts.has(MARKS.unfunded) && unfunded?.status === "ok") {
    notes.push(
      `${MARKS.unfunded} marks what is unfunded, so that nobody rolls (for example: ${unfunded.unfunded}).`,
    );
  }
  if (texts.has(MARKS.missing)) notes.push(`${MARKS.missing} marks a fact that does not apply.`);
  if (texts.has("≈0")) notes.push("≈0 marks a change that cannot be told from zero.");
  if ([...texts].some((text) => /≈[1-9]/.test(text)))
    notes.push("≈ marks a figure rounded to tens or more, for want of trials.");
  if (texts.has("?")) notes.push("? marks a chance with too few trials for even one digit.");
  return notes;
}

/** The engine, and for a simulation how far its figures can be trusted. */
export function methodNote(result: Result, quantities: Quantity[]): string {
  const widest = (quantity: Quantity): number =>
    result.cells.reduce((most, cell) => {
      const estimate = cell.status === "ok" ? cell.measures[quantity.name] : undefined;
      return estimate ? Math.max(most, margin(estimate) * scaleOf(quantity)) : most;
    }, 0);
  const width = Math.max(0, ...quantities.filter(isChance).map(widest));
  const chances =
    width > 0
      ? `; 95% intervals of chances are within ±${fixed(width, decimalsFor(width, 1, 1))} points`
      : "";
  return `${methodOf(result)}${result.engine === "simulate" ? chances : ""}. ritual-odds ${result.version}.`;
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
    notes.push(`"${MARKS.unsolved}" means that no value does; the one that comes closest follows.`);
  }
  const close = [...cells.entries()].filter(([, cell]) => cell.tooClose);
  for (const [index, { tooClose = [] }] of close.slice(0, MOST_LISTED)) {
    const values = listed(tooClose.slice(0, MOST_LISTED).map((value) => worded(term, value)));
    const where = dimensions.length > 0 ? `${cellName(dimensions, index)}: ` : "";
    notes.push(
      `${MARKS.tooClose} ${where}too close to call at ${term.label} ${values}. More trials may settle it.`,
    );
  }
  return notes;
}

export function sheetOf(result: Result, options: TableOptions = {}): Sheet {
  const layout = layoutOf(result, options);
  const { quantities } = layout;
  const entries = quantities.map((quantity) => valueEntry(result, quantity, options.decimals));
  if (result.search) entries.unshift(solutionEntry(result, result.search.parameter));
  const shades = options.shade ? shadesOf(result, quantities[0]) : [];
  const tables = layout.pages.map((page) => tableOf(layout, page, entries, shades));
  const layers = layerLines(result);
  const given = settingsIn(result, result.fixed);
  const notes = [
    ...searchNotes(result),
    ...markNotes(result, tables),
    shades.length > 0 ? `Shading is by ${quantities[0].label}: darker is higher.` : "",
    given.length > 0
      ? `Fixed${layers.length > 0 ? ", unless changed below" : ""}: ${given.join(", ")}.`
      : "",
    ...layers,
    result.assumptions.length > 0 ? `Assumed: ${result.assumptions.join(" ")}` : "",
    methodNote(result, quantities),
  ];
  return { title: titleOf(result), tables, notes: notes.filter(Boolean) };
}

/** The width of the row labels and then of each column. A grid's columns are all as wide as its widest. */
export function columnWidths(table: Table, widthOf: (text: string) => number): number[] {
  const widths = [table.side, ...table.columns].map(widthOf);
  for (const row of bodyOf(table))
    for (const [i, text] of row.entries()) widths[i] = Math.max(widths[i], widthOf(text));
  const widest = widths.slice(1).reduce((most, width) => Math.max(most, width), 0);
  return widths.map((width, i) => (i > 0 && table.top ? widest : width));
}

/** A table cut into as many as it takes for each to fit `room`, given each text's width. */
export function fitted(table: Table, room: number, widthOf: (text: string) => number): Table[] {
  const [side, ...widths] = columnWidths(table, widthOf);
  const free = room - Math.min(room / 2, side);
  if (widths.reduce((sum, width) => sum + width, 0) <= free) return [table];
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  const parts = Math.ceil(widths.length / Math.max(1, Math.floor(free / widest)));
  const size = Math.ceil(widths.length / parts);
  return Array.from({ length: Math.ceil(table.columns.length / size) }, (_, part) => {
    const cut = <T>(all: T[]): T[] => all.slice(part * size, (part + 1) * size);
    return {
      ...table,
      caption: part > 0 ? `${table.caption} (continued)`.trim() : table.caption,
      columns: cut(table.columns),
      rows: table.rows.map(({ label, cells }) => ({ label, cells: cut(cells) })),
    };
  });
}

/** A table's rows of text, the row's label first. */
export function bodyOf({ rows }: Table): string[][] {
  return rows.map(({ label, cells }) => [label, ...cells.map(({ text }) => text)]);
}

/** The corner heading for a format that cannot span columns. */
export function cornerOf({ side, top }: Table): string {
  return top ? `${side && `${side} ↓ `}${top} →` : side;
}

export function greyHex(grey: number): string {
  return `#${Math.round(grey * 255)
    .toString(16)
    .repeat(3)}`;
}
