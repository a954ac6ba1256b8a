// From a link to the question that it asks, and changes to its values.
import { rollsIn } from "../../language/syntax/rolls.js";
import type { System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { type Inspection, inspect, type Situation, situationOf } from "../../systems/situation.js";
import { overlay } from "../layers.js";
import { Rulebook } from "../rulebook.js";
import type { Scenario } from "../scenario.js";
import type { Link } from "./index.js";

/** A situation, and all that can be said of it with no dice. */
export type InspectedSituation = Inspection & Situation;

export function inspectSituation(system: System, set: Params): InspectedSituation {
  const situation = situationOf(system, set);
  return { ...situation, ...inspect(situation) };
}

/** The values in force, found without running any of the system's rules. So an automatic one is still unset. */
export function givenOrDefault(system: System, set: Params): Params {
  return situationOf({ ...system, derive: undefined }, set).params;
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

/** A link with some parameters back at their defaults. */
export function without(link: Link, names: (string | undefined)[]): Link {
  const entries = Object.entries(link.set).filter(([name]) => !names.includes(name));
  return { ...link, set: Object.fromEntries(entries) };
}

/** A link that counts all trials. */
export function unconditional(link: Link): Link {
  return { ...link, view: { ...link.view, when: undefined } };
}

/** The question that a link asks. Its system must be compiled, and not just an outline. */
export function scenarioOf({
  system,
  text,
  formulas = {},
  set,
  view = {},
  settings,
}: Link): Scenario {
  const rulebook = new Rulebook(system, formulas, {}, view.when);
  const roll = rollsIn(text ?? "")?.map(({ formula }) => formula);
  return {
    ...(roll ? { roll } : { text }),
    system: rulebook.systemUnder(),
    rulebook,
    set,
    axes: [],
    cases: [],
    variants: [],
    featured: [],
    settings,
  };
}

/** A text that changes whenever the link's odds, or any of `more`, might. */
export function keyOf(link: Link, ...more: unknown[]): string {
  const { system, text, formulas, set, settings, party, circle, view = {} } = link;
  return JSON.stringify([
    system.name,
    text,
    formulas,
    set,
    settings,
    party,
    circle,
    view.when,
    more,
  ]);
}
