// Solves the graph of some circles: each one's totals, and the value of its best play.
import type { Range, System } from "../../systems/definition.js";
import type { SeatedCircle } from "../../systems/shared-rules.js";
import { measureNames } from "../chain/turn-runner.js";
import { isAccurate, ROUNDING, type Totals } from "../exact/estimates.js";
import { TOO_MANY } from "../graph/graph.js";
import { placeOf } from "../scorecard.js";
import { BackwardInduction } from "./backward.js";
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

/** The least and the most that a tally can be at any point of a trial: all its losses, and all its gains, on the worst path. `tally` is its index in the scores. */
function rangeOfTally(explored: CircleGraph, induction: BackwardInduction, tally: number): Range {
  const { first, end, to, label } = explored.graph;
  const amounts = explored.scoreLists.map((scores) => scores[tally]);
  const values = induction.solve([], 2, (node, totals, at) => {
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
    explored.starts.reduce((most, node) => Math.max(most, values[2 * node + side]), 0),
  );
  return [0 - losses, gains];
}

/** The circles' indices, grouped so that the system's formulas over a trial's end are the same within a group. */
function byFormulas(system: System, circles: SeatedCircle[]): number[][] {
  const { endMeasures = [], condition, play } = system;
  const formulas = [...endMeasures, condition, play?.goal];
  const groups = new Map<string, number[]>();
  for (const [index, { p }] of circles.entries()) {
    const key = formulas.map((formula) => formula?.inputs(p)).join();
    if (!groups.get(key)?.push(index)) groups.set(key, [index]);
  }
  return [...groups.values()];
}

/** Each circle's solution, or undefined where it would not be accurate. Throws `TOO_MANY` past `mostWork`. */
export function solveGraph(
  system: System,
  circles: SeatedCircle[],
  explored: CircleGraph,
  mostWork: number,
): (CircleSolution | undefined)[] {
  const induction = new BackwardInduction(explored, mostWork);
  const ranges = new Map<string, Range>(measureNames(system).events.map((name) => [name, [0, 1]]));
  const rangeOf = (score: string): Range => {
    if (!ranges.has(score))
      ranges.set(score, rangeOfTally(explored, induction, placeOf(system, score)));
    return ranges.get(score) as Range;
  };
  const solutions: (CircleSolution | undefined)[] = circles.map(() => undefined);
  for (const group of byFormulas(system, circles)) {
    const { p } = circles[group[0]];
    const columns = new Columns(system, explored.scoreLists);
    const measures = new MeasureColumns(system, p, columns, rangeOf);
    const goal = system.play && addGoal(system, p, columns, rangeOf);
    const { width } = columns;
    if (width * (explored.graph.size + explored.scoreLists.length) > MOST_VALUES) throw TOO_MANY;
    const values = induction.solve(columns.sinks(), width, updaterOf(explored, columns, goal));
    const rounding = ROUNDING + induction.rounding;
    for (const index of group) {
      const row = values.subarray(explored.starts[index] * width);
      const totals = measures.totalsIn(row, rounding);
      const worth = goal && row[goal.payoff.start];
      if (totals && isAccurate(totals) && !Number.isNaN(worth))
        solutions[index] = { totals, worth };
    }
  }
  return solutions;
}
