import { overlay } from "../scenario/layers.js";
import type { Link } from "../scenario/link.js";
import type { Scenario } from "../scenario/scenario.js";
import type { System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import { type Reading, read, type Situation, situationOf } from "../systems/situation.js";

/** What the form needs to know at once, with no dice. */
export type ReadSituation = Reading & Situation;

export function readSituation(system: System, set: Params): ReadSituation {
  const situation = situationOf(system, set);
  return { ...situation, ...read(situation) };
}

/** A link with new values. One that is back at its default is left out, which keeps links short. */
export function withValues(link: Link, values: Params): Link {
  const { system } = link;
  const entries = Object.entries(overlay(system, link.set, values));
  return {
    ...link,
    set: Object.fromEntries(
      entries.filter(([name, value]) => value !== system.parameters[name].default),
    ),
  };
}

export function scenarioOf({ system, set, settings }: Link): Scenario {
  return { system, set, axes: [], cases: [], variants: [], featured: [], settings };
}

/** Changes whenever the odds might. */
export function keyOf({ system, set, settings, party, circle }: Link, ...more: unknown[]): string {
  return JSON.stringify([system.name, set, settings, party, circle, more]);
}
