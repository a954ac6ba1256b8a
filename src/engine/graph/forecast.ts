// Predicts from a sample of some positions that exploring all of them would pass the limit, so that a graph
// that is far too large is refused early.
import { mean, sampleStandardDeviation } from "simple-statistics";

/** One position in this many is sampled, within these bounds. */
const SHARE = 8;
const FEWEST = 16;
const MOST = 256;
const STANDARD_ERRORS = 4;
/** A sample may be all alike by luck, so up to this many of its members are assumed to stand for nodes that cost nothing. */
const LUCKY = 6;

/** A fraction that looks random, and depends on nothing but the index. */
function jitter(index: number): number {
  let hash = Math.imul(index + 1, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}

/** A stratified sample: one member from each of so many equal parts of a list. A fixed stride could fall in step with a pattern in it. */
export function sampleOf(list: readonly number[], size: number): readonly number[] {
  if (list.length <= size) return list;
  const edge = (part: number): number => Math.floor((part * list.length) / size);
  return Array.from(
    { length: size },
    (_, part) => list[edge(part) + Math.floor(jitter(part) * (edge(part + 1) - edge(part)))],
  );
}

/** Whether the costs of some nodes come to more than `room`, even by a low confidence bound on their mean. */
export function willExceed(
  nodes: readonly number[],
  costOf: (node: number) => number,
  room: number,
): boolean {
  const size = Math.min(MOST, Math.floor(nodes.length / SHARE));
  if (size < FEWEST) return false;
  const costs: number[] = [];
  let spent = 0;
  for (const node of sampleOf(nodes, size)) {
    const cost = costOf(node);
    costs.push(cost);
    spent += cost;
    if (spent > room) return true;
  }
  const least = mean(costs) - (STANDARD_ERRORS * sampleStandardDeviation(costs)) / Math.sqrt(size);
  return least * (1 - LUCKY / size) * nodes.length > room;
}
