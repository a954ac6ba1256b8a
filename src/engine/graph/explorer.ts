// Finds the graph of the positions that one situation's trials can reach, by breadth-first search, a turn at a
// time. It keeps a rough chance for each position, its "weight", so as to leave out those that are too unlikely
// to matter, and it gives up as soon as the graph is sure, or forecast, to pass its limit.
//
// In a sweep, neighbouring cells often differ only in chances that are parameters ("named chances"). A small
// graph is therefore found as if each of those were 1, so that nothing is left out on their account, and
// then serves the next such cell with just new chances on its edges.
import type { Experiment } from "../../dice/experiments/experiment.js";
import type { Situation } from "../../systems/situation.js";
import { type Chain, entriesFor } from "../chain/chain.js";
import { chainOf } from "../chain/index.js";
import { type Position, Positions } from "../chain/positions.js";
import { FAILS, GOES_ON, measureNames } from "../chain/turn-runner.js";
import { beat } from "../heartbeat.js";
import { type Components, componentsOf } from "./components.js";
import { willExceed } from "./forecast.js";
import { Graph, noUnderflow, TOO_MANY, VANISHING } from "./graph.js";
import { ROLL_WORK_PER_STATE } from "./limits.js";
import { Matrix, type MatrixRow } from "./matrix.js";

// The first nodes of every graph. Two are sinks for what is not followed: `DEEP` for dice that
// exploded too often, and `DROPPED` for anything else.
export const DEEP = 0;
export const DROPPED = 1;
export const START = 2;

/** A fault in the rules that trials meet more often than this is the author's to mend. */
export const RAREST_FAULT = 1e-10;

/** The share of the limit that may be first reached in any one turn. */
const LIVE_SHARE = 1 / 40;
/** All the rolls together may take this many times one roll's limit on work. Those under `COSTLY` are not counted. */
const ALL_ROLLS_FACTOR = 2;
const COSTLY = 50_000;
/** Unlikely positions are left out only among more than this many, or after this many turns. */
const CROWD = 32;
const MANY_TURNS = 2000;
/** It forecasts once it has used this share of the limit, and again whenever what it has used has grown by this factor. */
const FIRST_FORECAST = 1 / 32;
const FORECAST_AGAIN = 1.5;
/** A graph of up to this many states is found without regard to the sizes of named chances. */
const SMALL = 15_000;

/** The chance below which a branch from a position of this weight is negligible. It goes in steps of 100, so that a row can be reused at a similar weight. */
function rarestFrom(weight: number, negligible: number): number {
  let rarest = negligible;
  for (let bound = 1e-2; weight < bound; bound *= 1e-2) rarest *= 1e2;
  return rarest;
}

/** By position: its node in the latest graph, or 0. This and the graph's arrays are reused for the next cell, unless they are large. */
let nodeOf: number[] = [];
let latest: { graph: Graph; positionOf: Position[] } = { graph: new Graph(), positionOf: [] };
const MOST_EDGES_KEPT = 50_000;
/** For each set of positions: the explorer of its latest small graph, which the next cell may reuse. */
const reusable = new WeakMap<Positions, Explorer>();

export class Explorer {
  readonly chain: Chain;
  readonly positions: Positions;
  /** The labels of its edges are places in the chain's `scoreLists`. */
  graph!: Graph;
  components!: Components;
  /** By node, from `START` on. */
  positionOf: Position[] = [];
  /** The nodes whose edges' chances are approximate, each with a bound on their total error. */
  doubts: [node: number, doubt: number][] = [];
  /** Whether anything was left out that a lower cut-off would take in. */
  pruned = false;
  // For a refusal: how deep it got, the experiment with the most results, and one that was too hard.
  turn = 0;
  widest: { experiment: Experiment | undefined; width: number } = {
    experiment: undefined,
    width: 0,
  };
  hard: Experiment | undefined;
  /** It gives up if it is still finding positions after so many turns. */
  mostTurns = Infinity;
  private readonly limit: number;
  /** How many turns every trial is known to last, or 0. */
  private readonly turns: number;
  /** How many states one branch counts for, which is more where there are many tallies. */
  private readonly width: number;
  private readonly start: Position;
  private readonly version: number;
  private matrix!: Matrix;
  private states = 0;
  /** While the graph is small, weights take every named chance as 1. If it has any, they are then too high. */
  private small = true;
  private overstated = false;
  /** By edge of a small graph: its entry in the matrix, or −1. */
  private entries: number[] = [];
  /** The costly rolls so far, by key, and the work of their odds. */
  private readonly paidFor = new Set<string | undefined>();
  private rollWork = 0;
  /** By node: the chance that has come to it so far, and whether it has or awaits its edges. */
  private weights: number[] = [];
  private isFollowed: boolean[] = [];
  private waiting: number[] = [];
  /** The weight that has come to faults in the rules. */
  private failing = 0;

