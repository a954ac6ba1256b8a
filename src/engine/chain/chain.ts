// A system's rules as a Markov chain. Each state has one turn, which is a tree: a fork wherever the rules roll
// or take a chance, and a leaf for each way that the turn can end.
import { cacheIsFull, count, trimCache } from "../../dice/experiments/cache.js";
import type { DiceExperiment, Experiment } from "../../dice/experiments/experiment.js";
import { QuickUniforms } from "../../dice/hand.js";
import type { DiceSource } from "../../dice/trial.js";
import { Tuples } from "../../dice/tuples.js";
import { InputError } from "../../errors.js";
import type { State, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import type { Situation } from "../../systems/situation.js";
import { isTrusted } from "../../systems/trust.js";
import { beat } from "../heartbeat.js";
import { NamedChance } from "./named-chance.js";
import { copyState, hashState, lengthOf, sameState } from "./state.js";
import { FAILS, GOES_ON, impureTurn, TurnRunner } from "./turn-runner.js";
import { EVERY_FIELD, type Snapshot, WatchedContext } from "./watched.js";

/** A point inside a turn where the rules leave something to chance. */
export interface Fork {
  experiment: Experiment;
  /** What follows each result, as far as that has been explored. */
  next: (Branch | undefined)[];
  /** The fork before it in the turn, and the result there that leads here. */
  parent: Fork | undefined;
  result: number;
}

/** One way for a turn to end. */
export interface Leaf {
  experiment: undefined;
  /** Numbers the leaves of one turn. */
  index: number;
  to: Node;
  /** What the turn marked and added, if anything. */
  scores: number[] | undefined;
  /** The place of those scores in the chain's `scoreLists`. */
  label: number;
}

export type Branch = Fork | Leaf;

/** The ways in which the turn from one state can go. */
export interface Turn {
  root: Branch | undefined;
  leaves: number;
  /** The set of fields of `p` that it has read, and their values. */
  reads: number;
  snapshot: Snapshot;
  /** The turn from the same state in cells where those fields differ. */
  other: Turn | undefined;
}

/** A state between turns, an outcome, or a fault in the rules. */
export interface Node {
  id: number;
  state: State;
  outcome: number;
  error: Error | undefined;
  turn: Turn | undefined;
  /** Another node with the same hash. */
  collision: Node | undefined;
}

/** Past this many states and branches, it is time to forget them and begin again. */
const CAPACITY = 250_000;
/** An error, with its message and its stack, counts for this many. */
const FAULT_SIZE = 10;
/** A state's turn may differ from cell to cell. It keeps this many versions, the latest used first. */
const MOST_TURNS_PER_STATE = 12;

/** The size that is charged against a memory limit for an object that holds this many numbers. */
export function entriesFor(numbers: number): number {
  return 1 + Math.floor(numbers / 32);
}

/**
 * The states and the branches that have been found so far. It is the engines that give them their chances.
 *
 * A branch is found when it is first wanted, by replaying the rules with the results that lead to
 * it. So the rules run once for a branch, and not once for a trial. A turn also serves any later
 * cell that agrees on the fields of `p` that it read.
 */
export class Chain implements DiceSource {
  readonly system: System;
  readonly branches = true;
  /** Rises whenever the nodes are forgotten, so that whoever holds some knows to drop them. */
  generation = 0;
  /** Rises whenever a new cell may differ from the last in some turn. */
  version = 0;
  /** Each different list of scores that a leaf has. The first stands for no scores. */
  scoreLists: (number[] | undefined)[] = [undefined];
  private labels: Tuples | undefined;
  private size = 0;
  private explored = 0;
  private nodeCount = 0;
  private readonly nodes = new Map<number, Node>();
  private endings: Node[] = [];
  private readonly namedChances = new Map<string, NamedChance>();
  private context: Params;
  private watched!: WatchedContext;
  private runner!: TurnRunner;

  // The replay in progress. Its script is the experiments that lead to the wanted branch, last first, with
  // their results. `scripted` of them are still to come. New branches are attached at `fork`'s `result`.
  private turn!: Turn;
  private readonly script: Experiment[] = [];
  private readonly results: number[] = [];
  private scripted = 0;
  private fork: Fork | undefined;
  private result = 0;
  private readonly pastScript = new QuickUniforms();

  constructor({ system, context }: Situation) {
    this.system = system;
    this.context = context;
    this.watch(context);
  }

  /** The `p` for any other runner of this system's turns. */
  get p(): Params {
    return this.watched.p;
  }

  get full(): boolean {
    return this.size > CAPACITY || cacheIsFull();
  }

  /** Makes it the chain of another cell of its system. */
  enter({ context }: Situation): void {
    if (context === this.context) return;
    this.context = context;
    const { snapshot } = this.watched;
    const sameFields = this.watched.become(context);
    if (!sameFields) this.watch(context);
    if (!this.watched.agreesWith(snapshot, EVERY_FIELD)) this.version++;
    // A plug-in's turns might depend on the cell other than through `p`, so they are not reused.
    if (!sameFields || !isTrusted(this.system)) this.forget();
    for (const [name, chance] of this.namedChances) chance.chance = context[name] as number;
  }

  private watch(context: Params): void {
    this.watched = new WatchedContext(context);
    this.watched.become(context);
    this.runner = new TurnRunner(this.system, this.watched.p, this);
  }

  forget(): void {
    trimCache();
    this.generation++;
    this.size = 0;
    this.nodeCount = 0;
    this.nodes.clear();
    this.endings = [];
    this.scoreLists = [undefined];
    this.labels = undefined;
  }

  /** Where every trial of the cell starts. If it is unfunded, that is already its outcome. */
  start(): Node {
    const { system } = this;
    if (!system.unfunded?.(this.p)) return this.node(this.runner.start());
    return this.ending(Object.keys(system.outcomes).indexOf(system.unfundedEnds ?? "unfunded"));
  }

  /** The one node for all states that equal this one. */
  node(state: State): Node {
    const hash = hashState(state);
    const first = this.nodes.get(hash);
    for (let node = first; node; node = node.collision)
      if (sameState(node.state, state)) return node;
    const node = this.newNode(state, GOES_ON, first);
    this.nodes.set(hash, node);
    this.size += entriesFor(lengthOf(state));
    return node;
  }

  ending(outcome: number): Node {
    this.endings[outcome] ??= this.newNode({}, outcome);
    return this.endings[outcome];
  }

  private newNode(state: State, outcome: number, collision?: Node, error?: Error): Node {
    return { id: this.nodeCount++, state, outcome, error, turn: undefined, collision };
  }

  /** Plays a turn. A fault in a user's rules is a way for it to end, which matters only if trials come there. */
  private play(state: State): Node {
    try {
      const outcome = this.runner.turn(state);
      return outcome === GOES_ON ? this.node(state) : this.ending(outcome);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.size += FAULT_SIZE;
      return this.newNode({}, FAILS, undefined, error);
    }
  }

  /** The turn from a state, in the present cell. */
  turnFrom(node: Node): Turn {
    let before: Turn | undefined;
    let turn = node.turn;
    for (let kept = 1; turn && !this.watched.agreesWith(turn.snapshot, turn.reads); kept++) {
      if (kept === MOST_TURNS_PER_STATE) turn.other = undefined;
      before = turn;
      turn = turn.other;
    }
    if (turn && !before) return turn;
    if (turn && before) before.other = turn.other;
    turn ??= {
      root: undefined,
      leaves: 0,
      reads: 0,
      snapshot: this.watched.snapshot,
      other: undefined,
    };
    turn.other = node.turn;
    // Once it is full, the chain keeps no more turns until it is begun again.
    if (!this.full || turn.root) node.turn = turn;
    return turn;
  }

  /** Finds the branch that follows a result at a fork of a turn, or with no fork the turn's first. */
  explore(node: Node, turn: Turn, fork?: Fork, result = 0): Branch {
    const { runner, script, results, watched } = this;
    this.scripted = 0;
    for (let at = fork, taken = result; at; taken = at.result, at = at.parent) {
      script[this.scripted] = at.experiment;
      results[this.scripted++] = taken;
    }
    if (++this.explored % 256 === 0) beat();
    this.turn = turn;
    this.fork = fork;
    this.result = result;
    const state = copyState(node.state);
    const { scores } = runner;
    for (let i = 0; i < scores.length; i++) scores[i] = 0;
    watched.reads = 0;
    const to = this.play(state);
    if (this.scripted > 0) throw impureTurn();
    turn.reads |= watched.reads;
    turn.snapshot = watched.snapshot;
    const label = this.labelOf(scores);
    const index = turn.leaves++;
    this.attach({ experiment: undefined, index, to, scores: this.scoreLists[label], label });
    return (fork ? fork.next[result] : turn.root) as Branch;
  }

  private labelOf(scores: Float64Array): number {
    let first = 0;
    while (first < scores.length && scores[first] === 0) first++;
    if (first === scores.length) return 0;
    this.labels ??= new Tuples(scores.length);
    const label = 1 + this.labels.numberOf(scores);
    if (label === this.scoreLists.length) {
      const list: number[] = [];
      for (let i = 0; i < scores.length; i++) list.push(scores[i]);
      this.scoreLists.push(list);
      this.size += Math.floor(scores.length / 16);
    }
    return label;
  }

  private attach(branch: Branch): void {
    this.size++;
    if (this.fork) this.fork.next[this.result] = branch;
    else this.turn.root = branch;
  }

  /** Answers an experiment in a replay: from the script, or once that is used up, with any result that it can have. */
  private decide<Value>(experiment: Experiment<Value>): Value {
    if (this.scripted > 0) {
      const expected = this.script[--this.scripted];
      if (expected !== experiment && expected.key !== experiment.key) throw impureTurn();
      return expected.valueOf(this.results[this.scripted]) as Value;
    }
    const fork: Fork = {
      experiment,
      next: [undefined, undefined],
      parent: this.fork,
      result: this.result,
    };
    this.attach(fork);
    this.fork = fork;
    this.result = experiment.any(this.pastScript);
    return experiment.valueOf(this.result);
  }

  roll<Value>(experiment: DiceExperiment<Value>): Value {
    return this.decide(experiment);
  }

  count(tries: number, chance: number, enough: number): number {
    return this.decide(count(tries, chance, enough));
  }

  chanceNamed(name: string): boolean {
    let chance = this.namedChances.get(name);
    if (!chance) {
      chance = new NamedChance(name, this.context[name] as number);
      this.namedChances.set(name, chance);
    }
    return this.decide(chance);
  }
}
