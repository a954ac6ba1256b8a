// What a system knows of a party: what a member has, and how a circle of members becomes its parameters.
import type { role } from "../shapes/cell.js";
import type { TypeOf } from "../shapes/values.js";
import { type MinMax, type Parameter, type Params, toggle } from "./parameters.js";

/** A stat that is not a number: one name, or names with their dots, as in "fire 4, wind 2". */
export interface TextStat extends MinMax {
  kind: "name" | "ratings";
  label: string;
  help: string;
  default: null;
}

export type Stat = Parameter | TextStat;

/** Whether a member may leave this stat out, and so have its default. */
export function isUsual(stat: Stat): boolean {
  return "usual" in stat && stat.usual === true;
}

/** A member, with the default of each optional stat that they have left out. */
export function inFull({ kinds }: Pick<PartyRules, "kinds">, member: Member): Member {
  const usual = Object.entries(kinds[member.kind].stats).filter(([, stat]) => isUsual(stat));
  const defaults = Object.fromEntries(usual.map(([name, stat]) => [name, stat.default]));
  return { ...member, stats: { ...defaults, ...member.stats } };
}

/** Whether every member must give this stat. Its default is then only the value that a form starts with. */
export function isRequired(stat: Stat): boolean {
  return stat.default !== null && stat.kind !== "switch" && !isUsual(stat);
}

export const absent = toggle({
  label: "Absent",
  help: "not here tonight, and so in no circle",
  default: false,
});

export const knows = toggle({
  label: "Knows the ritual",
  help: "has it by heart or on a scroll, as a leader must",
  default: true,
});

export interface MemberKind {
  /** With its article: "a shugenja". */
  label: string;
  stats: Record<string, Stat>;
  /** Why no member of this kind can lead, if so. */
  cannotLead?: string;
}

export interface Member {
  name: string;
  /** An index into the rules' `kinds`. */
  kind: number;
  stats: Params;
}

export interface Party {
  members: Member[];
  /** The Lores, or the like, that the ritual needs its people to have. */
  needs: string[];
}

/** Who takes part, by their places in the party. The helpers are in the party's order. */
export interface Circle {
  leader: number;
  helpers: number[];
}

/** One person's part in a ritual. */
export type Role = TypeOf<typeof role>;

/** The party of a rule file that has its own circle, as plain data. */
export interface StatParty {
  stats: Record<string, Parameter>;
  roster: Parameter;
  risk: string;
  shares: string[];
}

/** What a file that extends a game changes of the game's party. */
export interface PartyChanges extends Omit<StatParty, "roster"> {
  beside: string[];
}

/** In each of these functions, `people` are the leader and then the helpers. */
export interface PartyRules {
  kinds: MemberKind[];
  /** The parameters that are the party's to set, and so cannot be given beside one. */
  decides: string[];
  /** What `needs` lists, if the ritual has any. */
  needs?: { label: string; example: string };
  /** Whether someone who does not know the ritual can lead it from a written record. The system's `illegal` then decides. */
  readsRecords?: boolean;
  /** The measure that circles are plotted against. */
  risk: string;
  /**
   * The measures that are shown for each circle besides the headline and `risk`, unless the user
   * names others.
   */
  beside: string[];
  /** What an answer gives for each person: their share of each of some tallies, and the chances in `chanceOfAny`. */
  shares?: string[];
  /** By name: the chance that a person has any share of a tally, as being wounded is of wounds. */
  chanceOfAny?: Record<string, string>;
  /** If a file has changed a game's party: what it was made from. */
  extended?: { base: PartyRules; changes: PartyChanges };
  /** For a rule file's party: what it was made from. */
  data?: StatParty;
  paramsOf(people: Member[], needs: string[]): Params;
  /** A sentence on what the circle has, where its parameters do not show it. */
  describe?(people: Member[], needs: string[]): string;
  /** Each person's part. `p` is what the system's functions receive. */
  rolesOf?(people: Member[], needs: string[], p: Params): Role[];
}

export function peopleOf({ members }: Party, { leader, helpers }: Circle): Member[] {
  return [leader, ...helpers].map((place) => members[place]);
}

export function isAbsent({ stats }: Member): boolean {
  return stats.absent === true;
}

/** Why a member cannot lead tonight, if they cannot. */
export function whyNotLead(
  { kinds, readsRecords }: Pick<PartyRules, "kinds" | "readsRecords">,
  member: Member,
): string | undefined {
  if (isAbsent(member)) return "they are absent";
  if (member.stats.knows === false && !readsRecords) return "they do not know the ritual";
  return kinds[member.kind].cannotLead;
}

/** Each name in a stat of the kind "ratings", with its dots. */
export function ratingsIn(text: Params[string] | undefined): Map<string, number> {
  const items = text ? String(text).split(", ") : [];
  return new Map(items.map((item) => [item.replace(/ \d+$/, ""), Number(/\d+$/.exec(item))]));
}

/** The tally that holds one person's share of another. The leader's seat is 0. */
export function shareOf(tally: string, seat: number): string {
  return `seat-${seat}-${tally}`;
}

/** The event that something was added to one person's share of a tally. It is marked only if the system has it. */
export function anyShareOf(tally: string, seat: number): string {
  return `any-${shareOf(tally, seat)}`;
}
