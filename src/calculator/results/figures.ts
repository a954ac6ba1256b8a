import { figureOf as cellFigure, type Figure } from "../../analysis/figures/figure.js";
import { changeText, figuresTogether, withMargin } from "../../analysis/figures/figure-text.js";
import { changeBetween } from "../../analysis/figures/noise.js";
import { isChance } from "../../analysis/figures/quantities.js";
import type { LegalCell, Quantity, Result } from "../../result.js";
import type { WorkState } from "../work/use-work.js";

/** The odds that the present ones are shown beside, with what they are called: "pinned" or "as written". */
export type Baseline = WorkState<Result> & { name: string };

export function firstCellIfLegal(result: Result | undefined): LegalCell | undefined {
  return result?.cells[0].status === "ok" ? result.cells[0] : undefined;
}

/**
 * A quantity's figure in a result. The result may be under other rules, in which the name means
 * another kind of thing, and then there is none.
 */
function figureIn({ cells, glossary }: Result, quantity: Quantity): Figure | undefined {
  const { kind } = glossary.quantities.find(({ name }) => name === quantity.name) ?? {};
  const alike =
    kind && (kind === quantity.kind || (isChance({ ...quantity, kind }) && isChance(quantity)));
  if (!alike) return undefined;
  const place = glossary.quantities.findIndex(({ name }) => name === quantity.name);
  return figuresTogether(glossary.quantities, (each) => cellFigure(cells[0], each))[place];
}

export function valueAndMargin(
  result: Result,
  quantity: Quantity,
): [value: string, margin: string] | undefined {
  const figure = figureIn(result, quantity);
  return figure && withMargin(figure, quantity);
}

/** The change from one result to another, if it stands out from the noise. */
export function changeFrom(baseline: Result, result: Result, quantity: Quantity): string {
  const [now, before] = [result, baseline].map((each) => figureIn(each, quantity));
  if (!now || !before) return "";
  const change = changeBetween(before, now);
  if (change.clear) return changeText(change, quantity).split(" ")[0];
  return change.sampled && change.value !== 0 ? "≈0" : "same";
}
