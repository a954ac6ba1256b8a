// Policy evaluation: what it is worth to play in some other way than the best, such as by a card.
// It reuses the graph on which best play was found, with the edges that are not taken cut off.
import { START } from "../graph/explorer.js";
import { Graph, VANISHING } from "../graph/graph.js";
import { MOST_STATES } from "../graph/limits.js";
import { allowanceFor } from "../graph/loop.js";
import { Solver } from "../graph/solver.js";
import { beat } from "../heartbeat.js";
import { BestPlay, type DecisionProcess } from "./best-play.js";

/**
 * How one choice is made: at `nodes[row]`, the players take the option with index `option(row)`.
 */
export interface FixedChoice {
  nodes: number[];
  option(row: number): number;
}

export interface Evaluation {
  /** −∞ if a trial might never end. */
  worth: number;
  /** By node: the mean number of times that a trial comes there. */
  visits: Float64Array;
}

/** A policy that reaches unexplored states with more than this chance is taken never to end. */
const MOST_UNFOLLOWED = 1e-6;

export class PolicyEvaluator {
  private readonly mdp: DecisionProcess;
  private readonly best: BestPlay;

  constructor(best: BestPlay) {
    this.mdp = best.mdp;
    this.best = best;
  }

  /**
   * The graph with just one edge left at each fixed choice. With `fixRest`, every other choice
   * keeps only its best edge.
   */
  private restricted(fixed: FixedChoice[], fixRest: boolean): Graph {
    const { graph, chooses } = this.mdp;
    const [first, end] = [graph.first.slice(0, graph.size), graph.end.slice(0, graph.size)];
    const take = (node: number, edge: number): void => {
      first[node] = edge;
      end[node] = edge + 1;
    };
    for (let node = START; fixRest && node < graph.size; node++)
      if (chooses[node]) take(node, this.best.taken[node]);
    for (const { nodes, option } of fixed)
      for (const [row, node] of nodes.entries()) take(node, graph.first[node] + option(row));
    beat();
    return Object.assign(new Graph(), graph, { first, end });
  }

  /** The worth when the other choices are solved again, to make the best of the fixed ones. */
  worthOf(fixed: FixedChoice[]): number {
    const graph = this.restricted(fixed, false);
    return new BestPlay({ ...this.mdp, graph }).values[START];
  }

  /** The worth and the visits when the other choices stay as they are in best play. */
  evaluate(fixed: FixedChoice[]): Evaluation {
    const { components, rewards, worths, unfollowed } = this.mdp;
    const graph = this.restricted(fixed, true);
    const allowance = allowanceFor(MOST_STATES);
    // Cutting edges can break a loop up, so its components must be found again. With no loop, the
    // order still holds.
    const solver = new Solver(
      graph,
      allowance,
      components.loops.length > 0 ? undefined : components,
    );
    // The solver gives a vanishing weight to every node, even one that this play has cut off.
    const visits = solver.visits(START).map((each) => (each < Math.sqrt(VANISHING) ? 0 : each));
    if (
      [...unfollowed].some((node) => visits[node] > MOST_UNFOLLOWED) ||
      solver.traps.some((trap) => trap.some((node) => visits[node] > 0))
    )
      return { worth: -Infinity, visits };
    const { first, end, chance, label } = graph;
    let worth = 0;
    for (let node = START; node < graph.size; node++) {
      if (visits[node] === 0) continue;
      let gain = worths[node];
      for (let edge = first[node]; edge < end[node]; edge++)
        gain += chance[edge] * rewards[label[edge]];
      worth += visits[node] * gain;
    }
    return { worth, visits };
  }
}
