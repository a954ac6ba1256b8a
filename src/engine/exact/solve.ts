// Finds one situation's graph, and how much probability comes to each of its nodes.
import { sum } from "simple-statistics";
import type { Situation } from "../../systems/situation.js";
import { endlessLoop, FAILS, GOES_ON } from "../chain/turn-runner.js";
import { DROPPED, Explorer, RAREST_FAULT, START } from "../graph/explorer.js";
import { TOO_MANY, VANISHING } from "../graph/graph.js";
import { MOST_PRUNED, NEGLIGIBLE } from "../graph/limits.js";
import { allowanceFor } from "../graph/loop.js";
import { whyTooMany } from "../graph/refusal.js";
import { Solver } from "../graph/solver.js";
import { Scorecard, scoresReadAtEnd } from "../scorecard.js";

/** Says why a graph was refused. The words take work to find, and are not always wanted. */
export type WhyRefused = () => string;

/** A graph with its solution. */
export interface Solved {
  explorer: Explorer;
  solver: Solver;
  /** By node: how often a trial comes there, on average. */
  visits: Float64Array;
  /** The probability that came to an outcome, and the sinks at which a trial meets the system's condition. */
  scorecard: Scorecard;
  acceptedSinks: number[];
  /** The probability that was not followed, the probability that met a fault in the rules, and the likeliest such fault. */
  dropped: number;
  failed: number;
  fault: Error | undefined;
}

/** Sorts the probability at a graph's sinks and traps: ended, dropped or failed. The scorecard also keeps the distribution of `tally`. */
function gather(explorer: Explorer, solver: Solver, tally?: number): Solved {
  const { graph, positions, positionOf, chain } = explorer;
  const visits = solver.visits(START);
  const scorecard = new Scorecard(chain.system, chain.p, tally === undefined ? [] : [tally]);
  const solved: Solved = {
    explorer,
    solver,
    visits,
    scorecard,
    acceptedSinks: [],
    dropped: visits[DROPPED],
    failed: 0,
    fault: undefined,
  };
  let likeliest = 0;
  const fail = (chance: number, fault: Error): void => {
    solved.failed += chance;
    if (chance > likeliest) [likeliest, solved.fault] = [chance, fault];
  };
  for (let node = START; node < graph.size; node++) {
    if (!graph.isSink(node)) continue;
    const { outcome, error } = positions.nodes[positionOf[node]];
    if (outcome === GOES_ON) solved.dropped += visits[node];
    else if (outcome === FAILS) fail(visits[node], error as Error);
    else if (scorecard.add(outcome, positions.allScoresOf(positionOf[node]), visits[node]))
      solved.acceptedSinks.push(node);
  }
  for (const trap of solver.traps) {
    const states = trap.map((node) => positions.nodes[positionOf[node]].state);
    fail(sum(trap.map((node) => visits[node])), endlessLoop(chain.system, states, chain.p));
  }
  if (solved.failed > RAREST_FAULT) throw solved.fault;
  return solved;
}

/**
 * Finds and solves a situation's graph, unless it is too large. Positions carry
 * `tally`, if it is given. Unlikely positions are left out, and if that loses too much probability, it
 * tries again with a lower cut-off.
 */
export function solve(situation: Situation, limit: number, tally?: number): Solved | WhyRefused {
  const explorer = Explorer.of(situation, scoresReadAtEnd(situation.system, tally), limit);
  const allowance = allowanceFor(limit);
  try {
    let earlier: Map<number, number> | undefined;
    for (let negligible = NEGLIGIBLE; ; negligible *= 1e-3) {
      explorer.explore(negligible, earlier);
      const solver = new Solver(explorer.graph, allowance, explorer.components);
      const solved = gather(explorer, solver, tally);
      const { scorecard, dropped, visits } = solved;
      if (!explorer.pruned || negligible < VANISHING) return solved;
      if (dropped <= MOST_PRUNED * (scorecard.total || MOST_PRUNED)) return solved;
      const found = explorer.positionOf.slice(START);
      earlier = new Map(found.map((position, index) => [position, visits[START + index]]));
    }
  } catch (error) {
    if (error === TOO_MANY) return () => whyTooMany(explorer);
    throw error;
  }
}
