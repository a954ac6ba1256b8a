import { RunError } from "../errors.js";
import { meets, readRoll } from "./experiments/cache.js";
import type { DiceExperiment } from "./experiments/experiment.js";
import type { Reading } from "./readings/reading.js";
import { sum } from "./readings/sum.js";
import { checkRoll, checkWhole, type Roll } from "./roll.js";
import {
  checkTarget,
  eachFaceOf,
  poolOf,
  rollKeepMeets,
  rollKeepTotal,
  sumOf,
  type Tens,
} from "./shorthands.js";

export interface PoolRoll {
  /** Dice at or above the difficulty, doubled and added ones included. */
  hits: number;
  /** Ones among the dice first rolled. */
  ones: number;
}

/** Where a trial's luck comes from: real dice, or the replay of a turn. */
export interface DiceSource {
  /** Whether the turn is played to find its branches, and not as one trial. */
  readonly branches?: boolean;
  roll<Value>(experiment: DiceExperiment<Value>): Value;
  /** `tries` and `enough` are at least 1, and the chance is neither 0 nor 1. */
  count(tries: number, chance: number, enough: number): number;
  /** A chance that is a field of the rules' `p`. */
  chanceNamed(name: string): boolean;
}

const MOST_ROLLS = 1000;
const MOST_TRIES = 1e9;

function checked(reading: Reading): Reading {
  if (typeof reading?.fold === "function") return reading;
  throw new RunError(
    "a reading is made by calling sum(), count(), highest(), lowest() or matches()",
  );
}

/** What a turn of the rules may do: roll dice, take chances, and keep score. */
export class Trial<Event extends string = string, Tally extends string = string> {
  /** `mark.backlash()`: that event has happened in this trial. */
  readonly mark: Readonly<Record<Event, () => void>>;
  /** `add.wounds(3)`: adds a whole number to that tally. */
  readonly add: Readonly<Record<Tally, (amount: number) => void>>;
  /** Tells what is happening. It is set only by `explain`, so write `trial.say?.("...")`. */
  readonly say: ((line: string) => void) | undefined;
  /** @internal How often this turn has left something to chance. */
  rolls = 0;
  /** @internal */
  readonly branches: boolean;
  private readonly source: DiceSource;

  /** @internal `scores` has a place for each event and then for each tally. */
  constructor(
    source: DiceSource,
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
        // Whole numbers add up to the same in whatever order the workers finish.
        if (!Number.isSafeInteger(amount))
          throw new RunError(`the tally ${tally} takes whole numbers, not ${amount}`);
        scores[place] += amount;
      };
    }
    this.branches = source.branches ?? false;
    this.source = source;
    this.mark = mark;
    this.add = add;
    this.say = say;
  }

  private get dice(): DiceSource {
    if (++this.rolls <= MOST_ROLLS) return this.source;
    throw new RunError(
      `one turn rolled more than ${MOST_ROLLS} times: keep a count in the state, and roll again in the next turn`,
    );
  }

  /** @internal Performs an experiment that the caller has prepared. */
  perform<Value>(experiment: DiceExperiment<Value>): Value {
    return this.dice.roll(experiment);
  }

  /** Rolls once, and gives the total, or one reading, or several readings of the same dice by name. */
  roll(roll: Roll, reading?: Reading): number;
  roll<Name extends string>(roll: Roll, readings: Record<Name, Reading>): Record<Name, number>;
  roll(
    roll: Roll,
    wanted: Reading | Record<string, Reading> = sum(),
  ): number | Record<string, number> {
    checkRoll(roll);
    if (typeof wanted !== "object" || typeof wanted.fold === "function") {
      return this.dice.roll(readRoll(roll, [checked(wanted as Reading)]))[0];
    }
    const values = this.dice.roll(readRoll(roll, Object.values(wanted).map(checked)));
    const named: Record<string, number> = {};
    for (const [index, name] of Object.keys(wanted).entries()) named[name] = values[index];
    return named;
  }

  /** Whether a roll's total meets `tn`. This is quicker than comparing the total. */
  meets(roll: Roll, tn: number): boolean;
  /** The same for the best `keep` of `roll` exploding d10. */
  meets(roll: number, keep: number, tn: number): boolean;
  meets(roll: Roll | number, second: number, third?: number): boolean {
    if (typeof roll === "number")
      return this.dice.roll(rollKeepMeets(roll, second, third as number));
    checkRoll(roll);
    checkTarget(second);
    return this.dice.roll(meets(roll, second));
  }

  /** The best `keep` of `roll` exploding d10, summed. */
  rollKeep(roll: number, keep: number): number {
    return this.dice.roll(rollKeepTotal(roll, keep))[0];
  }

  /** A pool of d10 against a difficulty. */
  pool(dice: number, difficulty: number, tens: Tens = "plain"): PoolRoll {
    const values = this.dice.roll(poolOf(dice, difficulty, tens));
    return { hits: values[0], ones: values[1] };
  }

  /** The sum of `dice` dice of `sides` sides. */
  sum(dice: number, sides: number): number {
    return this.dice.roll(sumOf(dice, sides))[0];
  }

  /** The faces of `dice` dice of `sides` sides, lowest first. */
  faces(dice: number, sides: number): number[] {
    return [...this.dice.roll(eachFaceOf(dice, sides))];
  }

  /** Whether something with that chance (0 to 1) happens. */
  chance(chance: number): boolean {
    return this.count(1, chance) === 1;
  }

  /**
   * @internal The same for the chance `p[name]`. The turn never sees the number, so it is the same
   * turn in cells that differ only in that.
   */
  chanceNamed(name: string): boolean {
    return this.dice.chanceNamed(name);
  }

  /** How many of `tries` come off, each with that chance. Counting stops at `enough`, which is quicker. */
  count(tries: number, chance: number, enough = tries): number {
    if (!(typeof chance === "number" && chance >= 0 && chance <= 1))
      throw new RunError(`a chance must be from 0 to 1, not ${chance}`);
    checkWhole("the number of tries", tries, 0, MOST_TRIES);
    checkWhole("the count that is enough", enough, 0, MOST_TRIES);
    const most = Math.min(tries, enough);
    if (chance === 0 || chance === 1 || most === 0) return chance === 1 ? most : 0;
    // `| 0` keeps the count, and every state field that it reaches, a small integer to V8.
    return this.dice.count(tries, chance, most) | 0;
  }
}
