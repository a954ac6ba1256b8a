// The main experiment: a roll, with the readings that the rules want of it. It is rolled by the
// SIMD kernels if they can take it (`BulkRoll`), and otherwise one die at a time.
import { counted } from "../../words.js";
import { BulkRoll } from "../bulk/bulk-roll.js";
import { readHand, rollHand, type Uniforms } from "../hand.js";
import { Effort, TOO_HARD } from "../odds/effort.js";
import { rollOdds } from "../odds/index.js";
import type { Reading } from "../readings/reading.js";
import type { Roll } from "../roll.js";
import { CodeBuffer, type Roller } from "../roller.js";
import { Tuples } from "../tuples.js";
import type { DiceExperiment, Odds, Shares } from "./experiment.js";

/**
 * Below this many trials, taking results from a `CodeBuffer` beats calling the kernels for them.
 */
export const FEW_TRIALS = 24;

/** The memory that an array takes besides its elements, counted in numbers. */
const ARRAY_OVERHEAD = 8;

/** The total length of a roll's lists of faces. */
function countFaces(roll: Roll): number {
  if (!("rolls" in roll)) return roll.die.faces.length;
  return roll.rolls.reduce((sum, each) => sum + countFaces(each), 0);
}

export function rollKey(roll: Roll, readings: readonly Reading[]): string {
  let key = roll.notation;
  for (const reading of readings) key += `; ${reading.key}`;
  return key;
}

/**
 * A roll's name in messages: its notation, except for cards, whose notation lists the whole deck.
 */
export function rollName(roll: Roll): string {
  if (!("die" in roll) || !roll.drawn) return roll.notation;
  return `a draw of ${roll.count} from ${counted(roll.die.faces.length, "card")}`;
}

/** A line of `explain`: a roll, each die's throws, the dice that it kept, and what was read off them. */
export function describeRoll(roll: Roll, shown: string[], kept: number[], found: string[]): string {
  if ("die" in roll && roll.drawn) return `${rollName(roll)}: ${shown.join(" ")}`;
  const keeps = roll.keep || "rolls" in roll ? `; keeps ${kept.join(" ") || "none"}` : "";
  // A single die needs no total.
  const plain = shown.length === 1 && found.join() === `for ${shown[0]}` && !keeps;
  const ending = (plain ? [] : found).map(
    (text, index) => `${index === 0 && !text.startsWith("for ") ? ";" : ","} ${text}`,
  );
  return `${roll.notation}: ${shown.join(" ") || "no dice"}${keeps}${ending.join("")}`;
}

/** A roll, and the readings that are wanted of it. Its value has a number for each. */
export class ReadRoll implements DiceExperiment<readonly number[]> {
  /** About how many numbers all rolls have ever stored. The cache bounds its memory by this. */
  static numbersStored = 0;
  readonly key: string;
  readonly name: string;
  readonly roll: Roll;
  private readonly readings: readonly Reading[];
  /** Gives each distinct value an index into `values`. That index is the result. */
  private readonly numbering: Tuples;
  private readonly values: number[][] = [];
  /** The result for each of the kernels' codes that has come up. */
  private readonly resultsByCode: Record<number, number | undefined> = [];
  private planned: { bulk: BulkRoll | undefined } | undefined;
  private buffer: CodeBuffer | undefined;
  private cachedOdds: Odds | undefined;
  /**
   * The largest limit on work under which the odds could not be found, so that it is not tried
   * again.
   */
  private tooLittleWork = -1;

  constructor(roll: Roll, readings: readonly Reading[]) {
    this.key = rollKey(roll, readings);
    this.name = rollName(roll);
    this.roll = roll;
    this.readings = readings;
    this.numbering = new Tuples(readings.length);
    ReadRoll.numbersStored += countFaces(roll);
  }

  /** How the kernels roll it, if they can. */
  get bulk(): BulkRoll | undefined {
    this.planned ??= { bulk: BulkRoll.of(this.roll, this.readings) };
    return this.planned.bulk;
  }

  get slow(): boolean {
    return !this.bulk?.narrow;
  }

  valueOf(result: number): readonly number[] {
    return this.values[result];
  }

  private resultOf(values: number[]): number {
    const result = this.numbering.numberOf(values);
    if (result === this.values.length) {
      this.values.push(values);
      ReadRoll.numbersStored += values.length + ARRAY_OVERHEAD;
    }
    return result;
  }

  private resultOfCode(code: number): number {
    this.resultsByCode[code] ??= this.resultOf((this.bulk as BulkRoll).valuesOf(code));
    return this.resultsByCode[code];
  }

  odds(mostWork: number): Odds | undefined {
    if (!this.cachedOdds && mostWork > this.tooLittleWork) {
      const effort = new Effort(mostWork);
      try {
        const { values, ...rest } = rollOdds(this.roll, this.readings, effort);
        const results = values.map((each) => this.resultOf(each));
        this.cachedOdds = { ...rest, results, doubt: 0, work: effort.work };
      } catch (error) {
        if (error !== TOO_HARD) throw error;
        this.tooLittleWork = mostWork;
      }
    }
    return this.cachedOdds && this.cachedOdds.work <= mostWork ? this.cachedOdds : undefined;
  }

  private byHand(source: Uniforms): number[] {
    const hand = rollHand(this.roll, source);
    return this.readings.map((reading) => readHand(hand, reading));
  }

  /** One roll's code, from those that the kernels have rolled ahead. */
  private nextCode(bulk: BulkRoll, roller: Roller): number {
    let { buffer } = this;
    if (buffer?.stream !== roller.buffers) {
      // The roller owns the buffers, so the dice are the same whether or not this object was
      // cached.
      buffer = roller.buffers.get(this.key) ?? new CodeBuffer(roller.buffers);
      roller.buffers.set(this.key, buffer);
      this.buffer = buffer;
    }
    return buffer.take(bulk, roller.kernel);
  }

  any(source: Uniforms): number {
    const results = this.cachedOdds?.results;
    return (
      results?.[Math.floor(source.uniform() * results.length)] ?? this.resultOf(this.byHand(source))
    );
  }

  once(roller: Roller): number {
    const { bulk } = this;
    return bulk
      ? this.resultOfCode(this.nextCode(bulk, roller))
      : this.resultOf(this.byHand(roller));
  }

  value(roller: Roller): readonly number[] {
    const { bulk } = this;
    if (!bulk) return this.byHand(roller);
    const code = this.nextCode(bulk, roller);
    return bulk.narrow ? this.values[this.resultOfCode(code)] : bulk.valuesOf(code);
  }

  split(roller: Roller, trials: number, shares: Shares): void {
    const { bulk } = this;
    if (!bulk?.narrow || trials < FEW_TRIALS) {
      shares.addOneByOne(trials, () => this.once(roller));
      return;
    }
    const { kernel } = roller;
    for (let left = trials, block = bulk.block(kernel); left > 0; left -= block) {
      bulk.rollNarrow(kernel, Math.min(left, block));
      kernel.countResults(Math.min(left, block), bulk.codes);
    }
    kernel.drain((code, times) => shares.add(this.resultOfCode(code), times));
  }

  told(source: Uniforms): { value: number[]; line: string } {
    const { roll, readings } = this;
    const shown: string[] = [];
    const hand = rollHand(roll, source, shown);
    const value = readings.map((reading) => readHand(hand, reading));
    const found = readings.map((reading, index) => reading.tell(value[index])).filter(Boolean);
    const kept = hand.map((die) => die.value);
    return { value, line: describeRoll(roll, shown, kept, found) };
  }
}
