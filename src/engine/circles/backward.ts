// Backward induction on the graph of a leader's circles: each node's values are worked out from those of
// the nodes that it leads to, so one sweep from the outcomes gives the values at every circle's start.
//
// The graph has just one pass of a `repeat` loop. That is swept once for each pass, from the last to the
// first, and each sweep starts from what the one before found at the top of the loop. Any other loop is
// a cycle in the graph, and is swept until its values stop changing (Gauss-Seidel iteration).
import { componentsOf } from "../graph/components.js";
import { type Graph, TOO_MANY } from "../graph/graph.js";
import { beat } from "../heartbeat.js";
import type { CircleGraph } from "./explore.js";

/** A loop that has not settled after this many sweeps is left to the ordinary exact engine. */
const MOST_SWEEPS = 2000;

/** Some nodes, each after those that it leads to, unless they are all on a cycle. */
interface NodeRun {
  nodes: number[];
  edges: number;
  isCycle: boolean;
}

interface Stage {
  runs: NodeRun[];
  /** How often its nodes are swept: once, unless it is a `repeat` loop. */
  passes: number;
  /** Each node that ends a pass, with the node that starts the next. */
  nextPasses: [end: number, start: number][];
}

/** Works out a node's row from the rows of the nodes that it leads to, and writes it into `values` from place `at` on. */
export type Update = (node: number, values: Float64Array, at: number) => void;

export class BackwardInduction {
  /** The last stage first. */
  private readonly stages: Stage[];
  private readonly graph: Graph;
  /** By node: how many of its stage's sweeps update it. After those it keeps its values. */
  private readonly sweepsOf: Float64Array;
  /** The most roundings on any one path through the graph that goes round no loop. */
  private readonly depth: number;
  private mostSweeps = 1;
  /** The work that is still allowed, counted as one for each value that is read along an edge. */
  private allowance: number;

  constructor({ graph, stages, loopEntries, nextPasses, choices }: CircleGraph, allowance: number) {
    this.graph = graph;
    this.allowance = allowance;
    const byNumber: Stage[] = [];
    const stageOf = (node: number): Stage => {
      byNumber[stages[node]] ??= { runs: [], passes: 1, nextPasses: [] };
      return byNumber[stages[node]];
    };
    const { order, loops } = componentsOf(graph);
    const depths = new Float64Array(graph.size);
    this.depth = 0;
    for (let at = 0, loop = 0; at < order.length; at++) {
      const node = order[at];
      const { runs } = stageOf(node);
      const isCycle = loop < loops.length && at >= loops[loop].from;
      // Iteration alone would not find the best play in a loop, or see an exploit there.
      if (isCycle && choices.has(node)) throw TOO_MANY;
      const startsRun = isCycle ? at === loops[loop].from : runs.at(-1)?.isCycle !== false;
      if (startsRun) runs.push({ nodes: [], edges: 0, isCycle });
      const edges = graph.end[node] - graph.first[node];
      runs[runs.length - 1].nodes.push(node);
      runs[runs.length - 1].edges += edges;
      if (isCycle && at + 1 === loops[loop].to) loop++;

      for (let edge = graph.first[node]; edge < graph.end[node]; edge++)
        depths[node] = Math.max(depths[node], depths[graph.to[edge]]);
      depths[node] += 2 * edges;
      this.depth = Math.max(this.depth, depths[node]);
    }
    this.sweepsOf = new Float64Array(graph.size).fill(Infinity);
    for (const [node, passes] of loopEntries) {
      this.sweepsOf[node] = passes;
      stageOf(node).passes = Math.max(stageOf(node).passes, passes);
    }
    for (const [end, start] of nextPasses) {
      this.sweepsOf[end] = 1;
      stageOf(end).nextPasses.push([end, start]);
    }
    this.stages = byNumber.filter(Boolean).reverse();
  }

  /** A bound on the relative error of any sum of products that has been found so far. */
  get rounding(): number {
    const passes = this.stages.reduce((all, stage) => all + stage.passes, 0);
    return this.depth * passes * this.mostSweeps * Number.EPSILON;
  }

  /** A row of `width` values for every node, given the rows of the sinks. */
  solve(sinks: ArrayLike<number>, width: number, update: Update): Float64Array {
    // One more row is left spare, for `iterate`.
    const values = new Float64Array((this.graph.size + 1) * width);
    values.set(sinks);
    for (const { runs, passes, nextPasses } of this.stages) {
      for (let pass = 0; pass < passes; pass++) {
        for (const [end, start] of pass > 0 ? nextPasses : [])
          values.copyWithin(end * width, start * width, (start + 1) * width);
        for (const run of runs)
          if (run.isCycle) this.iterate(run, values, width, update);
          else this.sweep(run, pass, values, width, update);
        beat();
      }
    }
    return values;
  }

  private spend(work: number): void {
    this.allowance -= work;
    if (this.allowance < 0) throw TOO_MANY;
  }

  private sweep(
    run: NodeRun,
    pass: number,
    values: Float64Array,
    width: number,
    update: Update,
  ): void {
    const { sweepsOf } = this;
    this.spend(run.edges * width);
    for (const node of run.nodes) if (pass < sweepsOf[node]) update(node, values, node * width);
  }

  /** Sweeps a cycle until nothing changes. Values that start at 0 and sum non-negative terms only rise, so in floating point they converge. */
  private iterate(run: NodeRun, values: Float64Array, width: number, update: Update): void {
    const spare = this.graph.size * width;
    for (const node of run.nodes) values.fill(0, node * width, (node + 1) * width);
    for (let sweeps = 1, changed = true; changed; sweeps++) {
      if (sweeps > MOST_SWEEPS) throw TOO_MANY;
      this.mostSweeps = Math.max(this.mostSweeps, sweeps);
      this.spend(run.edges * width);
      changed = false;
      for (const node of run.nodes) {
        update(node, values, spare);
        for (let i = 0, at = node * width; i < width; i++, at++) {
          changed ||= values[at] !== values[spare + i];
          values[at] = values[spare + i];
        }
      }
    }
  }
}
