// What the page remembers of each system: its present link, and those before it, for Undo.
import { type Link, readLink, writeLink } from "../scenario/link.js";
import type { Company } from "../scenario/link-party.js";
import type { System } from "../systems/definition.js";
import { builtInSystems } from "../systems/index.js";
import { alternatives, isNumeric, type Params, type Value } from "../systems/parameters.js";
import { situationOf } from "../systems/situation.js";
import { withValues } from "./situation.js";

const MOST_UNDONE = 30;

/** This tab's own copy, which another tab cannot change, and which serves where storage is barred. */
const own = new Map<string, string>();

function recall(key: string): string | undefined {
  try {
    return own.get(key) ?? localStorage.getItem(`ritual-odds ${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

function remember(key: string, text: string): void {
  own.set(key, text);
  try {
    localStorage.setItem(`ritual-odds ${key}`, text);
  } catch {
    // It lasts as long as the page, then.
  }
}

/** A system's links, the present one last. */
function trailOf({ name }: System): string[] {
  return recall(name)?.split("\n") ?? [];
}

export function linkOf(system: System): Link {
  return readLink(trailOf(system).at(-1) ?? "", [system]).link;
}

/** The party that was last on show in a system's game. It outlasts Undo, and links that have none. */
export function lastCompany({ game }: System): Company {
  const { party, circle } = readLink(recall(`party ${game}`) ?? "", builtInSystems).link;
  return { party, circle };
}

/** The link that the page was written with, or what has been made of it since on this device. */
export function startingLink(start: string): Link {
  const { link } = readLink(start, builtInSystems);
  const seen = recall("start") === start;
  remember("start", start);
  return seen ? linkOf(link.system) : link;
}

/** The system that was last on show, of one game or of all. */
export function lastSystem(game?: string): System {
  const systems = builtInSystems.filter((system) => !game || system.game === game);
  return systems.find(({ name }) => name === recall(`last ${game ?? "of all"}`)) ?? systems[0];
}

/** A system's links up to the last that is not the present one: a run of changes may end where it began. */
function earlierLinks(system: System): string[] {
  const trail = trailOf(system);
  return trail.slice(0, trail.findLastIndex((text) => text !== trail.at(-1)) + 1);
}

export function canUndo(system: System): boolean {
  return earlierLinks(system).length > 0;
}

function extendTrail(link: Link, merge: boolean): void {
  const trail = trailOf(link.system);
  const text = writeLink(link);
  if (merge || trail.at(-1) === text) trail.pop();
  trail.push(text);
  remember(link.system.name, trail.slice(-MOST_UNDONE - 1).join("\n"));
}

/**
 * What a change passes on to the game's other systems: every value in force, as their defaults may
 * differ. A choice whose options differ between them goes only when it is the one that changed.
 */
export function valuesToShare(before: Link, now: Link): Params {
  const { parameters } = now.system;
  const valueIn = ({ set }: Link, name: string): Value =>
    name in set ? set[name] : parameters[name].default;
  const changed = (name: string): boolean => valueIn(now, name) !== valueIn(before, name);
  const names = Object.keys(situationOf(now.system, now.set).params);
  if (!names.some(changed)) return {};
  return Object.fromEntries(
    names
      .filter((name) => changed(name) || !(parameters[name].shared && parameters[name].choices))
      .map((name) => [name, valueIn(now, name)]),
  );
}

/** Gives the game's other systems those of `values` that mean the same there. */
function share(from: System, values: Params, merge: boolean): void {
  for (const system of builtInSystems) {
    if (system === from || system.game !== from.game) continue;
    const taken = Object.entries(values).filter(([name, value]) => {
      const [theirs, ours] = [system.parameters[name], from.parameters[name]];
      if (theirs === ours) return true;
      return (
        theirs?.shared && ours.shared && (isNumeric(theirs) || alternatives(theirs).includes(value))
      );
    });
    if (taken.length > 0) extendTrail(withValues(linkOf(system), Object.fromEntries(taken)), merge);
  }
}

/** Makes `link` its system's present one, and passes `shared` on. With `merge`, one Undo takes back this change and the last. */
export function keep(link: Link, shared: Params, merge = false): void {
  const { system } = link;
  extendTrail(link, merge);
  share(system, shared, merge);
  if (link.party) remember(`party ${system.game}`, writeLink(link));
  for (const scope of [system.game, "of all"]) remember(`last ${scope}`, system.name);
}

/** Drops a system's present link, and gives the one before it. */
export function takeBack(system: System): Link {
  const dropped = linkOf(system);
  if (canUndo(system)) remember(system.name, earlierLinks(system).join("\n"));
  const link = linkOf(system);
  share(system, valuesToShare(dropped, link), false);
  return link;
}
