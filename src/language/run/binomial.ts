// A `binomial` step as an experiment, as draw.ts makes one of a roll's step.
import { binomial } from "../../dice/experiments/binomial.js";
import type { Params } from "../../systems/parameters.js";
import type { Step } from "../compile/steps.js";
import { fail } from "../source.js";
import { inFigures } from "./arithmetic.js";
import type { Draw } from "./draw.js";
import type { Memory } from "./terms.js";

/** With `exact`, it counts every success, even where the rules need to know only that there are enough. */
export function binomialDrawer(step: Step, memory: Memory): (p: Params, exact: boolean) => Draw {
  const [triesIn, chanceIn, enoughIn] = step.args.map((term) => memory.function(term));
  const settle = (count: unknown): void => {
    memory.slots[step.sets[0].slot] = count as number;
  };
  return (p, exact) => {
    const [tries, chance] = [triesIn(p), chanceIn(p)];
    if (chance < 0 || chance > 1)
      fail(
        step.at,
        `a chance is from 0% to 100%, not ${inFigures(100 * chance)}%${memory.where(step.args[1], p)}`,
      );
    const enough = enoughIn ? Math.max(0, Math.ceil(enoughIn(p))) : tries;
    const most = exact ? tries : Math.min(tries, enough);
    const width = chance === 0 || chance === 1 ? 1 : most + 1;
    return { experiment: binomial(tries, chance, most), width, settle };
  };
}
