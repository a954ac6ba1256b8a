import { CHEAP_STATES, trialsOf } from "../engine/answer.js";
import type { Crew } from "../engine/crew.js";
import { type RunOptions, runScenario } from "../engine/run.js";
import { InputError } from "../errors.js";
import type { Result } from "../result.js";
import { overlay } from "../scenario/layers.js";
import type { Link } from "../scenario/link.js";
import type { Scenario } from "../scenario/scenario.js";
import type { System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import { type Reading, read, situationOf } from "../systems/situation.js";

/** What the form needs to know at once, with no dice. */
export interface Standing extends Pick<Reading, "illegal" | "idle" | "facts"> {
  /** Every parameter in force. */
  params: Params;
}

export function standingOf(system: System, set: Params): Standing {
  try {
    const situation = situationOf(system, set);
    return { ...read(situation), params: situation.params };
  } catch (error) {
    if (!(error instanceof InputError) || !error.parameter || !(error.parameter in set))
      throw error;
    const { [error.parameter]: value, ...rest } = set;
    const standing = standingOf(system, rest);
    const params = { ...standing.params, [error.parameter]: value };
    return { ...standing, params, illegal: { parameter: error.parameter, reason: error.message } };
  }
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
export function keyOf({ system, set, settings }: Link, ...more: unknown[]): string {
  return JSON.stringify([system.name, set, settings, more]);
}

export function withTrials(scenario: Scenario, trials: number): Scenario {
  return { ...scenario, settings: { ...scenario.settings, trials } };
}

/** The trials that a side panel spends on each of its many cells, where it must simulate. */
export function sideTrials({ system }: Scenario): number {
  return system.long ? 2048 : 65_536;
}

export function runOptions(crew: Crew, signal: AbortSignal): RunOptions {
  return { crew, signal, exactWithin: CHEAP_STATES, check: false };
}

/** Shows the exact answer if that is cheap, and otherwise simulations of ever more trials. */
export async function refine(
  scenario: Scenario,
  options: RunOptions,
  show: (result: Result) => void,
): Promise<void> {
  const most = trialsOf(scenario);
  let next = scenario;
  for (let trials = sideTrials(scenario) / 8; ; trials *= 4) {
    const final = trials * 2 > most;
    const result = await runScenario(withTrials(next, final ? most : trials), {
      ...options,
      check: final,
    });
    show(result);
    if (final || result.engine === "exact") return;
    next = { ...scenario, settings: { ...scenario.settings, engine: "simulate" } };
  }
}
