// The Monte Carlo engine. Every trial's dice are really rolled, in one of two ways:
// - Pooled: all the trials in one position (a state, with its scores so far) take their turn together. The dice
//   are rolled in bulk, and the rules run once for each result that comes up. This is far the quicker while
//   many trials share each position.
// - One by one: a rule text's compiled player plays each trial alone (see one-by-one.ts).
import { Shares } from "../../dice/experiments/experiment.js";
import { RealDice } from "../../dice/real-dice.js";
import { Roller } from "../../dice/roller.js";
import type { Player, System } from "../../systems/definition.js";
import { identityOf, type Situation } from "../../systems/situation.js";
import { isTrusted } from "../../systems/trust.js";
import type { Branch, Node, Turn } from "../chain/chain.js";
import { chainOf } from "../chain/index.js";
import type { Position, Positions } from "../chain/positions.js";
import { copyState } from "../chain/state.js";
import { measureNames, TurnRunner } from "../chain/turn-runner.js";
import { type Counts, merge, momentsOf } from "../counts.js";
import { beat } from "../heartbeat.js";
import { Scorecard } from "../scorecard.js";
import { ALLOWANCE_SPENT, Allowance } from "./allowance.js";
import { playOneByOne } from "./one-by-one.js";
import { rangesOf } from "./ranges.js";
import { type TurnTaker, Walk } from "./walk.js";

/** With fewer trials than this per position, pooling costs more than it saves, and each is finished alone. */
const TRIALS_PER_POSITION = 16;
/** A chunk that takes longer than this says how far it has got, and says so again this often. */
const REPORT_MS = 200;
/** For those reports, this many extra trials are played to estimate the turns in one. */
const PILOT_TRIALS = 16;

/** A position's turn, and in `after` the position that each of its leaves leads to, filled in when first needed. */
interface Outgoing {
  from: Position;
  node: Node;
  turn: Turn;
  after: (Position | undefined)[];
}

/** By position. It outlives a simulator, as the next cell of a sweep often has the same chain. */
const outgoingFrom = new WeakMap<Positions, (Outgoing | undefined)[]>();

export interface SimulationSettings {
  seed: number;
  /** The trials of the whole cell. */
  trials: number;
  distribution: boolean;
}

/** Trials are rolled in chunks of this many, each from a random stream of its own. */
export function chunkSize(system: System): number {
  return system.long ? 2 ** 15 : 2 ** 17;
}

/**
 * One general player serves a whole sweep. After `GENERAL_CHUNKS` chunks of a cell, it pays to compile another with that
 * cell's numbers written in. A cell of long trials gets one at once, if its first chunk has `GENERAL_TURNS` turns.
 */
const GENERAL_CHUNKS = 8;
const GENERAL_TURNS = 500_000;

/** Rolls the chunks of one cell. */
export class Simulator implements TurnTaker {
  private readonly situation: Situation;
  private readonly roller: Roller;
  private readonly walk: Walk;
  private readonly runner: TurnRunner;
  private readonly shares = new Shares();
  private readonly trials: number;
  private readonly distribution: boolean;
  /** The trials that the system's `turn` has finished, and those that a compiled player has. */
  private scorecard: Scorecard;
  private playerCounts: Counts | undefined;
  /** How the cell is rolled. Its first chunk decides, by counts alone, so every worker decides alike. */
  private method: Player | "pooled" | undefined;
  private specialised: Player | undefined;
  /** It is set only while the method is being decided. */
  private allowance: Allowance | undefined;
  /** Of the present chunk: its trials, the turns that they have taken in all, and when to report next. `turnsPerTrial` is an estimate. */
  private readonly progress = { trials: 0, turns: 0, reportAt: 0, turnsPerTrial: 0 };
  private onSlow: ((share: number) => void) | undefined;

