import type { Uniforms } from "../hand.js";
import type { Roller } from "../roller.js";
import type { DiceExperiment, Odds, Shares } from "./experiment.js";
import { FEW_TRIALS, type ReadRoll } from "./read-roll.js";

/**
 * Whether a roll's total meets a target number. It has two results, where the total has hundreds,
 * so a turn that only compares has far fewer branches.
 */
export class Meets implements DiceExperiment<boolean> {
  readonly key: string;
  readonly name: string;
  private readonly total: ReadRoll;
  private readonly target: number;
  private cachedOdds: Odds | undefined;

  constructor(total: ReadRoll, target: number) {
    this.key = `${total.key} >= ${target}`;
    this.name = `${total.name} against ${target}`;
    this.total = total;
    this.target = target;
  }

  get slow(): boolean {
    return !this.total.bulk;
  }

  valueOf(result: number): boolean {
    return result === 1;
  }

  private resultOf(totalResult: number): number {
    return this.total.valueOf(totalResult)[0] >= this.target ? 1 : 0;
  }

  odds(mostWork: number): Odds | undefined {
    const totals = this.total.odds(mostWork);
    if (!totals || this.cachedOdds) return totals && this.cachedOdds;
    const { tail, highTail, work } = totals;
    // A high tail is totals beyond those listed, so it is counted as meeting the target. If the
    // target is higher still, that is wrong by at most the tail, which is recorded as `doubt`.
    const sides = [0, highTail ? tail : 0];
    for (const [index, result] of totals.results.entries())
      sides[this.resultOf(result)] += totals.chances[index];
    const results = [0, 1].filter((side) => sides[side] > 0);
    const chances = results.map((side) => sides[side]);
    this.cachedOdds = {
      results,
      chances,
      tail: highTail ? 0 : tail,
      highTail: false,
      doubt: highTail ? tail : 0,
      work,
    };
    return this.cachedOdds;
  }

  any(source: Uniforms): number {
    return this.resultOf(this.total.any(source));
  }

  once(roller: Roller): number {
    return Number(this.value(roller));
  }

  value(roller: Roller): boolean {
    return this.total.value(roller)[0] >= this.target;
  }

  split(roller: Roller, trials: number, shares: Shares): void {
    const { bulk } = this.total;
    let met = 0;
    if (!bulk || trials < FEW_TRIALS)
      for (let trial = 0; trial < trials; trial++) met += this.once(roller);
    else {
      const { kernel } = roller;
      const target = Math.max(0, Math.min(65535, bulk.codeOf(this.target)));
      for (let left = trials, block = bulk.block(kernel); left > 0; left -= block) {
        bulk.rollNarrow(kernel, Math.min(left, block));
        met += kernel.wasm.countAtLeast(Math.min(left, block), target);
      }
    }
    shares.add(0, trials - met);
    shares.add(1, met);
  }

  told(source: Uniforms): { value: boolean; line: string } {
    const { value, line } = this.total.told(source);
    return { value: value[0] >= this.target, line: `${line}; needs ${this.target}` };
  }
}
