// How a node's row follows from the rows that its edges lead to: it is their mean where dice decide, and the
// best of them where the players choose.
import type { Objective, Range, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { measureNames } from "../chain/turn-runner.js";
import { noUnderflow, TOO_MANY } from "../graph/graph.js";
import { isAsGood, NOISE } from "../play/ties.js";
import { placeOf } from "../scorecard.js";
import type { Update } from "./backward.js";
import { type Columns, DOUBT, DROPPED, type EdgeEffect, type PayoffColumns } from "./columns.js";
import type { CircleGraph } from "./explore.js";
import { decompose } from "./formulas.js";

/** What the players play for. */
export interface GoalColumns {
  payoff: PayoffColumns;
  /** Worths that differ by no more than this are tied. */
  noise: number;
}

/** Adds the columns of the players' goal. Tallies in which it is linear become rewards on the edges. */
export function addGoal(
  system: System,
  p: Params,
  columns: Columns,
  rangeOf: (score: string) => Range,
): GoalColumns {
  const { goal, linear } = system.play as Objective;
  const reads = goal.reads.filter((name) => !linear.includes(name));
  const { ranges, valueAt } = decompose(system, { reads, of: goal.of }, p, rangeOf);
  const { outcomes } = measureNames(system);
  const rates = linear.map((name) => {
    const [none, one] = [0, 1].map((score) => valueAt(outcomes[0], new Map([[name, score]])));
    return { place: placeOf(system, name), rate: one - none };
  });
  const amountOn = (scores: number[]): number =>
    rates.reduce((all, { place, rate }) => all + rate * scores[place], 0);
  const scaledBy = columns.add({ ranges: new Map(), atEnd: () => 1 });
  const payoff = columns.add({ ranges, atEnd: valueAt, reward: { amountOn, scaledBy } });
  const stakes = columns.scoreLists
    .map(amountOn)
    .concat(payoff.columns.flatMap((each) => columns.atEnds[each]));
  return {
    payoff,
    noise: NOISE * stakes.reduce((most, stake) => Math.max(most, Math.abs(stake) || 0), 0),
  };
}

/**
 * By node: the goal's column for the scores that a trial has there. The state at a choice includes those
 * scores, so every path to it gives the same column. One pass is enough, as each node is numbered after one
 * that leads to it.
 */
function goalColumnsIn(
  explored: CircleGraph,
  effects: EdgeEffect[],
  { payoff }: GoalColumns,
): Int32Array {
  const { size, first, end, to, label } = explored.graph;
  const columns = new Int32Array(size);
  for (const node of explored.starts) columns[node] = payoff.start;
  for (let node = 0; node < size; node++) {
    for (let edge = first[node]; edge < end[node]; edge++)
      columns[to[edge]] ||= effects[label[edge]].from[columns[node]];
    const next = explored.nextPasses.get(node);
    if (next !== undefined) columns[next] ||= columns[node];
  }
  return columns;
}

/** For a node where the players choose: the first of its edges that is as good as any. */
function chooser(
  explored: CircleGraph,
  effects: EdgeEffect[],
  width: number,
  goal: GoalColumns,
): (node: number, values: Float64Array) => number {
  const { first, end, to, label } = explored.graph;
  const columns = goalColumnsIn(explored, effects, goal);
  const worthOf = (edge: number, column: number, values: Float64Array): number => {
    const { from, rewards } = effects[label[edge]];
    const earned = rewards.find((each) => each.column === column)?.amount ?? 0;
    return earned + values[to[edge] * width + from[column]];
  };
  return (node, values) => {
    let best = -Infinity;
    for (let edge = first[node]; edge < end[node]; edge++)
      best = Math.max(best, worthOf(edge, columns[node], values));
    // A worth is NaN where the goal has a fault, and then no choice can be trusted.
    if (Number.isNaN(best)) throw TOO_MANY;
    let taken = first[node];
    while (!isAsGood(worthOf(taken, columns[node], values), best, goal.noise)) taken++;
    return taken;
  };
}

export function updaterOf(explored: CircleGraph, columns: Columns, goal?: GoalColumns): Update {
  const { graph, dropped, doubts, choices } = explored;
  const { first, end, to, chance, label } = graph;
  const { width } = columns;
  const effects = explored.scoreLists.map((scores) => columns.effectOf(scores));
  const choose = goal && choices.size > 0 ? chooser(explored, effects, width, goal) : undefined;
  return (node, values, at) => {
    // Each option's edge has a chance of 1, so the one that is taken is followed as if it were the only one.
    const isChoice = choose !== undefined && choices.has(node);
    const start = isChoice ? choose(node, values) : first[node];
    const last = isChoice ? start : end[node] - 1;
    // Most nodes have two edges, so taking them in pairs makes one trip along the row.
    for (let edge = start; edge <= last; edge += 2) {
      const other = edge < last ? edge + 1 : edge;
      const chanceA = chance[edge];
      const chanceB = edge < last ? chance[other] : 0;
      const rowA = to[edge] * width;
      const rowB = to[other] * width;
      const fromA = effects[label[edge]].from;
      const fromB = effects[label[other]].from;
      for (let i = 0; i < width; i++) {
        const pair = chanceA * values[rowA + fromA[i]] + chanceB * values[rowB + fromB[i]];
        values[at + i] = noUnderflow(edge === start ? pair : values[at + i] + pair);
      }
    }
    for (let edge = start; edge <= last; edge++)
      for (const { column, amount, scaledBy } of effects[label[edge]].rewards)
        values[at + column] += noUnderflow(
          chance[edge] * amount * values[to[edge] * width + scaledBy],
        );
    values[at + DROPPED] += dropped[node];
    values[at + DOUBT] += doubts[node];
  };
}
