import type { Best } from "../../analysis/best/index.js";
import { checkResult } from "../../arguments.js";
import { titleOf } from "../captions.js";
import { aligned, bulleted, flowed, paragraphs, widthOf, wrapped } from "../columns.js";
import { methodNote } from "../table/notes.js";
import { layersOf, leftOutOf, ritualOf, searchOf, shownOf, verdictOf } from "./sentences.js";
import { circleListing, type Listing, partsListing } from "./tables.js";

function linesOf({ caption, head, align, rows }: Listing): string[] {
  if (rows.length === 0) return [];
  const lines = aligned([head, ...rows], align);
  const width = lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);
  return [caption, lines[0], "─".repeat(width), ...lines.slice(1)];
}

export function bestAsText(result: Best): string {
  checkResult(result);
  return paragraphs([
    [verdictOf(result), ...leftOutOf(result)].flatMap((sentence) => wrapped(sentence)),
    linesOf(circleListing(result)),
    linesOf(partsListing(result)),
    [
      titleOf(result),
      ...(result.description ? wrapped(result.description) : []),
      ...flowed(ritualOf(result), " · "),
      ...layersOf(result).flatMap((line) => wrapped(line)),
      ...wrapped(searchOf(result)),
    ],
    bulleted("Assumed:", result.assumptions),
    wrapped(methodNote(result, shownOf(result))),
  ]);
}
