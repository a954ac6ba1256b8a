// The graph that the exact engine solves, and the arithmetic that keeps its tiny chances from underflowing.

/** Anything less likely than this counts as this likely. The product of two such chances is still above 0. */
export const VANISHING = 1e-150;

/** Thrown when finding or solving a graph passes its limit. */
export const TOO_MANY = Symbol("too many states");

/** Raises a tiny chance to `VANISHING`, so that 0 always means "impossible". */
export function noUnderflow(chance: number): number {
  return chance < VANISHING && chance > 0 ? VANISHING : chance;
}

const BLOCK = 16_384;
let spare = new ArrayBuffer(0);
let spareFrom = 0;

/** A new list of zeros. Short ones are cut from a block, as making a buffer takes longer than solving a small graph. */
export function zeros(length: number): Float64Array {
  if (length > BLOCK / 4) return new Float64Array(length);
  if (spareFrom + length > spare.byteLength / 8)
    [spare, spareFrom] = [new ArrayBuffer(8 * BLOCK), 0];
  spareFrom += length;
  return new Float64Array(spare, 8 * (spareFrom - length), length);
}

function doubled<List extends Int32Array | Float64Array>(list: List): List {
  const longer = new (list.constructor as new (length: number) => List)(2 * list.length);
  longer.set(list);
  return longer;
}

/** A Markov chain as a directed graph on flat arrays. A node with no edges is a sink, where trials stop. */
export class Graph {
  size = 0;
  edges = 0;
  /** By node: its edges are those from `first` up to `end`. */
  first = new Int32Array(256);
  end = new Int32Array(256);
  /** By edge: where it leads, its chance, and a number for what it scores, or 0 if it scores nothing. */
  to = new Int32Array(1024);
  chance = new Float64Array(1024);
  label = new Int32Array(1024);

  addNode(): number {
    if (this.size === this.first.length)
      [this.first, this.end] = [doubled(this.first), doubled(this.end)];
    this.first[this.size] = 0;
    this.end[this.size] = 0;
    return this.size++;
  }

  /** All the edges of one node must be added together. */
  addEdge(from: number, to: number, chance: number, label = 0): void {
    const edge = this.edges++;
    if (edge === this.to.length) {
      this.to = doubled(this.to);
      this.chance = doubled(this.chance);
      this.label = doubled(this.label);
    }
    if (this.end[from] === 0) this.first[from] = edge;
    this.end[from] = edge + 1;
    this.to[edge] = to;
    this.chance[edge] = noUnderflow(chance);
    this.label[edge] = label;
  }

  isSink(node: number): boolean {
    return this.end[node] === 0;
  }
}
