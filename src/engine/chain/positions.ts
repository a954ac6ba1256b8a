// A position is a state of the chain together with the scores so far. Both engines move probability, or
// trials, from position to position.
import { Tuples } from "../../dice/tuples.js";
import { type Chain, entriesFor, type Leaf, type Node } from "./chain.js";
import { measureNames } from "./turn-runner.js";

/** A position's number. Trials in the same position are alike from there on. */
export type Position = number;

/** Past this many positions, it is time to forget them and begin again. */
const CAPACITY = 250_000;

/** A chain keeps its positions for this many different sets of carried scores. Each takes memory, and rules may have a hundred tallies. */
const MOST_KEPT = 6;

const known = new WeakMap<Chain, Map<string, Positions>>();

/**
 * Numbers the positions of a chain. They tell apart only the scores that are "carried": those that a formula
 * or a distribution needs. Any other can be summed along the way, which takes far fewer positions.
 */
export class Positions {
  readonly generation: number;
  /** Where each carried score is among a turn's scores. The events come first. */
  readonly carried: readonly number[];
  /** By position: its node, that node's outcome, and the weight that a walk has brought there. */
  readonly nodes: Node[] = [];
  readonly outcomes: number[] = [];
  weights = new Float64Array(16);
  private readonly events: number;
  /** A position is the tuple of its scores and then its node. */
  private readonly tuples: Tuples;
  private readonly tuple: Float64Array;
  private readonly all: Float64Array;
  /** By node: its position plus 1, if no score is carried. That is usual, and needs no hashing. */
  private plain = new Int32Array(16);

  private constructor(chain: Chain, carried: readonly number[]) {
    const { events, tallies } = measureNames(chain.system);
    this.generation = chain.generation;
    this.events = events.length;
    this.carried = carried;
    this.all = new Float64Array(events.length + tallies.length);
    this.tuples = new Tuples(this.carried.length + 1);
    this.tuple = new Float64Array(this.carried.length + 1);
  }

  /** The positions that carry these scores. They are kept for as long as the chain's nodes are. */
  static of(chain: Chain, carried: readonly number[]): Positions {
    const own = known.get(chain) ?? new Map<string, Positions>();
    const key = carried.join();
    let positions = own.get(key);
    if (positions?.generation !== chain.generation) {
      for (const [other, { generation }] of own)
        if (generation !== chain.generation) own.delete(other);
      if (own.size === MOST_KEPT) own.delete(own.keys().next().value as string);
      positions = new Positions(chain, carried);
      known.set(chain, own.set(key, positions));
    }
    return positions;
  }

  get full(): boolean {
    return this.nodes.length * entriesFor(this.carried.length) > CAPACITY;
  }

  /** A position's carried scores, at the start of a list that the next call overwrites. */
  scoresOf(position: Position): Float64Array {
    return this.carried.length === 0 ? this.tuple : this.tuples.read(position, this.tuple);
  }

  /** Every score of a position, with 0 for those that are not carried, in a list that the next call overwrites. */
  allScoresOf(position: Position): Float64Array {
    const { all, carried } = this;
    const scores = this.scoresOf(position);
    all.fill(0);
    for (let i = 0; i < carried.length; i++) all[carried[i]] = scores[i];
    return all;
  }

  /** The position with these carried scores, or with none. */
  at(node: Node, scores?: Float64Array): Position {
    const position = this.carried.length === 0 ? this.plainAt(node) : this.scoredAt(node, scores);
    if (position < this.nodes.length) return position;
    this.nodes.push(node);
    this.outcomes.push(node.outcome);
    if (position === this.weights.length) {
      const weights = new Float64Array(2 * position);
      weights.set(this.weights);
      this.weights = weights;
    }
    return position;
  }

  private plainAt({ id }: Node): Position {
    if (id >= this.plain.length) {
      const plain = new Int32Array(2 * id);
      plain.set(this.plain);
      this.plain = plain;
    }
    this.plain[id] ||= this.nodes.length + 1;
    return this.plain[id] - 1;
  }

  private scoredAt({ id }: Node, scores?: Float64Array): Position {
    const { tuple } = this;
    if (!scores) tuple.fill(0);
    else if (scores !== tuple) tuple.set(scores);
    tuple[tuple.length - 1] = id;
    return this.tuples.numberOf(tuple);
  }

  /** Where a leaf of its turn leads from a position. */
  after(from: Position, { to, scores }: Leaf): Position {
    const { carried, events } = this;
    const tuple = this.scoresOf(from);
    for (let i = 0; scores && i < carried.length; i++) {
      const score = scores[carried[i]];
      tuple[i] = carried[i] < events ? tuple[i] | score : tuple[i] + score;
    }
    return this.at(to, tuple);
  }
}
