import { checkDeadline } from "../../deadline.js";
import { count } from "../../dice/experiments/cache.js";
import {
  type DiceExperiment,
  type Experiment,
  type Odds,
  Shares,
} from "../../dice/experiments/experiment.js";
import type { Uniforms } from "../../dice/hand.js";
import type { Roller } from "../../dice/roller.js";
import { MOST_TURNS } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { RulesError } from "../source.js";
import type { Paused, Table } from "./table.js";

/** Shares out a weight among an experiment's results, or gives up by returning false. */
type Split = (
  experiment: Experiment,
  weight: number,
  take: (result: number, part: number) => void,
) => boolean;

/** One turn from a state: its experiment, if it has one, and where each result is known to lead. */
interface Stage {
  state: Paused;
  experiment?: Experiment | null;
  next: (Stage | number | undefined)[];
}

/** What a routine needs of its program. */
export interface Playable {
  turn(p: Params, table: Table, state: Paused, widest: number): string | number[] | undefined;
  values(p: Params, table: Table, state: Paused): number[];
  endless(state: Paused): Error;
}

const WORK_PER_BRANCH = 1000;
const MOST_BRANCHES_KEPT = 50_000;
const FEW_PLACES = 32;
const NEGLIGIBLE = 1e-24;
/** What is lost never counts for less, so that it is not taken for nothing. */
const TINY = 1e-250;
const ASKED = Symbol("an experiment is wanted");

/** Weights by place, in the order in which they came. Most walks have a few, for which a search is quicker than a map. */
class Arrivals<Place> {
  readonly places: Place[] = [];
  readonly weights: number[] = [];
  private indices: Map<Place, number> | undefined;

  add(place: Place, weight: number): void {
    const { places, weights } = this;
    if (places.length === FEW_PLACES) this.indices ??= new Map(places.map((each, i) => [each, i]));
    const index = this.indices ? (this.indices.get(place) ?? -1) : places.indexOf(place);
    if (index >= 0) weights[index] += weight;
    else {
      this.indices?.set(place, places.length);
      places.push(place);
      weights.push(weight);
    }
  }
}

/** A fault is one more result, which matters only if trials come to it. */
function orFault<Value>(play: () => Value): Value | RulesError {
  try {
    return play();
  } catch (error) {
    if (error instanceof RulesError) return error;
    throw error;
  }
}

function tableOf(perform: (experiment: Experiment) => unknown, say?: Table["say"]): Table {
  const chance = (of: number): boolean =>
    of === 0 || of === 1 ? of === 1 : perform(count(1, of, 1)) === 1;
  return { perform, chance, say } as unknown as Table;
}

/**
 * A small program that rolls, as one experiment in another's turn: a named rule, or a stretch of a rule
 * file. Its own turns are walked here, with equal states pooled, so one with a dozen rolls has as few
 * results as it has values.
 */
export class Routine implements DiceExperiment<readonly number[]> {
  readonly key: string;
  readonly name: string;
  private readonly machine: Playable;
  private readonly start: Paused;
  private readonly p: Params;
  private readonly values: (number[] | RulesError)[] = [];
  private readonly results = new Map<string, number>();
  private readonly stages = new Map<string, Stage>();
  private readonly inner = new Shares();
  private first: Stage | undefined;
  private branches = 0;
  private known: Odds | undefined;
  private tooLittleWork = -1;

  constructor(key: string, name: string, machine: Playable, p: Params, held: number[] = []) {
    this.start = { instruction: 0, held };
    this.key = key;
    this.name = name;
    this.machine = machine;
    this.p = p;
  }

  startsWith(held: readonly number[]): boolean {
    const own = this.start.held;
    return own.length === held.length && own.every((value, index) => value === held[index]);
  }

  valueOf(result: number): readonly number[] {
    const value = this.values[result];
    if (Array.isArray(value)) return value;
    throw value;
  }

  private resultOf(values: number[] | RulesError): number {
    const key = Array.isArray(values) ? values.join() : values.message;
    if (!this.results.has(key)) this.results.set(key, this.values.push(values) - 1);
    return this.results.get(key) as number;
  }

  private stageOf(state: Paused): Stage {
    const key = `${state.instruction} ${state.held}`;
    if (!this.stages.has(key)) this.stages.set(key, { state, next: [] });
    return this.stages.get(key) as Stage;
  }

  private after(stage: Stage, result: number): Stage | number {
    let next = stage.next[result];
    if (next !== undefined) return next;
    const state = { ...stage.state };
    const table = tableOf((experiment) => {
      if (stage.experiment) return stage.experiment.valueOf(result);
      stage.experiment = experiment;
      throw ASKED;
    });
    const values = orFault(() => this.machine.turn(this.p, table, state, 0));
    next = values ? this.resultOf(values as number[] | RulesError) : this.stageOf(state);
    stage.next[result] = next;
    if (++this.branches % 256 === 0) checkDeadline();
    return next;
  }