  /** Takes over `roller`, which serves one simulator at a time. */
  constructor(
    situation: Situation,
    { seed, trials, distribution }: SimulationSettings,
    roller: Roller,
  ) {
    const { system, context } = situation;
    const chain = chainOf(situation);
    this.situation = situation;
    this.trials = trials;
    this.distribution = distribution;
    this.roller = roller;
    this.walk = new Walk(chain, this);
    this.runner = new TurnRunner(system, chain.p, new RealDice(roller, context));
    this.scorecard = this.newScorecard();
    if (!system.states || !isTrusted(system)) this.method = "pooled";
    roller.kernel.setKey(identityOf(situation, seed));
  }

  /** Rolls chunk number `index`. If that is slow, `onSlow` hears what share is done. */
  roll(index: number, onSlow?: (share: number) => void): void {
    this.onSlow = onSlow;
    if (!this.method) {
      this.method = this.choose();
      if (this.method === "pooled" && index === 0) return;
      this.scorecard = this.newScorecard();
    }
    const { method, situation, roller: source, scorecard } = this;
    const trials = this.begin(index);
    if (method === "pooled") {
      this.walk.run(trials);
      return;
    }
    const turns =
      Math.min(this.trials, chunkSize(situation.system)) *
      (situation.system.long?.turns(situation.context) ?? 0);
    const player =
      index < GENERAL_CHUNKS && turns < GENERAL_TURNS ? method : this.specialisedOr(method);
    player.begin(situation.context, source);
    const onProgress = (share: number): void => this.report(() => share);
    this.playerCounts ??= this.countsOf(this.newScorecard());
    playOneByOne(player, {
      situation,
      trials,
      counts: this.playerCounts,
      source,
      scorecard,
      onProgress,
    });
  }

  private specialisedOr(general: Player): Player {
    const { system, context } = this.situation;
    this.specialised ??= system.states?.player(system, context) ?? general;
    return this.specialised;
  }

  /** Starts a chunk's dice, and returns how many trials it has. */
  private begin(index: number): number {
    const size = chunkSize(this.situation.system);
    const trials = Math.min(size, this.trials - index * size);
    Object.assign(this.progress, { trials, turns: 0, reportAt: 0 });
    this.roller.seed(index);
    return trials;
  }

  /** Decides the method, by pooling the first chunk within an allowance. If it gives "pooled", the scorecard has that whole chunk. */
  private choose(): Player | "pooled" {
    const { system, context } = this.situation;
    const trials = this.begin(0);
    const allowance = new Allowance(trials, system.long?.turns(context));
    this.allowance = allowance;
    this.shares.meter = (rolls, branches) => allowance.spend(rolls, branches);
    try {
      this.walk.run(trials);
      return "pooled";
    } catch (error) {
      if (error !== ALLOWANCE_SPENT) throw error;
    } finally {
      this.allowance = undefined;
      this.shares.meter = undefined;
      this.shares.size = 0;
    }
    const player = system.states?.player(system);
    if (player?.begin(context, this.roller)) return player;
    this.scorecard = this.newScorecard();
    this.walk.run(this.begin(0));
    return "pooled";
  }

  /** The counts since it was last asked. Those of a cell's `first` chunk also say what each tally could have been. */
  collect(first: boolean): Counts {
    const counts = merge(this.playerCounts, this.countsOf(this.scorecard));
    this.scorecard = this.newScorecard();
    this.playerCounts = undefined;
    const ranges = first ? rangesOf(this.situation, this.method === "pooled") : [];
    for (const [index, range] of ranges.entries()) Object.assign(counts.tallies[index], range);
    return counts;
  }

  private countsOf({ total, rejected, hits, histograms }: Scorecard): Counts {
    const tallies = histograms.map((each) => momentsOf(each, this.distribution));
    return { trials: total, rejected, hits, tallies };
  }

  private newScorecard(): Scorecard {
    const { system, context } = this.situation;
    return new Scorecard(system, context, [...measureNames(system).tallies.keys()]);
  }

