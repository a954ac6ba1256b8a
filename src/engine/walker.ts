import {
  type Answer,
  type Ask,
  checkQuestion,
  type Question,
  type Share,
} from "../dice/question.js";
import type { Dealer } from "../dice/trial.js";
import { RunError } from "../errors.js";
import type { Situation } from "../systems/situation.js";
import { type Fork, Graph, type Leaf, type Position } from "./graph.js";
import { checkPatience } from "./patience.js";
import { endlessTrial, GOES_ON, MOST_TURNS, measureNames, Player } from "./player.js";
import { copyState } from "./state.js";

/** What a weight means, and what is done with it. Simulation and the exact engine each have one. */
export interface Walk {
  /** Shares a weight out among a question's answers. */
  split(question: Question, weight: number, share: Share): void;
  /** Called before each turn. It may take positions out of play, and returns those that go on. */
  review(live: Position[], turn: number): Position[];
  finish(outcome: number, scores: ArrayLike<number>, weight: number): void;
}

/** Thrown through the rules to leave a branch that was given no weight at all. */
const ABANDONED = Symbol("abandoned");

/**
 * Carries a weight through a situation's trials, a turn at a time, merging equal states.
 *
 * It learns a turn's branches by replaying the rules with each answer, and keeps them, so
 * that the rules run once for a branch and not once for a trial. Branches are visited in
 * the same order whether or not they were kept: results never depend on what is cached.
 */
export class Walker implements Dealer {
  /** The weighted sum of each score that is not carried in positions. */
  readonly sums: Float64Array;
  private readonly player: Player;
  private readonly walk: Walk;
  private readonly events: number;
  private readonly carried: number;
  private graph = new Graph();
  private arrivals: Position[] = [];
  private ended: Position[] = [];

  // The branches of the current turn that are still to be followed.
  private readonly forks: Fork[] = [];
  private readonly answers: Answer[] = [];
  private readonly weights: number[] = [];

  // The branch being followed: its last fork, the answer there, and its weight.
  private from!: Position;
  private fork: Fork | undefined;
  private lastAnswer: Answer = 0;
  private weight = 0;
  /** While replaying: the answers that lead to the branch, last first. */
  private readonly script: Answer[] = [];
  private replays = 0;

  /** Without `carryTallies`, tallies are only summed, and far fewer positions differ. */
  constructor(situation: Situation, walk: Walk, carryTallies: boolean) {
    this.player = new Player(situation, this);
    this.walk = walk;
    this.events = measureNames(situation.system).events.length;
    this.carried = carryTallies ? this.player.scores.length : this.events;
    this.sums = new Float64Array(this.player.scores.length);
  }

  /** Takes `weight` from the start of a trial to its outcomes. */
  run(weight: number): void {
    const start = this.graph.node(this.player.start());
    this.arrive(this.graph.position(start, Array(this.carried).fill(0)), weight);
    for (let turn = 0; this.arrivals.length > 0; turn++) {
      if (turn === MOST_TURNS) throw endlessTrial();
      checkPatience();
      if (this.graph.full) this.forget();
      const live = this.walk.review(this.arrivals, turn);
      const weights = live.map((position) => position.weight);
      for (const position of this.arrivals) position.weight = 0;
      this.arrivals = [];
      for (let i = 0; i < live.length; i++) this.playTurn(live[i], weights[i]);
    }
    this.reportEnded();
  }

  private reportEnded(): void {
    for (const position of this.ended) {
      this.walk.finish(position.node.outcome, position.scores, position.weight);
      position.weight = 0;
    }
    this.ended = [];
  }

  private forget(): void {
    const live = this.arrivals;
    this.reportEnded();
    this.graph = new Graph();
    this.arrivals = [];
    for (const { node, scores, key, weight } of live) {
      this.arrive(this.graph.position(this.graph.node(node.state), scores, key), weight);
    }
  }

  private arrive(position: Position, weight: number): void {
    if (position.weight === 0) {
      (position.node.outcome === GOES_ON ? this.arrivals : this.ended).push(position);
    }
    position.weight += weight;
  }

