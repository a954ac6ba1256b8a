// What `figure` gives: one chart for print, with its caption and notes.

import type { Tagged } from "../../analysis/stored/upgrade.js";
import type { Result } from "../../result.js";
import type { Layout } from "../../scenario/layout.js";
import { oneLine } from "../../words.js";
import { list } from "../document.js";
import { conditionNotes } from "../sentences/condition.js";
import { reworded } from "../sentences/labels.js";
import { methodNote } from "../sentences/method.js";
import { titleOf } from "../sentences/situation.js";
import { closingNotes, situationNotes } from "../table/notes.js";
import type { Answer } from "./answer.js";

/**
 * The notes on what a figure shows. A result of `sensitivity` stores its steps as variants, which
 * need no notes as the bars name them.
 */
export function figureNotes(result: Tagged): string[] {
  return situationNotes(result.kind === "sensitivity" ? { ...result, variants: [] } : result);
}

export function figureAnswer(given: Result, layout: Layout): Answer {
  const { caption, labels, width, grey } = layout;
  return {
    hasCharts: true,
    forPrint: true,
    document({ charts }) {
      const result = reworded(given, labels);
      const groups = charts?.figureGroups(result, layout) ?? [];
      const quantities = groups.flatMap((group) => group.quantities);
      const notes = layout.notes?.map(oneLine) ?? [
        ...figureNotes(result),
        ...closingNotes(result, methodNote(result, quantities)),
      ];
      const title = caption ? oneLine(caption) : titleOf(result);
      return {
        look: "figure",
        title,
        untitled: !caption,
        blocks: [
          { kind: "chart", label: title, groups, width, grey },
          ...list([...conditionNotes(result), ...notes], { look: "notes" }),
        ],
      };
    },
  };
}
