// The distribution of a tally. It needs a graph of its own, whose positions carry the tally's running total.
import { sum } from "simple-statistics";
import type { Range } from "../../systems/definition.js";
import type { Situation } from "../../systems/situation.js";
import { isTrusted } from "../../systems/trust.js";
import { dropChain } from "../chain/index.js";
import { UNBOUNDED } from "../counts.js";
import { DEEP } from "../graph/explorer.js";
import { CHEAP_STATES } from "../graph/limits.js";
import type { Totals } from "./estimates.js";
import { type Solved, solve } from "./solve.js";

/** A distribution leaves out values that are rarer than this. */
const TOO_RARE_TO_LIST = 1e-15;
/** Values that add less than this share to a tally's mean absolute deviation are far inside any simulation's margin. */
const NEXT_TO_NOTHING = 1e-6;
/** No more distributions are tried once this many have proved too large. */
const MOST_REFUSED = 2;

/** The values of the tally that a graph carried, in rising order, with their chances. */
function distributionOf({ scorecard }: Solved): [value: number, chance: number][] {
  const { total } = scorecard;
  return [...scorecard.histograms[0]]
    .map(([value, chance]): [number, number] => [
      value,
      scorecard.rejected ? chance / total : chance,
    ])
    .sort(([left], [right]) => left - right);
}

function isListed([, chance]: [number, number]): boolean {
  return chance >= TOO_RARE_TO_LIST;
}

/** Each tally's distribution, where that is within the limit. A graph for each is far smaller than one for them all. */
export function distributionsOf(situation: Situation, limit: number): Totals["distributions"] {
  let refused = 0;
  const { system, context } = situation;
  return Object.entries(system.tallies ?? {}).map(([name, tally], index) => {
    const solved = refused < MOST_REFUSED && solve(situation, limit, index);
    if (typeof solved !== "object") return void refused++;
    const values = distributionOf(solved);
    // The ends of the list are the tally's true limits only if nothing was left out beyond them.
    const isComplete = solved.dropped + solved.failed === 0;
    const hasHighest = isComplete && solved.visits[DEEP] === 0;
    const hasLowest = hasHighest || (isComplete && system.deepest && !system.condition);
    const textBounds =
      !hasHighest && isTrusted(system) ? system.states?.bounds(context) : undefined;
    const range = tally.range?.(context) ?? textBounds?.get(name) ?? UNBOUNDED;
    const least = hasLowest ? values[0][0] : range[0];
    const most = hasHighest ? values[values.length - 1][0] : range[1];
    return {
      distribution: values.filter(isListed),
      ...(least > -Infinity && { least }),
      ...(most < Infinity && { most }),
    };
  });
}

/** The top of a distribution, but for values so rare that they add next to nothing to its mean. */
function likelyTop(values: [value: number, chance: number][]): number {
  const mean = sum(values.map(([value, chance]) => value * chance));
  const deviation = sum(values.map(([value, chance]) => Math.abs(value - mean) * chance));
  let beyond = 0;
  const top = values.findLast(([value, chance]) => {
    beyond += Math.abs(value - mean) * chance;
    return beyond >= NEXT_TO_NOTHING * deviation;
  });
  return (top ?? values[0])[0];
}

/** The least and the most that a tally is at all likely to come to, if that is cheap to compute. */
export function likelyRange(situation: Situation, tally: number): Range | undefined {
  try {
    const solved = solve(situation, CHEAP_STATES, tally);
    const values = typeof solved === "object" ? distributionOf(solved) : [];
    return values.length > 0
      ? [(values.find(isListed) ?? values[0])[0], likelyTop(values)]
      : undefined;
  } catch (error) {
    // Nobody asked for this, so a fault in the rules is left for the trials that really meet it.
    if (typeof error === "symbol") throw error;
    dropChain();
    return undefined;
  }
}
