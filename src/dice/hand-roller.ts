import { sumSimple as sum } from "simple-statistics";
import { counted } from "../words.js";
import { type Answer, Ask, checkQuestion, handOf, TENS } from "./question.js";
import { Roller } from "./roller.js";
import type { Dealer } from "./trial.js";

/** Rolls one die at a time, as at the table, and can tell what each showed. */
export class HandRoller implements Dealer {
  readonly source = new Roller();
  /** How many dice it has rolled in all. */
  rolled = 0;
  /** Hears of each roll, if it is set. */
  tell: ((line: string) => void) | undefined;

  answer(ask: Ask, a: number, b: number, c: number): Answer {
    if (ask === Ask.count) return this.source.answer(ask, a, b, c);
    checkQuestion(ask, a, b, c);
    if (ask === Ask.pool) return this.pool(a, b, c);
    if (ask === Ask.total) return this.rollKeep(a, b);
    if (ask === Ask.meets) return this.rollKeep(a, b, c) >= c ? 1 : 0;
    const faces = this.dice(a, b);
    this.tell?.(
      `${a}d${b}: ${faces.join(" ")}${ask === Ask.sum && a > 1 ? `, for ${sum(faces)}` : ""}`,
    );
    return ask === Ask.sum ? sum(faces) : handOf(faces);
  }

  private dice(count: number, sides: number): number[] {
    const faces: number[] = [];
    this.rolled += count;
    while (faces.length < count) faces.push(this.source.answer(Ask.sum, 1, sides, 0) as number);
    return faces;
  }

  /** A d10's face, followed by a new one after each 10. */
  private chain(face: number): number[] {
    return face === 10 ? [face, ...this.chain(this.dice(1, 10)[0])] : [face];
  }

  private rollKeep(roll: number, keep: number, tn?: number): number {
    const dice = this.dice(roll, 10).map((face) => this.chain(face));
    const kept = dice
      .map(sum)
      .sort((left, right) => right - left)
      .slice(0, keep);
    const total = sum(kept);
    this.tell?.(
      `${roll}k${keep}: ${dice.map((chain) => chain.join("+")).join(" ")}; keeps ${kept.join(" ")}, for ${total}` +
        (tn === undefined ? "" : `; needs ${tn}`),
    );
    return total;
  }

  private pool(size: number, difficulty: number, tens: number): number {
    const dice = this.dice(size, 10).map((face) =>
      TENS[tens] === "again" ? this.chain(face) : [face],
    );
    const worth = (face: number): number =>
      face === 10 && TENS[tens] === "double" ? 2 : Number(face >= difficulty);
    const hits = sum(dice.flat().map(worth));
    const ones = dice.filter(([face]) => face === 1).length;
    this.tell?.(
      `${size}d10 at difficulty ${difficulty}: ${dice.map((chain) => chain.join("→")).join(" ")}; ` +
        `${counted(hits, "hit")} and ${counted(ones, "one")}`,
    );
    return hits * (size + 1) + ones;
  }
}
