import { readHand, rollHand, type Uniforms } from "../hand.js";
import type { Reading } from "../readings/reading.js";
import type { Roll } from "../roll.js";
import type { Roller } from "../roller.js";
import type { DiceExperiment, Shares } from "./experiment.js";
import { describeRoll, ReadRoll, rollKey, rollName } from "./read-roll.js";

/**
 * A roll with too many dice or readings for its results to be listed. It has no exact odds, and is
 * rolled one die at a time. Its value is each reading, followed by each kept die from the highest.
 */
export class WholeHand implements DiceExperiment<readonly number[]> {
  readonly key: string;
  readonly name: string;
  readonly slow = true;
  private readonly roll: Roll;
  private readonly readings: readonly Reading[];
  private readonly values: number[][] = [];

  constructor(roll: Roll, readings: readonly Reading[]) {
    this.key = `${rollKey(roll, readings)}; every die`;
    this.name = rollName(roll);
    this.roll = roll;
    this.readings = readings;
  }

  valueOf(result: number): readonly number[] {
    return this.values[result];
  }

  odds(): undefined {}

  value(source: Uniforms, shown?: string[]): number[] {
    const hand = rollHand(this.roll, source, shown);
    const values = this.readings.map((reading) => readHand(hand, reading));
    return values.concat(hand.map((die) => die.value));
  }

  /** Hands seldom repeat, so each is a new result. */
  any(source: Uniforms): number {
    const value = this.value(source);
    ReadRoll.numbersStored += value.length;
    return this.values.push(value) - 1;
  }

  once(roller: Roller): number {
    return this.any(roller);
  }

  split(roller: Roller, trials: number, shares: Shares): void {
    for (let trial = 0; trial < trials; trial++) shares.add(this.any(roller), 1);
  }

  told(source: Uniforms): { value: number[]; line: string } {
    const shown: string[] = [];
    const value = this.value(source, shown);
    return { value, line: describeRoll(this.roll, shown, value.slice(this.readings.length), []) };
  }
}
