// Reads a party: its members and their stats, and what the ritual needs of them.

import { distance } from "fastest-levenshtein";
import { at, errorAt, InputError } from "../../errors.js";
import type { WrittenParams } from "../../result.js";
import type { System } from "../../systems/definition.js";
import type { Value } from "../../systems/parameters.js";
import {
  isRequired,
  isUsual,
  type Member,
  type MemberKind,
  type Party,
  type PartyRules,
  ratingsIn,
  type Stat,
  type TextStat,
} from "../../systems/party.js";
import { written } from "../../systems/written.js";
import { listed, oneLine, quoted } from "../../words.js";
import type { DocumentKey } from "../draft.js";
import { nestedIn } from "../draft.js";
import { LARGEST_PARTY, LONGEST_MEMBER_NAME } from "../limits.js";
import { nameAmong, plain, wordsUpTo } from "../parse/names.js";
import { parseNumber, tidy } from "../parse/numbers.js";
import { parseValues, type TypedText } from "../parse/values.js";

const MOST_NEEDS = 10;
const MOST_RATINGS = 30;

export function partyRulesOf(system: System): PartyRules {
  if (system.party) return system.party;
  throw new InputError(
    `${system.name} has no party. One is for rokugan, demon, ceremony and ceremony-upkeep, for rules that extend them, and for a rule file with a line such as "stat ring = 3"`,
  );
}

export function isText(stat: Stat): stat is TextStat {
  return stat.kind === "name" || stat.kind === "ratings";
}

function itemsOf(typed: TypedText): string[] {
  return [typed]
    .flat()
    .flatMap((text) => plain(oneLine(text)).split(/[,;、]/))
    .map((item) => item.trim())
    .filter(Boolean);
}

/** The name of a Lore or the like. "Lore of Fire" is "fire". */
function topicOf(text: string): string {
  return wordsUpTo(LONGEST_MEMBER_NAME, "a name", text).replace(/^(lore of |the )+/, "");
}

/** What people put between the items of a list, besides commas. */
const JOINER = / ?[&/+|] ?| (?:and|plus) /;
/** The same, or a dash, a stop or just a space, where a rating's dots are followed by the next name. */
const AFTER_DOTS = /(?<=\d)[ &/+|.·•–—-]+(?=\p{L})/u;

/** Reads names with their dots, however they are joined, and writes them as "fire 4, wind 2". */
function parseRatings(stat: TextStat, typed: TypedText): string {
  const ratings = new Map<string, number>();
  for (const piece of itemsOf(typed).flatMap((text) => text.split(AFTER_DOTS))) {
    const item = piece.replace(/^((and|plus) |[&/+|] ?)+(?=\p{L})/u, "");
    const [, typedName, dots] =
      /^(.+?)(?: ?[:=] ?| |(?<=\p{L})(?=\d+$))([^\s:=]+)$/u.exec(item) ?? [];
    if (!dots || !/\d/.test(dots) || /^or |(^|[ (])\d+\)?( |$)/.test(typedName))
      throw new InputError(`${quoted(item)} needs a name and its dots, as in ${quoted(stat.help)}`);
    const name = topicOf(typedName);
    if (ratings.has(name)) throw new InputError(`${name} is given twice`);
    ratings.set(
      name,
      at(name, () => parseNumber({ ...stat, kind: "whole" }, tidy(dots))),
    );
  }
  if (ratings.size > MOST_RATINGS) throw new InputError(`there can be at most ${MOST_RATINGS}`);
  return [...ratings].map((rating) => rating.join(" ")).join(", ");
}

/** A stat's value, or null if it is left unset. */
export function parseStat(stat: Stat, typed: TypedText): Value {
  if (isText(stat) && stat.kind === "ratings") return parseRatings(stat, typed) || null;
  const [value = null, other] = isText(stat)
    ? itemsOf(typed).map(topicOf)
    : parseValues(stat, typed);
  if (other === undefined) return value;
  throw new InputError("a member has one value for it, and not several");
}

/** "fire and wind" is two needs, unless one of the `members` has a Lore of that very name. */
export function parseNeeds({ kinds }: PartyRules, members: Member[], typed: TypedText): string[] {
  const held = members.flatMap((member) => ratedBy(kinds[member.kind], member));
  const items = itemsOf(typed).flatMap((item) =>
    held.includes(topicOf(item)) ? item : itemsOf(` ${item} `.split(JOINER)),
  );
  const needs = [...new Set(items.map(topicOf))];
  if (needs.length > MOST_NEEDS) throw new InputError(`a ritual needs at most ${MOST_NEEDS}`);
  return needs;
}

/** A name that none of the `others` has. */
export function parseMemberName(typed: string, others: readonly Member[]): string {
  const name = wordsUpTo(LONGEST_MEMBER_NAME, "a member's name", typed);
  if (name === "") throw new InputError("a member needs a name");
  if (others.some((other) => plain(other.name) === plain(name)))
    throw new InputError(`there is already a member named ${quoted(name)}`);
  return name;
}

/** What was typed for a stat. Ratings may also be a map: `{ fire: 4, wind: 2 }`. */
function typedIn(field: DocumentKey, stat: Stat): TypedText | undefined {
  if (stat.kind !== "ratings") return field.typed();
  try {
    return field.fields().map((each) => `${each.name} ${each.typed() ?? ""}`);
  } catch (error) {
    if (!(error instanceof InputError) || nestedIn(field)) throw error;
    return field.typed();
  }
}

