import { canRoll } from "../dice/kernel.js";
import { InputError } from "../errors.js";
import type { Engine, Estimate, Measures } from "../result.js";
import { writtenParams } from "../scenario/written.js";
import { type Settings, trialsOf } from "../settings.js";
import { MOST_TURNS, type System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import { grouped, listed } from "../words.js";
import {
  type Answered,
  type Computation,
  computeAll,
  type Refusal,
  type Simulation,
  simulateAll,
} from "./batches.js";
import { CHEAP_STATES, MOST_STATES } from "./graph/limits.js";
import type { ContextOf, RunContext } from "./workers/context.js";
import { errorOf, type Failure, isTooLong } from "./workers/failure.js";

/** A legal situation, as the engines take it. A parameter with no value here has its default. */
export interface Setup {
  system: System;
  values: Params;
}

export interface EngineChoice {
  /** Uses the exact engine if it can answer in so many states a cell, unless the scenario names an engine. */
  exactWithin?: number;
  /** After simulating, adds the exact answer to each cell where that is cheap. */
  check?: boolean;
  /** For a game with choices, adds how to play each cell. */
  advice?: boolean;
}

export interface Evaluated {
  engine: Engine;
  answers: Answered[];
  /** What a reader should know of how the engine was chosen. */
  notes: string[];
}

type Refused = Refusal & { cell: Setup };
type Found = Answered | Refusal | undefined;
type Finder = (context: RunContext, cells: Params[]) => Promise<Found[]>;

/** A search's rounds are remembered, up to so many answers. A batch that is a whole sweep is not. */
const MOST_REMEMBERED = 20_000;
const LARGEST_ROUND = 2000;

const FELL_BACK = "There are too many states for the exact engine, so this is simulated.";
const TOO_LONG = `Some trials take over ${grouped(MOST_TURNS)} passes or rolls, which is too long to simulate, so this is computed exactly.`;

function rareFault({ error }: Failure): string {
  return `This is simulated, as the exact engine stopped where none of these trials came: ${error.split("\n")[0]}`;
}

function isAnswer(found: Found): found is Answered {
  return found !== undefined && "measures" in found;
}

/** Those who are given an answer add to its estimates, so each gets its own. */
function copyOf(found: Found): Found {
  if (!isAnswer(found)) return found;
  const measures: Measures = {};
  for (const name in found.measures) measures[name] = { ...found.measures[name] };
  return { ...found, measures, ...(found.when && { when: { ...found.when } }) };
}

/** A simulated answer with the exact values beside its own. If no trial met its condition, there are only those. */
function withExact(simulated: Answered, exact: Answered): Answered {
  if (simulated.met === 0 && !simulated.simulatedOnly) return exact;
  const add = (estimate: Estimate | undefined, known: Estimate): void => {
    if (!estimate) return;
    const { value, certain, distribution, least = estimate.least, most } = known;
    estimate.exact = value;
    if (certain) estimate.certain = true;
    if (distribution) Object.assign(estimate, { exactDistribution: distribution, least, most });
  };
  for (const name in exact.measures) add(simulated.measures[name], exact.measures[name]);
  if (exact.when) add(simulated.when, exact.when);
  if (exact.play) simulated.play = exact.play;
  return simulated;
}

/**
 * The one way to the odds, for a sweep and for every search: setups go in, and their estimates come
 * out in the same order. It chooses the engine, keeps its workers between calls, and remembers answers.
 */
export class Evaluator {
  /** The system that the question is about. A cell may have another. */
  readonly system: System;
  readonly settings: Settings;
  private readonly contextOf: ContextOf;
  private readonly remembered = new Map<System, Map<string, Found>>();

  constructor({ system, settings }: { system: System; settings: Settings }, contextOf: ContextOf) {
    this.system = system;
    this.settings = settings;
    this.contextOf = contextOf;
  }

  /**
   * By the scenario's engine, if it names one. Otherwise exactly if `choice` allows that for every cell,
   * or if the game has choices, or else by simulation.
   */
  async evaluate(
    cells: Setup[],
    { exactWithin, check, advice }: EngineChoice = {},
  ): Promise<Evaluated> {
    const { engine = canRoll() ? undefined : "exact" } = this.settings;
    const { play } = this.system;
    const usual = play ? MOST_STATES : exactWithin;
    const limit = engine === "exact" ? MOST_STATES : engine === "simulate" ? undefined : usual;
    const notes: string[] = [];
    if (limit !== undefined) {
      const found = await this.allExactly(cells, limit, advice);
      if (Array.isArray(found)) return this.withEverySpread(cells, found);
      // With no best play there is nothing to simulate.
      if (engine === "exact" || (found.fault && play?.choices.length)) throw this.refusal(found);
      notes.push(found.fault ? rareFault(found.fault) : FELL_BACK);
    }
    try {
      const answers = await this.simulate(cells);
      if (check || (advice && play)) notes.push(...(await this.addExact(cells, answers, advice)));
      return { engine: "simulate", answers, notes: [...new Set(notes)] };
    } catch (error) {
      if (engine || !isTooLong(error)) throw error;
      const found = await this.allExactly(cells, MOST_STATES);
      if (!Array.isArray(found)) throw found.fault ? errorOf(found.fault) : error;
      return { engine: "exact", answers: found, notes: [TOO_LONG, ...this.lackOfSpreads(found)] };
    }
  }

  /** Every cell's exact odds, or else the first refusal. */
  private async allExactly(
    cells: Setup[],
    limit: number,
    advice?: boolean,
  ): Promise<Answered[] | Refused> {
    const { distribution = false } = this.settings;
    const found = await this.compute(cells, {
      limit,
      distribution,
      allOrNone: true,
      advice,
      stage: "exact",
    });
    const refused = found.findIndex((each) => each && !isAnswer(each));
    return refused < 0 ? (found as Answered[]) : { ...found[refused], cell: cells[refused] };
  }

  /** The tallies whose distributions were wanted, and are too large to be exact in some cell. */
  private unspread(exact: Answered[]): string[] {
    const { system, settings } = this;
    return Object.entries(settings.distribution ? (system.tallies ?? {}) : {})
      .filter(([name]) =>
        exact.some(({ measures }) => measures[name] && !measures[name].distribution),
      )
      .map(([, { label }]) => label);
  }

  private lackOfSpreads(exact: Answered[], fate = "left out"): string[] {
    const labels = this.unspread(exact);
    if (labels.length === 0) return [];
    const [has, it] = labels.length > 1 ? ["distributions", "have"] : ["distribution", "has"];
    return [
      `The chances and means are exact. The ${has} of ${listed(labels)} ${it} too many states for that, and ${labels.length > 1 ? "are" : "is"} ${fate}.`,
    ];
  }

  /** Exact answers, with a simulation for any distribution that they lack. */
  private async withEverySpread(cells: Setup[], exact: Answered[]): Promise<Evaluated> {
    const alone: Evaluated = { engine: "exact", answers: exact, notes: this.lackOfSpreads(exact) };
    if (alone.notes.length === 0 || !canRoll()) return alone;
    try {
      const answers = await this.simulate(cells);
      return {
        engine: "simulate",
        answers: answers.map((answered, index) => withExact(answered, exact[index])),
        notes: this.lackOfSpreads(exact, "simulated"),
      };
    } catch (error) {
      if (isTooLong(error)) return alone;
      throw error;
    }
  }

  /** Exactly, with nothing for a cell that needs more than `limit` states. */
  async exact(cells: Setup[], limit = MOST_STATES): Promise<(Answered | undefined)[]> {
    const { distribution = false } = this.settings;
    const found = await this.compute(cells, { limit, distribution, stage: "exact" });
    return found.map((each) => (isAnswer(each) ? each : undefined));
  }

  /** By simulation, with the scenario's trials or to its precision. */
  simulate(cells: Setup[]): Promise<Answered[]> {
    const { seed = 1, precision, distribution = false } = this.settings;
    return this.roll(cells, { seed, trials: trialsOf(this), precision, distribution });
  }

  /** By a simulation of just so many trials, for a first look. */
  glance(cells: Setup[], trials: number): Promise<Answered[]> {
    return this.roll(cells, {
      seed: this.settings.seed ?? 1,
      trials,
      distribution: false,
    });
  }

  private async roll(cells: Setup[], how: Simulation): Promise<Answered[]> {
    return (await this.recall(cells, how, (context, some) =>
      simulateAll(context, some, how),
    )) as Answered[];
  }

  private compute(cells: Setup[], how: Computation): Promise<Found[]> {
    return this.recall(cells, [how.limit, how.distribution, how.advice], (context, some) =>
      computeAll(context, some, how),
    );
  }

  /** Gets the answers of each system's cells together. */
  private async recall(cells: Setup[], how: unknown, find: Finder): Promise<Found[]> {
    const groups = new Map<System, { places: number[]; givens: Params[] }>();
    for (const [place, cell] of cells.entries()) {
      const { system, values } = cell;
      const group = groups.get(system) ?? { places: [], givens: [] };
      groups.set(system, group);
      group.places.push(place);
      group.givens.push(values);
    }
    const all: Found[] = cells.map(() => undefined);
    for (const [system, { places, givens }] of groups) {
      const found = await this.recallIn(await this.contextOf(system), givens, how, find);
      for (const [index, place] of places.entries()) all[place] = found[index];
    }
    return all;
  }

  /** Takes what it can from memory, and has `find` get the rest. */
  private async recallIn(
    context: RunContext,
    cells: Params[],
    how: unknown,
    find: Finder,
  ): Promise<Found[]> {
    if (cells.length > LARGEST_ROUND) return find(context, cells);
    const remembered = this.remembered.get(context.system) ?? new Map<string, Found>();
    this.remembered.set(context.system, remembered);
    const keys = cells.map((given) => JSON.stringify([how, given]));
    const known = new Map(keys.map((key) => [key, remembered.get(key)]));
    const wanted = new Map(
      keys.flatMap((key, index) => (known.get(key) ? [] : [[key, cells[index]]])),
    );
    const found = await find(context, [...wanted.values()]);
    if (remembered.size > MOST_REMEMBERED) remembered.clear();
    for (const [index, key] of [...wanted.keys()].entries()) {
      known.set(key, found[index]);
      remembered.set(key, found[index]);
    }
    return keys.map((key) => copyOf(known.get(key)));
  }

  /** Puts the exact value beside each simulated one, in the cells where that is cheap. Returns any note on that. */
  private async addExact(cells: Setup[], answers: Answered[], advice?: boolean): Promise<string[]> {
    const { engine, distribution = false } = this.settings;
    const found = await this.compute(cells, {
      distribution,
      limit: CHEAP_STATES,
      advice,
      stage: "check",
    });
    for (const [index, exact] of found.entries()) {
      if (engine === "simulate") answers[index].simulatedOnly = true;
      if (isAnswer(exact)) answers[index] = withExact(answers[index], exact);
    }
    const [fault] = found.flatMap((each) => (each && !isAnswer(each) && each.fault) || []);
    return fault ? [rareFault(fault)] : [];
  }

  private refusal({ cell, refusal, fault }: Refused): Error {
    if (fault) return errorOf(fault);
    const { system } = cell;
    const values = Object.entries(writtenParams(system, cell.values)).map(
      ([name, value]) => `${name} ${value}`,
    );
    return new InputError(
      `${system.name}${values.length > 0 ? ` with ${values.join(", ")}` : ""} is too large for the exact engine: ` +
        `${refusal}. ${canRoll() ? "Or use --engine simulate" : "Simulating needs WebAssembly, which is switched off here"}`,
    );
  }
}
