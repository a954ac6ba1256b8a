// One shared instance of each experiment, so that its exact odds and its plan for the kernels are
// worked out once. Memory is bounded by emptying the whole cache when it is full.
import type { Reading } from "../readings/reading.js";
import { sum } from "../readings/sum.js";
import type { Roll } from "../roll.js";
import { Count } from "./count.js";
import type { Experiment } from "./experiment.js";
import { Meets } from "./meets.js";
import { ReadRoll, rollKey } from "./read-roll.js";

const MOST_EXPERIMENTS = 20_000;
/** How many numbers the cached rolls may store. Each takes some 16 bytes. */
const MOST_NUMBERS = 10_000_000;

const experiments = new Map<string | number, Experiment>();
let generation = 0;
/** `ReadRoll.numbersStored` when the cache was last emptied. */
let storedBefore = 0;

export function cacheIsFull(): boolean {
  return (
    experiments.size > MOST_EXPERIMENTS || ReadRoll.numbersStored - storedBefore > MOST_NUMBERS
  );
}

/** Rises whenever the cache is emptied. Code that holds on to experiments should then drop them. */
export function cacheGeneration(): number {
  return generation;
}

/** Empties the cache if it is full. */
export function trimCache(): void {
  if (!cacheIsFull()) return;
  experiments.clear();
  generation++;
  storedBefore = ReadRoll.numbersStored;
}

/** The experiment cached under a key, if any. A number is quicker to look up than text. */
export function cached<Kind extends Experiment>(key: string | number): Kind | undefined {
  return experiments.get(key) as Kind | undefined;
}

export function cache<Kind extends Experiment>(key: string | number, experiment: Kind): Kind {
  trimCache();
  experiments.set(key, experiment);
  return experiment;
}

export function readRoll(roll: Roll, readings: readonly Reading[]): ReadRoll {
  const key = rollKey(roll, readings);
  return cached<ReadRoll>(key) ?? cache(key, new ReadRoll(roll, readings));
}

export function meets(roll: Roll, target: number): Meets {
  const key = `${roll.notation} >= ${target}`;
  return cached<Meets>(key) ?? cache(key, new Meets(readRoll(roll, [sum()]), target));
}

export function count(tries: number, chance: number, enough: number): Count {
  const key = `${enough} of ${tries} at ${chance}`;
  return cached<Count>(key) ?? cache(key, new Count(tries, chance, enough, key));
}
