// Solves a Markov decision process: a graph in which chance picks the edge at some nodes, and the
// players at others. A node's worth is the mean of what the players gain from there on.
//
// The graph's strongly connected components are solved from the outcomes backward. A node on no
// cycle needs one visit: a mean at a roll, or a maximum at a choice. A loop is solved by policy
// iteration, which finds the worths under one policy (an edge for each choice), switches each
// choice to its best edge, and repeats until nothing changes. Only proper policies count: those
// under which a trial surely ends.
import { type Components, componentsOf } from "../graph/components.js";
import { Graph } from "../graph/graph.js";
import { MOST_STATES } from "../graph/limits.js";
import { allowanceFor, Loop, type LoopAllowance } from "../graph/loop.js";
import { beat } from "../heartbeat.js";
import { isAsGood, isTied, NOISE } from "./ties.js";

export interface DecisionProcess {
  graph: Graph;
  components: Components;
  /** By node: 1 if the players choose there. Each of its edges is then an option, in order. */
  chooses: Uint8Array;
  /** What a trial gains on an edge, by its label. */
  rewards: Float64Array;
  /**
   * By node: what a trial is worth if it ends there. It is 0 except at a sink, a node with no
   * edges.
   */
  worths: Float64Array;
  /**
   * The sinks that stand for states too unlikely to explore. Reaching one does not count as ending
   * the trial.
   */
  unfollowed: Set<number>;
}

/** Thrown with the nodes of a loop in which the players can gain for ever. */
export class Unbounded {
  readonly nodes: number[];

  constructor(nodes: number[]) {
    this.nodes = nodes;
  }
}

/**
 * Policy iteration switches option only for a relative gain above this, so that rounding cannot
 * make it cycle.
 */
const MIN_IMPROVEMENT = 1e-12;

/** By node: the edges that lead to it from within its loop. */
type InEdges = Map<number, [from: number, edge: number][]>;

/** The optimal policy of a decision process, and each node's worth under it. The constructor solves it. */
export class BestPlay {
  /** By node: its worth under best play, or −∞ if the trial might never end from there, whatever is chosen. */
  readonly values: Float64Array;
  /** By node: the edge that is taken at a choice. */
  readonly taken: Int32Array;
  readonly mdp: DecisionProcess;
  private readonly allowance: LoopAllowance;
  private readonly noise: number;

  constructor(mdp: DecisionProcess, allowance = allowanceFor(MOST_STATES)) {
    this.mdp = mdp;
    this.allowance = allowance;
    this.values = Float64Array.from(mdp.worths);
    this.taken = new Int32Array(mdp.graph.size);
    const largest = (all: number, each: number): number => Math.max(all, Math.abs(each));
    this.noise = NOISE * mdp.rewards.reduce(largest, mdp.worths.reduce(largest, 0));
    const { order, loops } = mdp.components;
    for (let at = 0, loop = 0; at < order.length; ) {
      for (const until = loops[loop]?.from ?? order.length; at < until; at++)
        this.solveNode(order[at]);
      if (at === order.length) break;
      this.solveLoop(order.slice(at, loops[loop].to));
      at = loops[loop++].to;
    }
  }

  /** The worth of taking an edge: its reward, plus the worth of where it leads. */
  worthOf(edge: number): number {
    const { graph, rewards } = this.mdp;
    return rewards[graph.label[edge]] + this.values[graph.to[edge]];
  }

  private edgesOf(node: number): number[] {
    const { first, end } = this.mdp.graph;
    return Array.from({ length: end[node] - first[node] }, (_, index) => first[node] + index);
  }

  private bestAt(node: number): number {
    const { first, end } = this.mdp.graph;
    let best = -Infinity;
    for (let edge = first[node]; edge < end[node]; edge++)
      best = Math.max(best, this.worthOf(edge));
    return best;
  }

  private isAsGood(edge: number, best: number, tolerance?: number): boolean {
    return isAsGood(this.worthOf(edge), best, this.noise, tolerance);
  }

  isBest(node: number, edge: number): boolean {
    return this.isAsGood(edge, this.values[node]);
  }

  isEqual(worth: number, other: number): boolean {
    return isTied(worth, other, this.noise);
  }

  /** A worth at a node, for a result. One that is tied with the best becomes the best, as a reader cannot allow for `noise`. */
  reported(node: number, worth: number): number {
    return this.isEqual(worth, this.values[node]) ? this.values[node] : worth;
  }

