// The words for a legal cell that has no figures: its `--when` condition was not met, or the
// players have an exploit, so that there is no best play.

import type { Cell, Quantity, Unmet } from "../../result.js";
import { counted } from "../../words.js";

/** What a table shows in place of a figure. */
export const UNMET_MARKS: Record<Unmet, string> = {
  impossible: "never",
  unseen: "unseen",
  "too rare": "too rare",
  exploit: "exploit",
};

export const UNMET_REASONS: Record<Unmet, string> = {
  impossible: "the condition cannot be met",
  unseen: "no trial met the condition, which may yet be possible",
  "too rare": "the condition is too rare to compute, if it can be met at all",
  exploit: "the players can gain without limit",
};

/** The mark that replaces a cell's figure for a quantity, if it needs one. */
export function unmetMark(cell: Cell, { kind, condition }: Quantity): string | undefined {
  if (cell.status !== "ok" || kind === "fact" || (condition && !cell.exploit)) return undefined;
  return cell.unmet && UNMET_MARKS[cell.unmet];
}

export function whyNoFigures(cell: Cell): string | undefined {
  if (cell.status !== "ok" || !cell.unmet) return undefined;
  if (cell.exploit) return cell.exploit;
  if (cell.unmet !== "unseen") return UNMET_REASONS[cell.unmet];
  return `the condition was never seen in ${counted(cell.trials ?? 0, "trial")}, though it may be possible`;
}
