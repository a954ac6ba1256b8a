// A cell's values come in layers: the scenario's own, the sweep's, a case's and then a variant's.
// A later layer wins.
import type { System } from "../systems/definition.js";
import type { Params, Value } from "../systems/parameters.js";
import type { RuleChanges } from "./rulebook.js";

/** A parameter that is swept, and its values. */
export interface Axis {
  name: string;
  values: Value[];
}

/** A case or a variant. */
export interface Layer extends RuleChanges {
  name: string;
  set: Params;
}

/**
 * The parameters that cannot be in force together with `name`. A roster lists every helper, so it
 * excludes the parameters that describe them all at once, and each of those excludes the roster.
 */
export function exclusiveWith(system: System, name: string): readonly string[] {
  const { parameters } = system;
  const rosters: string[] = [];
  for (const other in parameters)
    if (parameters[other].replaces?.includes(name)) rosters.push(other);
  return parameters[name]?.replaces ?? rosters;
}

/** Whether a layer sets a parameter, or puts it out of force by setting one that excludes it. */
export function touches(system: System, { set }: Layer, name: string): boolean {
  return (
    name in set || exclusiveWith(system, name).some((excluded) => (set[excluded] ?? null) !== null)
  );
}

/** `earlier`, with `later` laid over it. */
export function overlay(system: System, earlier: Params, later: Params): Params {
  // V8 is slow to add keys to a spread copy, and `best` does this for each of its circles.
  const params: Record<string, Value> = Object.assign({}, earlier);
  for (const name in later) {
    if (later[name] !== null)
      for (const excluded of exclusiveWith(system, name)) delete params[excluded];
  }
  return Object.assign(params, later);
}

/** Whether any of the values is not the "unset" one. */
export function isSet(values: Value[] | undefined): boolean {
  return values?.some((value) => value !== null) ?? false;
}
