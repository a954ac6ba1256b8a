// An experiment is one thing that the rules leave to chance. This is the interface between dice and
// the engines: the exact engine asks for its `odds`, and the simulator has it `split` its trials.
import type { Uniforms } from "../hand.js";
import type { Roller } from "../roller.js";

/** Every result of an experiment, with its chance. */
export interface Odds {
  results: number[];
  chances: number[];
  /** The total chance of the results that are too rare to list. The rules never see those. */
  tail: number;
  /**
   * Whether the tail is only dice that exploded too often to follow, and so beat every listed
   * result.
   */
  highTail: boolean;
  /** A bound on the total error of the listed chances. */
  doubt: number;
  /** The work that they took to compute, as `Effort` counts it. */
  work: number;
}

/** The tail that stands for results which are possible, but whose chance underflows a double. */
export const UNDERFLOW_TAIL = 1e-250;

/** Odds that took no work, and whose listed chances are exact. */
export function simpleOdds(results: number[], chances: number[], tail = 0): Odds {
  return { results, chances, tail, highTail: false, doubt: 0, work: 0 };
}

/** Up to this many trials, searching the list of results is quicker than making a map. */
const MOST_SEARCHED = 32;

/**
 * How many trials had each result of an experiment, as two parallel arrays of length `size`. It is
 * used as a stack: while a caller goes through one split's entries, later splits push theirs on
 * top, and the caller pops them by resetting `size`.
 */
export class Shares {
  size = 0;
  readonly results: number[] = [];
  readonly trials: number[] = [];
  /**
   * Is told of the work done, so that the simulator can limit it: the trials rolled, and the
   * branches that must be followed.
   */
  meter: ((rolls: number, branches: number) => void) | undefined;

  /** Performs an experiment in so many trials, and pushes the count of each result. */
  split(experiment: Experiment, roller: Roller, trials: number): void {
    const { meter, size } = this;
    // A slow experiment is rolled trial by trial, and each of those costs as much as a branch.
    meter?.(trials, experiment.slow ? trials : 0);
    experiment.split(roller, trials, this);
    meter?.(0, this.size - size);
  }

  add(result: number, trials: number): void {
    if (trials === 0) return;
    this.results[this.size] = result;
    this.trials[this.size++] = trials;
  }

  /** Draws a result for each trial, and adds them in the order in which they first came up. */
  addOneByOne(trials: number, draw: () => number): void {
    const first = this.size;
    const seen = trials > MOST_SEARCHED ? new Map<number, number>() : undefined;
    for (let trial = 0; trial < trials; trial++) {
      const result = draw();
      let place = seen ? (seen.get(result) ?? this.size) : first;
      while (place < this.size && this.results[place] !== result) place++;
      if (place < this.size) this.trials[place]++;
      else {
        seen?.set(result, place);
        this.add(result, 1);
      }
    }
  }
}

/**
 * A roll with what is read off it, or a plain chance. A result is a small whole number that
 * identifies one way for it to come out, and `valueOf` turns that into the value that the rules
 * see.
 */
export interface Experiment<Value = unknown> {
  /** Equal keys mean an equal experiment. */
  readonly key: string;
  /** What it is, for a message. */
  readonly name: string;
  /** Whether doing it in many trials at once is no quicker than doing it in each. */
  readonly slow?: boolean;
  /** What the rules are told when it has this result. */
  valueOf(result: number): Value;
  /** Its exact odds, or nothing if they take more than `mostWork` of work. */
  odds(mostWork: number): Odds | undefined;
  /** Any one of its possible results, cheaply. They need not come with their true chances. */
  any(source: Uniforms): number;
  /** Performs it once, with real dice. */
  once(roller: Roller): number;
  /**
   * Performs it in each of many trials, and adds the counts to `shares`. Their order depends only
   * on the random stream, and not on anything cached, so a seed always gives the same numbers.
   */
  split(roller: Roller, trials: number, shares: Shares): void;
}

/** An experiment with dice, which can also be rolled one die at a time and described. */
export interface DiceExperiment<Value = unknown> extends Experiment<Value> {
  /**
   * Rolls it once. Unlike `once` it stores no result, as a large roll may never come up the same
   * twice.
   */
  value(roller: Roller): Value;
  /** Rolls it once, and describes the dice in a line for `explain`. */
  told(source: Uniforms): { value: Value; line: string };
}
