// What `diff` gives for two printings of a book.

import { counted, listed } from "../../words.js";
import type { Answer } from "../answers/answer.js";
import { csvRows } from "../data/csv-rows.js";
import { blocksOf, list, paragraph } from "../document.js";
import type { Erratum, PrintingDiff } from "./diff.js";

function lineOf({ kind, part, was, place, caption, old, new: now }: Erratum): string {
  if (place === undefined)
    return kind === "came" ? `${part} is new: ${caption}` : `The old ${part} is gone: ${caption}`;
  const where = [was ? `${part} (was ${was})` : part, place].filter(Boolean).join(", ");
  return `${where}: ${old ?? "not printed"} → ${now ?? "not printed"}`;
}

function summaryOf({ differences, matched }: PrintingDiff): string {
  const changed = differences.filter(({ kind }) => kind === "changed");
  const all = counted(matched, "printed figure");
  if (changed.length === 0) return `Nothing changed in the ${all} that both printings have.`;
  const parts = listed([...new Set(changed.map(({ part }) => part))]);
  return `${changed.length} of ${all} changed, in ${parts}.`;
}

export function printingDiffAnswer(diff: PrintingDiff, top = Infinity): Answer {
  const differences = diff.differences.slice(0, top);
  const more = diff.differences.length - differences.length;
  const rows = differences.map((each) => [
    each.part,
    each.was,
    each.place ?? each.caption,
    each.kind,
    each.old,
    each.new,
  ]);
  return {
    forPrint: true,
    document: ({ medium }) => ({
      look: "sheet",
      title: "Since the last printing",
      untitled: medium === "terminal",
      blocks: blocksOf(
        paragraph(summaryOf(diff)),
        list(differences.map(lineOf), { look: medium === "terminal" ? "notes" : undefined }),
        paragraph(more > 0 && `And ${more} more.`),
      ),
    }),
    json: () => `${JSON.stringify({ schema: 1, ...diff, differences }, undefined, 2)}\n`,
    csv: () => csvRows([["part", "was", "place", "difference", "old", "new"], ...rows]),
  };
}
