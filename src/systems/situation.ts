import { InputError, messageOf, RunError } from "../errors.js";
import type { Illegal, OtherReading, System } from "./definition.js";
import type { Params, Value } from "./parameters.js";

/** One system with every parameter settled. */
export interface Situation {
  system: System;
  /** Every parameter in force: automatic ones are filled in, replaced ones are absent. */
  params: Params;
  /** What the system's functions receive. */
  context: Params;
}

/** What can be said of a situation without rolling. */
export interface Reading {
  illegal?: Illegal;
  unfunded?: string;
  roll?: string;
  facts: Record<string, number>;
  /** The parameters that have no effect, each with the reason. */
  idle: Map<string, string>;
  /** The assumed rulings that bear on it. */
  rulings: string[];
  remarks?: string[];
  otherReading?: OtherReading;
}

/** Runs a system's own code, and names the system if that code fails. */
export function inRulesOf<T>(system: System, run: () => T): T {
  try {
    return run();
  } catch (error) {
    // A symbol is an engine's own signal, passing through.
    if (error instanceof InputError || typeof error === "symbol") throw error;
    throw new RunError(`the rules of ${system.name} failed: ${messageOf(error)}`, { cause: error });
  }
}

const defaults = new WeakMap<System, Params>();

function defaultsOf(system: System): Params {
  let values = defaults.get(system);
  if (!values) {
    const entries = Object.entries(system.parameters);
    values = Object.fromEntries(entries.map(([name, parameter]) => [name, parameter.default]));
    defaults.set(system, values);
  }
  return values;
}

/** Settles a situation from the values that were given; the rest take their defaults. */
export function situationOf(system: System, given: Params): Situation {
  const params = { ...defaultsOf(system), ...given };
  const replaced = Object.keys(given).flatMap((name) =>
    given[name] === null ? [] : (system.parameters[name].replaces ?? []),
  );
  const derived = inRulesOf(system, () => system.derive?.(params, system.rules));
  const context = { ...params, ...derived };
  const inForce: Record<string, Value> = {};
  for (const name in params) {
    if (!replaced.includes(name)) inForce[name] = params[name] ?? context[name];
  }
  return { system, params: inForce, context };
}

export function read({ system, context }: Situation): Reading {
  return inRulesOf(system, () => {
    const illegal = system.illegal?.(context);
    const reading: Reading = { illegal, facts: {}, idle: new Map(), rulings: [] };
    if (illegal) return reading;
    reading.unfunded = system.unfunded?.(context);
    reading.roll = system.roll?.(context);
    reading.otherReading = system.otherReading?.(context);
    const remarks = system.remarks?.(context).filter((remark) => remark !== false);
    if (remarks?.length) reading.remarks = remarks;
    for (const name in system.facts) {
      const value = system.facts[name].of(context);
      if (value !== null) reading.facts[name] = value;
    }
    for (const idle of system.idle?.(context) ?? []) {
      if (idle) for (const name of idle[0]) reading.idle.set(name, idle[1]);
    }
    for (const ruling of system.rulings ?? []) {
      if (ruling.basis === "assumed" && (ruling.when?.(context) ?? true)) {
        reading.rulings.push(ruling.text);
      }
    }
    return reading;
  });
}

/** The text from which a situation's random streams are made. Key order does not matter. */
export function identityOf({ system, params }: Situation, seed: number): string {
  const names = Object.keys(params).sort();
  const set = names.filter((name) => params[name] !== null);
  return `${seed} ${system.name} ${set.map((name) => `${name}=${params[name]}`).join(";")}`;
}
