// The shelf is the user's list of parties and drafts (texts of rules). Each that has been on show
// stays until the user removes it. Each has its own key in storage, so tabs do not overwrite one
// another.

import { type Link, writeLink } from "../../scenario/link/index.js";
import { type PartyAndCircle, readPartyPairs } from "../../scenario/link/party.js";
import { systemName } from "../../scenario/parse/names.js";
import type { System } from "../../systems/definition.js";
import { listed } from "../../words.js";
import { isExample, titleIn, UNNAMED } from "../editor/examples.js";
import { GAMES, writtenText } from "./games.js";
import type { Store } from "./storage.js";

export const SHELF_KINDS = ["party", "draft"] as const;
export type ShelfKind = (typeof SHELF_KINDS)[number];

/** A party or a draft, as a link has it. */
export interface ShelfContents {
  kind: ShelfKind;
  /** The kind of a party, or the name of a draft's file. */
  system: string;
  /**
   * A draft's text, or a link that has only a party's members. Items with equal texts are the same.
   */
  text: string;
  /** The rest of a party's link: its needs and its circle. */
  circle?: string;
}

export interface ShelfItem extends ShelfContents {
  id: string;
  /** The name that the user gave it. */
  name?: string;
  /** When it last changed, in milliseconds since 1970. */
  at: number;
}

/** The `system` of a party that has any stat which a rule file declares. */
const OWN_STATS = "own-stats";

/** The name under which a system's parties are kept: that of the first game that takes the same ones. */
function partyKindOf({ party }: System): string | undefined {
  const base = party?.extended?.base ?? party;
  return party && (GAMES.find((each) => each.party === base)?.name ?? OWN_STATS);
}

/** Whether anyone in a game's party has been given a stat that a rule file added. */
function usesAddedStats({ system, party }: Link): boolean {
  const kinds = system.party?.extended?.base.kinds;
  return (party?.members ?? []).some(({ kind, stats }) =>
    Object.keys(stats).some((name) => kinds && !Object.hasOwn(kinds[kind].stats, name)),
  );
}

/** A link's party or draft, if it has one that is worth a place on the shelf. */
export function contentsOf(link: Link, kind: ShelfKind): ShelfContents | undefined {
  const { text, party, circle } = link;
  if (kind === "draft") return text?.trim() ? { kind, system: link.system.name, text } : undefined;
  const name = usesAddedStats(link) ? OWN_STATS : partyKindOf(link.system);
  if (!party || !name) return undefined;
  const system = { ...link.system, name };
  const bare = { system, set: {}, view: {}, settings: {} };
  const members = writeLink({ ...bare, party: { ...party, needs: [] } });
  const rest = writeLink({ ...bare, party, circle }).slice(members.length);
  return { kind, system: system.name, text: members, circle: rest };
}

/** A stored party as a system reads it. Gives nothing if it does not fit a rule file's stats. */
export function partyIn(item: ShelfContents, { party }: System): PartyAndCircle | undefined {
  const problems: string[] = [];
  const pairs = [...new URLSearchParams(item.text + (item.circle ?? ""))];
  const read = party && readPartyPairs(party, pairs, problems);
  return problems.length > 0 && (item.system === OWN_STATS || party?.data) ? undefined : read;
}

/** The parties on the shelf that a system can take, the latest first. */
export function partiesFor(shelf: Shelf, system: System): ShelfItem[] {
  const kinds = [partyKindOf(system), system.party?.extended && OWN_STATS];
  return shelf.all("party").filter((item) => kinds.includes(item.system) && partyIn(item, system));
}

/** The name that the user gave it, or else one from what it holds. */
export function itemLabel(item: ShelfItem): string {
  const { name, kind, system, text } = item;
  if (name) return name;
  if (kind === "party") return listed([...membersIn(item).keys()]);
  const game = GAMES.find((each) => each.name === system);
  if (game) return titleIn(text, `${game.title}, with house rules`);
  return titleIn(text, system === UNNAMED || system === systemName("", []) ? undefined : system);
}

