// A circle is the people who perform a ritual: a leader and some helpers. This finds the exact odds of many
// circles of one leader together. A circle that loses a helper becomes a smaller circle, so they have most
// of their states in common. `explore.ts` finds one graph for them all, and `solve.ts` works from its
// outcomes back to every circle's start.
import { InputError, RunError } from "../../errors.js";
import type { System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import type { SeatedCircle } from "../../systems/shared-rules.js";
import { inspect, type Situation, situationOf } from "../../systems/situation.js";
import { isTrusted } from "../../systems/trust.js";
import type { Totals } from "../exact/estimates.js";
import { TOO_MANY } from "../graph/graph.js";
import { MOST_STATES } from "../graph/limits.js";
import { beat } from "../heartbeat.js";
import { exploreCircles } from "./explore.js";
import { withShareMeasures } from "./shares.js";
import { type CircleSolution, solveGraph } from "./solve.js";

/** The nodes and edges that are allowed per state of the limit. They cost less than the ordinary engine's states. */
const SIZE_PER_STATE = 3;
/** The work of solving that is allowed per state of the limit, in values read along edges. */
const WORK_PER_STATE = 1500;

/** One of a leader's circles, as it is sent to a worker. */
export interface CircleValues extends Pick<SeatedCircle, "seats"> {
  values: Params;
}

export interface SolvedCircle extends CircleSolution {
  facts: Record<string, number>;
}

export interface CircleWork {
  /** In states of the ordinary exact engine. */
  limit?: number;
  /** Whether to measure each person's share of the tallies too. There must then be just one circle. */
  shares?: boolean;
}

/** Whether a system is rule text with people. A plug-in is left out, as it may have replaced the text's turns. */
export function canSolveCircles(system: System): boolean {
  return isTrusted(system) && system.states?.shared !== undefined;
}

/** What `work` gives, or nothing if that passes a limit or meets a fault. The ordinary engines can then say which, and whether it matters. */
function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error === TOO_MANY || error instanceof InputError || error instanceof RunError)
      return undefined;
    throw error;
  }
}

function solve(
  system: System,
  circles: SeatedCircle[],
  limit: number,
): (CircleSolution | undefined)[] {
  const rules = circles.length > 0 && system.states?.shared?.(circles);
  if (!rules) return [];
  const explored = exploreCircles(system, rules, limit * SIZE_PER_STATE);
  return solveGraph(system, circles, explored, limit * WORK_PER_STATE);
}

export function systemToSolve(
  base: System,
  circles: CircleValues[],
  { shares }: CircleWork,
): System {
  return shares ? withShareMeasures(base, circles[0].seats.map(String)) : base;
}

/**
 * Solves some circles that have one leader, of a system that `canSolveCircles`. It gives nothing at all if they
 * cannot be solved together, and nothing for one that is illegal or unfunded, or must be computed by itself.
 */
export function solveCircles(
  base: System,
  circles: CircleValues[],
  work: CircleWork = {},
): (SolvedCircle | undefined)[] | undefined {
  const { limit = MOST_STATES } = work;
  const system = systemToSolve(base, circles, work);
  return unlessRefused(() => {
    const legal = circles.flatMap(({ seats, values }, place) => {
      if (place % 256 === 0) beat();
      const situation = situationOf(system, values);
      const { illegal, unfunded, facts } = inspect(situation);
      return illegal || unfunded ? [] : { seats, p: situation.context, facts, place };
    });
    const solved: (SolvedCircle | undefined)[] = circles.map(() => undefined);
    for (const [index, solution] of solve(system, legal, limit).entries()) {
      const { place, facts } = legal[index];
      if (solution) solved[place] = { facts, ...solution };
    }
    return solved;
  });
}

/** The seats of a circle that is solved alone are 0, 1, 2 and so on. A group of people is a 31-bit mask. */
const OWN_SEATS = Array.from({ length: 31 }, (_, seat) => seat);

/** The totals of one legal and funded circle, if this method can find them within `limit`. */
export function totalsOfCircle({ system, context }: Situation, limit: number): Totals | undefined {
  return unlessRefused(() => solve(system, [{ seats: OWN_SEATS, p: context }], limit)[0]?.totals);
}
