// Solves the graph of some circles: each one's totals, and the worth of its best play.
import type { Range, System } from "../../systems/definition.js";
import type { SeatedCircle } from "../../systems/shared-rules.js";
import { measureNames } from "../chain/turn-runner.js";
import { isAccurate, ROUNDING, type Totals } from "../exact/estimates.js";
import { TOO_MANY } from "../graph/graph.js";
import { placeOf } from "../scorecard.js";
import { Backward } from "./backward.js";
import { Columns } from "./columns.js";
import type { CircleGraph } from "./explore.js";
import { MeasureColumns } from "./measures.js";
import { addGoal, updaterOf } from "./updates.js";

/** The most values that are kept at once: 200 MB. */
const MOST_VALUES = 25_000_000;

export interface CircleSolution {
  totals: Totals;
  /** For a game with choices: the mean of what the players play for. */
  worth?: number;
}

/** The least and the most that a tally can be at any point of a trial: all its losses, and all its gains, on the worst path. */
function rangeOfTally(found: CircleGraph, backward: Backward, place: number): Range {
  const { first, end, to, label } = found.graph;
  const amounts = found.scoreLists.map((scores) => scores[place]);
  const values = backward.solve([], 2, (node, totals, at) => {
    let losses = 0;
    let gains = 0;
    for (let edge = first[node]; edge < end[node]; edge++) {
      const amount = amounts[label[edge]];
      losses = Math.max(losses, totals[2 * to[edge]] + Math.max(0, -amount));
      gains = Math.max(gains, totals[2 * to[edge] + 1] + Math.max(0, amount));
    }
    totals[at] = losses;
    totals[at + 1] = gains;
  });
  const [losses, gains] = [0, 1].map((side) =>
    found.starts.reduce((most, node) => Math.max(most, values[2 * node + side]), 0),
  );
  return [0 - losses, gains];
}

/** The places of the circles, grouped so that the system's formulas over a trial's end are the same within a group. */
function byFormulas(system: System, circles: SeatedCircle[]): number[][] {
  const { endMeasures = [], condition, play } = system;
  const formulas = [...endMeasures, condition, play?.goal];
  const groups = new Map<string, number[]>();
  for (const [place, { p }] of circles.entries()) {
    const key = formulas.map((formula) => formula?.inputs(p)).join();
    if (!groups.get(key)?.push(place)) groups.set(key, [place]);
  }
  return [...groups.values()];
}

/** There is nothing for a circle whose totals would not be accurate. It throws `TOO_MANY` if it needs more than `work`. */
export function solveGraph(
  system: System,
  circles: SeatedCircle[],
  found: CircleGraph,
  work: number,
): (CircleSolution | undefined)[] {
  const backward = new Backward(found, work);
  const ranges = new Map<string, Range>(measureNames(system).events.map((name) => [name, [0, 1]]));
  const rangeOf = (score: string): Range => {
    if (!ranges.has(score))
      ranges.set(score, rangeOfTally(found, backward, placeOf(system, score)));
    return ranges.get(score) as Range;
  };
  const solutions: (CircleSolution | undefined)[] = circles.map(() => undefined);
  for (const group of byFormulas(system, circles)) {
    const { p } = circles[group[0]];
    const columns = new Columns(system, found.scoreLists);
    const measures = new MeasureColumns(system, p, columns, rangeOf);
    const goal = system.play && addGoal(system, p, columns, rangeOf);
    const { width } = columns;
    if (width * (found.graph.size + found.scoreLists.length) > MOST_VALUES) throw TOO_MANY;
    const values = backward.solve(columns.sinks(), width, updaterOf(found, columns, goal));
    const rounding = ROUNDING + backward.rounding;
    for (const place of group) {
      const row = values.subarray(found.starts[place] * width);
      const totals = measures.totalsIn(row, rounding);
      const worth = goal && row[goal.block.start];
      if (totals && isAccurate(totals) && !Number.isNaN(worth))
        solutions[place] = { totals, worth };
    }
  }
  return solutions;
}
