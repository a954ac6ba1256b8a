// The totals of every measure, from a solved graph. Outcomes and formulas are known from where trials end.
// Events and tallies are scored on edges: a tally's mean is the sum of its amounts, each times how often its
// edge is taken, and an event's chance is that of taking any edge that marks it.
import { sum } from "simple-statistics";
import { measureNames } from "../chain/turn-runner.js";
import { DEEP, type Explorer, START } from "../graph/explorer.js";
import { noUnderflow, zeros } from "../graph/graph.js";
import { netMean, ROUNDING, TOLERANCE, type Totals } from "./estimates.js";
import type { Solved } from "./solve.js";

interface LabelWeights {
  /** The labels of a graph's edges, in the order in which they first come. */
  used: number[];
  /** By label: how often such an edge is taken by a trial that goes on to meet the system's condition. */
  weights: Float64Array;
  /** By label: 1 if any such edge leads on to another turn. */
  goesOn: Float64Array;
}

function weighLabels(
  { graph, chain }: Explorer,
  visits: Float64Array,
  meetChances: Float64Array,
): LabelWeights {
  const { size, first, end, to, chance, label } = graph;
  const weights = zeros(chain.scoreLists.length);
  const goesOn = zeros(weights.length);
  const seen = zeros(weights.length);
  const used: number[] = [];
  for (let node = START; node < size; node++) {
    for (let edge = first[node], last = end[node]; edge < last; edge++) {
      const at = label[edge];
      if (at === 0) continue;
      if (seen[at]++ === 0) used.push(at);
      if (end[to[edge]] > 0) goesOn[at] = 1;
      weights[at] += noUnderflow(visits[node] * chance[edge]) * meetChances[to[edge]];
    }
  }
  return { used, weights, goesOn };
}

/** Adds the events and tallies that turns score to those that the scorecard has from the trials' ends. */
export function totalsOf({
  explorer,
  solver,
  visits,
  scorecard,
  acceptedSinks,
  ...lost
}: Solved): Totals {
  const { graph, chain } = explorer;
  const { system } = chain;
  const { outcomes, events, tallies } = measureNames(system);
  const { size } = graph;
  const scoreLists = chain.scoreLists as number[][];
  const { hits, misses, gains, losses } = scorecard;
  const atEnds = (): Float64Array => {
    const values = zeros(size);
    for (const node of acceptedSinks) values[node] = 1;
    return values;
  };
  // By node: the chance that a trial from there will meet the condition.
  const meetChances = system.condition ? solver.values(atEnds()) : zeros(size).fill(1);

  const { used, weights, goesOn } = weighLabels(explorer, visits, meetChances);
  const largest = tallies.map(() => 0);
  for (const at of used) {
    for (let tally = 0; tally < tallies.length; tally++) {
      const amount = scoreLists[at][events.length + tally];
      if (amount > 0) gains[tally] += weights[at] * amount;
      else losses[tally] -= weights[at] * amount;
      largest[tally] = Math.max(largest[tally], Math.abs(amount));
    }
  }
  for (let event = 0; event < events.length; event++) {
    // An event that is part of the position was counted by the scorecard.
    if (explorer.positions.carried.includes(event)) continue;
    const marking = used.filter((at) => scoreLists[at][event] > 0);
    if (marking.length === 0) continue;
    const labels = new Uint8Array(scoreLists.length);
    for (const at of marking) labels[at] = 1;
    // What is marked only as a trial ends is marked once at most, so its chance is a plain sum.
    const hit = marking.some((at) => goesOn[at])
      ? solver.values(zeros(size), { labels, worth: meetChances })[START]
      : sum(marking.map((at) => weights[at]));
    hits[outcomes.length + event] = hit;
    // If the event is nearly certain, the chance of missing it is solved for too: subtracting could not tell tiny from none.
    misses[outcomes.length + event] =
      hit > 0.999 * scorecard.total
        ? solver.values(atEnds(), { labels, worth: zeros(size) })[START]
        : scorecard.total - hit;
  }

  const rounding = ROUNDING + solver.rounding;
  const means = gains.map((gain, k) => netMean(gain, losses[k], rounding));
  // What a trial would have scored after a fault is unknown, so allow for 1,000 times the largest amount seen.
  const unknown = means.map((mean, k) => lost.failed * 1000 * Math.max(Math.abs(mean), largest[k]));
  if (means.some((mean, k) => unknown[k] > TOLERANCE * Math.max(scorecard.total, Math.abs(mean))))
    throw lost.fault;
  // `DEEP` has the chance that dice exploded too often to follow. It is lost, unless the system says how such trials end.
  const deep = system.deepest && !system.condition ? visits[DEEP] : 0;
  return {
    hits,
    misses,
    means,
    meanErrors: unknown.map((error, k) => error + rounding * (gains[k] + losses[k])),
    dropped: lost.dropped + (visits[DEEP] - deep),
    failed: lost.failed,
    deep,
    doubt: explorer.doubts.reduce(
      (all, [node, each]) => all + visits[node] * each,
      solver.unfinished,
    ),
    rounding,
    condition: system.condition && [scorecard.total, scorecard.rejected],
  };
}
