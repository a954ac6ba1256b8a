// What `tune` gives: the written rules beside the smallest changes that meet the targets.

import { meanLabel } from "../../analysis/figures/figure-text.js";
import { featuredOf } from "../../analysis/figures/quantities.js";
import { type Tuning, USUAL_TOP } from "../../analysis/tune/index.js";
import type { Quantity } from "../../result.js";
import { counted } from "../../words.js";
import { type Block, blocksOf, type Document, list, paragraph, section } from "../document.js";
import type { ReportOptions } from "../options.js";
import { methodNote } from "../sentences/method.js";
import {
  proposalGroups,
  type RulesSummary,
  searchEffort,
  summariesOf,
  tuningVerdict,
} from "../sentences/tune.js";
import type { RenderContext } from "./answer.js";
import { assumptionsAndMethod, documentStart, sweptIn } from "./common.js";

function summarySection({ heading, margins, effects, flag }: RulesSummary): Block {
  return section(
    { heading, print: "whole" },
    list(margins.map(({ target, met, text }) => ({ text: `${target} — ${text}.`, marked: !met }))),
    paragraph(effects, "note"),
    flag !== undefined && { kind: "code", text: flag },
  );
}

/**
 * One measure under the written rules and the proposals, drawn over the bands that its targets
 * allow.
 */
function chartCard(
  result: Tuning,
  quantity: Quantity,
  { charts }: RenderContext,
): Block | undefined {
  if (!charts || result.cells.length === 1) return undefined;
  const { totalPanels, ...group } = charts.targetsGroup(result, quantity);
  const targets = result.tuning.targets.filter(({ measure }) => measure === quantity.name);
  const notes = [
    ...targets.map(({ text, trend }) => `${trend ? "Target" : "Shaded target"}: ${text}.`),
    ...(group.panels.length < totalPanels
      ? [`This draws ${group.panels.length} of ${counted(totalPanels, "panel")}.`]
      : []),
  ];
  const label = meanLabel(quantity);
  return section(
    { heading: label, look: "card", print: "whole" },
    paragraph(notes.join(" ") || "This has no target.", "description"),
    { kind: "chart", label, groups: [group], notes, optional: true },
  );
}

export function tuningDocument(
  result: Tuning,
  context: RenderContext,
  options: ReportOptions = {},
): Document {
  const { medium, report } = context;
  const { targets, vary, top, question } = result.tuning;
  const start = documentStart({ ...result, variants: [] }, context, options);
  const summaries = summariesOf(result);
  const details = {
    verb: "tune",
    asked: { ...question, variants: [] },
    flags: [
      ...vary.map((text) => ["vary", text]),
      ...targets.map(({ typed }) => ["target", typed]),
      ...(top === USUAL_TOP ? [] : [["top", `${top}`]]),
    ],
    effort: searchEffort(result).join(" "),
  };
  const blocks = blocksOf(
    section({ heading: tuningVerdict(result), look: "verdict" }),
    section(
      { look: "abreast" },
      featuredOf(result).map((quantity) => chartCard(result, quantity, context)),
    ),
    medium !== "picture" && [
      section({ look: "card" }, summarySection(summaries[0])),
      proposalGroups(result).map(({ heading, places }) =>
        section(
          { heading: medium === "terminal" ? `${heading}:` : heading, look: "card" },
          places.map((place) => summarySection(summaries[place])),
        ),
      ),
    ],
    report
      ? [report.provenance(result, options.plugins, details), report.numbers(result)]
      : [
          list(searchEffort(result), { look: "notes" }),
          assumptionsAndMethod(result, context, methodNote(result, featuredOf(result))),
        ],
  );
  return { ...start, opening: [...start.opening, ...sweptIn(result, context)], blocks };
}
