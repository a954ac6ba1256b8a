// A party in a link: `party.1=Sayo&party.1.ring=5&…&leader=1&with=2+3`.
import { InputError, messageOf } from "../../errors.js";
import {
  type Circle,
  isAbsent,
  type Member,
  type Party,
  type PartyRules,
  whyNotLead,
} from "../../systems/party.js";
import { quoted } from "../../words.js";
import { fieldsOf } from "../files/document.js";
import {
  checkPartySize,
  misspelling,
  parseNeeds,
  readMember,
  writtenStats,
} from "../party/members.js";
import type { Pair } from "./rules.js";

export interface PartyAndCircle {
  party?: Party;
  /** A party has none while nobody in it can lead. */
  circle?: Circle;
}

export function isPartyKey(key: string): boolean {
  return /^(party\.\d+(\..+)?|needs|leader|with)$/.test(key);
}

export function partyPairs(rules: PartyRules, { party, circle }: PartyAndCircle): Pair[] {
  if (!party) return [];
  const pairs = party.members.flatMap((member, index): Pair[] => [
    [`party.${index + 1}`, member.name],
    ...Object.entries(writtenStats(rules, member)).map(
      ([stat, value]): Pair => [`party.${index + 1}.${stat}`, String(value)],
    ),
  ]);
  if (party.needs.length > 0) pairs.push(["needs", party.needs.join(",")]);
  if (circle) pairs.push(["leader", `${circle.leader + 1}`]);
  if (circle?.helpers.length)
    pairs.push(["with", circle.helpers.map((index) => index + 1).join(" ")]);
  return pairs;
}

/**
 * A circle of those `people` who are not absent. Its leader is the first who can lead, trying
 * `leader`, then `people`, then the rest of the party, and those who know the ritual before those
 * who do not.
 */
export function circleAmong(
  rules: PartyRules,
  { members }: Party,
  people: number[],
  leader?: number,
): Circle | undefined {
  const others = [...people, ...members.keys()];
  const knowing = others.filter((index) => members[index].stats.knows !== false);
  const first = [leader ?? -1, ...knowing, ...others].find(
    (index) => members[index] && !whyNotLead(rules, members[index]),
  );
  const helpers = [...members.keys()].filter(
    (index) => index !== first && people.includes(index) && !isAbsent(members[index]),
  );
  return first === undefined ? undefined : { leader: first, helpers };
}

/** Reads what it can of a link's party, and adds what it cannot to `problems`. */
export function readPartyPairs(
  rules: PartyRules,
  pairs: Pair[],
  problems: string[],
): PartyAndCircle {
  const texts = new Map(pairs);
  const attempt = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      problems.push(messageOf(error));
      return undefined;
    }
  };
  const members: Member[] = [];
  const numbers: string[] = [];
  for (const number of new Set(pairs.flatMap(([key]) => /^party\.(\d+)/.exec(key)?.[1] ?? []))) {
    const prefix = `party.${number}.`;
    const theirs = pairs.filter(([key]) => key.startsWith(prefix));
    const stats = Object.fromEntries(theirs.map(([key, text]) => [key.slice(prefix.length), text]));
    attempt(() => {
      checkPartySize(members.length + 1);
      const [key] = fieldsOf({ [texts.get(`party.${number}`) ?? ""]: stats });
      const member = readMember(rules, key, members);
      members.push(member);
      numbers.push(number);
      const misspelt = misspelling(rules, member);
      if (!misspelt) return;
      // The member is kept, with the doubtful Lore given a rating of 0. That has no effect, and
      // stops the same complaint when the party is saved and read again.
      member.stats = { ...member.stats, lores: `${member.stats.lores}, ${misspelt.typed} 0` };
      throw new InputError(misspelt.problem);
    });
  }
  const indicesIn = (key: string): number[] =>
    (texts.get(key)?.match(/[^\s,]+/g) ?? []).flatMap(
      (number) =>
        attempt(() => {
          if (numbers.includes(number)) return numbers.indexOf(number);
          throw new InputError(`there is no member ${quoted(number)} to take part`);
        }) ?? [],
    );
  const [[leader], helpers] = ["leader", "with"].map(indicesIn);
  if (members.length === 0) return {};
  const needs =
    (rules.needs && attempt(() => parseNeeds(rules, members, texts.get("needs") ?? ""))) || [];
  const party = { members, needs };
  return { party, circle: circleAmong(rules, party, helpers, leader) };
}