  private firstBest(node: number): number {
    const best = this.bestAt(node);
    let edge = this.mdp.graph.first[node];
    while (!this.isAsGood(edge, best)) edge++;
    return edge;
  }

  /** Solves a node that is on no cycle, once all that it leads to are solved. */
  private solveNode(node: number): void {
    const { first, end, chance } = this.mdp.graph;
    if (this.mdp.chooses[node]) {
      this.taken[node] = this.firstBest(node);
      this.values[node] = this.worthOf(this.taken[node]);
      return;
    }
    let mean = 0;
    for (let edge = first[node]; edge < end[node]; edge++)
      mean += chance[edge] * this.worthOf(edge);
    this.values[node] = mean;
  }

  /**
   * The nodes of `open` from which a trial can get out of that set along `allowed` edges, each with
   * an edge that leads nearer to the way out. It is a breadth-first search backward from the exits.
   */
  private waysOut(
    open: Set<number>,
    inEdges: InEdges,
    allowed: (node: number, edge: number) => boolean,
  ): Map<number, number> {
    const { to } = this.mdp.graph;
    const found = new Map<number, number>();
    for (const node of open) {
      const out = this.edgesOf(node).find(
        (edge) => !open.has(to[edge]) && !this.mdp.unfollowed.has(to[edge]) && allowed(node, edge),
      );
      if (out !== undefined) found.set(node, out);
    }
    for (const node of found.keys())
      for (const [from, edge] of inEdges.get(node) ?? [])
        if (open.has(from) && !found.has(from) && allowed(from, edge)) found.set(from, edge);
    return found;
  }

  /** Whether a trial can take an edge under the present policy. */
  private isFollowed(node: number, edge: number): boolean {
    return !this.mdp.chooses[node] || this.taken[node] === edge;
  }

  /**
   * Finds the nodes from which some policy surely leaves the loop, and sets `taken` to such a
   * policy. The others get a worth of −∞. Dropping a node can doom those that may roll into it, so
   * this repeats until no more are dropped.
   */
  private startProperPolicy(nodes: number[], inEdges: InEdges): Set<number> {
    const { values, mdp } = this;
    const canEnd = (edge: number): boolean => values[mdp.graph.to[edge]] > -Infinity;
    for (const open = new Set(nodes); ; ) {
      const safe = new Set(
        nodes.filter((node) => mdp.chooses[node] || this.edgesOf(node).every(canEnd)),
      );
      const found = this.waysOut(open, inEdges, (node, edge) => safe.has(node) && canEnd(edge));
      if (found.size === open.size) {
        for (const [node, edge] of found) this.taken[node] = edge;
        return open;
      }
      for (const node of open) {
        if (found.has(node)) continue;
        open.delete(node);
        values[node] = -Infinity;
      }
    }
  }

  /**
   * The traps among some stuck nodes: the closed classes, which a trial under the present policy
   * goes round for ever.
   */
  private trapsAmong(stuck: number[]): number[][] {
    const places = new Map(stuck.map((node, place) => [node, place]));
    const part = new Graph();
    for (const _ of stuck) part.addNode();
    const next = stuck.map((node) =>
      this.edgesOf(node)
        .filter(
          (edge) =>
            this.isFollowed(node, edge) && !this.mdp.unfollowed.has(this.mdp.graph.to[edge]),
        )
        .map((edge) => places.get(this.mdp.graph.to[edge]) as number),
    );
    for (const [place, some] of next.entries()) for (const to of some) part.addEdge(place, to, 1);
    const { order, loops } = componentsOf(part);
    return loops
      .map(({ from, to }) => new Set(order.slice(from, to)))
      .filter((loop) => [...loop].every((place) => next[place].every((to) => loop.has(to))))
      .map((loop) => [...loop].sort((a, b) => a - b).map((place) => stuck[place]));
  }

  /** The nodes from which a trial cannot leave the loop under the present policy. */
  private stuckNodes(open: Set<number>, inEdges: InEdges): number[] {
    const found = this.waysOut(open, inEdges, (node, edge) => this.isFollowed(node, edge));
    return [...open].filter((node) => !found.has(node));
  }