  private constructor(situation: Situation, carried: readonly number[], limit: number) {
    const { system, context } = situation;
    this.chain = chainOf(situation);
    this.limit = limit;
    this.turns = system.long?.turns(context) ?? 0;
    this.width = entriesFor(measureNames(system).tallies.length);
    if (this.chain.full || Positions.of(this.chain, carried).full) this.chain.forget();
    this.positions = Positions.of(this.chain, carried);
    this.start = this.positions.at(this.chain.start());
    this.version = this.chain.version;
  }

  /** Positions tell apart the `carried` scores. Each position and each branch from it counts toward the `limit`. */
  static of(situation: Situation, carried: readonly number[], limit: number): Explorer {
    const fresh = new Explorer(situation, carried, limit);
    const last = reusable.get(fresh.positions);
    if (last?.positionOf !== latest.positionOf || last.version !== fresh.version) return fresh;
    const alike = last.start === fresh.start && last.limit === limit && last.turns === fresh.turns;
    const matrix = Matrix.of(fresh.chain, fresh.positions);
    return alike && last.matrix === matrix && !matrix.productValues.includes(0) ? last : fresh;
  }

  /**
   * Finds the graph, leaving out what is less likely than `negligible`. A position is taken to be as
   * likely as the paths found so far make it, or as an `earlier` graph showed it to be.
   */
  explore(negligible: number, earlier?: Map<Position, number>): void {
    if (!earlier && reusable.get(this.positions) === this) {
      this.reweigh();
      return;
    }
    reusable.delete(this.positions);
    this.small = !earlier;
    try {
      this.search(negligible, earlier);
    } catch (error) {
      if (error !== TOO_MANY || !this.overstated) throw error;
      [this.small, this.states, this.rollWork, this.hard] = [false, 0, 0, undefined];
      this.paidFor.clear();
      this.search(negligible);
    }
    this.components = componentsOf(this.graph);
    if (this.small && !this.matrix.productValues.includes(0)) reusable.set(this.positions, this);
  }

  /** Gives the edges of a small graph their chances in the present cell. */
  private reweigh(): void {
    const { entries, graph } = this;
    const { chances, product, productValues } = this.matrix;
    for (let edge = 0; edge < entries.length; edge++) {
      const entry = entries[edge];
      if (entry >= 0)
        graph.chance[edge] = noUnderflow(chances[entry] * productValues[product[entry]]);
    }
  }

  private search(negligible: number, earlier?: Map<Position, number>): void {
    this.begin();
    const { limit, weights, isFollowed, positionOf } = this;
    this.arrive(this.start, 1);
    const first = this.states;
    let nextForecast = limit * FIRST_FORECAST;
    for (let before = first; this.waiting.length > 0; this.turn++) {
      if (this.turn % 8 === 0) beat();
      if (this.turn > this.mostTurns) throw TOO_MANY;
      const live = this.waiting;
      this.waiting = [];
      // Where every trial is known to last so many turns, the turns so far foretell the rest.
      const statesPerTurn = Math.min(
        this.states - before,
        (this.states - first) / Math.max(1, this.turn),
      );
      if (this.states + statesPerTurn * Math.max(0, this.turns - this.turn) > limit) throw TOO_MANY;
      before = this.states;
      const prunes = live.length > CROWD || this.turn > MANY_TURNS;
      const least = prunes ? negligible : VANISHING;
      let alive = 0;
      for (const node of live) {
        if (earlier) weights[node] = Math.max(weights[node], earlier.get(positionOf[node]) ?? 0);
        isFollowed[node] = weights[node] > least;
        if (isFollowed[node]) alive++;
        else this.pruned = true;
      }
      if (alive > limit * LIVE_SHARE) throw TOO_MANY;
      const layer = alive < live.length ? live.filter((each) => isFollowed[each]) : live;
      for (let index = 0; index < layer.length; index++) {
        if (this.states > nextForecast) {
          this.forecast(layer.slice(index), negligible);
          nextForecast = FORECAST_AGAIN * this.states;
        }
        const node = layer[index];
        this.expand(node, this.rowOf(node, prunes ? rarestFrom(weights[node], negligible) : 0));
      }
    }
  }

