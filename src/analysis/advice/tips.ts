// Turns moves, and the odds after each, into the calculator's advice: the moves that clearly help,
// and what they cost.

import type { Quantity, Result } from "../../result.js";
import type { System } from "../../systems/definition.js";
import { figureOf } from "../figures/figure.js";
import type { Change } from "../figures/noise.js";
import { betterWay } from "../figures/quantities.js";
import { stepChange } from "../sensitivity.js";
import type { Move } from "./moves.js";

/** A move that is worth making. */
export interface Tip extends Move {
  change: Change;
  /** How much better it makes the quantity. */
  gain: number;
  /**
   * The fall in the first outcome, which is usually Success, if it falls. Then each harm that the
   * move introduces.
   */
  costs: [Quantity, Change][];
}

/** A gain below this fraction of the best gain is not shown. */
const LEAST_GAIN = 1e-3;

/** Whether a bad outcome falls only by turning into worse ones, which a system lists after it. */
function onlyWorsens(result: Result, index: number, quantity: Quantity): boolean {
  if (quantity.kind !== "outcome" || quantity.tone !== "bad") return false;
  const outcomes = result.glossary.quantities.filter(({ kind }) => kind === "outcome");
  const changes = outcomes
    .slice(outcomes.findIndex(({ name }) => name === quantity.name))
    .map((outcome) => stepChange(result, index, outcome)?.value ?? 0);
  return changes.reduce((sum, change) => sum + change) > 1e-6 * changes[0];
}

/** The bad tallies, such as wounds, that are 0 now and clearly above 0 after a move. */
function newHarms({ tallies }: System, result: Result, index: number): Tip["costs"] {
  return result.glossary.quantities.flatMap((harm): Tip["costs"] => {
    if (harm.kind !== "tally" || harm.tone !== "bad" || tallies?.[harm.name]?.effort) return [];
    const change = stepChange(result, index, harm);
    return change?.clear && figureOf(result.cells[0], harm)?.value === 0 ? [[harm, change]] : [];
  });
}

/**
 * The moves that fund the ritual, and then those that clearly improve `quantity`, the best first.
 * `result` has one variant for each of `moves`, in order.
 */
export function tipsOf(system: System, result: Result, moves: Move[], quantity: Quantity): Tip[] {
  const [headline] = result.glossary.quantities;
  const tips = moves.flatMap((move, at): Tip[] => {
    const index = at + 1;
    const change = stepChange(result, index, quantity);
    if (!change) return [];
    const gain = change.clear ? betterWay(quantity) * change.value : 0;
    if (move.kind === "funding") return [{ ...move, change, gain, costs: [] }];
    const headlineChange = stepChange(result, index, headline);
    const costly = headlineChange?.clear && headlineChange.value < 0;
    const hopeless = costly && figureOf(result.cells[index], headline)?.value === 0;
    if (gain <= 0 || hopeless || onlyWorsens(result, index, quantity)) return [];
    const costs = newHarms(system, result, index);
    if (costly) costs.unshift([headline, headlineChange]);
    return [{ ...move, change, gain, costs }];
  });
  const best = Math.max(...tips.map(({ gain }) => gain));
  const steps = tips
    .filter(({ kind, gain }) => kind !== "funding" && gain >= LEAST_GAIN * best)
    // Of the payments by one parameter, keep only the least that helps.
    .filter(
      ({ payment }, at, all) => !payment || all.findIndex((tip) => tip.payment === payment) === at,
    )
    .sort((a, b) => b.gain - a.gain);
  return [...tips.filter(({ kind }) => kind === "funding"), ...steps];
}
