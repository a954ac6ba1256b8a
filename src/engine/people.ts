// What a ritual means for each person in a circle: their part in it, and their shares of its tallies, such
// as the wounds that they take. A result calls one person's shares their "risk".

import type { Cell, Estimate, LegalCell, Risk } from "../result.js";
import type { System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import { anyShareOf, type Circle, type Party, peopleOf, shareOf } from "../systems/party.js";
import { situationOf } from "../systems/situation.js";
import { trustedIf } from "../systems/trust.js";
import type { Answered } from "./batches.js";
import { exactOddsOf } from "./bounds.js";
import { totalsOfCircle } from "./circles/index.js";
import type { Evaluator, Setup } from "./evaluator.js";
import { CHEAP_STATES } from "./graph/limits.js";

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

/** A circle's odds: exact if they can be, unless the settings ask for a simulation. */
async function oddsOf(evaluator: Evaluator, setup: Setup): Promise<Answered> {
  if (evaluator.settings.engine !== "simulate") {
    // Nothing else is asked of this system, so its own graph would serve no later cell.
    const totals = totalsOfCircle(situationOf(setup.system, setup.values), CHEAP_STATES);
    const exact = totals ? exactOddsOf(setup.system, totals) : (await evaluator.exact([setup]))[0];
    if (exact) return exact;
  }
  return (await evaluator.simulate([setup]))[0];
}

/** Each person's shares, by seat. There are none if a plug-in's turns do not keep them. */
async function risksOf(
  evaluator: Evaluator,
  { system, values }: Setup,
  names: string[],
): Promise<Risk[] | undefined> {
  const { shares = [] } = system.party ?? {};
  const tallies = shares.filter((share) => Object.hasOwn(system.tallies ?? {}, share));
  if (tallies.length === 0) return undefined;
  const odds = await oddsOf(evaluator, { system: scoringPeople(system, shares, names), values });
  const { measures } = odds;
  const trials = odds.met ?? odds.trials;
  if (!measures[tallies[0]]) return undefined;
  // Only rule text can take away from a tally, or add to it for nobody in particular.
  const isText = system.states !== undefined;
  const estimate = (share: string, seat: number): Estimate => {
    const { value, low, high, unbounded } = measures[measureOf(system, share, seat)];
    const least = isText ? low : Math.max(0, low);
    return {
      value,
      low: least,
      high,
      ...(unbounded ? { unbounded } : least === 0 && high === 0 && { certain: true }),
    };
  };
  const addsUp = (tally: string): boolean => {
    const sum = names.reduce((all, _, seat) => all + estimate(tally, seat).value, 0);
    return Math.abs(sum - measures[tally].value) <= 1e-9 * sum;
  };
  if (!isText && !tallies.every(addsUp)) return undefined;
  return names.map((_, seat) => ({
    ...Object.fromEntries(shares.map((share) => [share, estimate(share, seat)])),
    ...(trials !== undefined && { trials }),
  }));
}

/** Gives each circle's cell the shares of each of its people, if its system has any. */
export async function addRisks(
  evaluator: Evaluator,
  party: Party,
  entries: { circle: Circle; setup: Setup; cell: LegalCell }[],
): Promise<void> {
  for (const { circle, setup, cell } of entries) {
    const names = peopleOf(party, circle).map(({ name }) => name);
    const risks = cell.unmet ? undefined : await risksOf(evaluator, setup, names);
    if (risks) cell.people = Object.fromEntries(names.map((name, seat) => [name, risks[seat]]));
  }
}
