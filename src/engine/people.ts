// What a ritual means for each person in it: their part, and their own risk.

import { InputError, RunError } from "../errors.js";
import type { Cell, Estimate, LegalCell, Risk } from "../result.js";
import type { System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import {
  anyShareOf,
  type Candidate,
  type Circle,
  type CircleOdds,
  type Party,
  peopleOf,
  shareOf,
} from "../systems/party.js";
import { situationOf } from "../systems/situation.js";
import { trustedIf } from "../systems/trust.js";
import { ROUNDING } from "./bounds.js";
import type { Evaluator, Setup } from "./evaluator.js";

/** Puts the circle's names into its cell, and each person's part. `setup` has the circle's values. */
export function nameCell(
  cell: Cell,
  { system, values }: Setup,
  party: Party,
  circle: Circle,
): void {
  const people = peopleOf(party, circle);
  [cell.leader, ...cell.helpers] = people.map(({ name }) => name);
  if (cell.status !== "ok" || cell.unfunded) return;
  const roles = system.party?.rolesOf?.(people, party.needs, situationOf(system, values).context);
  if (roles) cell.roles = Object.fromEntries(people.map(({ name }, seat) => [name, roles[seat]]));
}

export function byHand(
  system: System,
  circles: Candidate[],
  byPerson: boolean,
): CircleOdds[] | undefined {
  try {
    return system.party?.everyCircle?.(system, circles, byPerson);
  } catch (error) {
    if (error instanceof InputError || error instanceof RunError) return undefined;
    throw error;
  }
}

function risksIn({ party, tallies = {} }: System, { people, dropped, doubt }: CircleOdds): Risk[] {
  const estimate = (name: string, mean: number): Estimate => {
    const most = Object.hasOwn(tallies, name) ? Infinity : 1;
    const value = Math.min(most, mean);
    if (value === 0 && dropped === 0) return { value, low: 0, high: 0, certain: true };
    const error = doubt + dropped + ROUNDING * value;
    return { value, low: Math.max(0, value - error), high: Math.min(most, value + error) };
  };
  return people.map((means) =>
    Object.fromEntries((party?.shares ?? []).map((name, i) => [name, estimate(name, means[i])])),
  );
}

/** The tally or the event that holds one of a party's `shares` for one seat. */
function measureOf({ party }: System, share: string, seat: number): string {
  const tally = party?.chanceOfAny?.[share];
  return tally ? anyShareOf(tally, seat) : shareOf(share, seat);
}

/** A system whose turns also keep each person's shares. */
export function scoringPeople(system: System, shares: string[], names: string[]): System {
  const [tallies, events] = [{ ...system.tallies }, { ...system.events }];
  for (const share of shares)
    for (const seat of names.keys()) {
      const name = measureOf(system, share, seat);
      if (system.party?.chanceOfAny?.[share]) events[name] = { label: share };
      else tallies[name] = tallies[share];
    }
  const derive: System["derive"] = (p, rules) =>
    ({ ...system.derive?.(p, rules), names, scoresPeople: true }) as unknown as Params;
  return trustedIf(system, { ...system, events, tallies, derive });
}

/** Each person's shares, from the system's own turns. A plug-in that has replaced those does not say. */
async function risksByTurns(
  evaluator: Evaluator,
  { system, values }: Setup,
  names: string[],
): Promise<Risk[] | undefined> {
  const { shares = [] } = system.party ?? {};
  const ofRuleFile = system.states !== undefined;
  const totals = shares.filter((share) => Object.hasOwn(system.tallies ?? {}, share));
  if (totals.length === 0) return undefined;
  const cells = [{ system: scoringPeople(system, shares, names), values }];
  const [exact] = evaluator.settings.engine === "simulate" ? [] : await evaluator.exact(cells);
  const {
    measures,
    trials: all,
    met: trials = all,
  } = exact ?? (await evaluator.simulate(cells))[0];
  if (!measures[totals[0]]) return undefined;
  const estimate = (share: string, seat: number): Estimate => {
    const { value, low, high, unbounded } = measures[measureOf(system, share, seat)];
    // Only a rule file's tallies can fall.
    const least = ofRuleFile ? low : Math.max(0, low);
    return {
      value,
      low: least,
      high: totals.includes(share) ? high : Math.min(1, high),
      ...(unbounded ? { unbounded } : least === 0 && high === 0 && { certain: true }),
    };
  };
  const addsUp = (total: string): boolean => {
    const sum = names.reduce((so, _, seat) => so + estimate(total, seat).value, 0);
    return Math.abs(sum - measures[total].value) <= 1e-9 * sum;
  };
  // A rule file may also add to a tally for nobody in particular.
  if (!ofRuleFile && !totals.every(addsUp)) return undefined;
  return names.map((_, seat) => ({
    ...Object.fromEntries(shares.map((share) => [share, estimate(share, seat)])),
    ...(trials !== undefined && { trials }),
  }));
}

/** Gives each circle's cell the shares of each of its people, if their system has any. They all have the same one. */
export async function addRisks(
  evaluator: Evaluator,
  party: Party,
  entries: { circle: Circle; setup: Setup; cell: LegalCell }[],
): Promise<void> {
  const system = entries[0]?.setup.system;
  if (!system?.party?.shares?.length) return;
  for (const { circle, setup, cell } of entries) {
    if (cell.unmet) continue;
    const names = peopleOf(party, circle).map(({ name }) => name);
    const p = situationOf(system, setup.values).context;
    const together = byHand(system, [{ helpers: circle.helpers, p }], true);
    const risks = together
      ? risksIn(system, together[0])
      : await risksByTurns(evaluator, setup, names);
    if (risks) cell.people = Object.fromEntries(names.map((name, seat) => [name, risks[seat]]));
  }
}
