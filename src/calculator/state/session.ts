// The state of one browser tab: what is on show, its Undo history, and what is stored for the next
// visit. It uses no DOM, so tests can run several tabs in Node. use-navigation.ts joins it to the
// browser.

import { type Link, writeLink } from "../../scenario/link/index.js";
import type { ParsedLink } from "../../scenario/link/read.js";
import { isCompiled, withText } from "../../scenario/link/rules.js";
import { DraftSaver, saveParty } from "./autosave.js";
import { asWritten, GAMES, gameOf, writtenText } from "./games.js";
import { History, type HistoryStep } from "./history.js";
import { parseLink } from "./outlines.js";
import {
  fromSavedState,
  OWN_RULES,
  type PageState,
  pageOf,
  putOnShelf,
  type SavedState,
  type ShelfIds,
  toSavedState,
  withShelfContents,
} from "./page-state.js";
import { afterSharing, siblingsOf } from "./sharing.js";
import { contentsOf, SHELF_KINDS, Shelf } from "./shelf.js";
import type { Store } from "./storage.js";

/**
 * A new edit discards the steps that were undone. If this many were edits to one item, it is copied
 * first.
 */
const MANY_UNDONE = 3;

/**
 * Reads a link's values again as those of `text`, if that has been compiled. A value is dropped if
 * it no longer fits, or if the text gives it a new default.
 */
function underText(text: string | undefined, before: Link): ParsedLink | undefined {
  const { link, problems } = parseLink(writeLink(withText(before, text)));
  if (link.text !== text || !isCompiled(link.system)) return undefined;
  if (!isCompiled(before.system)) return { link, problems };
  const set = Object.entries(link.set).filter(
    ([name]) => link.system.parameters[name].default === before.system.parameters[name]?.default,
  );
  return { link: { ...link, set: Object.fromEntries(set) }, problems };
}

export class Session {
  readonly shelf: Shelf;
  state: PageState;
  /**
   * `device` is shared by all tabs (localStorage), and `tab` is this tab's alone (sessionStorage).
   */
  private readonly device: Store;
  private readonly tab: Store;
  /** The link that the `calculator` command built into the file, if any. */
  private readonly start?: { fragment: string; link: Link };
  private readonly draftSaver: DraftSaver;
  private readonly histories = new Map<string, History>();
  /** The Undo group of the last change. */
  private undoGroup?: string;
  /**
   * The link as it was when the user began typing rules. Half-typed rules may lack a parameter or a
   * stat, so each new text takes its values from this link and not from the text before.
   */
  private beforeTyping?: Link;

  constructor(device: Store, tab: Store, start?: string) {
    this.device = device;
    this.tab = tab;
    this.shelf = new Shelf(device);
    this.draftSaver = new DraftSaver(this.shelf);
    this.start = start ? { fragment: start, link: parseLink(start).link } : undefined;
    this.state = this.stateOf(this.lastPage());
  }

  private recall<T>(key: string): T | undefined {
    return this.tab.get<T>(key) ?? this.device.get<T>(key);
  }

  private remember(key: string, value: unknown): void {
    this.tab.set(key, value);
    this.device.set(key, value);
  }

  /** The state in which a page was left. */
  private stateOf(page: string): PageState {
    return fromSavedState(page, this.recall(`page ${page}`));
  }

  /** The page that was last on show, of one game or of all. */
  lastPage(game?: string): string {
    const pages = GAMES.flatMap((each) => (!game || each.game === game ? each.name : []));
    if (!game || game === OWN_RULES) pages.push(OWN_RULES);
    return pages.find((page) => page === this.recall(`last ${game ?? "of all"}`)) ?? pages[0];
  }

  private historyOf(link: Link): History {
    const page = pageOf(link);
    const history =
      this.histories.get(page) ??
      new History(this.tab, page, [this.recall<SavedState>(`page ${page}`) ?? []].flat());
    this.histories.set(page, history);
    return history;
  }

