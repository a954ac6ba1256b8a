import { RunError } from "../errors.js";

/** Everything that rules can ask of the dice, with the meaning of its three numbers. */
export const Ask = {
  /** Dice rolled, dice kept. The answer is the total. */
  total: 0,
  /** Dice rolled, dice kept, TN. The answer is 1 if the total meets the TN, else 0. */
  meets: 1,
  /** Dice, difficulty, index into `TENS`. The answer is hits × (dice + 1) + ones. */
  pool: 2,
  /** Dice, sides. The answer is the sum. */
  sum: 3,
  /** Dice, sides. The answer is the faces in rising order, joined by commas. */
  faces: 4,
  /** Tries, the chance of each. The answer is how many come off. */
  count: 5,
} as const;
export type Ask = (typeof Ask)[keyof typeof Ask];

export interface Question {
  readonly ask: Ask;
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

export type Answer = number | string;

/** Receives one answer with its share of a weight: a number of trials, or a probability. */
export type Share = (answer: Answer, weight: number) => void;

export const TENS = ["plain", "double", "again"] as const;
export type Tens = (typeof TENS)[number];

function within(what: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new RunError(`${what} must be a whole number from ${min} to ${max}, not ${value}`);
}

/** Refuses a roll that the kernels cannot make. Only a plug-in can ask for one. */
export function checkQuestion(ask: Ask, a: number, b: number, c: number): void {
  if (ask === Ask.count) {
    within("the number of tries", a, 0, 1e9);
    if (!(b >= 0 && b <= 1)) throw new RunError(`a chance must be from 0 to 1, not ${b}`);
  } else if (ask === Ask.total || ask === Ask.meets) {
    within("the dice in a roll-and-keep roll", a, 1, 250);
    within("the dice kept", b, 1, 25);
    within("a TN", c, -10_000, 10_000);
  } else {
    within("the number of dice", a, 1, 60);
    if (ask !== Ask.pool) within("a die's sides", b, 2, 1000);
    else {
      within("a pool's difficulty", b, 2, 10);
      if (c < 0) throw new RunError(`tens must be ${TENS.join(", ")} or left out`);
    }
  }
}

/** A small whole number that names the roll behind a question: every TN shares one. */
export function rollKey(ask: Ask, a: number, b: number, c: number): number {
  if (ask === Ask.meets) return rollKey(Ask.total, a, b, 0);
  return ((b * 256 + a) * 4 + c) * 8 + ask;
}

export function handOf(faces: number[]): string {
  return faces.sort((left, right) => left - right).join(",");
}
