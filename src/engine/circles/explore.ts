// Finds the one graph on which all of a leader's circles are solved. It is a breadth-first search from
// every circle's start, which plays each state's turn once for each result of its roll.
import { count } from "../../dice/experiments/cache.js";
import type { Experiment, Odds } from "../../dice/experiments/experiment.js";
import { type DiceSource, Trial } from "../../dice/trial.js";
import { Tuples } from "../../dice/tuples.js";
import type { System } from "../../systems/definition.js";
import type { SharedRules } from "../../systems/shared-rules.js";
import { measureNames } from "../chain/turn-runner.js";
import { Graph, TOO_MANY } from "../graph/graph.js";
import { ROLL_WORK_PER_STATE } from "../graph/limits.js";
import { beat } from "../heartbeat.js";

/** The first nodes of the graph are its sinks, one for each of the system's outcomes in order. Then come the states. */
export interface CircleGraph {
  graph: Graph;
  /** By circle: its first node. */
  starts: number[];
  /** By an edge's label: what it scores, as each event and then each tally. Label 0 scores nothing. */
  scoreLists: number[][];
  /** By node: the probability that its edges leave out, and a bound on the total error in their chances. */
  dropped: number[];
  doubts: number[];
  /** By node: its stage. Each outermost `repeat` loop is a stage, and trials go through the stages in rising order. */
  stages: number[];
  /** The nodes that enter a `repeat` loop, each with its number of passes. */
  loopEntries: Map<number, number>;
  /** The nodes that end a pass, each with the node that starts the next. Their own edge leaves the loop. */
  nextPasses: Map<number, number>;
  /** The nodes where the players choose. Each has an edge for each option, in order. */
  choices: Set<number>;
}

/** Nodes have a limit of their own too, as each takes some ten times the memory of an edge. */
const MOST_NODES = 1_000_000;

const NO_ROLL: Odds = { results: [0], chances: [1], tail: 0, highTail: false, doubt: 0, work: 0 };

/** Stands in for the dice in a turn that has one roll at most. It gives result number `resultIndex` of that roll. */
class ResultEnumerator implements DiceSource {
  odds = NO_ROLL;
  resultIndex = 0;
  private readonly mostWork: number;
  private readonly chances = new Map<number, Experiment<number>>();

  constructor(mostWork: number) {
    this.mostWork = mostWork;
  }

  roll<Value>(experiment: Experiment<Value>): Value {
    if (this.resultIndex === 0) {
      const odds = experiment.odds(this.mostWork);
      if (!odds) throw TOO_MANY;
      this.odds = odds;
    }
    return experiment.valueOf(this.odds.results[this.resultIndex]);
  }

  /** Rule text takes one chance at a time. */
  count(_tries: number, chance: number): number {
    if (!this.chances.has(chance)) this.chances.set(chance, count(1, chance, 1));
    return this.roll(this.chances.get(chance) as Experiment<number>);
  }

  chanceNamed(name: string): never {
    throw new Error(`shared rules have no parameters, but took the chance ${name} by name`);
  }
}

class CircleExplorer implements CircleGraph {
  readonly graph = new Graph();
  readonly starts: number[];
  readonly scoreLists: number[][] = [];
  readonly dropped: number[] = [];
  readonly doubts: number[] = [];
  readonly stages: number[] = [];
  readonly loopEntries = new Map<number, number>();
  readonly nextPasses = new Map<number, number>();
  readonly choices = new Set<number>();
  private readonly rules: SharedRules;
  private readonly limit: number;
  private readonly outcomes: readonly string[];
  /** By stage: the nodes that end a pass, and have no next pass yet. */
  private readonly passEnds: number[][] = [];
  private readonly scores: Float64Array;
  private readonly labels: Tuples;
  private readonly source: ResultEnumerator;
  private readonly trial: Trial;

  constructor(system: System, rules: SharedRules, limit: number) {
    const { outcomes, events, tallies } = measureNames(system);
    this.rules = rules;
    this.limit = limit;
    this.outcomes = outcomes;
    this.scores = new Float64Array(events.length + tallies.length);
    this.labels = new Tuples(this.scores.length);
    this.labels.numberOf(this.scores);
    this.scoreLists.push([...this.scores]);
    this.source = new ResultEnumerator(limit * ROLL_WORK_PER_STATE);
    this.trial = new Trial(this.source, events, tallies, this.scores);
    for (const _ of outcomes) {
      this.graph.addNode();
      for (const list of [this.dropped, this.doubts, this.stages]) list.push(0);
    }
    this.starts = rules.starts.map((state) => this.nodeOf(state));
  }

  /** A loop is followed for only as many passes as a trial can make, as a value that it adds to would grow without end. */
  run(): void {
    this.expandAll();
    for (let stage = 0; stage < this.passEnds.length; stage++) {
      let most = 0;
      for (const [node, passes] of this.loopEntries)
        if (this.stages[node] === stage) most = Math.max(most, passes);
      for (let pass = 1; pass < most && this.passEnds[stage]?.length > 0; pass++) {
        for (const end of this.passEnds[stage].splice(0))
          this.nextPasses.set(end, this.nodeOf(this.rules.nextPass(end - this.outcomes.length)));
        this.expandAll();
      }
    }
  }

  private nodeOf(state: number): number {
    const node = this.outcomes.length + state;
    if (node === this.graph.size) this.graph.addNode();
    return node;
  }

  /** The label of what the last turn scored, which is then cleared. */
  private takeLabel(): number {
    const { scores } = this;
    let first = 0;
    while (first < scores.length && scores[first] === 0) first++;
    if (first === scores.length) return 0;
    const label = this.labels.numberOf(scores);
    if (label === this.scoreLists.length) this.scoreLists.push([...scores]);
    while (first < scores.length) scores[first++] = 0;
    return label;
  }

  /** Gives edges to every node that has none yet, and to those that they lead to. */
  private expandAll(): void {
    const { graph } = this;
    for (let node = this.stages.length; node < graph.size; node++) {
      if (graph.size + graph.edges > this.limit || graph.size > MOST_NODES) throw TOO_MANY;
      if (node % 4096 === 0) beat();
      this.expand(node);
    }
  }

  private expand(node: number): void {
    const { rules, source, trial, outcomes } = this;
    const state = node - outcomes.length;
    const stage = rules.stageOf(state);
    const passes = rules.passesFrom(state);
    if (passes !== undefined) this.loopEntries.set(node, passes);
    if (rules.isChoice(state)) this.choices.add(node);
    if (rules.endsPass(state)) {
      this.passEnds[stage] ??= [];
      this.passEnds[stage].push(node);
    }
    source.odds = NO_ROLL;
    for (
      source.resultIndex = 0;
      source.resultIndex < source.odds.results.length;
      source.resultIndex++
    ) {
      trial.rolls = 0;
      const next = rules.turn(trial, state);
      const to = typeof next === "number" ? this.nodeOf(next) : outcomes.indexOf(next);
      this.graph.addEdge(node, to, source.odds.chances[source.resultIndex], this.takeLabel());
    }
    this.stages.push(stage);
    this.dropped.push(source.odds.tail);
    this.doubts.push(source.odds.doubt);
  }
}

/** It throws `TOO_MANY` once the nodes and edges come to more than `limit`. */
export function exploreCircles(system: System, rules: SharedRules, limit: number): CircleGraph {
  const search = new CircleExplorer(system, rules, limit);
  search.run();
  return search;
}
