// The exact engine. It finds the graph of a situation's states, works out where the probability goes, and
// gives the totals of every measure, or else says why the graph is too large.
import { inRulesOf } from "../../systems/guards.js";
import type { Situation } from "../../systems/situation.js";
import { canSolveCircles, totalsOfCircle } from "../circles/index.js";
import { TOO_MANY } from "../graph/graph.js";
import { CHEAP_STATES, MOST_STATES } from "../graph/limits.js";
import { whyTooMany } from "../graph/refusal.js";
import { distributionsOf } from "./distributions.js";
import { isAccurate, lossOf, TOLERANCE, type Totals } from "./estimates.js";
import { solve, type WhyRefused } from "./solve.js";
import { totalsOf } from "./totals.js";

/** With this many distinct helpers, engine/circles is quicker than the ordinary graph. */
const MANY_DISTINCT_HELPERS = 7;

const LOSES_TOO_MUCH =
  "the answer turns on results that are too rare to follow, such as dice that explode dozens of times";
const ROUNDS_TOO_MUCH = "its loops have so many states that rounding could spoil the ninth decimal";

export interface Computed {
  totals?: Totals;
  /** If there are no totals: what in the rules made the states multiply. */
  refusal?: string;
}

function totalsByGraph(situation: Situation, limit: number): Totals | WhyRefused {
  const solved = solve(situation, limit);
  if (typeof solved === "function") return solved;
  let totals: Totals;
  try {
    totals = totalsOf(solved);
  } catch (error) {
    if (error === TOO_MANY) return () => whyTooMany(solved.explorer);
    throw error;
  }
  if (isAccurate(totals)) return totals;
  if (solved.fault) throw solved.fault;
  return () => (lossOf(totals) > TOLERANCE / 2 ? LOSES_TOO_MUCH : ROUNDS_TOO_MUCH);
}

function distinctHelpersIn({ system, params }: Situation): number {
  let most = 0;
  for (const name in params)
    if (params[name] && system.parameters[name].kind === "roster")
      most = Math.max(most, new Set(String(params[name]).split(" ")).size);
  return most;
}

/**
 * Chooses between the ordinary graph and engine/circles. The first merges helpers who are alike, and can serve
 * the next cell too, but it doubles with each distinct helper. The second has far smaller states.
 */
function totalsByAnyMethod(situation: Situation, limit: number): Totals | WhyRefused {
  // A very small limit asks for a quick answer, and engine/circles is slow to set up.
  const mayUseCircles = limit >= CHEAP_STATES && canSolveCircles(situation.system);
  const distinct = mayUseCircles ? distinctHelpersIn(situation) : 0;
  if (distinct >= MANY_DISTINCT_HELPERS)
    return totalsOfCircle(situation, limit) ?? totalsByGraph(situation, limit);
  const totals = totalsByGraph(situation, limit);
  if (typeof totals !== "function" || distinct < 2) return totals;
  return totalsOfCircle(situation, limit) ?? totals;
}

/** Where a legal situation's probability goes, if that takes no more than `limit` states. */
export function computeExactly(
  situation: Situation,
  distribution: boolean,
  limit = MOST_STATES,
): Computed {
  return inRulesOf(situation.system, () => {
    const totals = totalsByAnyMethod(situation, limit);
    if (typeof totals === "function") return { refusal: totals() };
    if (distribution && totals.condition?.[0] !== 0)
      totals.distributions = distributionsOf(situation, limit);
    return { totals };
  });
}
