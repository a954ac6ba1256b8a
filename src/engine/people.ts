// What a ritual means for each person in a circle: their part in it, and their shares of its tallies, such
// as the wounds that they take. A result calls one person's shares their "risk".

import type { Cell, Estimate, LegalCell, Risk } from "../result.js";
import type { System } from "../systems/definition.js";
import { type Circle, type Party, peopleOf } from "../systems/party.js";
import { situationOf } from "../systems/situation.js";
import type { AnsweredCircle, CellOdds } from "./batches.js";
import { measureOfShare, withShareMeasures } from "./circles/shares.js";
import type { Evaluator, Setup } from "./evaluator.js";
import { MODEST_STATES } from "./graph/limits.js";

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

/** The party's shares that are of a tally, and not the chance of one. */
function sharedTallies({ party, tallies = {} }: System): string[] {
  return party?.shares?.filter((share) => Object.hasOwn(tallies, share)) ?? [];
}

/** Each person's shares by seat, from the odds of `withShareMeasures`. There are none if a plug-in's turns do not keep them. */
function risksIn(system: System, odds: CellOdds, names: string[]): Risk[] | undefined {
  const { shares = [] } = system.party ?? {};
  const tallies = sharedTallies(system);
  const { measures } = odds;
  const trials = odds.met ?? odds.trials;
  if (!measures[tallies[0]]) return undefined;
  // Only rule text can take away from a tally, or add to it for nobody in particular.
  const isText = system.states !== undefined;
  const estimate = (share: string, seat: number): Estimate => {
    const { value, low, high, unbounded } = measures[measureOfShare(system, share, seat)];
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

/** A circle's odds by the ordinary engines: exact if they can be, unless the settings ask for a simulation. */
async function oddsOf(evaluator: Evaluator, setup: Setup): Promise<CellOdds> {
  const [exact] = evaluator.settings.engine === "simulate" ? [] : await evaluator.exact([setup]);
  return exact ?? (await evaluator.simulate([setup]))[0];
}

/** Gives each circle's cell the shares of each of its people, if their system has any. All the circles must have one system. */
export async function addRisks(
  evaluator: Evaluator,
  party: Party,
  all: { circle: Circle; setup: Setup; cell: LegalCell }[],
): Promise<void> {
  const entries = all.filter(({ cell }) => !cell.unmet);
  const system = entries[0]?.setup.system;
  if (!system || sharedTallies(system).length === 0) return;
  const names = entries.map(({ circle }) => peopleOf(party, circle).map(({ name }) => name));
  const solved: (AnsweredCircle | undefined)[][] = [];
  if (evaluator.settings.engine !== "simulate") {
    const alone = entries.map(({ setup: { values } }, i) => [
      { seats: [...names[i].keys()], values },
    ]);
    await evaluator.circles(system, alone, { shares: true, limit: MODEST_STATES }, solved);
  }
  for (const [index, { setup, cell }] of entries.entries()) {
    const own = names[index];
    const odds =
      solved[index]?.[0]?.odds ??
      (await oddsOf(evaluator, { system: withShareMeasures(system, own), values: setup.values }));
    const risks = risksIn(system, odds, own);
    if (risks) cell.people = Object.fromEntries(own.map((name, seat) => [name, risks[seat]]));
  }
}