  /**
   * Policy evaluation: solves the linear equations for the worths of a loop's nodes under the
   * present policy.
   */
  private evaluate(open: Set<number>): void {
    const { graph, chooses, rewards } = this.mdp;
    const places = new Map([...open].map((node, place) => [node, place]));
    const exits: number[] = [];
    const gains = new Float64Array(open.size);
    const outs = [...open].map((node, place) => {
      const edges = new Map<number, number>();
      const [first, end] = chooses[node]
        ? [this.taken[node], this.taken[node] + 1]
        : [graph.first[node], graph.end[node]];
      exits[place] = 0;
      for (let edge = first; edge < end; edge++) {
        const [next, chance] = [places.get(graph.to[edge]), graph.chance[edge]];
        gains[place] +=
          chance * (next === undefined ? this.worthOf(edge) : rewards[graph.label[edge]]);
        if (next === undefined) exits[place] += chance;
        else if (next !== place) edges.set(next, (edges.get(next) ?? 0) + chance);
      }
      return edges;
    });
    const solved = new Loop(outs, exits, this.allowance).solve(gains, false);
    for (const [node, place] of places) this.values[node] = solved[place];
  }

  /** Policy iteration. */
  private solveLoop(nodes: number[]): void {
    const { graph, chooses } = this.mdp;
    const inEdges: InEdges = new Map(nodes.map((node) => [node, []]));
    for (const node of nodes)
      for (let edge = graph.first[node]; edge < graph.end[node]; edge++)
        inEdges.get(graph.to[edge])?.push([node, edge]);
    const open = this.startProperPolicy(nodes, inEdges);
    const choices = [...open].filter((node) => chooses[node]);
    for (let improved = open.size > 0; improved; ) {
      beat();
      this.evaluate(open);
      improved = false;
      for (const node of choices) {
        const best = this.bestAt(node);
        if (this.isAsGood(this.taken[node], best, MIN_IMPROVEMENT)) continue;
        this.taken[node] = this.edgesOf(node).find((edge) => this.worthOf(edge) === best) as number;
        improved = true;
      }
      // Improving a proper policy gives an improper one only if going round the loop is itself a
      // gain.
      const stuck = improved ? this.stuckNodes(open, inEdges) : [];
      if (stuck.length > 0) throw new Unbounded(this.trapsAmong(stuck)[0]);
    }
    this.breakTies(open, choices, inEdges);
  }

  /** Of tied options, takes the first, unless that would let a trial go round for ever. */
  private breakTies(open: Set<number>, choices: number[], inEdges: InEdges): void {
    const { to } = this.mdp.graph;
    const before = choices.map((node) => this.taken[node]);
    for (const node of choices) this.taken[node] = this.firstBest(node);
    if (choices.every((node, index) => this.taken[node] === before[index])) return;
    for (
      let stuck = this.stuckNodes(open, inEdges);
      stuck.length > 0;
      stuck = this.stuckNodes(open, inEdges)
    ) {
      const caught = new Set(stuck);
      const wayOut = (node: number): number | undefined => {
        const best = this.mdp.chooses[node] ? this.bestAt(node) : Infinity;
        return this.edgesOf(node).find(
          (edge) => !caught.has(to[edge]) && this.isAsGood(edge, best),
        );
      };
      // Changing one choice frees a trap. If no trap can be freed directly, other stuck nodes are
      // freed first.
      const inTraps = this.trapsAmong(stuck).flatMap(
        (trap) => trap.find((node) => wayOut(node) !== undefined) ?? [],
      );
      for (const node of inTraps.length > 0 ? inTraps : stuck)
        this.taken[node] = wayOut(node) ?? this.taken[node];
      beat();
    }
    this.evaluate(open);
  }

  /**
   * For a message: the nodes of a loop that a trial from `start`, whose worth is −∞, may never
   * leave.
   */
  trapFrom(start: number): number[] {
    const { graph } = this.mdp;
    const doomed = new Set([start]);
    for (const node of doomed)
      for (const edge of this.edgesOf(node))
        if (this.values[graph.to[edge]] === -Infinity) doomed.add(graph.to[edge]);
    const { order, loops } = this.mdp.components;
    const { from, to } = loops.find((loop) => doomed.has(order[loop.from])) ?? {
      from: 0,
      to: order.length,
    };
    return order.slice(from, to).filter((node) => doomed.has(node));
  }
}
