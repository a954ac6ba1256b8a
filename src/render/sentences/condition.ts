// Notes on what a result's figures assume. With `--when`, only the trials that meet a condition are
// counted. In a game with choices, the players play in some way. Either can leave a cell with no
// figures.

import { conditionName, conditionOf, figureOf } from "../../analysis/figures/figure.js";
import { figureText, withMargin } from "../../analysis/figures/figure-text.js";
import { UNMET_MARKS, UNMET_REASONS, whyNoFigures } from "../../analysis/figures/unmet.js";
import { type Result, type Unmet, unmetIn } from "../../result.js";
import { counted } from "../../words.js";
import { playNotes } from "./play.js";

/** ", which has a chance of 12%", or the range of that over the cells. */
function chanceClause(result: Result): string {
  const [quantity] = conditionOf(result);
  const figures = result.cells
    .flatMap((cell) => figureOf(cell, quantity) ?? [])
    .sort((a, b) => a.value - b.value);
  if (figures.length === 0) return "";
  if (figures.length === 1) return `, which has a chance of ${figureText(figures[0], quantity)}`;
  const ends = [figures[0], figures[figures.length - 1]];
  const [least, most] = ends.map((figure) => withMargin(figure, quantity)[0]);
  return `, which has a chance of ${least === most ? least : `${least} to ${most}`}`;
}

/** Why some cells have no figures: one sentence for each reason. */
function missingFigureNotes({ cells }: Result): string[] {
  if (cells.length === 1) {
    const opening =
      unmetIn(cells[0]) === "exploit"
        ? "There is an exploit, and so no figures:"
        : "There are no figures, as";
    return unmetIn(cells[0]) ? [`${opening} ${whyNoFigures(cells[0])}.`] : [];
  }
  return (Object.keys(UNMET_MARKS) as Unmet[]).flatMap((unmet) => {
    const affected = cells.filter(
      (cell) => cell.status === "ok" && !cell.unfunded && cell.unmet === unmet,
    );
    if (affected.length === 0) return [];
    const opening = `In ${counted(affected.length, "cell")} ("${UNMET_MARKS[unmet]}") there are no figures`;
    if (unmet !== "exploit") return `${opening}, as ${UNMET_REASONS[unmet]}.`;
    const [firstReason, secondReason] = new Set(affected.map(whyNoFigures));
    return secondReason
      ? `${opening}. In the first of them, ${firstReason}.`
      : `${opening}, as ${firstReason}.`;
  });
}

/**
 * Says how the players choose, what the condition is and how likely, and why any cell has no
 * figures. The figures would mislead without these, so they are printed even if the user gives
 * footnotes of their own.
 */
export function conditionNotes(whole: Result): string[] {
  // In a result of `sensitivity`, only the first cell is the situation that was asked about.
  const result = "sensitivity" in whole ? { ...whole, cells: whole.cells.slice(0, 1) } : whole;
  const conditional =
    result.when === undefined
      ? []
      : `Conditional on ${conditionName(result)}${chanceClause(result)}: only the trials that meet it are counted.`;
  return [playNotes(result), conditional, missingFigureNotes(result)].flat();
}

/**
 * A measure's label with the condition, for a heading that may be read with no note: "Wounds when
 * Backlash".
 */
export function labelWithCondition(result: Result, label: string): string {
  return result.when === undefined ? label : `${label} when ${conditionName(result)}`;
}
