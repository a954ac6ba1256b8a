// Undo and Redo. A history is a list of the states that a page has had, kept in the tab's storage.
import type { SavedState } from "./page-state.js";
import type { Store } from "./storage.js";

export interface HistoryStep extends SavedState {
  /**
   * The ids of the shelf items that were edited to reach this state. Undo and Redo change only
   * those.
   */
  edited?: string[];
}

const MOST_STEPS = 200;
/**
 * The most characters in all the steps' links together, as the whole list is stored at each step.
 */
const MOST_CHARACTERS = 300_000;

/** One tab's history of one page. */
export class History {
  private readonly tab: Store;
  private readonly key: string;
  private steps: HistoryStep[];
  private at: number;

  /** A tab that is new to the page starts with the steps in `first`. */
  constructor(tab: Store, page: string, first: HistoryStep[]) {
    this.tab = tab;
    this.key = `history ${page}`;
    const kept = tab.get<{ steps: HistoryStep[]; at: number }>(this.key);
    this.steps = kept?.steps ?? first;
    this.at = kept?.at ?? first.length - 1;
  }

  private save(): void {
    let room = MOST_CHARACTERS;
    const over = this.steps.findLastIndex(({ fragment }) => {
      room -= fragment.length;
      return room < 0;
    });
    const dropped = Math.max(0, Math.min(this.at - 1, Math.max(over + 1, this.at - MOST_STEPS)));
    this.steps = this.steps.slice(dropped);
    this.at -= dropped;
    this.tab.set(this.key, { steps: this.steps, at: this.at });
  }

  get present(): HistoryStep | undefined {
    return this.steps[this.at];
  }

  /** Adds a step, and gives those that can no longer be redone. */
  push(step: HistoryStep): HistoryStep[] {
    const undone = this.steps.splice(++this.at, Infinity, step);
    this.save();
    return undone;
  }

  /** Makes `step` part of the present one. */
  amend(step: HistoryStep): void {
    const edited = [...(this.present?.edited ?? []), ...(step.edited ?? [])];
    this.at = Math.max(0, this.at);
    this.steps[this.at] = { ...step, edited: [...new Set(edited)] };
    this.save();
  }

  /** Stops Undo and Redo from changing a shelf item, because another tab has edited it. */
  disown(id: string | undefined): void {
    for (const step of this.steps) step.edited = step.edited?.filter((each) => each !== id);
  }

  /**
   * Whether going back (−1) or forward (1) would change anything. A step may differ only in a party
   * or a draft that it is not allowed to change, so `now` gives the link that it would really show.
   */
  can(direction: number, now: (step: HistoryStep) => string): boolean {
    for (let to = this.at + direction; this.steps[to]; to += direction) {
      const [step, crossed] = [this.steps[to], this.steps[direction < 0 ? to + 1 : to]];
      if (step.fragment === this.present?.fragment) continue;
      if (crossed.edited?.length || now(step) !== this.present?.fragment) return true;
    }
    return false;
  }

  /**
   * Moves one step back (−1) or forward (1). Gives the new state, and the items that the move may
   * edit.
   */
  go(direction: number): [to: HistoryStep, edited: string[]] {
    const crossed = this.steps[direction < 0 ? this.at : this.at + 1];
    this.at += direction;
    return [this.steps[this.at], crossed.edited ?? []];
  }
}
