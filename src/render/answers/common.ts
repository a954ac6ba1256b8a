// The start and the end that the documents of most results share.

import { dimensionsOf, isAxis } from "../../analysis/figures/grid.js";
import type { Result } from "../../result.js";
import { type Block, blocksOf, type Document, list, paragraph, section } from "../document.js";
import type { ReportOptions } from "../options.js";
import { conditionNotes } from "../sentences/condition.js";
import { figuresNote } from "../sentences/method.js";
import { layerLines, settingsIn, spanOf, titleOf } from "../sentences/situation.js";
import { closingNotes } from "../table/notes.js";
import type { RenderContext } from "./answer.js";

/** A list of cases and variants that is any longer starts folded. */
const MOST_UNFOLDED = 3;

/**
 * "Swept: dice (1, 2) × difficulty (2, 6)". A report lists its axes among its settings, and a
 * picture's chart shows them, so those have no such line.
 */
export function sweptIn(result: Result, { medium }: RenderContext): Block[] {
  const axes =
    medium === "screen" || medium === "picture" ? [] : dimensionsOf(result).filter(isAxis);
  const over = axes.map(
    (axis) => `${medium === "terminal" ? axis.name : axis.label} (${spanOf(axis)})`,
  );
  return paragraph(over.length > 0 && `Swept: ${over.join(" × ")}`);
}

/**
 * All of a document but its blocks: the result's title, description and settings, and the notes
 * that its figures depend on.
 */
export function documentStart(
  result: Result,
  { medium }: RenderContext,
  { links, answer }: ReportOptions = {},
  settings = settingsIn(result, result.fixed),
): Omit<Document, "blocks"> & { opening: Block[] } {
  const { title, description, glossary, cases } = result;
  const layers = layerLines(result);
  const conditional = conditionNotes(result);
  const start = { look: "report", title: titleOf(result) } as const;
  if (medium !== "screen") {
    const opening = blocksOf(
      paragraph(description, "description"),
      list(settings, { look: "settings" }),
      [...layers, ...conditional].map((line) => paragraph(line)),
    );
    return { ...start, opening };
  }
  const swept = dimensionsOf(result)
    .filter(isAxis)
    .map((axis) => ({ text: `${axis.label}: ${spanOf(axis)}`, marked: true }));
  const heading = `What each ${cases.length > 0 ? "case" : "variant"} sets`;
  return {
    ...start,
    maker: `ritual-odds${title ? ` · ${glossary.title}` : ""}`,
    links,
    notes: [settings.join(", "), ...layers, ...conditional, figuresNote(result)].filter(Boolean),
    opening: blocksOf(
      paragraph(answer, "verdict"),
      paragraph(description, "description"),
      list([...swept, ...settings], { look: "settings" }),
      paragraph(conditional.join(" "), "remark"),
      paragraph(figuresNote(result, true), "method"),
      layers.length > 0 &&
        section({ heading, look: "fold", open: layers.length <= MOST_UNFOLDED }, list(layers)),
    ),
  };
}

/** The end of any document but a report, which has a card for these (report/provenance.ts). */
export function assumptionsAndMethod(
  result: Result,
  { medium }: RenderContext,
  method: string,
): Block[] {
  if (medium === "terminal")
    return blocksOf(list(result.assumptions, { heading: "Assumed" }), paragraph(method));
  return list(closingNotes(result, method), { look: "notes" });
}