/** Each member's stats, in the words of a party's file. */
function membersIn({ text }: ShelfItem): Map<string, string[]> {
  const pairs = [...new URLSearchParams(text)];
  const statsOf = (prefix: string): string[] =>
    pairs.flatMap(([key, value]) =>
      key.startsWith(prefix) ? `${key.slice(prefix.length)}: ${value}` : [],
    );
  const names = pairs.filter(([key]) => /^party\.\d+$/.test(key));
  return new Map(names.map(([key, name]) => [name, statsOf(`${key}.`)]));
}

/** The parts of a game's text in which a draft has a line of its own: "hold", "void". */
function changedParts({ system, text }: ShelfItem): string[] {
  const written = writtenText(system)?.split("\n");
  let part = "";
  const parts = text.split("\n").flatMap((line) => {
    if (/^\s*(#|$)|^(extends|title) /.test(line)) return [];
    const [, name] = /^(?:step|define|stat|given|house) +([^\s(:=]+)/.exec(line) ?? [];
    if (/^\S/.test(line)) part = name ?? "the order of events";
    return written && !written.includes(line) ? part : [];
  });
  return [...new Set(parts)];
}

/**
 * What tells an item from others of its name. For a party it is the stats that differ, such as
 * "Rin (ring: 7)". For an edit of a game's rules it is the parts that were changed.
 */
export function differencesOf(item: ShelfItem, all: ShelfItem[]): string[] {
  if (item.kind === "draft") return changedParts(item);
  const label = itemLabel(item);
  const others = all.filter((each) => each !== item && itemLabel(each) === label).map(membersIn);
  return [...membersIn(item)].flatMap(([name, stats]) => {
    if (others.some((other) => !other.has(name))) return name;
    const distinct = stats.filter((stat) =>
      others.some((other) => !other.get(name)?.includes(stat)),
    );
    return distinct.length > 0 ? `${name} (${distinct.join(", ")})` : [];
  });
}

export class Shelf {
  private readonly device: Store;

  constructor(device: Store) {
    this.device = device;
  }

  /** Whether it will still be there after the page is closed. */
  get lasts(): boolean {
    return this.device.isPersisted("shelf ");
  }

  get(id: string | undefined): ShelfItem | undefined {
    return id === undefined ? undefined : this.device.get<ShelfItem>(`shelf ${id}`);
  }

  /** The latest first. */
  all(kind: ShelfKind): ShelfItem[] {
    return this.device
      .keys("shelf ")
      .flatMap((key) => this.device.get<ShelfItem>(key) ?? [])
      .filter((item) => item.kind === kind)
      .sort((a, b) => b.at - a.at);
  }

  /** Adds an item, and gives its id. */
  create(contents: ShelfContents, at = Date.now()): string {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.device.set(`shelf ${id}`, { ...contents, id, at });
    return id;
  }

  /**
   * The id of the item with these contents, which is added if there is none. Examples are not
   * added.
   */
  add(contents: ShelfContents, at?: number): string | undefined {
    const same = this.all(contents.kind).find(({ text }) => text === contents.text);
    return same?.id ?? (isExample(contents.text) ? undefined : this.create(contents, at));
  }

  /**
   * Compare-and-swap: changes an item only if it still holds `before`, as another tab may have
   * changed it since. Says whether it did.
   */
  replace(
    id: string | undefined,
    before: ShelfContents | undefined,
    contents: ShelfContents,
  ): boolean {
    const item = this.get(id);
    if (!item || item.text !== before?.text) return false;
    if (item.text !== contents.text || item.circle !== contents.circle)
      this.device.set(`shelf ${id}`, { ...item, ...contents, at: Date.now() });
    return true;
  }

  rename(id: string, name: string): void {
    const item = this.get(id);
    if (item) this.device.set(`shelf ${id}`, { ...item, name: name || undefined });
  }

  remove(id: string): void {
    this.device.remove(`shelf ${id}`);
  }
}
