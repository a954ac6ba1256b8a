// A situation is a system with a value for every parameter. This file makes one from the values that
// were given, and works out all that can be said of it without rolling.
import { RunError } from "../errors.js";
import type { Illegal, OtherReading, System } from "./definition.js";
import { checkNumbers, guarded, inRulesOf } from "./guards.js";
import type { Params, Value } from "./parameters.js";
import { isTrusted } from "./trust.js";

/** One system with every parameter settled. */
export interface Situation {
  system: System;
  /** Every parameter in force: automatic ones are filled in, replaced ones are absent. */
  params: Params;
  /** What the system's functions receive. */
  context: Params;
}

/** What can be said of a situation without rolling. */
export interface Inspection {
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

interface Defaults {
  values: Params;
  /** The parameters that can be unset, which `derive` may then fill in. */
  unsettable: string[];
}

const defaults = new WeakMap<System, Defaults>();

function defaultsOf(system: System): Defaults {
  let known = defaults.get(system);
  if (!known) {
    const entries = Object.entries(system.parameters);
    const values = Object.fromEntries(
      entries.map(([name, parameter]) => [name, parameter.default]),
    );
    known = { values, unsettable: entries.filter(([, { unset }]) => unset).map(([name]) => name) };
    defaults.set(system, known);
  }
  return known;
}

/** Settles a situation from the values that were given; the rest take their defaults. */
export function situationOf(system: System, given: Params): Situation {
  // V8 copies one object whole far faster than it spreads two, and a sweep does this for every cell.
  const { values, unsettable } = defaultsOf(system);
  const params: Record<string, Value> = { ...values };
  for (const name in given) params[name] = given[name];
  // Adding new keys to such a copy is slow, though, so this one starts empty.
  const context = Object.assign({}, params, derivedFrom(system, params));
  const inForce = { ...params };
  for (const name of unsettable) inForce[name] ??= context[name];
  for (const name in given) {
    if (given[name] !== null)
      for (const replaced of system.parameters[name].replaces ?? []) delete inForce[replaced];
  }
  return { system, params: inForce, context };
}

function derivedFrom(system: System, params: Params): Params | undefined {
  return inRulesOf(system, () => {
    const derived = system.derive?.(guarded(system, params), system.rules);
    if (!isTrusted(system)) checkNumbers("derive()", derived);
    return derived;
  });
}

function illegalIn(system: System, p: Params): Illegal | undefined {
  const illegal = system.illegal?.(p) || undefined;
  if (!illegal || (typeof illegal.reason === "string" && typeof illegal.parameter === "string"))
    return illegal;
  throw new RunError(
    `illegal() must return { parameter, reason } or nothing, not ${JSON.stringify(illegal)}`,
  );
}

function unfundedIn(system: System, p: Params): string | undefined {
  const reason = system.unfunded?.(p) || undefined;
  if (reason === undefined || typeof reason === "string") return reason;
  throw new RunError(
    `unfunded() must return a reason in words or nothing, not ${JSON.stringify(reason)}`,
  );
}

export function inspect({ system, context: values }: Situation): Inspection {
  return inRulesOf(system, () => {
    const context = guarded(system, values);
    const illegal = illegalIn(system, context);
    const inspection: Inspection = { illegal, facts: {}, idle: new Map(), rulings: [] };
    if (illegal) return inspection;
    inspection.unfunded = unfundedIn(system, context);
    inspection.roll = system.roll?.(context);
    inspection.otherReading = system.otherReading?.(context);
    const remarks = system.remarks?.(context).filter((remark) => remark !== false);
    if (remarks?.length) inspection.remarks = remarks;
    for (const name in system.facts) {
      const value = system.facts[name].of(context);
      if (value === null) continue;
      if (!Number.isFinite(value))
        throw new RunError(`the fact ${name} must be a number or null, not ${value}`);
      inspection.facts[name] = value;
    }
    for (const idle of system.idle?.(context) ?? []) {
      if (idle) for (const name of idle[0]) inspection.idle.set(name, idle[1]);
    }
    for (const ruling of system.rulings ?? []) {
      if (ruling.basis === "assumed" && (ruling.when?.(context) ?? true)) {
        inspection.rulings.push(ruling.text);
      }
    }
    return inspection;
  });
}

/** The text from which a situation's random streams are made. Key order does not matter. */
export function identityOf({ system, params }: Situation, seed: number): string {
  const names = Object.keys(params).sort();
  const set = names.filter((name) => params[name] !== null);
  return `${seed} ${system.name} ${set.map((name) => `${name}=${params[name]}`).join(";")}`;
}
