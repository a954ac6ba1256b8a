// A `binomial` instruction as an experiment, as draw.ts makes one of a roll's instruction.
import { binomial } from "../../dice/experiments/binomial.js";
import { cacheGeneration } from "../../dice/experiments/cache.js";
import type { Params } from "../../systems/parameters.js";
import type { Instruction } from "../compile/program.js";
import type { PreparedRoll } from "./prepared-roll.js";
import type { Memory } from "./terms.js";

/** With `exact`, it counts every success, even where the rules need to know only that there are enough. */
export function binomialPreparer(
  instruction: Instruction,
  memory: Memory,
): (p: Params, exact: boolean) => PreparedRoll {
  const [triesIn, chanceIn, enoughIn] = instruction.args.map((term) => memory.function(term));
  const settle = (count: unknown): void => {
    memory.slots[instruction.sets[0].slot] = count as number;
  };
  // A turn is replayed with the same numbers, once for each of its results.
  let last = { tries: -1, chance: 0, most: 0, generation: 0, roll: {} as PreparedRoll };
  return (p, exact) => {
    const tries = triesIn(p);
    const chance = memory.checkedChance(chanceIn(p), instruction.args[1], instruction.at, p);
    const enough = enoughIn ? Math.max(0, Math.ceil(enoughIn(p))) : tries;
    const most = exact ? tries : Math.min(tries, enough);
    const generation = cacheGeneration();
    if (
      tries !== last.tries ||
      chance !== last.chance ||
      most !== last.most ||
      generation !== last.generation
    ) {
      const width = chance === 0 || chance === 1 ? 1 : most + 1;
      const roll = { experiment: binomial(tries, chance, most), width, settle };
      last = { tries, chance, most, generation, roll };
    }
    return last.roll;
  };
}
