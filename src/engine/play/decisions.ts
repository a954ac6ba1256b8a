// Best play on a graph in which the players pick the edge at some nodes (a Markov decision process).
// It is solved from the outcomes backward: a mean at a roll, a maximum at a choice, and in a loop
// policy iteration, which evaluates one way to play and then improves on it until it cannot.
import { type Components, componentsOf } from "../graph/components.js";
import { Graph } from "../graph/graph.js";
import { type Allowance, Loop } from "../graph/loop.js";
import { beat } from "../heartbeat.js";
import { isAsGood, isTied } from "./ties.js";

export interface Game {
  graph: Graph;
  components: Components;
  /** By node: 1 if the players choose there. Each of its edges is then an option, in order. */
  chooses: Uint8Array;
  /** What a trial gains on an edge, by its label. */
  rewards: Float64Array;
  /** By node: what a trial is worth at each sink, and 0 elsewhere. */
  worths: Float64Array;
  /** The sinks that stand for what was too unlikely to follow. To wait for one is no way to finish. */
  lost: Set<number>;
}

/** Thrown with the nodes of a loop in which the players can gain for ever. */
export class Unbounded {
  readonly nodes: number[];

  constructor(nodes: number[]) {
    this.nodes = nodes;
  }
}

/** Gains and losses that cancel leave a rounding error, so worths within this share of the largest stake are tied too. */
const NOISE = 1e-13;
/** Policy iteration takes an option only if it is better by this share, so that rounding cannot make it go round. */
const BETTER = 1e-12;

/** By node: the edges that lead to it from within a loop, each as its node and then the edge. */
type WaysIn = Map<number, [from: number, edge: number][]>;

export class Decisions {
  /** By node: its worth under best play, or −∞ if the trial might never end from there, whatever is chosen. */
  readonly values: Float64Array;
  /** By node: the edge that is taken at a choice. */
  readonly taken: Int32Array;
  readonly game: Game;
  private readonly allowance: Allowance;
  private readonly noise: number;

  constructor(game: Game, allowance: Allowance) {
    this.game = game;
    this.allowance = allowance;
    this.values = Float64Array.from(game.worths);
    this.taken = new Int32Array(game.graph.size);
    const largest = (all: number, each: number): number => Math.max(all, Math.abs(each));
    this.noise = NOISE * game.rewards.reduce(largest, game.worths.reduce(largest, 0));
    const { order, loops } = game.components;
    for (let at = 0, loop = 0; at < order.length; ) {
      for (const until = loops[loop]?.from ?? order.length; at < until; at++)
        this.settle(order[at]);
      if (at === order.length) break;
      this.solveLoop(order.slice(at, loops[loop].to));
      at = loops[loop++].to;
    }
  }

  /** What a trial is worth that takes an edge. */
  worthOf(edge: number): number {
    const { graph, rewards } = this.game;
    return rewards[graph.label[edge]] + this.values[graph.to[edge]];
  }

  private edgesOf(node: number): number[] {
    const { first, end } = this.game.graph;
    return Array.from({ length: end[node] - first[node] }, (_, index) => first[node] + index);
  }

  private bestAt(node: number): number {
    const { first, end } = this.game.graph;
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
    let edge = this.game.graph.first[node];
    while (!this.isAsGood(edge, best)) edge++;
    return edge;
  }

