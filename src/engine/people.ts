// What a ritual means for each person in it: their part, and their own risk.
import type { Cell, Estimate, LegalCell, Risk } from "../result.js";
import { withCircle } from "../scenario/circle.js";
import { givenTo, readGiven, settle, systemOf } from "../scenario/given.js";
import type { System } from "../systems/definition.js";
import { isBuiltIn } from "../systems/index.js";
import type { Params } from "../systems/parameters.js";
import {
  type Circle,
  type CircleOdds,
  type Party,
  peopleOf,
  personalTallies,
} from "../systems/party.js";
import { trustedIf } from "../systems/trust.js";
import type { Evaluator } from "./evaluator.js";
import { pause } from "./pause.js";

/** The allowance for rounding, relative to a figure's size. */
const ROUNDING = 1e-13;

/** Puts the circle's names into its cell, and each person's part. `given` has the circle's values. */
export function nameCell(
  base: System,
  cell: Cell,
  given: Params,
  party: Party,
  circle: Circle,
): void {
  const people = peopleOf(party, circle);
  [cell.leader, ...cell.helpers] = people.map(({ name }) => name);
  if (cell.status !== "ok" || cell.unfunded) return;
  const roles = base.party?.rolesOf?.(
    people,
    party.needs,
    readGiven(base, given).situation.context,
  );
  if (roles) cell.roles = Object.fromEntries(people.map(({ name }, seat) => [name, roles[seat]]));
}

/**
 * The exact odds of many legal circles at one point of a sweep, if the system has a way to find them
 * together. Each circle's `people` are its own.
 */
export async function oddsTogether(
  base: System,
  point: Params,
  party: Party,
  circles: Circle[],
  byPerson = false,
): Promise<CircleOdds[] | undefined> {
  const everyCircle = base.party?.everyCircle;
  if (!everyCircle || !isBuiltIn(systemOf(base, point))) return undefined;
  const groups = new Map<string, number[]>();
  for (const [index, { leader, helpers }] of circles.entries()) {
    const key = `${leader} ${helpers.length > 0}`;
    if (!groups.get(key)?.push(index)) groups.set(key, [index]);
  }
  const all: CircleOdds[] = Array(circles.length);
  for (const group of groups.values()) {
    const wanted = new Set(group.flatMap((index) => circles[index].helpers));
    const helpers = [...wanted].sort((a, b) => a - b);
    const whole = withCircle(base, point, party, { leader: circles[group[0]].leader, helpers });
    const oddsOf = everyCircle(readGiven(base, whole).situation.context, byPerson);
    for (const index of group) {
      const bits = circles[index].helpers.map((place) => helpers.indexOf(place));
      const odds = oddsOf(bits.reduce((set, bit) => set | (1 << bit), 0));
      odds.people = odds.people.filter((_, seat) => seat === 0 || bits.includes(seat - 1));
      all[index] = odds;
    }
    await pause();
  }
  return all;
}

function risksIn({ people, dropped, doubt }: CircleOdds): Risk[] {
  const estimate = (value: number, most: number): Estimate => {
    if (value === 0 && dropped === 0) return { value, low: 0, high: 0, certain: true };
    const error = doubt + dropped + ROUNDING * value;
    return { value, low: Math.max(0, value - error), high: Math.min(most, value + error) };
  };
  return people.map(([wounded, wounds]) => ({
    wounded: estimate(Math.min(1, wounded), 1),
    wounds: estimate(wounds, Infinity),
  }));
}

/** A system whose turns also keep each person's score. */
function scoringPeople(system: System, total: string, names: string[]): System {
  const tallies = { ...system.tallies };
  for (const seat of names.keys()) {
    const [any, amount] = personalTallies(seat);
    tallies[any] = { label: any, ceiling: 1, range: () => [0, 1] };
    tallies[amount] = tallies[total];
  }
  const derive: System["derive"] = (p, rules) =>
    ({ ...system.derive?.(p, rules), names, scoresPeople: true }) as unknown as Params;
  return trustedIf(system, { ...system, tallies, derive });
}

/** Each person's risk, from the system's own turns. A plug-in that has replaced those does not say. */
export async function risksByTurns(
  evaluator: Evaluator,
  values: Params,
  names: string[],
): Promise<Risk[] | undefined> {
  const { system, given } = settle(evaluator.scenario.system, values);
  const total = system.party?.personal;
  if (!total || !system.tallies?.[total]) return undefined;
  const cells = [givenTo(scoringPeople(system, total, names), given)];
  const [exact] =
    evaluator.scenario.settings.engine === "simulate" ? [] : await evaluator.exact(cells);
  const { measures, trials } = exact ?? (await evaluator.simulate(cells))[0];
  const risks = names.map((_, seat): Risk => {
    const [wounded, wounds] = personalTallies(seat).map((name): Estimate => {
      const { value, low, high } = measures[name];
      return { value, low: Math.max(0, low), high, ...(high === 0 && { certain: true }) };
    });
    return { wounded: { ...wounded, high: Math.min(1, wounded.high) }, wounds, trials };
  });
  const sum = risks.reduce((all, { wounds }) => all + wounds.value, 0);
  return Math.abs(sum - measures[total].value) <= 1e-9 * sum ? risks : undefined;
}

/** Gives each circle's cell the risk to each of its people, if the system has one. */
export async function addRisks(
  evaluator: Evaluator,
  point: Params,
  party: Party,
  entries: { circle: Circle; cell: LegalCell }[],
): Promise<void> {
  const { system } = evaluator.scenario;
  if (!system.party?.personal) return;
  const circles = entries.map(({ circle }) => circle);
  const together = await oddsTogether(system, point, party, circles, true);
  for (const [index, { circle, cell }] of entries.entries()) {
    const names = peopleOf(party, circle).map(({ name }) => name);
    const risks = together
      ? risksIn(together[index])
      : await risksByTurns(evaluator, withCircle(system, point, party, circle), names);
    if (risks) cell.people = Object.fromEntries(names.map((name, seat) => [name, risks[seat]]));
  }
}
