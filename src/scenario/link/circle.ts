// Edits to a link's party (all the characters) and its circle (those who take part), and the values
// that the circle gives to the system's parameters. A member is known by its index in the party.

import { InputError } from "../../errors.js";
import type { Params, Value } from "../../systems/parameters.js";
import {
  type Circle,
  isRequired,
  type Member,
  type Party,
  whyNotLead,
} from "../../systems/party.js";
import { plain } from "../parse/names.js";
import { paramsOf, withCircle } from "../party/circle.js";
import { parseMemberName, parseNeeds, partyRulesOf } from "../party/members.js";
import { checkedParty, type Link } from "./index.js";
import { circleAmong } from "./party.js";
import { withValues } from "./situation.js";

/** The party and its circle, once they are complete enough to give odds. */
export function inForce({
  system,
  party,
  circle,
}: Link): { party: Party; circle: Circle } | undefined {
  if (!party || !circle || (system.party?.needs && party.needs.length === 0)) return undefined;
  return { party, circle };
}

/** A link whose `set` has its circle's values too. */
export function withCircleSet(link: Link): Link {
  const now = inForce(link);
  return now ? { ...link, set: withCircle(link.system, link.set, now.party, now.circle) } : link;
}

/** The parameters that are the party's to set. */
export function decidedIn(link: Link): string[] {
  const now = inForce(link);
  if (!now) return [];
  const given = Object.keys(paramsOf(link.system, now.party, now.circle));
  return [...partyRulesOf(link.system).decides, ...given];
}

export function indicesIn(circle: Circle | undefined): number[] {
  return circle ? [circle.leader, ...circle.helpers] : [];
}

function withPeople(link: Link, party: Party, people: number[], leader?: number): Link {
  if (party.members.length === 0) return { ...link, party: undefined, circle: undefined };
  const circle = circleAmong(partyRulesOf(link.system), party, people, leader);
  return checkedParty({ ...link, party, circle });
}

function withMember(link: Link, index: number, changes: Partial<Member>): Link {
  const party = link.party as Party;
  const members = party.members.with(index, { ...party.members[index], ...changes });
  return withPeople(link, { ...party, members }, indicesIn(link.circle), link.circle?.leader);
}

export function withName(link: Link, index: number, typed: string): Link {
  const others = (link.party as Party).members.toSpliced(index, 1);
  return withMember(link, index, { name: parseMemberName(typed, others) });
}

/** Sets one of a member's stats, or with null unsets it. If they can no longer lead, the next who can does. */
export function withStat(link: Link, index: number, name: string, value: Value): Link {
  const { [name]: _, ...rest } = (link.party as Party).members[index].stats;
  return withMember(link, index, { stats: value === null ? rest : { ...rest, [name]: value } });
}

export function withNeeds(link: Link, typed: string): Link {
  const { members } = link.party as Party;
  const needs = parseNeeds(partyRulesOf(link.system), members, typed);
  return checkedParty({ ...link, party: { members, needs } });
}

/** Picks someone, who is then no longer absent, or unpicks them. If that is the leader, the next who can lead does. */
export function toggled(link: Link, index: number): Link {
  const people = indicesIn(link.circle);
  if (!people.includes(index)) {
    const { party } = withStat(link, index, "absent", null);
    return withPeople(link, party as Party, [...people, index], link.circle?.leader);
  }
  const { circle } = withStat(link, index, "absent", true);
  if (circle) return { ...link, circle };
  const { name } = (link.party as Party).members[index];
  throw new InputError(`${name} is the only one here who can lead`);
}

/** The old leader stays on as a helper. */
export function ledBy(link: Link, index: number): Link {
  const party = link.party as Party;
  const why = whyNotLead(partyRulesOf(link.system), party.members[index]);
  if (why) throw new InputError(`${party.members[index].name} cannot lead: ${why}`);
  return withPeople(link, party, indicesIn(link.circle), index);
}

export function withNewMember(link: Link, kind: number): Link {
  const { members = [], needs = [] } = link.party ?? {};
  const required = Object.entries(partyRulesOf(link.system).kinds[kind].stats).filter(([, stat]) =>
    isRequired(stat),
  );
  let number = members.length + 1;
  while (members.some(({ name }) => plain(name) === `person ${number}`)) number++;
  const stats = Object.fromEntries(required.map(([name, stat]) => [name, stat.default]));
  const party = { members: [...members, { name: `Person ${number}`, kind, stats }], needs };
  return withPeople(link, party, [...indicesIn(link.circle), members.length], link.circle?.leader);
}

export function withoutMember(link: Link, index: number): Link {
  const party = link.party as Party;
  const people = indicesIn(link.circle)
    .filter((each) => each !== index)
    .map((each) => (each > index ? each - 1 : each));
  const leader = link.circle?.leader === index ? undefined : people[0];
  return withPeople(link, { ...party, members: party.members.toSpliced(index, 1) }, people, leader);
}

/** A link with another circle, and with those of `values` that the circle does not decide. */
export function withCircleAndValues(link: Link, circle: Circle, values: Params): Link {
  const next = { ...link, circle };
  const decided = decidedIn(next);
  const given = Object.entries(values).filter(([name]) => !decided.includes(name));
  return withValues(next, Object.fromEntries(given));
}
