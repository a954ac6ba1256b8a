// Backward induction on the graph of a leader's circles: each node's values are worked out from those of
// the nodes that it leads to, so one sweep from the outcomes gives the values at every circle's start.
//
// The graph has just one pass of a `repeat` loop. That is swept once for each pass, from the last to the
// first, and each sweep starts from what the one before found at the top of the loop. Any other loop is
// a cycle in the graph, and is swept until its values stop changing (Gauss-Seidel iteration).
import { componentsOf } from "../graph/components.js";
import { lifted, TOO_MANY } from "../graph/graph.js";
import { beat } from "../heartbeat.js";
import type { CircleGraph } from "./explore.js";

/** A loop that has not settled after so many sweeps is left to the ordinary exact engine. */
const MOST_SWEEPS = 2000;

/** Some nodes, each after those that it leads to, unless they are all on a cycle. */
interface Run {
  nodes: number[];
  isCycle: boolean;
}

interface Stage {
  runs: Run[];
  /** How often its nodes are swept: once, unless it is a `repeat` loop. */
  passes: number;
  /** Each node that ends a pass, with the node that starts the next. */
  nextPasses: [end: number, start: number][];
}

/** Works out a node's values into `row`, from the rows in `values` of the nodes that it leads to. */
export type Update = (node: number, values: Float64Array, row: Float64Array) => void;

export class Backward {
  /** The last stage first. */
  private readonly stages: Stage[];
  private readonly size: number;
  /** By node: it takes part in only so many of its stage's sweeps, and then keeps its values. */
  private readonly sweepsOf: Float64Array;
  /** The most roundings on any one path through the graph that goes round no loop. */
  private readonly depth: number;
  private mostSweeps = 1;
  /** How many more values may be worked out. */
  private allowance: number;

  constructor({ graph, stages, entries, nextPasses }: CircleGraph, allowance: number) {
    this.size = graph.size;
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
      const startsRun = isCycle ? at === loops[loop].from : runs.at(-1)?.isCycle !== false;
      if (startsRun) runs.push({ nodes: [], isCycle });
      runs[runs.length - 1].nodes.push(node);
      if (isCycle && at + 1 === loops[loop].to) loop++;

      for (let edge = graph.first[node]; edge < graph.end[node]; edge++)
        depths[node] = Math.max(depths[node], depths[graph.to[edge]]);
      depths[node] += 2 * (graph.end[node] - graph.first[node]);
      this.depth = Math.max(this.depth, depths[node]);
    }
    this.sweepsOf = new Float64Array(graph.size).fill(Infinity);
    for (const [node, passes] of entries) {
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

  /** A row of `width` values for every node, given the rows of the sinks. None may be below 0. */
  solve(sinks: ArrayLike<number>, width: number, update: Update): Float64Array {
    const values = new Float64Array(this.size * width);
    values.set(sinks);
    const row = new Float64Array(width);
    for (const { runs, passes, nextPasses } of this.stages) {
      for (let pass = 0; pass < passes; pass++) {
        for (const [end, start] of pass > 0 ? nextPasses : [])
          values.copyWithin(end * width, start * width, (start + 1) * width);
        for (const { nodes, isCycle } of runs) {
          // From 0 the values only rise, so in floating point they must come to rest.
          for (const node of isCycle ? nodes : []) values.fill(0, node * width, (node + 1) * width);
          for (let sweeps = 1; this.sweep(nodes, pass, values, row, update) && isCycle; sweeps++) {
            if (sweeps === MOST_SWEEPS) throw TOO_MANY;
            this.mostSweeps = Math.max(this.mostSweeps, sweeps);
          }
        }
        beat();
      }
    }
    return values;
  }

  /** Updates each node once, and returns whether any value changed. */
  private sweep(
    nodes: number[],
    pass: number,
    values: Float64Array,
    row: Float64Array,
    update: Update,
  ): boolean {
    const width = row.length;
    this.allowance -= nodes.length * width;
    if (this.allowance < 0) throw TOO_MANY;
    let changed = false;
    for (const node of nodes) {
      if (pass >= this.sweepsOf[node]) continue;
      update(node, values, row);
      for (let i = 0, at = node * width; i < width; i++, at++) {
        const value = lifted(row[i]);
        changed ||= value !== values[at];
        values[at] = value;
        row[i] = 0;
      }
    }
    return changed;
  }
}
