// The exact odds of all of a party's circles, found a leader at a time by engine/circles.

import { exactOddsOf } from "../../engine/bounds.js";
import { sharesCircles } from "../../engine/circles/index.js";
import type { Evaluator } from "../../engine/evaluator.js";
import { CHEAP_STATES, MOST_STATES } from "../../engine/graph/limits.js";
import type { LegalCell } from "../../result.js";
import { withOdds } from "../../runner/cells.js";
import type { SettledCell } from "../../scenario/settle.js";
import type { Circle } from "../../systems/party.js";

/** The leader's seat is 0, and each helper's is 1 more than their place in the party. */
function seatsOf({ helpers }: Circle): number[] {
  return [0, ...helpers.map((place) => place + 1)];
}

/**
 * Puts a cell into `cells` for each circle that can be solved with the others of its leader. These cells
 * have only facts and odds: there may be tens of thousands, and few of them will be shown.
 */
export async function solveTogether(
  evaluator: Evaluator,
  circles: Circle[],
  setups: SettledCell[],
  cells: (LegalCell | undefined)[],
): Promise<void> {
  const [{ system, variant, case: caseName }] = setups;
  if (!sharesCircles(system)) return;
  const possible = [...circles.keys()].filter((index) => !setups[index].illegal);
  const byLeader = [...new Set(circles.map(({ leader }) => leader))].map((leader) =>
    possible.filter((index) => circles[index].leader === leader),
  );
  const asked = byLeader.map((led) =>
    led.map((index) => ({ seats: seatsOf(circles[index]), values: setups[index].values })),
  );
  // Before a simulation, exact odds only rule circles out, and so must be quick.
  const limit = evaluator.settings.engine === "simulate" ? CHEAP_STATES : MOST_STATES;
  await evaluator.circles(system, asked, limit, (leader, solved) => {
    for (const [place, found] of solved.entries()) {
      if (!found) continue;
      const cell: LegalCell = {
        variant,
        case: caseName,
        params: {},
        status: "ok",
        trials: undefined,
        roll: undefined,
        unfunded: undefined,
        remarks: undefined,
        facts: found.facts,
        measures: {},
      };
      cells[byLeader[leader][place]] = withOdds(system, cell, exactOddsOf(system, found.totals));
    }
  });
}
