import { type Experiment, Shares } from "../dice/experiments/experiment.js";
import type { Branch, Chain, Leaf, Turn } from "./chain/chain.js";
import { endlessTrial, GOES_ON, MOST_TURNS, measureNames } from "./chain/turn-runner.js";
import { beat } from "./heartbeat.js";
import { type Position, Positions } from "./positions.js";

/** What a weight means, and what is done with it: the simulator's is trials, and the exact engine's probability. */
export interface Weighing {
  /** Shares a weight out among an experiment's results. */
  split(experiment: Experiment, weight: number, shares: Shares): void;
  /** Called before each turn. It may take positions out of play, and returns those that go on. */
  review(live: Position[], turn: number): Position[];
  /** Takes the weight that ended so. `scores` are those that the positions carry. */
  finish(outcome: number, scores: Float64Array, weight: number): void;
}

/**
 * Evaluates a chain: it pushes a weight from the start to the outcomes, a turn at a time, and
 * pools what arrives at the same position. Branches are followed in the order that `split` gives,
 * so the result never depends on how much of the chain was already known.
 */
export class Walk {
  /** The weighted sum of each event and tally of a turn's scores, whether it is carried or not. */
  readonly sums: Float64Array;
  positions: Positions;
  private readonly chain: Chain;
  private readonly weighing: Weighing;
  private readonly tallies: readonly number[];
  private readonly shares = new Shares();
  private arrivals: Position[] = [];
  private ended: Position[] = [];

  /** `tallies` are those that positions carry, by their index. */
  constructor(chain: Chain, weighing: Weighing, tallies: readonly number[]) {
    const names = measureNames(chain.system);
    this.chain = chain;
    this.weighing = weighing;
    this.tallies = tallies;
    this.positions = Positions.of(chain, tallies);
    this.sums = new Float64Array(names.events.length + names.tallies.length);
  }

  run(weight: number): void {
    const { chain } = this;
    if (this.positions.generation !== chain.generation)
      this.positions = Positions.of(chain, this.tallies);
    try {
      this.arrive(this.positions.at(chain.start()), weight);
      for (let turn = 0; this.arrivals.length > 0; turn++) {
        if (turn === MOST_TURNS) throw endlessTrial();
        if (turn % 8 === 0) beat();
        if (chain.full || this.positions.full) this.beginAgain();
        this.takeTurn(this.weighing.review(this.arrivals, turn));
      }
      for (const position of this.ended) {
        this.weighing.finish(
          position.node.outcome,
          this.positions.scoresOf(position),
          position.weight,
        );
      }
    } finally {
      // Positions outlive the walk, so even one that was cut short leaves no weight on them.
      for (const position of [...this.arrivals, ...this.ended]) position.weight = 0;
      this.arrivals = [];
      this.ended = [];
      this.shares.size = 0;
    }
  }

  private takeTurn(live: Position[]): void {
    const weights: number[] = [];
    for (const position of live) weights.push(position.weight);
    for (const position of this.arrivals) position.weight = 0;
    this.arrivals = [];
    for (let i = 0; i < live.length; i++) {
      const from = live[i];
      const turn = this.chain.turnFrom(from.node);
      if (from.turn !== turn) {
        from.turn = turn;
        from.after = Array(Math.max(2, turn.leaves));
      }
      this.follow(from, turn, turn.root ?? this.chain.explore(from.node, turn), weights[i]);
      if (from.node.turn !== turn) from.turn = undefined;
    }
  }

  private follow(from: Position, turn: Turn, branch: Branch, weight: number): void {
    if (branch.experiment === undefined) {
      this.settle(from, branch, weight);
      return;
    }
    const { shares } = this;
    const first = shares.size;
    this.weighing.split(branch.experiment, weight, shares);
    for (let i = first, end = shares.size; i < end; i++) {
      const result = shares.results[i];
      const next = branch.next[result] ?? this.chain.explore(from.node, turn, branch, result);
      if (next.experiment === undefined) this.settle(from, next, shares.weights[i]);
      else this.follow(from, turn, next, shares.weights[i]);
    }
    shares.size = first;
  }

  private settle(from: Position, leaf: Leaf, weight: number): void {
    const { scores, index } = leaf;
    if (scores) for (let i = 0; i < scores.length; i++) this.sums[i] += weight * scores[i];
    from.after[index] ??= this.positions.after(from, leaf);
    this.arrive(from.after[index], weight);
  }

  private arrive(position: Position, weight: number): void {
    if (position.weight === 0)
      (position.node.outcome === GOES_ON ? this.arrivals : this.ended).push(position);
    position.weight += weight;
  }

  /** Bounds the memory: the chain is forgotten, but for the positions that hold some weight. */
  private beginAgain(): void {
    const { chain, positions: old } = this;
    const holding = [...this.arrivals, ...this.ended];
    chain.forget();
    this.positions = Positions.of(chain, this.tallies);
    this.arrivals = [];
    this.ended = [];
    for (const position of holding) {
      const { outcome, state } = position.node;
      const node = outcome === GOES_ON ? chain.node(state) : chain.ending(outcome);
      this.arrive(this.positions.at(node, old.scoresOf(position)), position.weight);
    }
  }
}
