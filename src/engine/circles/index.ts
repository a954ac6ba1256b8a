// The exact odds of many circles of one leader, found together. A circle that loses a helper becomes a
// smaller circle, so they have most of their states in common. `explore.ts` finds one graph for them all,
// and `backward.ts` works from its outcomes back to every circle's start, keeping the values of `columns.ts`.
import { InputError, RunError } from "../../errors.js";
import type { Range, System } from "../../systems/definition.js";
import type { SeatedCircle } from "../../systems/shared-rules.js";
import type { Situation } from "../../systems/situation.js";
import { isTrusted } from "../../systems/trust.js";
import { isAccurate, ROUNDING, type Totals } from "../bounds.js";
import { measureNames } from "../chain/turn-runner.js";
import { TOO_MANY } from "../graph/graph.js";
import { MOST_STATES } from "../graph/limits.js";
import { placeOf } from "../scorecard.js";
import { Backward } from "./backward.js";
import { Columns } from "./columns.js";
import { type CircleGraph, exploreCircles } from "./explore.js";

/** A state here takes so many times less work than one of the ordinary exact engine, whose limits these are. */
const CHEAPER = 4;
/** For each state of the limit: how many values may be kept at once, and how many may be worked out in all. */
const KEPT_A_STATE = 12;
const WORK_A_STATE = 400;

/** The least and the most that a tally can be at any point of a trial: all its losses, and all its gains, on the worst path. */
function rangeOfTally(found: CircleGraph, backward: Backward, place: number): Range {
  const { first, end, to, label } = found.graph;
  const amounts = found.scoreLists.map((scores) => scores[place]);
  const values = backward.solve([], 2, (node, totals, row) => {
    for (let edge = first[node]; edge < end[node]; edge++) {
      const amount = amounts[label[edge]];
      row[0] = Math.max(row[0], totals[2 * to[edge]] + Math.max(0, -amount));
      row[1] = Math.max(row[1], totals[2 * to[edge] + 1] + Math.max(0, amount));
    }
  });
  const [losses, gains] = [0, 1].map((side) =>
    found.starts.reduce((most, node) => Math.max(most, values[2 * node + side]), 0),
  );
  return [0 - losses, gains];
}

/** The places of the circles, grouped so that the system's formulas over a trial's end are the same within a group. */
function byFormulas({ endMeasures = [], condition }: System, circles: SeatedCircle[]): number[][] {
  const formulas = condition ? [...endMeasures, condition] : endMeasures;
  const groups = new Map<string, number[]>();
  for (const [place, { p }] of circles.entries()) {
    const key = formulas.map((formula) => formula.inputs(p)).join();
    if (!groups.get(key)?.push(place)) groups.set(key, [place]);
  }
  return [...groups.values()];
}

function solve(
  system: System,
  circles: SeatedCircle[],
  found: CircleGraph,
  limit: number,
): (Totals | undefined)[] {
  const backward = new Backward(found, limit * WORK_A_STATE);
  const ranges = new Map(
    measureNames(system).events.map((name): [string, Range] => [name, [0, 1]]),
  );
  const rangeOf = (score: string): Range => {
    if (!ranges.has(score))
      ranges.set(score, rangeOfTally(found, backward, placeOf(system, score)));
    return ranges.get(score) as Range;
  };
  const all: (Totals | undefined)[] = circles.map(() => undefined);
  for (const group of byFormulas(system, circles)) {
    const columns = new Columns(system, circles[group[0]].p, found.scoreLists, rangeOf);
    const { width } = columns;
    if (width * (found.graph.size + found.scoreLists.length) > limit * KEPT_A_STATE) throw TOO_MANY;
    const values = backward.solve(columns.atEnds(), width, columns.updater(found));
    const rounding = ROUNDING + backward.rounding;
    for (const place of group) {
      const start = found.starts[place] * width;
      const totals = columns.totalsIn(values.subarray(start, start + width), rounding);
      if (totals && isAccurate(totals)) all[place] = totals;
    }
  }
  return all;
}

/**
 * The totals of legal circles that have one leader. It gives nothing if the system is not rule text with
 * people, if the graph passes `limit`, or if the rules have a fault. A circle that has no totals must be
 * computed by itself.
 */
export function totalsOfCircles(
  system: System,
  circles: SeatedCircle[],
  limit = MOST_STATES,
): (Totals | undefined)[] | undefined {
  // A plug-in may have replaced the turns that the text describes.
  if (!isTrusted(system) || system.play || system.unfunded) return undefined;
  try {
    const rules = system.states?.shared(circles);
    const size = Math.min(MOST_STATES, CHEAPER * limit);
    return rules && solve(system, circles, exploreCircles(system, rules, size), size);
  } catch (error) {
    // A fault may be too rare to matter, or be in only some circles. The ordinary engines can tell.
    if (error === TOO_MANY || error instanceof InputError || error instanceof RunError)
      return undefined;
    throw error;
  }
}

const OWN_SEATS = Array.from({ length: 31 }, (_, seat) => seat);

/** The same for one circle by itself. */
export function totalsOfCircle({ system, context }: Situation, limit: number): Totals | undefined {
  return totalsOfCircles(system, [{ seats: OWN_SEATS, p: context }], limit)?.[0];
}
