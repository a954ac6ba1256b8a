import type { Quantity, Result } from "../../result.js";
import type { System } from "../../systems/definition.js";
import { figureOf } from "../figures.js";
import type { Change } from "../noise.js";
import { betterWay } from "../quantities.js";
import { stepChange } from "../sensitivity.js";
import type { Move } from "./moves.js";

/** A move that is worth making. */
export interface Tip extends Move {
  change: Change;
  /** How much better it makes the quantity. */
  gain: number;
  /** The fall in the headline outcome, if there is one, and each harm that it brings in. */
  costs: [Quantity, Change][];
}

/** A gain below this share of the best is not worth a line. */
const TRIFLE = 1e-3;

/** Whether a bad outcome falls only because the graver ones, which a system lists after it, rise as much. */
function onlyWorsens(result: Result, index: number, quantity: Quantity): boolean {
  if (quantity.kind !== "outcome" || quantity.tone !== "bad") return false;
  const outcomes = result.glossary.quantities.filter(({ kind }) => kind === "outcome");
  const changes = outcomes
    .slice(outcomes.findIndex(({ name }) => name === quantity.name))
    .map((outcome) => stepChange(result, index, outcome)?.value ?? 0);
  return changes.reduce((sum, change) => sum + change) > 1e-6 * changes[0];
}

/** The harms that are nothing as things stand, and something after a move. */
function newHarms({ tallies }: System, result: Result, index: number): Tip["costs"] {
  return result.glossary.quantities.flatMap((harm): Tip["costs"] => {
    if (harm.kind !== "tally" || harm.tone !== "bad" || tallies?.[harm.name]?.effort) return [];
    const change = stepChange(result, index, harm);
    return change?.clear && figureOf(result.cells[0], harm)?.value === 0 ? [[harm, change]] : [];
  });
}

/** The moves that fund the ritual, and then those that clearly improve `quantity`, the best first. They are `result`'s variants, in order. */
export function tipsOf(system: System, result: Result, moves: Move[], quantity: Quantity): Tip[] {
  const [headline] = result.glossary.quantities;
  const tips = moves.flatMap((move, at): Tip[] => {
    const index = at + 1;
    const change = stepChange(result, index, quantity);
    if (!change) return [];
    const gain = change.clear ? betterWay(quantity) * change.value : 0;
    if (move.kind === "funding") return [{ ...move, change, gain, costs: [] }];
    const success = stepChange(result, index, headline);
    const costly = success?.clear && success.value < 0;
    const hopeless = costly && figureOf(result.cells[index], headline)?.value === 0;
    if (gain <= 0 || hopeless || onlyWorsens(result, index, quantity)) return [];
    const costs = newHarms(system, result, index);
    if (costly) costs.unshift([headline, success]);
    return [{ ...move, change, gain, costs }];
  });
  const best = Math.max(...tips.map(({ gain }) => gain));
  const steps = tips
    .filter(({ kind, gain }) => kind !== "funding" && gain >= TRIFLE * best)
    .filter(
      ({ payment }, at, all) => !payment || all.findIndex((tip) => tip.payment === payment) === at,
    )
    .sort((a, b) => b.gain - a.gain);
  return [...tips.filter(({ kind }) => kind === "funding"), ...steps];
}
