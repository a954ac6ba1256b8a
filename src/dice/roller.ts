import { Crowd } from "./crowd.js";
import { handsHaveNumbers, shareHands } from "./hands.js";
import { Kernel } from "./kernel.js";
import {
  type Answer,
  Ask,
  checkQuestion,
  handOf,
  type Question,
  rollKey,
  type Share,
} from "./question.js";
import { shareOneByOne, shareYesAndNo } from "./shares.js";

/** Below this many trials, taking results from a tray beats a call of the kernel. */
const FEW_TRIALS = 12;
const FIRST_FILL = 32;
const LARGEST_FILL = 1024;

/** Results of one kind of roll, made ahead and handed out one at a time. */
interface Tray {
  key: number;
  results: Uint16Array;
  next: number;
  size: number;
  stream: number;
}

/** Really rolls dice: for many trials at once, or for one. */
export class Roller {
  readonly kernel = new Kernel();
  private readonly crowd = new Crowd(this.kernel);
  private readonly trays = new Map<number, Tray>();
  private last: Tray | undefined;
  private stream = 0;

  /** Starts a stream afresh. Nothing that was rolled ahead is carried into it. */
  seed(index: number): void {
    this.kernel.seed(index);
    this.crowd.reset();
    this.stream++;
  }

  /** Answers a question for one trial. */
  answer(ask: Ask, a: number, b: number, c: number): Answer {
    if (ask === Ask.count) return this.crowd.count(a, b);
    if (ask === Ask.meets) return this.take(Ask.total, a, b, 0) >= c ? 1 : 0;
    if (ask !== Ask.faces) return this.take(ask, a, b, c);
    return this.hand(a, b);
  }

  private hand(dice: number, sides: number): Answer {
    checkQuestion(Ask.faces, dice, sides, 0);
    return handOf(Array.from({ length: dice }, () => this.take(Ask.sum, 1, sides, 0)));
  }

  /** Answers a question for each of `trials` trials, and shares them out by answer. */
  split(question: Question, trials: number, share: Share): void {
    const { ask, a, b, c } = question;
    if (ask === Ask.count) this.crowd.split(a, b, trials, share);
    else if (ask === Ask.meets) shareYesAndNo(this.meeting(a, b, c, trials), trials, share);
    else if (trials < FEW_TRIALS || (ask === Ask.faces && !handsHaveNumbers(a, b))) {
      shareOneByOne(() => this.answer(ask, a, b, c), trials, share);
    } else if (ask === Ask.faces) shareHands(this.kernel, a, b, trials, share);
    else {
      const { kernel } = this;
      for (let left = trials; left > 0; left -= kernel.block) {
        const block = Math.min(left, kernel.block);
        kernel.roll(block, ask, a, b, c);
        kernel.count(block);
      }
      kernel.drain(share);
    }
  }

  private meeting(roll: number, keep: number, tn: number, trials: number): number {
    const { kernel } = this;
    let met = 0;
    if (trials < FEW_TRIALS) {
      for (let left = trials; left > 0; left--)
        if (this.take(Ask.total, roll, keep, 0) >= tn) met++;
      return met;
    }
    for (let left = trials; left > 0; left -= kernel.block) {
      const block = Math.min(left, kernel.block);
      kernel.roll(block, Ask.total, roll, keep, 0);
      met += kernel.countAtLeast(block, Math.max(0, tn));
    }
    return met;
  }

  private take(ask: Ask, a: number, b: number, c: number): number {
    const key = rollKey(ask, a, b, c);
    let tray = this.last?.key === key ? this.last : this.trays.get(key);
    if (!tray || tray.next === tray.size || tray.stream !== this.stream) {
      tray = this.refill(ask, a, b, c);
    }
    this.last = tray;
    return tray.results[tray.next++];
  }

  private refill(ask: Ask, a: number, b: number, c: number): Tray {
    checkQuestion(ask, a, b, c);
    const key = rollKey(ask, a, b, c);
    const tray = this.trays.get(key) ?? {
      key,
      results: new Uint16Array(LARGEST_FILL),
      next: 0,
      size: 0,
      stream: -1,
    };
    this.trays.set(key, tray);
    tray.size = tray.stream === this.stream ? Math.min(tray.size * 2, LARGEST_FILL) : FIRST_FILL;
    tray.stream = this.stream;
    tray.next = 0;
    this.kernel.roll(tray.size, ask, a, b, c);
    tray.results.set(this.kernel.results.subarray(0, tray.size));
    return tray;
  }
}
