import type { Cell, Result } from "../../result.js";
import { resultOf } from "../../runner/assemble.js";
import { cellOf } from "../../runner/cells.js";
import { Premises } from "../../runner/premises.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { SettledCell } from "../../scenario/settle.js";

/**
 * The result of a search. Each `point` is a situation that it chose, and its `cell` has the odds
 * that were found there. The rest of the cell, and the result's assumptions, are filled in as for a
 * sweep.
 */
export function resultOfFound(
  scenario: Scenario,
  found: { point: SettledCell; cell: Cell }[],
): Result {
  const premises = new Premises(scenario);
  const cells = found.map(({ point, cell }): Cell => {
    const described = cellOf(point, premises);
    return { ...described, ...cell, variant: point.variant, params: described.params };
  });
  const simulated = cells.some((cell) => cell.status === "ok" && cell.trials);
  return resultOf(
    scenario,
    premises,
    scenario.settings.engine ?? (simulated ? "simulate" : "exact"),
    cells,
  );
}