/** Reads one member, who is of the kind that has most of the stats given. `others` are those before it. */
export function readMember({ kinds }: PartyRules, key: DocumentKey, others: Member[]): Member {
  const name = at(key.place, () => parseMemberName(key.name, others));
  const about = <T>({ place }: DocumentKey, read: () => T): T =>
    at([place, name].filter(Boolean).join(": "), read);
  const known = [...new Set(kinds.flatMap(({ stats }) => Object.keys(stats)))];
  const fields = new Map<string, DocumentKey>();
  for (const field of at(key.place, () => key.fields())) {
    about(field, () => {
      if (/^[^:]+:\S/.test(field.name))
        throw new InputError(`${quoted(field.name)} needs a space after its colon`);
      // The rest of "0,05" is a stray key, which the stat before it reports.
      if (/^\d/.test(field.name)) [...fields.values()].at(-1)?.typed();
      const stat = nameAmong(plain(field.name).replace(/[ _]/g, "-"), known, "a stat");
      if (fields.has(stat)) throw new InputError(`${stat} is given twice`);
      fields.set(stat, field);
    });
  }
  const fits = kinds.map(({ stats }) => [...fields.keys()].filter((each) => each in stats).length);
  const kind = fits.indexOf(Math.max(...fits));
  const { label, stats: own } = kinds[kind];
  const stats: Record<string, Value> = {};
  for (const [stat, field] of fields) {
    about(field, () => {
      if (!(stat in own))
        throw new InputError(`${label} has no ${stat}, but ${listed(Object.keys(own))}`);
      const typed = typedIn(field, own[stat]);
      if (typed === undefined) throw new InputError(`${stat} has no value`);
      const value = at(stat, () => parseStat(own[stat], typed));
      if (
        value !== null &&
        (isRequired(own[stat]) || isUsual(own[stat]) || value !== own[stat].default)
      )
        stats[stat] = value;
    });
  }
  const required = Object.keys(own).filter((stat) => isRequired(own[stat]));
  const missing = required.filter((stat) => !(stat in stats));
  if (missing.length === 0) return { name, kind, stats };
  return about(key, () => {
    const are = missing.length > 1 ? "are" : "is";
    throw new InputError(`${listed(missing)} ${are} missing: ${label} has ${listed(required)}`);
  });
}

/** A name, such as a primary Lore, that is a near miss for one of the member's own ratings. */
export function misspelling(
  { kinds }: PartyRules,
  member: Member,
): { typed: string; problem: string } | undefined {
  const own = ratedBy(kinds[member.kind], member);
  for (const [name, stat] of Object.entries(kinds[member.kind].stats)) {
    const typed = member.stats[name];
    if (stat.kind !== "name" || typeof typed !== "string" || own.includes(typed)) continue;
    const meant = own.find((each) => distance(each, typed) <= 2);
    const problem = `${member.name}: ${quoted(typed)} is not among their Lores. Did you mean ${meant}? If not, list it with its dots, which may be 0`;
    if (meant) return { typed, problem };
  }
  return undefined;
}

/** The names of a member's Lores, or the like. */
function ratedBy(kind: MemberKind, { stats }: Member): string[] {
  return Object.entries(kind.stats).flatMap(([name, stat]) =>
    stat.kind === "ratings" ? [...ratingsIn(stats[name]).keys()] : [],
  );
}

export function checkPartySize(size: number): void {
  if (size > LARGEST_PARTY)
    throw new InputError(`a party has at most ${LARGEST_PARTY} members, and this has ${size}`);
}

/** `needed` is what was typed for the ritual's needs. With `needsCanWait`, a ritual that has needs may lack them for now. */
export function readParty(
  system: System,
  key: DocumentKey,
  needed?: { typed: TypedText; place?: string },
  needsCanWait = false,
): Party {
  const rules = at(key.place, () => partyRulesOf(system));
  const members: Member[] = [];
  const keys = at(key.place, () => key.fields());
  at(key.place, () => {
    checkPartySize(keys.length);
    if (keys.length === 0) throw new InputError("the party has no members");
  });
  for (const each of keys) {
    const member = readMember(rules, each, members);
    const misspelt = misspelling(rules, member);
    if (misspelt) throw errorAt(each.place, misspelt.problem);
    members.push(member);
  }
  return at((needed ?? key).place, () => {
    const needs = parseNeeds(rules, members, needed?.typed ?? "");
    if (needed && !rules.needs) throw new InputError(`a ritual of ${system.name} takes no needs`);
    if (rules.needs && needs.length === 0 && !needsCanWait)
      throw new InputError(
        `say what the ritual needs of this party, with a line such as "needs: [${rules.needs.example}]"`,
      );
    return { members, needs };
  });
}

/** A member's stats as a file would have them, in the system's order. */
export function writtenStats({ kinds }: PartyRules, { kind, stats }: Member): WrittenParams {
  const given = Object.entries(kinds[kind].stats).filter(([name]) => name in stats);
  return Object.fromEntries(
    given.map(([name, stat]) => [
      name,
      isText(stat) ? String(stats[name]) : written(stat, stats[name]),
    ]),
  );
}

/** Notes on the needs and primary Lores that nobody has, which are likely to be misspelt. */
export function unknownNeeds({ kinds }: PartyRules, { members, needs }: Party): string[] {
  const held = members.flatMap((member) => ratedBy(kinds[member.kind], member));
  const named = members.flatMap(({ kind, stats }) =>
    Object.keys(stats).flatMap((name) =>
      kinds[kind].stats[name].kind === "name" ? String(stats[name]) : [],
    ),
  );
  const known = [...new Set(held)];
  return [...new Set([...needs, ...named])]
    .filter((need) => !known.includes(need))
    .map((need) => `Nobody has ${quoted(need)}. The party has ${listed(known) || "none"}.`);
}