  /** Takes one turn for the pooled trials. There are `trials[i]` of them at position `live[i]`. */
  takeTurn(live: Position[], trials: Float64Array, turn: number): void {
    const { chain, positions } = this.walk;
    let all = 0;
    for (let i = 0; i < live.length; i++) all += trials[i];
    if (turn % 16 === 15) this.report(() => this.shareDone());
    if (all < live.length * TRIALS_PER_POSITION) {
      for (const [index, position] of live.entries()) this.finishAlone(position, trials[index]);
      return;
    }
    this.progress.turns += all;
    const known = outgoingFrom.get(positions) ?? [];
    outgoingFrom.set(positions, known);
    while (known.length < positions.nodes.length) known.push(undefined);
    for (let i = 0; i < live.length; i++) {
      const from = live[i];
      const node = positions.nodes[from];
      const taken = chain.turnFrom(node);
      let outgoing = known[from];
      if (outgoing?.turn !== taken) {
        outgoing = { from, node, turn: taken, after: Array(Math.max(2, taken.leaves)) };
        if (node.turn === taken) known[from] = outgoing;
      }
      this.follow(outgoing, taken.root ?? chain.explore(node, taken), trials[i] | 0);
    }
  }

  /** Rolls a branch's experiment for so many trials, and sends each share of them on down the turn's tree. */
  private follow(outgoing: Outgoing, branch: Branch, trials: number): void {
    const { shares, walk } = this;
    if (branch.experiment === undefined) {
      outgoing.after[branch.index] ??= walk.positions.after(outgoing.from, branch);
      walk.arrive(outgoing.after[branch.index] as Position, trials);
      return;
    }
    const first = shares.size;
    shares.split(branch.experiment, this.roller, trials);
    for (let i = first, end = shares.size; i < end; i++) {
      const result = shares.results[i];
      const next =
        branch.next[result] ?? walk.chain.explore(outgoing.node, outgoing.turn, branch, result);
      this.follow(outgoing, next, shares.trials[i]);
    }
    shares.size = first;
  }

  /** Plays each of a position's trials to its end, with the system's own turns. */
  private finishAlone(position: Position, trials: number): void {
    const { runner } = this;
    const { positions } = this.walk;
    const scores = positions.scoresOf(position).slice(0, -1);
    for (let trial = 0; trial < trials; trial++) {
      const before = runner.turns;
      runner.scores.set(scores);
      this.scorecard.add(
        runner.finish(copyState(positions.nodes[position].state)),
        runner.scores,
        1,
      );
      this.allowance?.spend(0, runner.turns - before);
      if (runner.turns < 1000) continue;
      this.progress.turns += runner.turns;
      runner.turns = 0;
      beat();
      this.report(() => this.shareDone());
    }
  }

  private report(share: () => number): void {
    const { progress, onSlow } = this;
    if (!onSlow) return;
    const now = performance.now();
    progress.reportAt ||= now + REPORT_MS;
    if (now < progress.reportAt) return;
    progress.reportAt = now + REPORT_MS;
    onSlow(Math.min(0.99, share()));
  }

  private shareDone(): number {
    const { progress } = this;
    progress.turnsPerTrial ||= this.pilot();
    return progress.turns / progress.turnsPerTrial / progress.trials;
  }

  /** About how many turns a trial takes. It has dice of its own, so the cell's numbers do not change. */
  private pilot(): number {
    const { system, context } = this.situation;
    const roller = new Roller();
    roller.seed(0);
    const runner = new TurnRunner(system, this.walk.chain.p, new RealDice(roller, context));
    for (let trial = 0; trial < PILOT_TRIALS; trial++) runner.finish(runner.start());
    return runner.turns / PILOT_TRIALS;
  }

  finish(outcome: number, scores: Float64Array, trials: number): void {
    this.scorecard.add(outcome, scores, trials);
  }
}
