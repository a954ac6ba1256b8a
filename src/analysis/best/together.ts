// The exact odds of all of a party's circles, found a leader at a time by engine/circles.

import type { AnsweredCircle } from "../../engine/batches.js";
import type { Evaluator } from "../../engine/evaluator.js";
import { MODEST_STATES, MOST_STATES } from "../../engine/graph/limits.js";
import type { LegalCell } from "../../result.js";
import { cellOf, withOdds } from "../../runner/cells.js";
import type { SettledCell } from "../../scenario/settle.js";
import type { Circle } from "../../systems/party.js";
import type { Stopper } from "../search/stopping.js";

/** The leader's seat is 0, and each helper's is 1 more than their place in the party. */
function seatsOf({ helpers }: Circle): number[] {
  return [0, ...helpers.map((place) => place + 1)];
}

/** A cell with only its facts and its odds. There may be tens of thousands, and few of them will be shown. */
function bareCell(setup: SettledCell, { facts, odds }: AnsweredCircle): LegalCell {
  const cell: LegalCell = {
    variant: setup.variant,
    case: setup.case,
    params: {},
    status: "ok",
    trials: undefined,
    roll: undefined,
    unfunded: undefined,
    remarks: undefined,
    facts,
    measures: {},
  };
  return withOdds(setup.system, cell, odds);
}

/** Gives a cell that is to be shown all that `bareCell` leaves out. */
export function fillIn(cell: LegalCell, setup: SettledCell): void {
  const { params, roll, remarks, choices } = cellOf(setup) as LegalCell;
  Object.assign(cell, { params, roll, remarks }, choices && { choices });
}

/** A bare cell for each circle that could be solved with the others of its leader, before any stop. */
export async function solveTogether(
  evaluator: Evaluator,
  stopper: Stopper,
  circles: Circle[],
  setups: SettledCell[],
): Promise<(LegalCell | undefined)[]> {
  const possible = [...circles.keys()].filter((index) => !setups[index].illegal);
  const byLeader = [...new Set(circles.map(({ leader }) => leader))].map((leader) =>
    possible.filter((index) => circles[index].leader === leader),
  );
  const groups = byLeader.map((led) =>
    led.map((index) => ({ seats: seatsOf(circles[index]), values: setups[index].values })),
  );
  // Before a simulation, exact odds only rule circles out, and so must be quick.
  const limit = evaluator.settings.engine === "simulate" ? MODEST_STATES : MOST_STATES;
  const answers: (AnsweredCircle | undefined)[][] = [];
  await stopper.attempt(() => evaluator.circles(setups[0].system, groups, { limit }, answers));
  const cells: (LegalCell | undefined)[] = circles.map(() => undefined);
  for (const [leader, led] of byLeader.entries())
    for (const [place, index] of led.entries()) {
      const answer = answers[leader]?.[place];
      if (answer) cells[index] = bareCell(setups[index], answer);
    }
  return cells;
}
