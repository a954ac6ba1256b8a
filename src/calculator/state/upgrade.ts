// Copies what version 0.2.0 stored into the present format, once. The old keys are left alone,
// because calculators in other folders of the same host shared them and may still need them.

import type { Link } from "../../scenario/link/index.js";
import { GAMES } from "./games.js";
import { parseLink } from "./outlines.js";
import { OWN_RULES, putOnShelf, type SavedState, toSavedState } from "./page-state.js";
import { contentsOf, Shelf } from "./shelf.js";
import type { Store } from "./storage.js";

/** The prefix of its keys. */
export const OLD_PREFIX = "ritual-odds ";

function namesIn(link?: Link): string[] {
  return link?.party?.members.map(({ name }) => name) ?? [];
}

/**
 * Under a page's name it kept its links for Undo, one to a line and the present one last. `party <game>` and
 * `start <fragment>` held a link each, `last <game>` a page's name, and `shelf` a JSON list of drafts.
 */
export function upgrade(old: Store, device: Store, tab: Store): void {
  if (device.get("upgraded")) return;
  const shelf = new Shelf(device);
  const linkIn = (fragment = ""): Link => parseLink(fragment).link;
  const keep = (link: Link): SavedState => toSavedState(putOnShelf(shelf, { link }));

  for (const { name, text, at } of old.get<{ name: string; text: string; at?: number }[]>(
    "shelf",
  ) ?? [])
    shelf.add({ kind: "draft", system: name, text }, at);
  for (const page of [...GAMES.map(({ name }) => name), OWN_RULES]) {
    const fragments = old.text(page)?.split("\n");
    if (!fragments) continue;
    const links = fragments.map(linkIn);
    for (const [index, link] of links.entries()) {
      // In 0.2.0, a party or a text that another had replaced survived only in this history.
      const replaced = !namesIn(links[index + 1]).some((name) => namesIn(link).includes(name));
      for (const contents of [contentsOf(link, "draft"), replaced && contentsOf(link, "party")])
        if (contents) shelf.add(contents);
    }
    const present = keep(links[links.length - 1]);
    device.set(`page ${page}`, present);
    const steps = [...fragments.slice(0, -1).map((fragment) => ({ fragment })), present];
    tab.set(`history ${page}`, { steps, at: steps.length - 1 });
  }
  for (const key of old.keys("party ")) keep(linkIn(old.text(key)));
  for (const key of old.keys("start ")) device.set(key, keep(linkIn(old.text(key))));
  for (const key of old.keys("last ")) device.set(key, old.text(key));
  if (shelf.lasts) device.set("upgraded", true);
}
