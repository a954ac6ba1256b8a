import { figureOf } from "../../analysis/figures.js";
import { isChance } from "../../analysis/grid.js";
import { decimalsFor, fixed, scaleOf } from "../../analysis/rounding.js";
import { margin } from "../../engine/intervals.js";
import type { Quantity, Result } from "../../result.js";
import { methodOf } from "../captions.js";
import { MARKS } from "./readouts.js";
import type { Table } from "./table.js";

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
  if (texts.has("≈0")) notes.push("≈0 marks a change too small to show, or to tell from zero.");
  if ([...texts].some((text) => /≈[1-9]/.test(text)))
    notes.push("≈ marks a figure rounded to tens or more, for want of trials.");
  if (texts.has("?")) notes.push("? marks a chance with too few trials for even one digit.");
  return notes;
}

/** The engine, and for a simulation how far its figures can be trusted. */
export function methodNote(result: Result, quantities: Quantity[]): string {
  const widest = (quantity: Quantity): number =>
    result.cells.reduce((most, cell) => {
      const figure = figureOf(cell, quantity);
      return figure?.sampled ? Math.max(most, margin(figure) * scaleOf(quantity)) : most;
    }, 0);
  const width = Math.max(0, ...quantities.filter(isChance).map(widest));
  const chances =
    width > 0
      ? `; 95% intervals of chances are within ±${fixed(width, decimalsFor(width, 1, 1))} points`
      : "";
  return `${methodOf(result)}${chances}. ritual-odds ${result.version}.`;
}