  private experimentAt(stage: Stage): Experiment | null {
    if (stage.experiment === undefined) {
      try {
        this.after(stage, 0);
        stage.experiment = null;
      } catch (error) {
        if (error !== ASKED) throw error;
      }
    }
    return stage.experiment as Experiment | null;
  }

  /** The weight that ends in each result, in the order in which they were reached. */
  private walk(weight: number, split: Split): Arrivals<number> | undefined {
    const ended = new Arrivals<number>();
    let live = new Arrivals<Stage>();
    this.first ??= this.stageOf(this.start);
    live.add(this.first, weight);
    let [stage, arrivals] = [this.first, live];
    const take = (result: number, part: number): void => {
      const next = this.after(stage, result);
      if (typeof next === "number") ended.add(next, part);
      else arrivals.add(next, part);
    };
    for (let turn = 0; live.places.length > 0; turn++) {
      let { places } = live;
      if (this.branches > MOST_BRANCHES_KEPT) {
        this.stages.clear();
        this.branches = 0;
        this.first = undefined;
        places = places.map(({ state }) => this.stageOf(state));
      }
      arrivals = new Arrivals();
      for (let i = 0; i < places.length; i++) {
        stage = places[i];
        if (turn === MOST_TURNS) throw this.machine.endless(stage.state);
        const experiment = this.experimentAt(stage);
        if (!experiment) take(0, live.weights[i]);
        else if (!split(experiment, live.weights[i], take)) return undefined;
      }
      live = arrivals;
    }
    return ended;
  }

  odds(mostWork: number): Odds | undefined {
    if (!this.known && mostWork > this.tooLittleWork) {
      const lost = { tail: 0, doubt: 0, work: 0 };
      const counted = new Set<Experiment>();
      const ended = this.walk(1, (experiment, weight, take) => {
        if (weight < NEGLIGIBLE) {
          lost.tail += Math.max(TINY, weight);
          return true;
        }
        const odds = experiment.odds(mostWork);
        if (!odds) return false;
        lost.work +=
          WORK_PER_BRANCH * odds.results.length + (counted.has(experiment) ? 0 : odds.work);
        counted.add(experiment);
        if (lost.work > mostWork) return false;
        if (odds.tail > 0) lost.tail += Math.max(TINY, weight * odds.tail);
        lost.doubt += weight * odds.doubt;
        for (const [index, result] of odds.results.entries())
          take(result, weight * odds.chances[index]);
        return true;
      });
      if (ended)
        this.known = {
          ...lost,
          results: ended.places,
          chances: ended.weights,
          highTail: false,
        };
      else this.tooLittleWork = mostWork;
    }
    return this.known && this.known.work <= mostWork ? this.known : undefined;
  }

  private play(table: Table): number[] {
    return this.machine.values(this.p, table, { ...this.start });
  }

  any(source: Uniforms): number {
    const results = this.known?.results ?? [];
    if (results.length > 0) return results[Math.floor(source.uniform() * results.length)];
    const table = tableOf((experiment) => experiment.valueOf(experiment.any(source)) as number);
    return this.resultOf(orFault(() => this.play(table)));
  }

  once(roller: Roller): number {
    return this.resultOf(orFault(() => this.value(roller)));
  }

  value(roller: Roller): number[] {
    const table = tableOf((experiment) =>
      "told" in experiment ? (experiment as DiceExperiment).value(roller) : experiment.once(roller),
    );
    return this.play(table);
  }

  split(roller: Roller, trials: number, shares: Shares): void {
    const { inner } = this;
    inner.meter = shares.meter;
    const ended = this.walk(trials, (experiment, weight, take) => {
      inner.size = 0;
      inner.split(experiment, roller, weight);
      for (let i = 0; i < inner.size; i++) take(inner.results[i], inner.trials[i]);
      return true;
    });
    const { places, weights } = ended as Arrivals<number>;
    for (let i = 0; i < places.length; i++) shares.add(places[i], weights[i]);
  }

  told(source: Uniforms): { value: number[]; line: string } {
    const lines: string[] = [];
    const perform = (experiment: Experiment): unknown => {
      if (!("told" in experiment)) return experiment.any(source);
      const { value, line } = (experiment as DiceExperiment).told(source);
      lines.push(line);
      return value;
    };
    const value = this.play(tableOf(perform, (line) => void lines.push(line)));
    return { value, line: [`By the house rule ${this.name}:`, ...lines].join("\n") };
  }
}
