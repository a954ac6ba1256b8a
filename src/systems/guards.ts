// A plug-in in JavaScript has no types, and its slips give `undefined` or NaN, which compare as
// false and so become confident wrong odds. These guards turn each slip into an error.
import { closest } from "fastest-levenshtein";
import type { Trial } from "../dice/trial.js";
import { InputError, messageOf, RunError } from "../errors.js";
import { counted, listed } from "../words.js";
import type { System } from "./definition.js";
import type { Params } from "./parameters.js";
import { isTrusted } from "./trust.js";

/** Names that JavaScript itself looks for on any object. */
function isProbe(name: string | symbol): name is symbol {
  return (
    typeof name === "symbol" || name in Object.prototype || name === "toJSON" || name === "then"
  );
}

function fieldOfP(name: string): string {
  return name.includes("-") ? `p["${name}"]` : `p.${name}`;
}

export function changesP(name: string | symbol): RunError {
  return new RunError(
    `${fieldOfP(String(name))} cannot be changed: what changes in a trial belongs in its state`,
  );
}

/** Makes reading a field that `fields` lacks an error, and so is changing one. */
export function strictly<Fields extends object>(
  fields: Fields,
  names = Object.keys(fields),
): Fields {
  return new Proxy(fields, {
    get(target, name) {
      if (name in target || isProbe(name)) return Reflect.get(target, name);
      const nearest = names.length > 0 ? ` Did you mean ${fieldOfP(closest(name, names))}?` : "";
      throw new RunError(
        `${fieldOfP(name)} is not a parameter, and derive() does not give it.${nearest}`,
      );
    },
    set(_target, name) {
      throw changesP(name);
    },
  });
}

/** The `p` that a system's own functions are given. */
export function guarded(system: System, p: Params): Params {
  return isTrusted(system) ? p : strictly(p);
}

/** The most values that each of a trial's calls takes. */
const TAKES = { roll: 2, meets: 3, rollKeep: 2, pool: 3, sum: 2, faces: 2, chance: 1, count: 3 };

/** Wraps a roll's several readings, so that a misspelt one, or using them all as a number, is an error. */
function strictReadings(readings: object): object {
  const has = `this roll gives ${listed(Object.keys(readings).map((name) => `.${name}`))}`;
  return new Proxy(readings, {
    get(target, name) {
      if (name === "valueOf") throw new RunError(`${has}, and is not itself a number`);
      if (name in target || isProbe(name)) return Reflect.get(target, name);
      throw new RunError(`${has}, but no .${name}`);
    },
  });
}

/** A trial that refuses what JavaScript would pass over. It is too slow for anything but a test of the rules. */
export function strictTrial(trial: Trial): Trial {
  const strict = Object.create(trial);
  for (const [name, most] of Object.entries(TAKES)) {
    strict[name] = (...given: unknown[]): unknown => {
      if (given.length > most)
        throw new RunError(`trial.${name}() takes ${counted(most, "value")}, not ${given.length}`);
      const result = Reflect.apply(trial[name as keyof typeof TAKES], trial, given);
      return typeof result === "object" && !Array.isArray(result) ? strictReadings(result) : result;
    };
  }
  for (const group of ["mark", "add"] as const) {
    strict[group] = new Proxy(trial[group], {
      set(_target, name) {
        const call = `trial.${group}.${String(name)}(${group === "add" ? 1 : ""})`;
        throw new RunError(`a score is kept by a call, as in ${call}`);
      },
    });
  }
  return strict;
}

/** Refuses a value that is NaN, or holds one. */
export function checkNumbers(what: string, value: unknown, depth = 3): void {
  if (Number.isNaN(value)) throw new RunError(`${what} is NaN, which is not a number`);
  if (typeof value !== "object" || value === null || depth === 0) return;
  for (const [name, each] of Object.entries(value))
    checkNumbers(`${what}.${name}`, each, depth - 1);
}

function refuse(call: string): () => never {
  return () => {
    throw new RunError(
      `${call} cannot be used: all luck must come from trial, as in trial.chance(0.5)`,
    );
  };
}

/** An error that already names its system. */
class FailedRules extends RunError {}

/** Runs a system's own code, and names the system if that code fails. */
export function inRulesOf<T>(system: System, run: () => T): T {
  const { random } = Math;
  const { now } = Date;
  const watched = !isTrusted(system);
  if (watched) [Math.random, Date.now] = [refuse("Math.random()"), refuse("Date.now()")];
  try {
    return run();
  } catch (error) {
    // A symbol is an engine's own signal, passing through.
    if (error instanceof InputError || error instanceof FailedRules || typeof error === "symbol")
      throw error;
    throw new FailedRules(`the rules of ${system.name} failed: ${messageOf(error)}`, {
      cause: error,
    });
  } finally {
    if (watched) [Math.random, Date.now] = [random, now];
  }
}
