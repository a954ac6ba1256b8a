// A routine is a stretch of a program (compile/analyses/stretches.ts) as one experiment in the turn
// of the program around it. Its own turns are walked here, with equal states pooled, so a stretch
// of a dozen rolls has only as many results as there are ways for it to come out.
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
import type { Program } from "../compile/program.js";
import { RulesError } from "../source.js";
import { tooLong } from "./loop-faults.js";
import type { Host, Paused } from "./state.js";

/** Shares out a weight among an experiment's results, or gives up by returning false. */
type Split = (
  experiment: Experiment,
  weight: number,
  take: (result: number, part: number) => void,
) => boolean;

/** One turn from a state: its experiment, if it has one, and where each result is known to lead. A number is a result of the routine. */
interface Turn {
  state: Paused;
  experiment?: Experiment | null;
  next: (Turn | number | undefined)[];
}

/** What a routine needs of its program. */
interface Playable {
  program: Program;
  turn(p: Params, host: Host, state: Paused, widest: number): string | number[] | undefined;
  values(p: Params, host: Host, state: Paused): number[];
}

/** Following one result of a roll counts as so much of the work on the odds. */
const WORK_PER_BRANCH = 1000;
/** Past this many, the known turns are forgotten, to bound memory. */
const MOST_BRANCHES_KEPT = 50_000;
const FEW_PLACES = 32;
/** A state that is less likely than this is not followed. */
const NEGLIGIBLE = 1e-24;
/** A chance that is not followed counts as at least this, so that underflow never makes it 0. */
const TINY = 1e-250;
/** A stretch reads no parameter: the program around it puts them in its slots. */
const NO_PARAMS = {};
/** Thrown to stop a turn at its roll, which is how the roll is found out. */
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

function hostOf(perform: (experiment: Experiment) => unknown): Host {
  const chance = (of: number): boolean =>
    of === 0 || of === 1 ? of === 1 : perform(count(1, of, 1)) === 1;
  return { perform, chance } as unknown as Host;
}

/** A result's value is what the stretch returns. */
export class Routine implements Experiment<readonly number[]> {
  readonly key: string;
  readonly name: string;
  private readonly machine: Playable;
  private readonly start: Paused;
  private readonly values: (number[] | RulesError)[] = [];
  private readonly results = new Map<string, number>();
  private readonly turns = new Map<string, Turn>();
  private readonly inner = new Shares();
  private first: Turn | undefined;
  private branches = 0;
  private known: Odds | undefined;
  /** The largest limit on work that has proved too small for its odds. */
  private tooLittleWork = -1;

  constructor(key: string, name: string, machine: Playable, held: number[]) {
    this.start = { instruction: 0, held };
    this.key = key;
    this.name = name;
    this.machine = machine;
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

  private turnFrom(state: Paused): Turn {
    const key = `${state.instruction} ${state.held}`;
    if (!this.turns.has(key)) this.turns.set(key, { state, next: [] });
    return this.turns.get(key) as Turn;
  }

  /** Where a result of a turn's roll leads: to another turn, or to a result of the whole routine. */
  private after(from: Turn, result: number): Turn | number {
    let next = from.next[result];
    if (next !== undefined) return next;
    const state = { ...from.state };
    const host = hostOf((experiment) => {
      if (from.experiment) return from.experiment.valueOf(result);
      from.experiment = experiment;
      throw ASKED;
    });
    const values = orFault(() => this.machine.turn(NO_PARAMS, host, state, 0));
    next = values ? this.resultOf(values as number[] | RulesError) : this.turnFrom(state);
    from.next[result] = next;
    if (++this.branches % 256 === 0) checkDeadline();
    return next;
  }

  private experimentAt(from: Turn): Experiment | null {
    if (from.experiment === undefined) {
      try {
        this.after(from, 0);
        from.experiment = null;
      } catch (error) {
        if (error !== ASKED) throw error;
      }
    }
    return from.experiment as Experiment | null;
  }

  /** The weight that ends in each result, in the order in which they were reached. */
  private walk(weight: number, split: Split): Arrivals<number> | undefined {
    const ended = new Arrivals<number>();
    let live = new Arrivals<Turn>();
    this.first ??= this.turnFrom(this.start);
    live.add(this.first, weight);
    let [from, arrivals] = [this.first, live];
    const take = (result: number, part: number): void => {
      const next = this.after(from, result);
      if (typeof next === "number") ended.add(next, part);
      else arrivals.add(next, part);
    };
    for (let turn = 0; live.places.length > 0; turn++) {
      let { places } = live;
      if (this.branches > MOST_BRANCHES_KEPT) {
        this.turns.clear();
        this.branches = 0;
        this.first = undefined;
        places = places.map(({ state }) => this.turnFrom(state));
      }
      arrivals = new Arrivals();
      for (let i = 0; i < places.length; i++) {
        from = places[i];
        if (turn === MOST_TURNS) throw tooLong(this.machine.program, from.state);
        const experiment = this.experimentAt(from);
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

  private play(host: Host): number[] {
    return this.machine.values(NO_PARAMS, host, { ...this.start });
  }

  any(source: Uniforms): number {
    const results = this.known?.results ?? [];
    if (results.length > 0) return results[Math.floor(source.uniform() * results.length)];
    const host = hostOf((experiment) => experiment.valueOf(experiment.any(source)) as number);
    return this.resultOf(orFault(() => this.play(host)));
  }

  once(roller: Roller): number {
    return this.resultOf(orFault(() => this.roll(roller)));
  }

  private roll(roller: Roller): number[] {
    const host = hostOf((experiment) =>
      "told" in experiment ? (experiment as DiceExperiment).value(roller) : experiment.once(roller),
    );
    return this.play(host);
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
}
