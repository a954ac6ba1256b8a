// Turns a `binomial` instruction into an experiment, as prepared-roll.ts does a roll.
import { binomial } from "../../dice/experiments/binomial.js";
import { cacheGeneration } from "../../dice/experiments/cache.js";
import type { Params } from "../../systems/parameters.js";
import type { Instruction } from "../compile/program.js";
import type { PreparedRoll } from "./prepared-roll.js";
import type { Memory } from "./terms.js";

/** With `countsAll`, it counts every success, even where the rules need to know only that there are enough. */
export function binomialPreparer(
  instruction: Instruction,
  memory: Memory,
): (p: Params, countsAll: boolean) => PreparedRoll {
  const [triesIn, chanceIn, enoughIn] = instruction.args.map((term) => memory.function(term));
  const storeResult = (count: unknown): void => {
    memory.slots[instruction.sets[0].slot] = count as number;
  };
  // A turn is replayed with the same arguments for each of its results, so the last experiment is
  // cached.
  let last = { tries: -1, chance: 0, most: 0, generation: 0, roll: {} as PreparedRoll };
  return (p, countsAll) => {
    const tries = triesIn(p);
    const chance = memory.checkedChance(chanceIn(p), instruction.args[1], instruction.at, p);
    const enough = enoughIn ? Math.max(0, Math.ceil(enoughIn(p))) : tries;
    const most = countsAll ? tries : Math.min(tries, enough);
    const generation = cacheGeneration();
    if (
      tries !== last.tries ||
      chance !== last.chance ||
      most !== last.most ||
      generation !== last.generation
    ) {
      const width = chance === 0 || chance === 1 ? 1 : most + 1;
      const roll = { experiment: binomial(tries, chance, most), width, storeResult };
      last = { tries, chance, most, generation, roll };
    }
    return last.roll;
  };
}
