// Joins the session to the browser: its storage, its address and its other tabs.
import { useEffect, useReducer, useRef } from "preact/hooks";
import { type Link, writeMarkedLink } from "../../scenario/link/index.js";
import type { ShelfIds } from "./page-state.js";
import { Session } from "./session.js";
import type { Shelf } from "./shelf.js";
import { Store } from "./storage.js";
import { OLD_PREFIX, upgrade } from "./upgrade.js";

/**
 * Changes the link. Changes in a row with the same `undoGroup`, such as the steps of a held button,
 * are undone together. A change with no group is one that discards something, so it also gets an
 * entry in the browser's history, and Back undoes it.
 */
export type ChangeLink = (edit: (link: Link) => Link, undoGroup?: string) => void;

export interface OpenOptions extends ShelfIds {
  /** The name for its party, unless that has one. */
  partyName?: string;
  /** What the user should be told of it. */
  notice?: string;
}

/** What the cards know of the session, and the ways in which they can change it. */
export interface Navigation {
  link: Link;
  /** Which things on the shelf are on show. */
  ids: ShelfIds;
  shelf: Shelf;
  /** What could not be read of the link, as it was opened. */
  problems: string[];
  notice?: string;
  change: ChangeLink;
  /** Draws the page again, after a change to the shelf alone. */
  refresh(): void;
  /** Reads the link again, once more of its rules have been compiled. */
  reread(): void;
  /** Goes to a page, or to the one of a game that was last on show. */
  pick(where: { page: string } | { game: string }): void;
  open(link: Link, opening?: OpenOptions): void;
  /** Each is there only while it has something to do. */
  undo?(): void;
  redo?(): void;
}

/**
 * Storage is kept apart by folder, so that two atlases do not share it. A calculator that is a
 * single file on disk may be moved, so all of those share one prefix.
 */
const isLoneFile = location.protocol === "file:" && !document.querySelector("script[data-worker]");
const prefix = `ritual-odds:${isLoneFile ? "" : location.pathname.replace(/[^/]*$/, "")} `;
const device = new Store(() => localStorage, prefix);
/** This tab's own storage. */
export const tab = new Store(() => sessionStorage, prefix);

function startSession(): Session {
  upgrade(new Store(() => localStorage, OLD_PREFIX), device, tab);
  return new Session(device, tab, document.querySelector<HTMLElement>("#app")?.dataset.start);
}

/**
 * Marks the browser history entries that the page wrote. Any other is a link that the user opened.
 */
const OURS = "ritual-odds";
let pending: ReturnType<typeof setTimeout> | undefined;

function writeAddress(link: Link, newEntry = false): void {
  clearTimeout(pending);
  const hash = `#${writeMarkedLink(link)}`;
  try {
    history[newEntry && hash !== location.hash ? "pushState" : "replaceState"](OURS, "", hash);
  } catch {
    // Safari refuses more than a hundred changes in half a minute.
    pending = setTimeout(() => writeAddress(link, newEntry), 1000);
  }
}

/** A damaged link stays in the address, to be mended. */
function arrive(session: Session): string[] {
  clearTimeout(pending);
  const problems = session.arrive(location.hash);
  if (problems.length === 0) writeAddress(session.state.link);
  return problems;
}

interface View {
  session: Session;
  problems: string[];
  notice?: string;
  /** A name for a party that cannot be read until its rules are compiled. */
  partyName?: string;
}

export function useNavigation(): Navigation {
  const [, render] = useReducer((count: number, _: unknown) => count + 1, 0);
  const holder = useRef<View>(undefined as never);
  if (!holder.current) {
    const session = startSession();
    holder.current = { session, problems: arrive(session) };
  }
  const view = holder.current;
  const { session } = view;
  const nameParty = (): void => {
    const item = session.shelf.get(session.state.party);
    if (item && !item.name && view.partyName) session.shelf.rename(item.id, view.partyName);
  };
  const act = (
    action: () => void,
    newEntry = true,
    { notice, partyName }: OpenOptions = {},
  ): void => {
    action();
    Object.assign(view, { problems: [], notice, partyName });
    nameParty();
    writeAddress(session.state.link, newEntry);
    render(0);
  };

  useEffect(() => {
    const onAddress = (): void => {
      if (history.state !== OURS) scrollTo(0, 0);
      Object.assign(view, { problems: arrive(session), notice: undefined, partyName: undefined });
      render(0);
    };
    const onStorage = (): void => {
      if (session.follow()) writeAddress(session.state.link);
      render(0);
    };
    const listening = new AbortController();
    addEventListener("hashchange", onAddress, listening);
    // A page that slept has missed what other tabs stored.
    for (const type of ["storage", "pageshow", "focus"])
      addEventListener(type, onStorage, listening);
    return () => listening.abort();
  }, []);

  const { link, ...ids } = session.state;
  const undoOrRedo = (direction: number): Navigation["undo"] =>
    session.canGo(direction) ? () => act(() => session.go(direction)) : undefined;
  return {
    link,
    ids,
    shelf: session.shelf,
    problems: view.problems,
    notice: view.notice,
    change: (edit, undoGroup) =>
      act(() => session.change(edit, undoGroup), undoGroup === undefined),
    refresh: () => render(0),
    reread() {
      view.problems = [...view.problems, ...session.reread()];
      nameParty();
      if (view.problems.length === 0) writeAddress(session.state.link);
      render(0);
    },
    pick: (where) =>
      act(() => session.pick("page" in where ? where.page : session.lastPage(where.game))),
    open(next, opening = {}) {
      const { partyName, notice, ...ids } = opening;
      act(() => session.open(next, ids), true, opening);
    },
    undo: undoOrRedo(-1),
    redo: undoOrRedo(1),
  };
}
