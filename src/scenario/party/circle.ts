// A circle is the members of a party who take part in a ritual: a leader and helpers. This reads one
// from their names, and turns it into ordinary parameters, so that no engine knows of parties.

import { closest } from "fastest-levenshtein";
import { at, errorAt, InputError } from "../../errors.js";
import type { Result, WrittenParams } from "../../result.js";
import type { System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { type Circle, isAbsent, type Party, peopleOf, whyNotLead } from "../../systems/party.js";
import { writtenParams } from "../../systems/written.js";
import { listed, oneLine, quoted } from "../../words.js";
import type { Draft, TypedValue } from "../draft.js";
import { type Axis, overlay } from "../layers.js";
import { LONGEST_DESCRIPTION } from "../limits.js";
import { nameAmong, plain, wordsUpTo } from "../parse/names.js";
import { partyRulesOf, readParty, writtenStats } from "./members.js";

export const CIRCLE_KEYS = ["leader", "with", "without"] as const;

/** Who must lead, who must help and who must stay out, as indices into the party's members. */
export interface CircleFilter {
  leader?: number;
  with: number[];
  without: number[];
}

/** A scenario's people, if it names them. */
export interface PartyFields {
  party?: Party;
  /** Who of the party takes part. Their values are in `set` already. */
  circle?: Circle;
  /** `set` and `description` as they were before the circle was added to them. */
  before?: Pick<ScenarioPart, "set" | "description">;
  /** Set in place of `circle` when `best` or the calculator is to choose one: who may be in it. */
  wanted?: CircleFilter;
}

/** The parts of a scenario that its circle bears on. */
interface ScenarioPart {
  system: System;
  description?: string;
  set: Params;
  axes: Axis[];
}

/** The members that a text names: one, or several with commas between, or with the spaces that PowerShell leaves. */
function indicesNamed({ members }: Party, typed: string): number[] {
  const names = members.map(({ name }) => plain(name));
  const indexOf = (name: string): number => names.indexOf(plain(oneLine(name)));
  if (indexOf(typed) >= 0) return [indexOf(typed)];
  return typed.split(/[,、，]/).flatMap((piece) => {
    if (indexOf(piece) >= 0) return indexOf(piece);
    const words = piece.split(/\s+/).filter(Boolean).map(indexOf);
    if (!words.includes(-1)) return words;
    const short = plain(piece).slice(0, 64);
    const like = names.find((name) => name.includes(short)) ?? closest(short, names);
    const nearest = members[names.indexOf(like)];
    throw new InputError(
      `${quoted(piece.trim())} is not in the party. The nearest name is ${nearest.name}`,
    );
  });
}

function readFilter(system: System, party: Party, entries: TypedValue[]): CircleFilter {
  const filter: CircleFilter = { with: [], without: [] };
  const nameOf = (index: number): string => party.members[index].name;
  for (const { name, typed, place } of entries) {
    at(place, () => {
      const key = nameAmong(name, CIRCLE_KEYS, "a part of a circle") as keyof CircleFilter;
      const indices = [typed].flat().flatMap((text) => indicesNamed(party, text));
      const away = key !== "without" && indices.find((each) => isAbsent(party.members[each]));
      if (typeof away === "number")
        throw new InputError(`${nameOf(away)} cannot take part, as the party has "absent: true"`);
      if (key !== "leader") filter[key].push(...indices);
      else {
        if (indices.length !== 1 || filter.leader !== undefined)
          throw new InputError("a circle has one leader");
        [filter.leader] = indices;
        const cannotLead = whyNotLead(partyRulesOf(system), party.members[indices[0]]);
        if (cannotLead) throw new InputError(`${nameOf(indices[0])} cannot lead: ${cannotLead}`);
      }
      const both = filter.without.find((each) => [filter.leader, ...filter.with].includes(each));
      if (both !== undefined)
        throw new InputError(`${nameOf(both)} cannot both take part and be left out`);
    });
  }
  return filter;
}

/** The helpers are those in `with`. If there is only a `without`, they are everyone else who is present. */
export function circleOf({ members }: Party, filter: CircleFilter & { leader: number }): Circle {
  const rest = filter.with.length === 0 && filter.without.length > 0;
  const helps = (index: number): boolean =>
    index !== filter.leader &&
    !isAbsent(members[index]) &&
    (rest ? !filter.without.includes(index) : filter.with.includes(index));
  return { leader: filter.leader, helpers: [...members.keys()].filter(helps) };
}

export function paramsOf(system: System, party: Party, circle: Circle): Params {
  return partyRulesOf(system).paramsOf(peopleOf(party, circle), party.needs);
}

/** `given`, with a circle's values laid over it. */
export function withCircle(system: System, given: Params, party: Party, circle: Circle): Params {
  return overlay(system, given, paramsOf(system, party, circle));
}

/** "Sayo leads, with Renji and Rin.", and whatever the system adds. */
function circleSentence(system: System, party: Party, circle: Circle): string {
  const people = peopleOf(party, circle);
  const [leader, ...helpers] = people.map(({ name }) => name);
  const who = `${leader} leads${helpers.length > 0 ? `, with ${listed(helpers)}` : " alone"}.`;
  return [who, system.party?.describe?.(people, party.needs)].filter(Boolean).join(" ");
}

/** Refuses any of `entries` that sets one of `names`, which the party decides. */
function refuseGiven(names: readonly string[], entries: TypedValue[]): void {
  const clash = entries.find(({ name }) => names.includes(plain(name)));
  if (clash)
    throw errorAt(
      clash.place,
      `${plain(clash.name)} comes from the party here, so it cannot be given as well`,
    );
}

/** Reads a draft's party, if it has one. Unless the circle is still to be chosen, the named one becomes part of `set`. */
export function withParty<Asked extends ScenarioPart>(
  scenario: Asked,
  draft: Draft,
): Asked & PartyFields {
  const { system, axes } = scenario;
  const { circle: entries = [], needs } = draft;
  if (!draft.party) {
    const stray = needs ?? entries[0];
    if (!stray) return scenario;
    throw errorAt(stray.place, `${stray.name} needs a party, in a file that lists its members`);
  }
  const party = readParty(system, draft.party, needs, draft.editing);
  const layered = [...draft.cases, ...draft.variants].flatMap((layer) => layer.entries);
  refuseGiven(partyRulesOf(system).decides, [...draft.layers.flat(), ...layered]);
  const wanted = readFilter(system, party, entries);
  if (draft.choosing) return { ...scenario, party, wanted };

  const { leader } = wanted;
  if (leader === undefined)
    throw new InputError(
      'this is a party, so name a circle, as in --leader "A" --with "B, C". Or let ritual-odds best find one',
    );
  const circle = circleOf(party, { ...wanted, leader });
  const swept = draft.layers.flat().filter((each) => axes.some(({ name }) => name === each.name));
  refuseGiven(Object.keys(paramsOf(system, party, circle)), [...swept, ...layered]);
  const description = `${scenario.description ?? ""} ${circleSentence(system, party, circle)}`;
  return {
    ...scenario,
    party,
    circle,
    before: { set: scenario.set, description: scenario.description },
    set: withCircle(system, scenario.set, party, circle),
    description: wordsUpTo(LONGEST_DESCRIPTION, "a description with its circle", description),
  };
}

/** A named circle and its party, as a result keeps them. `rules` are the question's own formulas. */
export function writtenCircle(
  { system, party, circle, before }: ScenarioPart & PartyFields,
  rules: WrittenParams,
): Result["circle"] {
  if (!party || !circle || !before) return undefined;
  const [leader, ...helpers] = peopleOf(party, circle).map(({ name }) => name);
  return {
    party: party.members.map((each) => ({
      name: each.name,
      stats: writtenStats(partyRulesOf(system), each),
    })),
    needs: party.needs,
    leader,
    with: helpers,
    before: { ...before, set: { ...writtenParams(system, before.set), ...rules } },
  };
}
