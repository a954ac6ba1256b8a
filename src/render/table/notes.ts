// The footnotes of tables and figures.

import type { Tagged } from "../../analysis/stored/upgrade.js";
import { isIncomparable, type Quantity, type Result, unmetIn } from "../../result.js";
import type { Table } from "../document.js";
import { assumptionsForReaders } from "../sentences/labels.js";
import { remarksOnSweep, sharedRemarks } from "../sentences/remarks.js";
import { layerLines, settingsIn } from "../sentences/situation.js";
import { MARKS } from "./readouts.js";

/**
 * Explains each mark that appears in these tables. An example is in the system's own words, so
 * `examples` is false where a publisher's labels have replaced those.
 */
export function markNotes(result: Result, tables: Table[], examples = true): string[] {
  const example = (text?: string): string => (examples ? ` (for example: ${text})` : "");
  const texts = new Set(
    tables.flatMap(({ rows }) =>
      rows.flatMap(({ cells }) => cells.flatMap(({ text }) => text.split(" / "))),
    ),
  );
  const illegal = result.cells.find((cell) => cell.status === "illegal" && !isIncomparable(cell));
  const unfunded = result.cells.find((cell) => cell.status === "ok" && cell.unfunded);
  const notes: string[] = [];
  if (texts.has(MARKS.illegal) && illegal?.status === "illegal") {
    notes.push(`${MARKS.illegal} marks what the rules forbid${example(illegal.reason)}.`);
  }
  if (texts.has(MARKS.unfunded) && unfunded?.status === "ok") {
    notes.push(
      `${MARKS.unfunded} marks what is unfunded, so that nobody rolls${example(unfunded.unfunded)}.`,
    );
  }
  if (texts.has(MARKS.missing)) {
    const { glossary, variants, when, cells } = result;
    const varied = variants.length > 0;
    const meanings = [
      "a fact that does not apply",
      glossary.parameters.rules && "a figure that a variant's rules cannot give",
      varied && (when || cells.some(unmetIn)) && "a change from a base that has no figure",
      varied && glossary.parameters["play-for"] && "a change in worth between two goals",
    ];
    notes.push(`${MARKS.missing} marks ${meanings.filter(Boolean).join(", or ")}.`);
  }
  if (texts.has("≈0")) notes.push("≈0 marks a change too small to show, or to tell from zero.");
  if ([...texts].some((text) => /≈[1-9]/.test(text)))
    notes.push("≈ marks a figure rounded to tens or more, for want of trials.");
  if (texts.has("?")) notes.push("? marks a chance with too few trials for even one digit.");
  return notes;
}

export function shadingNote({ label }: Quantity): string {
  return `Shading is by ${label}: darker is higher.`;
}

/** What is the same in every cell, what each case and variant sets, and the remarks. */
export function situationNotes(result: Tagged): string[] {
  const given = settingsIn(result, result.fixed);
  const unless = result.variants.length > 0 ? ", unless changed below" : "";
  const fixed = given.length > 0 ? [`Fixed${unless}: ${given.join(", ")}.`] : [];
  if (result.kind !== "best") return [...fixed, ...layerLines(result), ...remarksOnSweep(result)];
  // `best` stores its circles as cases. Their names say enough, so only the user's cases get notes.
  return [
    ...fixed,
    ...layerLines({ ...result, cases: result.best.cases }),
    ...sharedRemarks(result),
  ];
}

/**
 * The last footnotes of anything but a book, which says these once for all its tables: the
 * assumptions and the `method`.
 */
export function closingNotes(result: Result, method: string): string[] {
  const assumed = assumptionsForReaders(result).join(" ");
  return [
    ...(assumed ? [`Assumed: ${assumed}`] : []),
    `${method} ritual-odds ${result.version}.`.trim(),
  ];
}
