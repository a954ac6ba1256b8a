import type { Trace } from "../analysis/explain.js";
import { quantitiesNamed } from "../analysis/grid.js";
import { capitalised, grouped } from "../words.js";
import { settingsIn, titleOf } from "./captions.js";
import { bulleted, flowed, paragraphs, wrapped } from "./columns.js";
import { rolesIn } from "./people.js";

/** "Collapse · Backlash · Wounds 21": how a trial ended. */
export function verdictOf({ outline, trial }: Trace): string {
  if (!trial) return "";
  const { outcome, events, tallies } = trial;
  const quantities = quantitiesNamed(outline, [outcome, ...events, ...Object.keys(tallies)]);
  return quantities
    .map(({ name, label }) => (name in tallies ? `${label} ${grouped(tallies[name])}` : label))
    .join(" · ");
}

export function traceAsText(trace: Trace): string {
  const { outline, trial } = trace;
  const [cell] = outline.cells;
  const heading = [
    titleOf(outline),
    ...(outline.description ? wrapped(outline.description) : []),
    ...flowed(settingsIn(outline, outline.fixed), " · "),
  ];
  if (cell.status === "illegal")
    return paragraphs([heading, [`The rules forbid this: ${cell.reason}.`]]);
  const opening = cell.unfunded ? `Nobody rolls: ${cell.unfunded}.` : capitalised(cell.roll ?? "");
  return paragraphs([
    heading,
    [opening].filter(Boolean),
    rolesIn(cell).flatMap((sentence) => wrapped(sentence)),
    trial?.lines.flatMap(({ kind, text }) => wrapped(text, kind === "dice" ? "      " : "  ")) ??
      [],
    [verdictOf(trace)],
    bulleted("Assumed:", outline.assumptions),
    [`Trial ${grouped(trial?.number ?? 1)} of seed ${outline.seed}.`],
  ]);
}
