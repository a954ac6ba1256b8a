import { isChance } from "../analysis/grid.js";
import { changeText, formatMeasure, meanLabel } from "../analysis/rounding.js";
import type { Lever, Sensitivity, Step } from "../analysis/sensitivity.js";
import { worded } from "../scenario/written.js";
import type { Whose } from "../systems/parameters.js";
import { listed } from "../words.js";
import { methodOf, settingsIn, titleOf } from "./captions.js";
import { aligned, bulleted, flowed, paragraphs, wrapped } from "./columns.js";

const GROUPS: Record<Lever["group"] | Whose, string> = {
  players: "What the players choose",
  character: "What the characters bring",
  situation: "The situation",
  gm: "What the GM sets",
  "house rule": "House rules from the text or the game",
  assumed: "Assumed rulings",
};
const HALF_BAR = 16;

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

export function leverGroups({ sensitivity, glossary }: Sensitivity): LeverGroup[] {
  return Object.entries(GROUPS).flatMap(([group, heading]) => {
    const own = sensitivity.levers.filter((lever) => groupOf(lever) === group);
    const still = own.filter(({ swing }) => swing === 0);
    const idle = still.map(({ parameter }) => glossary.parameters[parameter].label);
    const sampled = still.some(({ steps }) => steps.some(({ change }) => change?.sampled));
    const rest =
      idle.length > 0
        ? `No ${sampled ? "measurable " : ""}effect from a legal step: ${listed(idle)}.`
        : undefined;
    return own.length > 0 ? [{ heading, levers: own.filter(({ swing }) => swing > 0), rest }] : [];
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

export function stepEffect({ sensitivity }: Sensitivity, { change, unfunded }: Step): string {
  if (!change) return "illegal";
  if (unfunded) return `${changeText(change, sensitivity.quantity)} (unfunded)`;
  if (change.clear) return changeText(change, sensitivity.quantity);
  return change.sampled ? "≈0" : "0";
}

export function baselineOf(result: Sensitivity): string {
  const { quantity } = result.sensitivity;
  const value = formatMeasure(result, result.cells[0], quantity.name);
  const unit = isChance(quantity) ? ", in percentage points" : "";
  return `${meanLabel(quantity)} is ${value}. Each line is the change from one step in one parameter${unit}.`;
}

export function sensitivityAsText(result: Sensitivity): string {
  const widest = result.sensitivity.levers[0]?.swing || 1;
  const tornado = ({ change }: Step): string => {
    const length = change?.clear
      ? Math.max(1, Math.round((Math.abs(change.value) / widest) * HALF_BAR))
      : 0;
    const [left, right] = (change?.value ?? 0) < 0 ? [length, 0] : [0, length];
    return `${"█".repeat(left).padStart(HALF_BAR)}│${"█".repeat(right)}`;
  };
  const groups = leverGroups(result);
  const rows = groups.map(({ levers }) =>
    levers.flatMap((lever) =>
      lever.steps.map((step, index) => [
        `  ${index === 0 ? result.glossary.parameters[lever.parameter].label : ""}`,
        stepName(result, lever, step),
        stepEffect(result, step),
        tornado(step),
      ]),
    ),
  );
  const lines = aligned(rows.flat(), "llrl");
  return paragraphs([
    [
      titleOf(result),
      ...(result.description ? wrapped(result.description) : []),
      ...flowed(settingsIn(result, result.fixed), " · "),
    ],
    wrapped(baselineOf(result)),
    ...groups.map(({ heading, rest }, index) => [
      heading,
      ...lines.splice(0, rows[index].length),
      ...(rest ? wrapped(rest, "  ") : []),
    ]),
    bulleted("Assumed:", result.assumptions),
    [`${methodOf(result)}.`],
  ]);
}