  /** A node that is on no cycle. */
  private settle(node: number): void {
    const { first, end, chance } = this.game.graph;
    if (this.game.chooses[node]) {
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
   * The nodes among `open` from which a trial can leave them, along edges that are `allowed`. For each
   * choice, it gives an edge that leads nearer to the way out.
   */
  private leaving(
    open: Set<number>,
    waysIn: WaysIn,
    allowed: (node: number, edge: number) => boolean,
  ): Map<number, number> {
    const { to } = this.game.graph;
    const found = new Map<number, number>();
    for (const node of open) {
      const out = this.edgesOf(node).find(
        (edge) => !open.has(to[edge]) && !this.game.lost.has(to[edge]) && allowed(node, edge),
      );
      if (out !== undefined) found.set(node, out);
    }
    for (const node of found.keys())
      for (const [from, edge] of waysIn.get(node) ?? [])
        if (open.has(from) && !found.has(from) && allowed(from, edge)) found.set(from, edge);
    return found;
  }

  private isFollowed(node: number, edge: number): boolean {
    return !this.game.chooses[node] || this.taken[node] === edge;
  }

  /** The nodes from which the players can make sure that the trial leaves the loop. They start with a play that does. */
  private finishing(nodes: number[], waysIn: WaysIn): Set<number> {
    const { values, game } = this;
    const isLive = (edge: number): boolean => values[game.graph.to[edge]] > -Infinity;
    for (const open = new Set(nodes); ; ) {
      const safe = new Set(
        nodes.filter((node) => game.chooses[node] || this.edgesOf(node).every(isLive)),
      );
      const found = this.leaving(open, waysIn, (node, edge) => safe.has(node) && isLive(edge));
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

  /** Among nodes that the present play never leaves: the groups that it goes round and round. */
  private trapsAmong(stuck: number[]): number[][] {
    const places = new Map(stuck.map((node, place) => [node, place]));
    const part = new Graph();
    for (const _ of stuck) part.addNode();
    const next = stuck.map((node) =>
      this.edgesOf(node)
        .filter(
          (edge) => this.isFollowed(node, edge) && !this.game.lost.has(this.game.graph.to[edge]),
        )
        .map((edge) => places.get(this.game.graph.to[edge]) as number),
    );
    for (const [place, some] of next.entries()) for (const to of some) part.addEdge(place, to, 1);
    const { order, loops } = componentsOf(part);
    return loops
      .map(({ from, to }) => new Set(order.slice(from, to)))
      .filter((loop) => [...loop].every((place) => next[place].every((to) => loop.has(to))))
      .map((loop) => [...loop].sort((a, b) => a - b).map((place) => stuck[place]));
  }

  private stuckIn(open: Set<number>, waysIn: WaysIn): number[] {
    const found = this.leaving(open, waysIn, (node, edge) => this.isFollowed(node, edge));
    return [...open].filter((node) => !found.has(node));
  }

  /** Finds the worth of each node of a loop under the present play. */
  private evaluate(open: Set<number>): void {
    const { graph, chooses, rewards } = this.game;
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

  private solveLoop(nodes: number[]): void {
    const { graph, chooses } = this.game;
    const waysIn: WaysIn = new Map(nodes.map((node) => [node, []]));
    for (const node of nodes)
      for (let edge = graph.first[node]; edge < graph.end[node]; edge++)
        waysIn.get(graph.to[edge])?.push([node, edge]);
    const open = this.finishing(nodes, waysIn);
    const choices = [...open].filter((node) => chooses[node]);
    for (let improved = open.size > 0; improved; ) {
      beat();
      this.evaluate(open);
      improved = false;
      for (const node of choices) {
        const best = this.bestAt(node);
        if (this.isAsGood(this.taken[node], best, BETTER)) continue;
        this.taken[node] = this.edgesOf(node).find((edge) => this.worthOf(edge) === best) as number;
        improved = true;
      }
      // A play that finishes can be improved into one that does not only if going round is a gain.
      const stuck = improved ? this.stuckIn(open, waysIn) : [];
      if (stuck.length > 0) throw new Unbounded(this.trapsAmong(stuck)[0]);
    }
    this.breakTies(open, choices, waysIn);
  }

  /** Takes the first of equal options, but for those that would let a trial go round for ever. */
  private breakTies(open: Set<number>, choices: number[], waysIn: WaysIn): void {
    const { to } = this.game.graph;
    const before = choices.map((node) => this.taken[node]);
    for (const node of choices) this.taken[node] = this.firstBest(node);
    if (choices.every((node, index) => this.taken[node] === before[index])) return;
    for (
      let stuck = this.stuckIn(open, waysIn);
      stuck.length > 0;
      stuck = this.stuckIn(open, waysIn)
    ) {
      const caught = new Set(stuck);
      const wayOut = (node: number): number | undefined => {
        const best = this.game.chooses[node] ? this.bestAt(node) : Infinity;
        return this.edgesOf(node).find(
          (edge) => !caught.has(to[edge]) && this.isAsGood(edge, best),
        );
      };
      // One change frees a trap. If none can be freed directly, the way out is by some other stuck node.
      const inTraps = this.trapsAmong(stuck).flatMap(
        (trap) => trap.find((node) => wayOut(node) !== undefined) ?? [],
      );
      for (const node of inTraps.length > 0 ? inTraps : stuck)
        this.taken[node] = wayOut(node) ?? this.taken[node];
      beat();
    }
    this.evaluate(open);
  }

  /** A loop that a trial from a node of worth −∞ may never leave. */
  trapFrom(start: number): number[] {
    const { graph } = this.game;
    const doomed = new Set([start]);
    for (const node of doomed)
      for (const edge of this.edgesOf(node))
        if (this.values[graph.to[edge]] === -Infinity) doomed.add(graph.to[edge]);
    const { order, loops } = this.game.components;
    const { from, to } = loops.find((loop) => doomed.has(order[loop.from])) ?? {
      from: 0,
      to: order.length,
    };
    return order.slice(from, to).filter((node) => doomed.has(node));
  }
}
