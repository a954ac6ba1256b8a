import type { Experiment, Odds, Shares } from "../../dice/experiments/experiment.js";
import type { Uniforms } from "../../dice/hand.js";
import type { Roller } from "../../dice/roller.js";

/**
 * A yes-or-no experiment whose chance is a parameter, such as `distraction`. The chain knows it by that name and
 * not by its value, so a sweep over the parameter changes only `chance`, and reuses the branches.
 */
export class NamedChance implements Experiment<boolean> {
  readonly key: string;
  readonly name: string;
  chance: number;

  constructor(name: string, chance: number) {
    this.key = name;
    this.name = name;
    this.chance = chance;
  }

  valueOf(result: number): boolean {
    return result === 1;
  }

  odds(): Odds {
    return {
      results: [0, 1],
      chances: [1 - this.chance, this.chance],
      tail: 0,
      highTail: false,
      doubt: 0,
      work: 0,
    };
  }

  any(source: Uniforms): number {
    return source.uniform() < this.chance ? 1 : 0;
  }

  once(roller: Roller): number {
    return this.any(roller);
  }

  split(roller: Roller, trials: number, shares: Shares): void {
    const yes = this.chance === 0 ? 0 : roller.kernel.wasm.binomial(trials, this.chance);
    shares.add(0, trials - yes);
    shares.add(1, yes);
  }
}
