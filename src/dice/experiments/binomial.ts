import { grouped } from "../../words.js";
import type { Uniforms } from "../hand.js";
import type { Roller } from "../roller.js";
import { cache, cached } from "./cache.js";
import { Count } from "./count.js";
import type { DiceExperiment } from "./experiment.js";

/** A count of successes that rule text asks for with `binomial`. Unlike a plain `Count`, `explain` can tell it. */
export class Binomial extends Count implements DiceExperiment<number> {
  value(roller: Roller): number {
    return this.once(roller);
  }

  told(source: Uniforms): { value: number; line: string } {
    const { results, chances } = this.odds();
    let index = 0;
    for (let left = source.uniform(); index < results.length - 1 && left >= chances[index]; index++)
      left -= chances[index];
    const value = results[index];
    const percent = Number((100 * this.chance).toPrecision(6));
    const tries = `${grouped(this.tries)} ${this.tries === 1 ? "try" : "tries"}`;
    return { value, line: `${tries} at ${percent}%: ${grouped(value)}` };
  }
}

/** How many of `tries` succeed, each with that chance, counting no further than `enough`. */
export function binomial(tries: number, chance: number, enough: number): Binomial {
  if (enough === 0 && tries > 0) return binomial(0, chance, 0);
  const key = `binomial ${enough} of ${tries} at ${chance}`;
  return cached<Binomial>(key) ?? cache(key, new Binomial(tries, chance, enough, key));
}