  /** Takes in other tabs' edits to a state's party and draft, which Undo must then leave alone. */
  private withOthersEdits(state: PageState): PageState {
    const fresh = withShelfContents(this.shelf, state);
    for (const kind of fresh === state ? [] : SHELF_KINDS) {
      const [was, is] = [state, fresh].map(({ link }) => contentsOf(link, kind)?.text);
      if (was !== is) this.historyOf(state.link).disown(state[kind]);
    }
    return fresh;
  }

  /**
   * Shows a state, and stores it for the next visit. With `before`, the change from that state is
   * also made on the game's other pages, as far as they share it.
   */
  private show(state: PageState, before?: PageState): void {
    const { link } = state;
    const page = pageOf(link);
    if (state.draft !== this.state.draft && page === pageOf(this.state.link))
      this.draftSaver.dropIfDuplicate(this.state);
    this.state = state;
    this.undoGroup = undefined;
    this.beforeTyping = undefined;
    this.remember(`page ${page}`, toSavedState(state));
    for (const game of [gameOf(link)?.game ?? OWN_RULES, "of all"])
      this.remember(`last ${game}`, page);
    const { start } = this;
    if (start && page === pageOf(start.link) && link.text === start.link.text)
      this.remember(`start ${start.fragment}`, toSavedState(state));
    if (!before) return;
    for (const { name } of siblingsOf(link))
      this.remember(`page ${name}`, toSavedState(afterSharing(before, state, this.stateOf(name))));
  }

  private addStep(state: PageState, edited?: string[]): void {
    const history = this.historyOf(state.link);
    const step = { ...toSavedState(state), edited };
    const page = pageOf(state.link);
    const { present } = history;
    // The same state is not a new step. The old link is read and written again, because the order
    // of its keys changes once its rules are compiled.
    if (
      !edited &&
      present &&
      toSavedState(fromSavedState(page, present)).fragment === step.fragment
    ) {
      history.amend(step);
      return;
    }
    const undone = history.push(step);
    for (const kind of SHELF_KINDS) {
      const edits = undone.filter((each) => each.edited?.includes(each[kind] as string));
      const last = edits.length >= MANY_UNDONE && fromSavedState(page, edits.at(-1));
      const contents = last && contentsOf(last.link, kind);
      if (contents) this.shelf.add(contents);
    }
  }

  /** Goes to a link. A party or a draft in it is added to the shelf, unless it is there. */
  open(link: Link, ids: ShelfIds = {}, shares = true): void {
    const before = this.stateOf(pageOf(link));
    const state = putOnShelf(this.shelf, { ...before, ...ids, link });
    this.addStep(state);
    this.show(state, shares ? before : undefined);
  }

  private resume(state: PageState): void {
    const { link, ...ids } = this.withOthersEdits(state);
    this.open(link, ids, false);
  }

  /** Goes to a page, as it was left. */
  pick(page: string): void {
    this.resume(this.stateOf(page));
  }

  /**
   * Goes to the link in an address's fragment, and gives its problems. With no fragment, goes to
   * the link that is built into the file, or else to what was last on show.
   */
  arrive(fragment: string): string[] {
    const { start } = this;
    if (!fragment) {
      const kept = start && this.recall<SavedState>(`start ${start.fragment}`);
      if (!start) this.pick(this.lastPage());
      else if (kept) this.resume(fromSavedState(pageOf(start.link), kept));
      else this.open(start.link);
      return [];
    }
    const { link, problems } = parseLink(fragment);
    const page = pageOf(link);
    const left = this.tab.get<SavedState>(`page ${page}`);
    const reloaded = left && writeLink(fromSavedState(page, left).link) === writeLink(link);
    if (reloaded && problems.length === 0) this.pick(page);
    // A link with no values only names a page, so it must not reset the game's other pages.
    else this.open(link, {}, writeLink(link) !== writeLink(fromSavedState(page).link));
    return problems;
  }

