// Keeps the shelf up to date as the user edits the party or the rules on show. Each edit either
// updates the shelf's item or starts a new one, so that no version that the user may still want is
// overwritten.
import type { Link } from "../../scenario/link/index.js";
import type { PageState } from "./page-state.js";
import { contentsOf, type Shelf } from "./shelf.js";

/**
 * An edit that removes half of a text, and at least this many characters, counts as replacing it.
 */
const LARGE_CUT = 20;

/** How many characters two texts have in common at their start, and then at their end. */
export function commonEnds(a: string, b: string): [start: number, end: number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [start, end];
}

function lengthKept(before: string, after: string): number {
  const [start, end] = commonEnds(before, after);
  return start + end;
}

/** Whether an edit throws away most of a text. Under three characters are too few to keep. */
function isReplaced(before: string, after: string): boolean {
  const kept = lengthKept(before, after);
  const cut = before.length - kept;
  return after.trim() === "" || (cut >= kept && cut >= (kept > 0 ? LARGE_CUT : 3));
}

/**
 * Saves an edit to the party, and gives the id of its shelf item. If another tab has changed that
 * item meanwhile, the edit becomes a new item, so both versions are kept.
 */
export function saveParty(shelf: Shelf, before: PageState, link: Link): string | undefined {
  const [old, now] = [before.link, link].map((each) => contentsOf(each, "party"));
  if (!now) return link.unread ? before.party : undefined;
  // Once a game's party has a stat that only a rule file knows, it is another party, so the game's stays whole.
  if (old && old.system !== now.system) {
    const id = shelf.add(now);
    const name = shelf.get(before.party)?.name;
    if (id && name && !shelf.get(id)?.name) shelf.rename(id, name);
    return id;
  }
  const stays = shelf.replace(before.party, old, now) || now.text === old?.text;
  return stays ? before.party : shelf.add(now);
}

/**
 * Saves the rules as they are typed. A draft that was typed here is updated in place. One that was
 * opened, or that an edit mostly replaces, is left as it was, and the edit starts a new draft.
 */
export class DraftSaver {
  private readonly shelf: Shelf;
  /**
   * During a run of deletions: the draft's text before the first of them, so that deleting it a
   * letter at a time also counts as replacing it. It is empty if another draft has that text.
   */
  private beforeDeleting?: { draft: string; text: string };

  constructor(shelf: Shelf) {
    this.shelf = shelf;
  }

  /** Saves the edit from `before` to `link`, and says which draft now holds the text. */
  save(before: PageState, link: Link): Pick<PageState, "draft" | "typed"> {
    const { shelf } = this;
    const { draft, typed } = before;
    const [was = "", text = ""] = [before.link.text, link.text];
    if (text === was) return { draft, typed };
    const [old, now] = [before.link, link].map((each) => contentsOf(each, "draft"));
    const deleting = lengthKept(was, text) === text.length;
    const whole =
      this.beforeDeleting && this.beforeDeleting.draft === draft ? this.beforeDeleting.text : was;
    this.beforeDeleting = undefined;
    if (draft && old && typed && shelf.get(draft)?.text === was) {
      if (now && !isReplaced(whole, text)) {
        shelf.replace(draft, old, now);
        if (deleting) this.beforeDeleting = { draft, text: whole };
        return { draft, typed };
      }
      if (whole) shelf.replace(draft, old, { ...old, text: whole });
      else if (!shelf.get(draft)?.name) shelf.remove(draft);
    }
    if (!now) return { draft: undefined, typed: false };
    const next = shelf.create(now);
    if (deleting) this.beforeDeleting = { draft: next, text: "" };
    return { draft: next, typed: true };
  }

  /**
   * For a draft that the user is leaving: removes it if it was typed here and is a copy of another.
   */
  dropIfDuplicate({ draft, typed }: PageState): void {
    const item = typed ? this.shelf.get(draft) : undefined;
    if (!item || item.name) return;
    const others = this.shelf.all("draft").filter(({ id }) => id !== item.id);
    if (others.some(({ text }) => text.trimEnd() === item.text.trimEnd()))
      this.shelf.remove(item.id);
  }

  /** Removes a draft that was just saved, unless the user has named it. */
  discard({ draft }: Pick<PageState, "draft">): void {
    if (draft && !this.shelf.get(draft)?.name) this.shelf.remove(draft);
  }
}
