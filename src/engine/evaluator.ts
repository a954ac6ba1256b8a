// Chooses between the exact engine and the simulator, and combines their answers.

import { canRoll } from "../dice/bulk/kernel.js";
import { InputError } from "../errors.js";
import type { Engine, Estimate } from "../result.js";
import { type Settings, trialsOf } from "../settings.js";
import { MOST_TURNS, type System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import { writtenParams } from "../systems/written.js";
import { grouped, listed } from "../words.js";
import { AnswerCache } from "./answer-cache.js";
import {
  type AnsweredCircle,
  type Attempt,
  type CellOdds,
  type Computation,
  computeAll,
  computeCircles,
  isAnswer,
  type Refusal,
  type Simulation,
  simulateAll,
} from "./batches.js";
import { type CircleValues, type CircleWork, canSolveCircles } from "./circles/index.js";
import { CHEAP_STATES, MOST_STATES } from "./graph/limits.js";
import type { ContextOf, RunContext } from "./workers/context.js";
import { errorOf, type Failure, isTooLong } from "./workers/failure.js";

/** A legal situation, as the engines take it. A parameter with no value here has its default. */
export interface Setup {
  system: System;
  values: Params;
}

export interface EngineChoice {
  /** Uses the exact engine if no cell needs more than this many states, unless the settings name an engine. */
  exactWithin?: number;
  /** After simulating, adds the exact answer to each cell where that is cheap. */
  check?: boolean;
  /** For a game with choices, adds how to play each cell. */
  advice?: boolean;
}

export interface Evaluated {
  engine: Engine;
  answers: CellOdds[];
  /** What a reader should know of how the engine was chosen. */
  notes: string[];
}

type Refused = Refusal & { cell: Setup };
type Finder = (context: RunContext, cells: Params[]) => Promise<Attempt[]>;

const FELL_BACK = "There are too many states for the exact engine, so this is simulated.";
const UNCHECKED =
  "There are too many states for a quick exact check. --engine exact tries for longer.";
const TOO_LONG = `Some trials take over ${grouped(MOST_TURNS)} passes or rolls, which is too long to simulate, so this is computed exactly.`;

/** For a fault in the rules that the exact engine met, and that is too rare for the simulation to have met. */
function unseenFaultNote({ error }: Failure): string {
  return `This is simulated, as the exact engine stopped where none of these trials came: ${error.split("\n")[0]}`;
}

/** Adds the exact values to a simulated answer. If no trial met the condition, the exact answer replaces it. */
function withExact(simulated: CellOdds, exact: CellOdds): CellOdds {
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

/** Whether these are the answers to a single question, which was simulated and has no exact value. */
function isUnchecked([answer, other]: CellOdds[]): boolean {
  return (
    !other &&
    Boolean(answer?.trials) &&
    Object.values(answer.measures).every(({ exact }) => exact === undefined)
  );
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
  private readonly caches = new Map<System, AnswerCache>();

  constructor({ system, settings }: { system: System; settings: Settings }, contextOf: ContextOf) {
    this.system = system;
    this.settings = settings;
    this.contextOf = contextOf;
  }

  /**
   * Answers every cell with one engine: the one that the settings name, if any. Otherwise it tries the
   * exact engine if `exactWithin` is given or the game has choices, and simulates if that fails.
   * Trials that turn out too long to simulate go to the exact engine after all.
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
      if (Array.isArray(found)) return this.withAllDistributions(cells, found);
      // Best play comes from the exact engine, so after a fault there it cannot be simulated either.
      if (engine === "exact" || (found.fault && play?.choices.length)) throw this.refusal(found);
      notes.push(found.fault ? unseenFaultNote(found.fault) : FELL_BACK);
    }
    try {
      const answers = await this.simulate(cells);
      if (check || (advice && play)) notes.push(...(await this.addExact(cells, answers, advice)));
      // Any other note has already said why the exact engine did not answer.
      if (check && !engine && notes.length === 0 && isUnchecked(answers)) notes.push(UNCHECKED);
      return { engine: "simulate", answers, notes: [...new Set(notes)] };
    } catch (error) {
      if (engine || !isTooLong(error)) throw error;
      const found = await this.allExactly(cells, MOST_STATES);
      if (!Array.isArray(found)) throw found.fault ? errorOf(found.fault) : error;
      return {
        engine: "exact",
        answers: found,
        notes: [TOO_LONG, ...this.distributionNotes(found)],
      };
    }
  }

  /** Every cell's exact odds, or else the first refusal. */
  private async allExactly(
    cells: Setup[],
    limit: number,
    advice?: boolean,
  ): Promise<CellOdds[] | Refused> {
    const { distribution = false } = this.settings;
    const found = await this.compute(cells, {
      limit,
      distribution,
      allOrNone: true,
      advice,
      stage: "exact",
    });
    const refused = found.findIndex((each) => each && !isAnswer(each));
    return refused < 0 ? (found as CellOdds[]) : { ...found[refused], cell: cells[refused] };
  }

  /** The labels of the tallies whose distributions were wanted, but had too many states in some cell. */
  private missingDistributions(exact: CellOdds[]): string[] {
    const { system, settings } = this;
    return Object.entries(settings.distribution ? (system.tallies ?? {}) : {})
      .filter(([name]) =>
        exact.some(({ measures }) => measures[name] && !measures[name].distribution),
      )
      .map(([, { label }]) => label);
  }

  private distributionNotes(exact: CellOdds[], fate = "left out"): string[] {
    const labels = this.missingDistributions(exact);
    if (labels.length === 0) return [];
    const [noun, has, is] =
      labels.length > 1 ? ["distributions", "have", "are"] : ["distribution", "has", "is"];
    return [
      `The chances and means are exact. The ${noun} of ${listed(labels)} ${has} too many states for that, and ${is} ${fate}.`,
    ];
  }

  /** Exact answers, with a simulation for any distribution that they lack. */
  private async withAllDistributions(cells: Setup[], exact: CellOdds[]): Promise<Evaluated> {
    const alone: Evaluated = {
      engine: "exact",
      answers: exact,
      notes: this.distributionNotes(exact),
    };
    if (alone.notes.length === 0 || !canRoll()) return alone;
    try {
      const answers = await this.simulate(cells);
      return {
        engine: "simulate",
        answers: answers.map((answered, index) => withExact(answered, exact[index])),
        notes: this.distributionNotes(exact, "simulated"),
      };
    } catch (error) {
      if (isTooLong(error)) return alone;
      throw error;
    }
  }

  /** Exactly, with nothing for a cell that needs more than `limit` states. */
  async exact(cells: Setup[], limit = MOST_STATES): Promise<(CellOdds | undefined)[]> {
    const { distribution = false } = this.settings;
    const found = await this.compute(cells, { limit, distribution, stage: "exact" });
    return found.map((each) => (isAnswer(each) ? each : undefined));
  }

  /** Exactly, for groups of circles that each have one leader: see `computeCircles`. */
  async circles(
    system: System,
    groups: CircleValues[][],
    work: CircleWork,
    answers: (AnsweredCircle | undefined)[][],
  ): Promise<void> {
    if (canSolveCircles(system))
      await computeCircles(await this.contextOf(system), groups, work, answers);
  }

  /** By simulation, with the settings' trials or to their precision. */
  simulate(cells: Setup[]): Promise<CellOdds[]> {
    const { seed = 1, precision, distribution = false } = this.settings;
    return this.roll(cells, { seed, trials: trialsOf(this), precision, distribution });
  }

  /** By a short simulation of a given number of trials, to find out cheaply which cells deserve more. */
  pilot(cells: Setup[], trials: number): Promise<CellOdds[]> {
    return this.roll(cells, {
      seed: this.settings.seed ?? 1,
      trials,
      distribution: false,
    });
  }

  private async roll(cells: Setup[], how: Simulation): Promise<CellOdds[]> {
    return (await this.bySystem(cells, how, (context, some) =>
      simulateAll(context, some, how),
    )) as CellOdds[];
  }

  private compute(cells: Setup[], how: Computation): Promise<Attempt[]> {
    return this.bySystem(cells, [how.limit, how.distribution, how.advice], (context, some) =>
      computeAll(context, some, how),
    );
  }

  /** Answers the cells one system at a time: from its cache, or else by `find`. */
  private async bySystem(cells: Setup[], method: unknown, find: Finder): Promise<Attempt[]> {
    const attempts: Attempt[] = cells.map(() => undefined);
    const groups = new Map<System, number[]>();
    for (const { system } of cells) if (!groups.has(system)) groups.set(system, []);
    for (const [place, { system }] of cells.entries()) groups.get(system)?.push(place);
    for (const [system, places] of groups) {
      const context = await this.contextOf(system);
      const cache = this.caches.get(system) ?? new AnswerCache();
      this.caches.set(system, cache);
      const values = places.map((place) => cells[place].values);
      const found = await cache.get(values, method, (missing) => find(context, missing));
      for (const [index, place] of places.entries()) attempts[place] = found[index];
    }
    return attempts;
  }

  /** Adds the exact value to each simulated one, in the cells where that is cheap. Returns any note on that. */
  private async addExact(cells: Setup[], answers: CellOdds[], advice?: boolean): Promise<string[]> {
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
    return fault ? [unseenFaultNote(fault)] : [];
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