  /** Takes in what another tab has done to the party or the draft on show. Says whether there was anything. */
  follow(): boolean {
    const state = this.withOthersEdits(this.state);
    if (state === this.state) return false;
    this.state = state;
    this.undoGroup = undefined;
    this.beforeTyping = undefined;
    this.historyOf(state.link).amend(toSavedState(state));
    this.tab.set(`page ${pageOf(state.link)}`, toSavedState(state));
    return true;
  }

  /** Edits what is on show. Changes in a row that have the same `undoGroup` are undone together. */
  change(edit: (link: Link) => Link, undoGroup?: string): void {
    const { state: before, beforeTyping } = this;
    const next = edit(before.link);
    // A game's rules that are typed back to just what was written are no longer edited.
    const isWritten = next.text !== undefined && next.text === writtenText(next.system.name);
    const link = isWritten ? asWritten(next) : next;
    if (writeLink(link) === writeLink(before.link)) return;
    // Only what this step really changes on the shelf is for Undo to change back.
    const edited = SHELF_KINDS.flatMap((kind) => {
      const [was, is] = [before.link, link].map((each) => contentsOf(each, kind)?.text);
      const item = this.shelf.get(before[kind]);
      return item && item.text === was && was !== is ? item.id : [];
    });
    const party = saveParty(this.shelf, before, link);
    const drafted = this.draftSaver.save(before, next);
    if (isWritten) this.draftSaver.discard(drafted);
    const state = { link, party, ...(!isWritten && drafted) };
    if (undoGroup !== undefined && undoGroup === this.undoGroup)
      this.historyOf(link).amend({ ...toSavedState(state), edited });
    else this.addStep(state, edited);
    this.show(state, before);
    this.undoGroup = undoGroup;
    if (link.text !== undefined && link.text !== before.link.text)
      this.beforeTyping = beforeTyping ?? before.link;
    this.follow();
  }

  /** Reads the link again, once more of its rules have been compiled. Gives the problems that this shows. */
  reread(): string[] {
    const { state: before, undoGroup, beforeTyping } = this;
    const parsed = underText(before.link.text, beforeTyping ?? before.link);
    if (!parsed) return [];
    const read = { ...before, link: parsed.link };
    // The draft is left out here, so that it is not put back if another tab has removed it.
    const { link, party } = putOnShelf(
      this.shelf,
      this.withOthersEdits({ ...read, draft: undefined }),
      ["party"],
    );
    const state = { ...before, link, party };
    this.historyOf(link).amend(toSavedState(state));
    this.show(state);
    Object.assign(this, { undoGroup, beforeTyping });
    // A value that is lost during typing belonged to a line that the user took out, so it is not
    // reported.
    return beforeTyping ? [] : parsed.problems;
  }

  /** Whether there is anything to undo (−1) or to redo (1). */
  canGo(direction: number): boolean {
    const { link } = this.state;
    return this.historyOf(link).can(direction, (step) =>
      writeLink(withShelfContents(this.shelf, fromSavedState(pageOf(link), step)).link),
    );
  }

  /** Undoes (−1) or redoes (1) a step, passing over any that changes nothing. */
  go(direction: number): void {
    this.follow();
    const from = writeLink(this.state.link);
    const history = this.historyOf(this.state.link);
    while (this.canGo(direction) && writeLink(this.state.link) === from)
      this.applyStep(...history.go(direction));
  }

  /** Shows the state that Undo or Redo has come to, and changes the `edited` items to match it. */
  private applyStep(step: HistoryStep, edited: string[]): void {
    const before = this.state;
    const target = fromSavedState(pageOf(before.link), step);
    for (const kind of SHELF_KINDS) {
      const [id, contents] = [target[kind], contentsOf(target.link, kind)];
      if (contents && id && id === before[kind] && edited.includes(id))
        this.shelf.replace(id, contentsOf(before.link, kind), contents);
    }
    const state = putOnShelf(this.shelf, this.withOthersEdits(target));
    this.historyOf(state.link).amend(toSavedState(state));
    this.show(state, before);
  }
}
