// The page cannot compile rules, so a worker does, and sends back their outline. The latest
// outlines are kept here, so that a link with one of those texts can be read in full without
// waiting.

import { recent } from "../../recent.js";
import { type Outline, systemOfOutline } from "../../scenario/link/outline.js";
import { type ParsedLink, readLink } from "../../scenario/link/read.js";
import type { System } from "../../systems/definition.js";
import { GAMES } from "./games.js";

const MOST_OUTLINES = 40;
const outlined = new Map<string, System>();

export function rememberOutline(name: string, text: string, outline: Outline): void {
  recent(outlined, MOST_OUTLINES, `${name} ${text}`, () => systemOfOutline(name, outline));
}

/** Reads a link. If its text has no outline yet, its values are left in `unread`. */
export function parseLink(fragment: string, systems = GAMES): ParsedLink {
  return readLink(fragment, systems, (name, text) => outlined.get(`${name} ${text}`));
}
