import { RunError } from "../errors.js";
import { type Answer, Ask, checkQuestion, TENS, type Tens } from "./question.js";

export interface PoolRoll {
  /** Dice at or above the difficulty, doubled and added ones included. */
  hits: number;
  /** Ones among the dice first rolled. */
  ones: number;
}

/** Where the answers come from. Each engine has its own. */
export interface Dealer {
  answer(ask: Ask, a: number, b: number, c: number): Answer;
}

const MOST_ROLLS = 1000;

function endlessTurn(): RunError {
  return new RunError(
    `one turn rolled more than ${MOST_ROLLS} times: keep a count in the state, and roll again in the next turn`,
  );
}

/** What a turn of the rules may do: ask the dice, and keep score. */
export class Trial<Event extends string = string, Tally extends string = string> {
  /** `mark.backlash()`: that event has happened in this trial. */
  readonly mark: Readonly<Record<Event, () => void>>;
  /** `add.wounds(3)`: adds a whole number to that tally. */
  readonly add: Readonly<Record<Tally, (amount: number) => void>>;
  /** Tells what is happening. It is set only by `explain`, so write `trial.say?.("...")`. */
  readonly say: ((line: string) => void) | undefined;
  /** @internal How often this turn has asked the dice. */
  rolls = 0;
  private readonly dealer: Dealer;

  /** @internal `scores` has a place for each event and then for each tally. */
  constructor(
    dealer: Dealer,
    events: readonly Event[],
    tallies: readonly Tally[],
    scores: Float64Array,
    say?: (line: string) => void,
  ) {
    const mark = {} as Record<Event, () => void>;
    const add = {} as Record<Tally, (amount: number) => void>;
    for (const [index, event] of events.entries()) {
      mark[event] = () => {
        scores[index] = 1;
      };
    }
    for (const [index, tally] of tallies.entries()) {
      const place = events.length + index;
      add[tally] = (amount) => {
        scores[place] += amount;
      };
    }
    this.dealer = dealer;
    this.mark = mark;
    this.add = add;
    this.say = say;
  }

  private ask(ask: Ask, a: number, b: number, c: number): Answer {
    if (++this.rolls > MOST_ROLLS) throw endlessTurn();
    return this.dealer.answer(ask, a, b, c);
  }

  /** The best `keep` of `roll` exploding d10, summed. */
  rollKeep(roll: number, keep: number): number {
    return this.ask(Ask.total, roll, Math.min(roll, keep), 0) as number;
  }

  /** Whether such a roll meets `tn`. This is quicker than comparing its total. */
  meets(roll: number, keep: number, tn: number): boolean {
    return this.ask(Ask.meets, roll, Math.min(roll, keep), tn) === 1;
  }

  /** A pool of d10 against a difficulty. */
  pool(dice: number, difficulty: number, tens: Tens = "plain"): PoolRoll {
    const answer = this.ask(Ask.pool, dice, difficulty, TENS.indexOf(tens)) as number;
    return { hits: Math.floor(answer / (dice + 1)), ones: answer % (dice + 1) };
  }

  /** The sum of `dice` dice of `sides` sides. */
  sum(dice: number, sides: number): number {
    return this.ask(Ask.sum, dice, sides, 0) as number;
  }

  /** The faces of `dice` dice of `sides` sides, lowest first. */
  faces(dice: number, sides: number): number[] {
    return (this.ask(Ask.faces, dice, sides, 0) as string).split(",").map(Number);
  }

  /** Whether something with that chance (0 to 1) happens. */
  chance(chance: number): boolean {
    return this.count(1, chance) === 1;
  }

  /** How many of `tries` come off, each with that chance. */
  count(tries: number, chance: number): number {
    // `| 0` keeps the count, and every state field that it reaches, a small integer to V8.
    if (chance > 0 && chance < 1 && tries === (tries | 0) && tries > 0) {
      return (this.ask(Ask.count, tries, chance, 0) as number) | 0;
    }
    return certainCount(tries, chance);
  }
}

function certainCount(tries: number, chance: number): number {
  if (chance !== 0) checkQuestion(Ask.count, tries, chance, 0);
  return chance === 1 ? tries : 0;
}
