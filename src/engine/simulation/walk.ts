import { MOST_TURNS } from "../../systems/definition.js";
import type { Chain } from "../chain/chain.js";
import { type Position, Positions } from "../chain/positions.js";
import { endlessTrial, FAILS, GOES_ON, measureNames } from "../chain/turn-runner.js";
import { beat } from "../heartbeat.js";

/** What a walk calls on to move its weight. The simulator's weights are numbers of trials. */
export interface TurnTaker {
  /** Takes one turn: it shares out each live position's weight, by calling the walk's `arrive`. */
  takeTurn(live: Position[], weights: Float64Array, turn: number): void;
  /** Receives the weight that ended with this outcome and these scores. */
  finish(outcome: number, scores: Float64Array, weight: number): void;
}

/** Shared by all walks, to save making an array at each turn. */
let takenWeights = new Float64Array(256);

/**
 * A forward walk over a Markov chain: it moves a weight from the start to the outcomes, a turn at a time, and
 * adds up what arrives at the same position. Positions are taken in the order in which weight first
 * reached them, so the result never depends on how much of the chain was already known.
 */
export class Walk {
  readonly chain: Chain;
  positions: Positions;
  private readonly taker: TurnTaker;
  /** The index of every score, as a walk's positions tell all of them apart. */
  private readonly scores: readonly number[];
  /** The positions that hold some weight: those that will take the next turn, and those where trials have ended. */
  private arrivals: Position[] = [];
  private ended: Position[] = [];

  constructor(chain: Chain, taker: TurnTaker) {
    const { events, tallies } = measureNames(chain.system);
    this.chain = chain;
    this.taker = taker;
    this.scores = [...Array(events.length + tallies.length).keys()];
    this.positions = Positions.of(chain, this.scores);
  }

  run(weight: number): void {
    const { chain } = this;
    if (this.positions.generation !== chain.generation)
      this.positions = Positions.of(chain, this.scores);
    try {
      this.arrive(this.positions.at(chain.start()), weight);
      for (let turn = 0; this.arrivals.length > 0; turn++) {
        if (turn === MOST_TURNS)
          throw endlessTrial(chain.system, this.positions.nodes[this.arrivals[0]].state);
        if (turn % 8 === 0) beat();
        if (chain.full || this.positions.full) this.beginAgain();
        const live = this.arrivals;
        this.arrivals = [];
        this.taker.takeTurn(live, this.takeWeights(live), turn);
      }
      const { positions, ended } = this;
      for (const position of ended) {
        this.taker.finish(
          positions.outcomes[position],
          positions.scoresOf(position),
          positions.weights[position],
        );
      }
    } finally {
      // Positions outlive the walk, so even one that was cut short leaves no weight on them.
      this.takeWeights(this.arrivals.splice(0));
      this.takeWeights(this.ended.splice(0));
    }
  }

  /** `weight` must be above 0. */
  arrive(position: Position, weight: number): void {
    const { weights, outcomes } = this.positions;
    if (weights[position] === 0) {
      if (outcomes[position] === FAILS) throw this.positions.nodes[position].error;
      (outcomes[position] === GOES_ON ? this.arrivals : this.ended).push(position);
    }
    weights[position] += weight;
  }

  /** Takes the weights off some positions, and returns them at the start of a list that the next call overwrites. */
  private takeWeights(positions: Position[]): Float64Array {
    const { weights } = this.positions;
    if (takenWeights.length < positions.length)
      takenWeights = new Float64Array(2 * positions.length);
    for (let i = 0; i < positions.length; i++) {
      takenWeights[i] = weights[positions[i]];
      weights[positions[i]] = 0;
    }
    return takenWeights;
  }

  /** Bounds the memory: the chain is forgotten, but for the positions that hold some weight. */
  private beginAgain(): void {
    const { chain, positions: old } = this;
    const holding = [...this.arrivals.splice(0), ...this.ended.splice(0)];
    chain.forget();
    this.positions = Positions.of(chain, this.scores);
    for (const position of holding) {
      const { outcome, state } = old.nodes[position];
      const node = outcome === GOES_ON ? chain.node(state) : chain.ending(outcome);
      this.arrive(this.positions.at(node, old.scoresOf(position)), old.weights[position]);
    }
  }
}
