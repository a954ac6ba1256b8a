// The calculator has a page for each built-in system, and one for the user's own rules. A page's
// state is a link, together with the ids of the shelf items (see shelf.ts) that hold its party and
// its draft, which is the text of its rules.

import { type Link, writeLink } from "../../scenario/link/index.js";
import { withText } from "../../scenario/link/rules.js";
import { ROLLS, UNNAMED } from "../editor/examples.js";
import { GAMES, gameOf } from "./games.js";
import { parseLink } from "./outlines.js";
import { contentsOf, partyIn, SHELF_KINDS, type Shelf, type ShelfKind } from "./shelf.js";

export interface ShelfIds {
  party?: string;
  draft?: string;
  /**
   * Whether the draft was created by typing, so that more typing updates it in place. An edit to
   * one that was opened goes to a copy.
   */
  typed?: boolean;
}

export interface PageState extends ShelfIds {
  link: Link;
}

/** A state as it is stored, with its link written out. */
export interface SavedState extends ShelfIds {
  fragment: string;
}

/** The name of the page for the user's own rules. It is part of keys in storage. */
export const OWN_RULES = "Own rules";

/** A built-in system's name, or `OWN_RULES`. */
export function pageOf(link: Link): string {
  return gameOf(link)?.name ?? OWN_RULES;
}

export function toSavedState({ link, party, draft, typed }: PageState): SavedState {
  return { fragment: writeLink(link), party, draft, typed };
}

/** A page's saved state, or with none the state that it starts in. */
export function fromSavedState(page: string, state?: SavedState): PageState {
  const [[, firstRoll]] = ROLLS;
  const first = page === OWN_RULES ? `system=${UNNAMED}&rules.text=${firstRoll}` : "";
  const { fragment = first, party, draft, typed } = state ?? {};
  const systems = GAMES.filter(({ name }) => page === OWN_RULES || name === page);
  return { link: parseLink(fragment, systems).link, party, draft, typed };
}

/**
 * A state with its party and its draft as the shelf has them now, as another tab may have edited
 * them. It is the same object if they have not changed.
 */
export function withShelfContents(shelf: Shelf, state: PageState): PageState {
  let { link } = state;
  const [party, draft] = [shelf.get(state.party), shelf.get(state.draft)];
  const hasChanged = party && party.text !== contentsOf(link, "party")?.text;
  const now = hasChanged && partyIn(party, link.system);
  if (now && link.party) {
    const { members = [], needs = [] } = now.party ?? {};
    const shown = link.party.needs;
    link = {
      ...link,
      party: { members, needs: shown.length > 0 ? shown : needs },
      circle: now.circle,
    };
  }
  if (draft && draft.text !== link.text)
    link = parseLink(writeLink(withText(link, draft.text))).link;
  return link === state.link ? state : { ...state, link };
}

/**
 * Makes sure that a state's party and draft are on the shelf. Each keeps its id if that item has
 * the same contents, and otherwise gets the id of one that does, which is added if need be.
 */
export function putOnShelf(
  shelf: Shelf,
  state: PageState,
  kinds: readonly ShelfKind[] = SHELF_KINDS,
): PageState {
  const { link } = state;
  const [party, draft] = SHELF_KINDS.map((kind) => {
    if (!kinds.includes(kind)) return state[kind];
    const contents = contentsOf(link, kind);
    // A party cannot be read until its rules are compiled.
    if (!contents) return kind === "party" && link.unread ? state.party : undefined;
    return shelf.get(state[kind])?.text === contents.text ? state[kind] : shelf.add(contents);
  });
  return { link, party, draft, typed: state.typed && draft === state.draft };
}
