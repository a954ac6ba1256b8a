// The exact engine. It finds the graph of a situation's states, works out where the probability goes, and
// gives the totals of every measure, or else says why the graph is too large.
import type { System } from "../systems/definition.js";
import { inRulesOf } from "../systems/guards.js";
import type { Params } from "../systems/parameters.js";
import type { Situation } from "../systems/situation.js";
import { isAccurate, lossOf, TOLERANCE, type Totals } from "./bounds.js";
import { sharesCircles, totalsOfCircle } from "./circles/index.js";
import { distributionsOf } from "./exact/distributions.js";
import { solve } from "./exact/solve.js";
import { totalsOf } from "./exact/totals.js";
import { TOO_MANY } from "./graph/graph.js";
import { CHEAP_STATES, MOST_STATES } from "./graph/limits.js";
import { whyTooMany } from "./graph/refusal.js";

const LOSES_TOO_MUCH =
  "the answer turns on results that are too rare to follow, such as dice that explode dozens of times";
const ROUNDS_TOO_MUCH = "its loops have so many states that rounding could spoil the ninth decimal";

export interface Computed {
  totals?: Totals;
  /** If there are none: what in the rules made the states multiply. */
  refusal?: string;
}

/** A situation's totals from its own graph, or else a function that says why there are none. */
function totalsByGraph(situation: Situation, limit: number): Totals | (() => string) {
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

function hasRoster({ parameters }: System, params: Params): boolean {
  for (const name in params) if (params[name] && parameters[name].kind === "roster") return true;
  return false;
}

/**
 * The method for circles has far fewer states where many helpers are unlike. But a small graph is quicker
 * still, as it merges helpers who are alike and serves the next cell too, so that is tried first.
 */
function totalsByAnyMethod(situation: Situation, limit: number): Totals | (() => string) {
  const { system, params } = situation;
  const mayHelp = limit >= CHEAP_STATES && sharesCircles(system) && hasRoster(system, params);
  if (!mayHelp) return totalsByGraph(situation, limit);
  const cheap = totalsByGraph(situation, CHEAP_STATES);
  if (typeof cheap !== "function") return cheap;
  return (
    totalsOfCircle(situation, limit) ??
    (limit > CHEAP_STATES ? totalsByGraph(situation, limit) : cheap)
  );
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
      totals.spreads = distributionsOf(situation, limit);
    return { totals };
  });
}