  /** Gives up if the rest of this turn's positions, with those found for the next, would pass the limit. */
  private forecast(rest: number[], negligible: number): void {
    const { weights } = this;
    const nodes = rest.concat(this.waiting.filter((node) => weights[node] > negligible));
    const costOf = (node: number): number =>
      this.statesIn(this.rowOf(node, rarestFrom(weights[node], negligible)));
    if (willExceed(nodes, costOf, this.limit - this.states)) throw TOO_MANY;
  }

  private begin(): void {
    for (const position of latest.positionOf) nodeOf[position] = 0;
    const large = latest.graph.edges > MOST_EDGES_KEPT;
    if (large) nodeOf = [];
    this.graph = large ? new Graph() : Object.assign(latest.graph, { size: 0, edges: 0 });
    this.graph.addNode();
    this.graph.addNode();
    this.positionOf = [0, 0];
    latest = { graph: this.graph, positionOf: this.positionOf };
    this.matrix = Matrix.of(this.chain, this.positions);
    this.weights = [0, 0];
    this.isFollowed = [true, true];
    this.doubts = [];
    this.pruned = false;
    this.turn = 0;
    this.failing = 0;
    this.overstated = false;
    this.entries = [];
    // On a second search, the first counts for only half of its states, as its rows are already in the matrix.
    this.states /= 2;
  }

  /** Brings weight to a position, and returns its node. One that is new, or was left out before, joins the next turn's queue. */
  private arrive(position: Position, weight: number): number {
    while (nodeOf.length <= position) nodeOf.push(0);
    let node = nodeOf[position];
    if (node === 0) {
      node = this.graph.addNode();
      nodeOf[position] = node;
      this.positionOf.push(position);
      this.weights.push(0);
      this.isFollowed.push(false);
    }
    this.weights[node] += weight;
    if (this.isFollowed[node]) return node;
    const outcome = this.positions.outcomes[position];
    if (outcome === GOES_ON) {
      this.isFollowed[node] = true;
      this.waiting.push(node);
    } else if (outcome === FAILS && !this.overstated) {
      this.failing += weight;
      if (this.failing > RAREST_FAULT) throw this.positions.nodes[position].error;
    }
    return node;
  }

  private statesIn(row: MatrixRow): number {
    return 1 + row.results * this.width;
  }

  private rowOf(node: number, rarest: number): MatrixRow {
    const { matrix, limit } = this;
    const mostWork = limit * ROLL_WORK_PER_STATE;
    const row = matrix.rowOf(this.positionOf[node], limit - this.states, mostWork, rarest);
    if (row.width > this.widest.width) this.widest = { experiment: row.widest, width: row.width };
    if (row.work > COSTLY && !this.paidFor.has(row.hardest?.key)) {
      this.paidFor.add(row.hardest?.key);
      this.rollWork += row.work;
    }
    if (row.work > mostWork || this.rollWork > ALL_ROLLS_FACTOR * mostWork) {
      this.hard = row.hardest;
      throw TOO_MANY;
    }
    return row;
  }

  private expand(node: number, row: MatrixRow): void {
    const { graph, limit } = this;
    this.states += this.statesIn(row);
    // Many waiting positions may yet be pruned, so the queue is allowed three times the limit on live ones.
    if (this.states > limit || this.waiting.length > 3 * limit * LIVE_SHARE) throw TOO_MANY;
    if (this.states > SMALL && this.overstated) throw TOO_MANY;
    this.small &&= this.states <= SMALL;
    const { small, entries } = this;
    const weight = small ? Math.min(1, this.weights[node]) : this.weights[node];
    const { to, chances, product, productValues, labels } = this.matrix;
    for (let entry = row.first; entry < row.end; entry++) {
      const factor = productValues[product[entry]];
      if (factor === 0) continue;
      if (small) {
        while (entries.length < graph.edges) entries.push(-1);
        entries.push(entry);
        this.overstated ||= product[entry] > 0;
      }
      const chance = chances[entry] * factor;
      const next = this.arrive(to[entry], weight * (small ? chances[entry] : chance));
      graph.addEdge(node, next, chance, labels[entry]);
    }
    if (row.inexact) this.noteLoss(node, row);
  }

  private noteLoss(node: number, { doubt, tail, highTail, pruned }: MatrixRow): void {
    if (doubt > 0) this.doubts.push([node, doubt]);
    if (tail > 0) this.graph.addEdge(node, DROPPED, tail);
    if (highTail > 0) this.graph.addEdge(node, DEEP, highTail);
    this.pruned ||= pruned;
  }
}
