// What `explain` gives: one trial, die by die.

import type { Trace } from "../../analysis/explain.js";
import { quantitiesNamed } from "../../analysis/figures/quantities.js";
import { capitalised, grouped } from "../../words.js";
import { type Block, blocksOf, list, paragraph, section } from "../document.js";
import { rolesIn } from "../sentences/people.js";
import type { Answer, RenderContext } from "./answer.js";
import { assumptionsAndMethod, documentStart } from "./common.js";

/** "Collapse · Backlash · Wounds 21": how a trial ended. */
export function trialEnding({ outline, trial }: Trace): string {
  if (!trial) return "";
  const { outcome, events, tallies } = trial;
  const quantities = quantitiesNamed(outline, [outcome, ...events, ...Object.keys(tallies)]);
  return quantities
    .map(({ name, label }) => (name in tallies ? `${label} ${grouped(tallies[name])}` : label))
    .join(" · ");
}

function blocksOfTrial(trace: Trace, context: RenderContext): Block[] {
  const { outline, trial } = trace;
  const [cell] = outline.cells;
  if (cell.status === "illegal") return paragraph(`The rules forbid this: ${cell.reason}.`);
  const lines = (trial?.lines ?? []).map(({ kind, text }) => ({ text, marked: kind === "dice" }));
  return blocksOf(
    paragraph(cell.unfunded ? `Nobody rolls: ${cell.unfunded}.` : capitalised(cell.roll ?? "")),
    rolesIn(cell).map((sentence) => paragraph(sentence)),
    list(lines, { look: "steps" }),
    section({ heading: trialEnding(trace), look: "verdict" }),
    assumptionsAndMethod(
      outline,
      context,
      `Trial ${grouped(trial?.number ?? 1)} of seed ${outline.seed}.`,
    ),
  );
}

export function traceAnswer(trace: Trace): Answer {
  return {
    forPrint: true,
    document(context) {
      const start = documentStart(trace.outline, { medium: "markup" });
      return { ...start, look: "sheet", blocks: blocksOfTrial(trace, context) };
    },
    json: () => `${JSON.stringify(trace, null, 2)}\n`,
  };
}
