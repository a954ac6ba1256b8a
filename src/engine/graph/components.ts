// Orders a graph's nodes for solving, by its strongly connected components.
import type { Graph } from "./graph.js";

/** A graph's nodes in an order in which they can be solved. */
export interface Components {
  /** Every node but the sinks. Each comes after all that it leads to, except those in its own loop. */
  order: number[];
  /** The loops, which are the strongly connected components that have a cycle, as runs of `order`. */
  loops: { from: number; to: number }[];
}

const DONE = 2 ** 30;

/** Tarjan's algorithm, with a stack of its own, as a chain can be far deeper than the call stack. */
export function componentsOf({ size, first, end, to }: Graph): Components {
  const order: number[] = [];
  const loops: Components["loops"] = [];
  // By node: the earliest open node that it is known to reach, by its place in `open` from 1.
  const earliest = new Int32Array(size);
  const open: number[] = [];
  // The path to the node in hand: for each step, its place in `open` and its next edge.
  const path: number[] = [];
  for (let root = 0; root < size; root++) {
    if (earliest[root] > 0 || end[root] === 0) continue;
    earliest[root] = open.push(root);
    path.push(1, first[root]);
    while (path.length > 0) {
      const place = path[path.length - 2];
      const node = open[place - 1];
      let edge = path[path.length - 1];
      for (; edge < end[node]; edge++) {
        const next = to[edge];
        if (end[next] === 0) continue;
        if (earliest[next] === 0) break;
        if (earliest[next] < earliest[node]) earliest[node] = earliest[next];
      }
      if (edge < end[node]) {
        path[path.length - 1] = edge;
        earliest[to[edge]] = open.push(to[edge]);
        path.push(open.length, first[to[edge]]);
        continue;
      }
      path.pop();
      path.pop();
      if (earliest[node] < place) continue;
      let cycles = open.length > place;
      for (edge = first[node]; edge < end[node] && !cycles; edge++) cycles = to[edge] === node;
      const from = order.length;
      while (open.length >= place) {
        const member = open.pop() as number;
        earliest[member] = DONE;
        order.push(member);
      }
      if (cycles) loops.push({ from, to: order.length });
    }
  }
  return { order, loops };
}
