// Solves an absorbing Markov chain, forward or backward, given as a graph.
import { type Components, componentsOf } from "./components.js";
import { type Graph, noUnderflow, VANISHING, zeros } from "./graph.js";
import { Loop, type LoopAllowance, UNFINISHED } from "./loop.js";

/**
 * Edges past which a trial's worth is already known: it is what `worth` has for the node that the edge leads to.
 * To find the chance of an event, the edges that mark it are made shortcuts.
 */
export interface Shortcuts {
  /** By label: 1 if its edges are shortcuts. */
  labels: Uint8Array;
  worth: Float64Array;
}

/** The mean worth of a node's edges: `values` of where they lead, or `worth` for those with one of the `labels`. */
function worthOf(
  { first, end, to, chance, label }: Graph,
  node: number,
  values: Float64Array,
  labels: Uint8Array | undefined,
  worth: Float64Array,
): number {
  let total = 0;
  for (let edge = first[node], last = end[node]; edge < last; edge++) {
    const cut = labels !== undefined && labels[label[edge]] === 1;
    total += chance[edge] * (cut ? worth : values)[to[edge]];
  }
  return noUnderflow(total);
}

/**
 * Solves a graph one strongly connected component at a time: with one visit to a node that is on
 * no cycle, and with linear equations for each loop.
 */
export class Solver {
  /** The loops that no trial can leave, each as its nodes. */
  readonly traps: number[][] = [];
  private readonly graph: Graph;
  private readonly components: Components;
  private readonly allowance: LoopAllowance;
  /** By loop: its nodes, and its equations unless it is a trap. */
  private readonly loops: { nodes: number[]; equations: Loop | undefined }[];
  /** By node: its loop's number from 1, or 0, and its place in that loop. */
  private readonly loopOf: Int32Array;
  private readonly placeOf: Int32Array;
  private readonly roundings: number[] = [];
  private iterated = 0;

  constructor(graph: Graph, allowance: LoopAllowance, components = componentsOf(graph)) {
    this.graph = graph;
    this.allowance = allowance;
    this.components = components;
    const { order, loops } = this.components;
    this.loopOf = new Int32Array(loops.length > 0 ? graph.size : 0);
    this.placeOf = new Int32Array(this.loopOf.length);
    this.loops = loops.map(({ from, to }, index) => {
      const nodes = order.slice(from, to);
      for (const [place, node] of nodes.entries()) {
        this.loopOf[node] = index + 1;
        this.placeOf[node] = place;
      }
      const equations = this.equationsOf(nodes, index);
      if (!equations) this.traps.push(nodes);
      return { nodes, equations };
    });
  }

  /** A bound on the relative error of any result so far. On any path, each edge is rounded at most twice. */
  get rounding(): number {
    return this.roundings.reduce((all, each) => all + each, this.graph.edges * Number.EPSILON);
  }

  /** The chance that iteration may have left in the loops. */
  get unfinished(): number {
    return this.iterated * UNFINISHED;
  }

  private stays(edge: number, loop: number, shortcuts?: Shortcuts): boolean {
    const { to, label } = this.graph;
    return this.loopOf[to[edge]] === loop + 1 && !shortcuts?.labels[label[edge]];
  }

  private equationsOf(nodes: number[], loop: number, shortcuts?: Shortcuts): Loop | undefined {
    const { first, end, to, chance } = this.graph;
    const exits = nodes.map(() => 0);
    const outs = nodes.map((node, place) => {
      const edges = new Map<number, number>();
      for (let edge = first[node]; edge < end[node]; edge++) {
        const next = this.placeOf[to[edge]];
        if (!this.stays(edge, loop, shortcuts)) exits[place] += chance[edge];
        else if (next !== place) edges.set(next, (edges.get(next) ?? 0) + chance[edge]);
      }
      return edges;
    });
    if (exits.every((exit) => exit === 0)) return undefined;
    const equations = new Loop(outs, exits, this.allowance);
    this.roundings[loop] = Math.max(this.roundings[loop] ?? 0, equations.rounding);
    if (equations.sweeps > 0) this.iterated++;
    return equations;
  }

  /** Whether any edge inside a loop is a shortcut, so that it needs other equations. */
  private isCut(nodes: number[], loop: number, shortcuts: Shortcuts): boolean {
    const { first, end } = this.graph;
    return nodes.some((node) => {
      for (let edge = first[node]; edge < end[node]; edge++)
        if (this.stays(edge, loop) && !this.stays(edge, loop, shortcuts)) return true;
      return false;
    });
  }

  /**
   * Works backward from the sinks. It takes what a trial is worth at each sink, with 0 for every other
   * node, and fills in the mean worth of a trial at the others. A trial that is trapped is worth 0.
   * Each visit to a node also earns what `rewards` has for it.
   */
  values(values: Float64Array, shortcuts?: Shortcuts, rewards?: Float64Array): Float64Array {
    const { graph } = this;
    const { order, loops } = this.components;
    const { labels, worth } = shortcuts ?? { labels: undefined, worth: values };
    const worthAt = (node: number): number =>
      worthOf(graph, node, values, labels, worth) + (rewards ? rewards[node] : 0);
    for (let at = 0, loop = 0; at < order.length; ) {
      for (const until = loops[loop]?.from ?? order.length; at < until; at++)
        values[order[at]] = worthAt(order[at]);
      if (at === order.length) break;
      const { nodes, equations: whole } = this.loops[loop];
      const equations =
        whole && shortcuts && this.isCut(nodes, loop, shortcuts)
          ? this.equationsOf(nodes, loop, shortcuts)
          : whole;
      const gains = Float64Array.from(nodes, worthAt);
      const solved = equations?.solve(gains, false);
      if (solved) for (const [place, node] of nodes.entries()) values[node] = solved[place];
      at = loops[loop++].to;
    }
    return values;
  }

  /**
   * Works forward: how often a trial from `start` comes to each node, on average. For a sink that is
   * its chance, and for a trap the chance of entering there. Every node must be reachable.
   */
  visits(start: number): Float64Array {
    const { size, first, end, to, chance } = this.graph;
    const { order, loops } = this.components;
    const visits = zeros(size);
    visits[start] = 1;
    for (let at = order.length - 1, loop = loops.length - 1; at >= 0; ) {
      for (const until = loops[loop]?.to ?? 0; at >= until; at--) {
        const node = order[at];
        const weight = Math.max(VANISHING, visits[node]);
        for (let edge = first[node], last = end[node]; edge < last; edge++)
          visits[to[edge]] += weight * chance[edge];
      }
      if (at < 0) break;
      const { nodes, equations } = this.loops[loop];
      const solved = equations?.solve(
        Float64Array.from(nodes, (node) => visits[node]),
        true,
      );
      for (const [place, node] of solved ? nodes.entries() : []) {
        visits[node] = Math.max(VANISHING, (solved as Float64Array)[place]);
        for (let edge = first[node]; edge < end[node]; edge++)
          if (!this.stays(edge, loop)) visits[to[edge]] += visits[node] * chance[edge];
      }
      at = loops[loop--].from - 1;
    }
    return visits;
  }
}