  private playTurn(from: Position, weight: number): void {
    this.from = from;
    this.fork = undefined;
    this.weight = weight;
    let branch = from.node.turn;
    for (;;) {
      if (!branch) this.replay();
      else if (branch.ask !== undefined) this.split(branch);
      else this.settle(branch);
      if (this.forks.length === 0) return;
      branch = this.nextBranch();
    }
  }

  private readonly share: Share = (answer, weight) => {
    this.forks.push(this.fork as Fork);
    this.answers.push(answer);
    this.weights.push(weight);
  };

  private split(fork: Fork): void {
    this.fork = fork;
    this.walk.split(fork, this.weight, this.share);
  }

  private nextBranch(): Fork | Leaf | undefined {
    const fork = this.forks.pop() as Fork;
    this.fork = fork;
    this.lastAnswer = this.answers.pop() as Answer;
    this.weight = this.weights.pop() as number;
    return fork.next[this.lastAnswer];
  }

  /** Runs the rules down the current branch, and on to the end of the turn. */
  private replay(): void {
    const { player, graph, script } = this;
    const { node } = this.from;
    for (let fork = this.fork, answer = this.lastAnswer; fork; fork = fork.parent) {
      script.push(answer);
      answer = fork.answer;
    }
    if (++this.replays % 1024 === 0) checkPatience();
    const state = copyState(node.state);
    for (let i = 0; i < player.scores.length; i++) player.scores[i] = 0;
    let outcome: number;
    try {
      outcome = player.turn(state);
    } catch (error) {
      if (error === ABANDONED) return;
      throw error;
    }
    if (script.length > 0) {
      throw new RunError(
        "a turn did not roll the same dice twice: it may use only its state and the dice",
      );
    }
    const leaf: Leaf = {
      ask: undefined,
      index: graph.full ? -1 : node.leaves++,
      to: outcome === GOES_ON ? graph.node(state) : graph.ending(outcome),
      scores: scoresIfAny(player.scores),
    };
    this.keep(leaf);
    this.settle(leaf);
  }

  /** The dice of a replay: first the script, then one share of each new split. */
  answer(ask: Ask, a: number, b: number, c: number): Answer {
    if (this.script.length > 0) return this.script.pop() as Answer;
    checkQuestion(ask, a, b, c);
    const next = Array(2) as unknown as Fork["next"];
    const fork: Fork = { ask, a, b, c, parent: this.fork, answer: this.lastAnswer, next };
    const waiting = this.forks.length;
    this.keep(fork);
    this.split(fork);
    if (this.forks.length === waiting) throw ABANDONED;
    this.nextBranch();
    return this.lastAnswer;
  }

  private keep(branch: Fork | Leaf): void {
    if (this.graph.full) return;
    this.graph.size++;
    if (this.fork) this.fork.next[this.lastAnswer] = branch;
    else this.from.node.turn = branch;
  }

  private settle(leaf: Leaf): void {
    const { from, weight } = this;
    const { scores, index } = leaf;
    if (scores) {
      for (let i = this.carried; i < scores.length; i++) this.sums[i] += weight * scores[i];
    }
    let to = index < 0 ? undefined : from.after[index];
    if (!to) {
      to = this.follow(from, leaf);
      if (index >= 0) from.after[index] = to;
    }
    this.arrive(to, weight);
  }

  private follow(from: Position, { to, scores }: Leaf): Position {
    let same = true;
    for (let i = 0; scores && same && i < this.carried; i++) {
      same = scores[i] === 0 || (i < this.events && from.scores[i] === 1);
    }
    if (same || !scores) return this.graph.position(to, from.scores, from.key);
    const added = from.scores.map((score, i) =>
      i < this.events ? score | scores[i] : score + scores[i],
    );
    return this.graph.position(to, added);
  }
}

function scoresIfAny(scores: Float64Array): number[] | undefined {
  let first = 0;
  while (first < scores.length && scores[first] === 0) first++;
  if (first === scores.length) return undefined;
  const copy: number[] = [];
  for (let i = 0; i < scores.length; i++) copy.push(wholeScore(scores[i]));
  return copy;
}

/** Tallies are whole numbers, so that their sums are the same in whatever order they are added. */
export function wholeScore(score: number): number {
  if (Number.isSafeInteger(score)) return score;
  throw new RunError(`a tally takes whole numbers, not ${score}`);
}
