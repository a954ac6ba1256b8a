import { grouped } from "../../words.js";
import type { Uniforms } from "../hand.js";
import { likelyCounts } from "../odds/binomial.js";
import type { Roller } from "../roller.js";
import {
  type Experiment,
  type Odds,
  type Shares,
  simpleOdds,
  UNDERFLOW_TAIL,
} from "./experiment.js";

/**
 * With no more possible counts than this, a multinomial draw is always the quicker way to split.
 */
const FEW_COUNTS = 4;

/** A binomial experiment: how many of `tries` independent tries succeed, capped at `enough`. */
export class Count implements Experiment<number> {
  readonly key: string;
  readonly name: string;
  protected readonly tries: number;
  private readonly enough: number;
  protected readonly chance: number;
  private cachedOdds: Odds | undefined;
  /** The counts from the likeliest down, each with its chance given that no earlier one came up. */
  private multinomial: { counts: number[]; chances: number[] } | undefined;

  constructor(tries: number, chance: number, enough: number, key: string) {
    this.key = key;
    this.name = tries === 1 ? "a chance" : `a count of ${grouped(tries)} chances`;
    this.tries = tries;
    this.chance = chance;
    this.enough = enough;
  }

  valueOf(result: number): number {
    return result;
  }

  odds(): Odds {
    if (this.cachedOdds) return this.cachedOdds;
    const { tries, chance, enough } = this;
    const { least, chances: all } =
      tries === 1 ? { least: 0, chances: [1 - chance, chance] } : likelyCounts(tries, chance);
    const [results, chances]: number[][] = [[], []];
    for (const [index, each] of all.entries()) {
      const count = Math.min(least + index, enough);
      if (count === results.at(-1)) chances[chances.length - 1] += each;
      else if (each > 0) {
        results.push(count);
        chances.push(each);
      }
    }
    const underflows = chance > 0 && chance < 1 && results.length <= Math.min(tries, enough);
    this.cachedOdds = simpleOdds(results, chances, underflows ? UNDERFLOW_TAIL : 0);
    return this.cachedOdds;
  }

  any(source: Uniforms): number {
    return Math.min(this.enough, Math.floor(this.tries * this.chance + source.uniform()));
  }

  once(roller: Roller): number {
    return Math.min(this.enough, roller.count(this.tries, this.chance));
  }

  split(roller: Roller, trials: number, shares: Shares): void {
    const { binomial } = roller.kernel.wasm;
    if (this.tries === 1) {
      const yes = binomial(trials, this.chance);
      shares.add(0, trials - yes);
      shares.add(1, yes);
    } else if (this.enough > FEW_COUNTS && trials < 4 * Math.sqrt(this.enough)) {
      // With so few trials, a draw for each trial is cheaper than a draw for each likely count.
      shares.addOneByOne(trials, () => this.once(roller));
    } else {
      // A multinomial draw, by conditional binomials: each count takes its share of the trials
      // left.
      this.multinomial ??= this.likeliestFirst();
      const { counts, chances } = this.multinomial;
      for (let index = 0, left = trials; left > 0; index++) {
        const share = binomial(left, chances[index]);
        shares.add(counts[index], share);
        left -= share;
      }
    }
  }

  private likeliestFirst(): { counts: number[]; chances: number[] } {
    const { results, chances } = this.odds();
    const rarestFirst = [...results.keys()].sort((a, b) => chances[a] - chances[b]);
    // Summing from the rarest up loses no precision, and gives the last count a chance of exactly
    // 1.
    let soFar = 0;
    const ifNoneBefore = rarestFirst.map((index) => {
      soFar += chances[index];
      return chances[index] / soFar;
    });
    return {
      counts: rarestFirst.map((index) => results[index]).reverse(),
      chances: ifNoneBefore.reverse(),
    };
  }
}
