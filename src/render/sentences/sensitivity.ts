// Sentences for `sensitivity`. A lever is one parameter, and its steps are the changes that were
// tried in it, usually one up and one down. Its swing is the largest change that a step makes to
// the measure.

import { changeText, formatMeasure, meanLabel } from "../../analysis/figures/figure-text.js";
import { isChance } from "../../analysis/figures/quantities.js";
import { UNMET_MARKS } from "../../analysis/figures/unmet.js";
import type { Lever, Sensitivity, Step } from "../../analysis/sensitivity.js";
import type { Whose } from "../../systems/parameters.js";
import { worded } from "../../systems/written.js";
import { listed } from "../../words.js";

const GROUPS: Record<Lever["group"] | Whose, string> = {
  players: "What the players choose",
  character: "What the characters bring",
  situation: "The situation",
  gm: "What the GM sets",
  "house rule": "House rules from the text or the game",
  assumed: "Assumed rulings",
};

/** The levers of one kind, such as house rules. */
export interface LeverGroup {
  heading: string;
  /** Those that change the quantity, the strongest first. */
  levers: Lever[];
  /** A sentence on those that do not, if there are any. */
  rest?: string;
}

function groupOf({ group, whose }: Lever): keyof typeof GROUPS {
  return group === "situation" ? (whose ?? group) : group;
}

type Gap = "exploit" | "condition";

/** Why a step of this lever has no figure, if any step lacks one. */
function gapOf({ steps }: Lever): Gap | undefined {
  if (steps.some(({ unmet }) => unmet === "exploit")) return "exploit";
  return steps.some(({ unmet }) => unmet) ? "condition" : undefined;
}

export function leverGroups({ sensitivity, glossary }: Sensitivity): LeverGroup[] {
  return Object.entries(GROUPS).flatMap(([group, heading]) => {
    const members = sensitivity.levers.filter((lever) => groupOf(lever) === group);
    const ineffective = members.filter(({ swing }) => swing === 0);
    const labelsOf = (gap?: Gap): string[] =>
      ineffective
        .filter((lever) => gapOf(lever) === gap)
        .map(({ parameter }) => glossary.parameters[parameter].label);
    const [idle, lost, exploited] = [labelsOf(), labelsOf("condition"), labelsOf("exploit")];
    const sampled = ineffective.some(({ steps }) => steps.some(({ change }) => change?.sampled));
    const rest =
      [
        idle.length > 0 &&
          `No ${sampled ? "measurable " : ""}effect from a legal step: ${listed(idle)}.`,
        lost.length > 0 &&
          `No figure after a step, as no trial then meets the condition: ${listed(lost)}.`,
        exploited.length > 0 && `One step opens an exploit: ${listed(exploited)}.`,
      ]
        .filter(Boolean)
        .join(" ") || undefined;
    return members.length > 0
      ? [{ heading, levers: members.filter(({ swing }) => swing > 0), rest }]
      : [];
  });
}

/** "5 → 6". */
export function stepName(
  { glossary }: Sensitivity,
  { parameter, from }: Lever,
  { to }: Step,
): string {
  return [from, to].map((value) => worded(glossary.parameters[parameter], value)).join(" → ");
}

/** A step's change in the measure, or why it has none. */
export function stepEffect(
  { sensitivity }: Sensitivity,
  { change, unfunded, unmet }: Step,
): string {
  if (unmet) return `no figure (${UNMET_MARKS[unmet]})`;
  if (!change) return "illegal";
  if (unfunded) return `${changeText(change, sensitivity.quantity)} (unfunded)`;
  if (change.clear) return changeText(change, sensitivity.quantity);
  return change.sampled ? "≈0" : "0";
}

/** The measure's value before any step, and how to read the changes. */
export function baselineOf(result: Sensitivity): string {
  const { quantity } = result.sensitivity;
  const [cell] = result.cells;
  const value = formatMeasure(result, cell, quantity.name);
  const unfunded =
    cell.status === "ok" && cell.unfunded ? `Unfunded, so nobody rolls: ${cell.unfunded}. ` : "";
  const unit = isChance(quantity) ? ", in percentage points" : "";
  return `${unfunded}${meanLabel(quantity)} is ${value}. Each line is the change from one step in one parameter${unit}.`;
}
