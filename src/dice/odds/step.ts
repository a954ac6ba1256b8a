// The exact odds of a small step of some rules, found by playing it once for each way that its rolls can go.
import { RunError } from "../../errors.js";
import type { DiceExperiment } from "../experiments/experiment.js";
import { type House, Trial } from "../trial.js";

/** The odds of a number that is 0 or more. */
export interface StepOdds {
  /** The chance that it is above 0, and the chance that it is 0. */
  some: number;
  none: number;
  mean: number;
  /** The probability that was not followed, and how far the rest may be out. */
  dropped: number;
  doubt: number;
}

/** The work that one roll's odds may take. */
const MOST_STEPS = 2e8;

/** Gives a way to find the odds of steps that only roll dice. `houseFor` binds any house rules to the trial. */
export function stepOddsUnder(
  houseFor: (trial: Trial) => House | undefined,
): (step: (trial: Trial) => number | boolean) => StepOdds {
  let odds: StepOdds;
  // The result that each roll of this play takes, by its place among that roll's results.
  const path: { taken: number; count: number }[] = [];
  let [depth, weight] = [0, 1];
  const roll = <Value>(experiment: DiceExperiment<Value>): Value => {
    const own = experiment.odds(MOST_STEPS);
    if (!own) throw new RunError(`${experiment.name} is too hard to compute`);
    if (depth === path.length) {
      path.push({ taken: 0, count: own.results.length });
      odds.dropped += weight * own.tail;
      odds.doubt += weight * own.doubt;
    }
    const { taken } = path[depth++];
    weight *= own.chances[taken];
    return experiment.valueOf(own.results[taken]);
  };
  const refuse = (): never => {
    throw new RunError("a step may only roll dice");
  };
  const trial = new Trial({ roll, count: refuse, chanceNamed: refuse }, [], [], new Float64Array());
  trial.house = houseFor(trial);
  return (step) => {
    odds = { some: 0, none: 0, mean: 0, dropped: 0, doubt: 0 };
    do {
      [depth, weight, trial.rolls] = [0, 1, 0];
      const value = Number(step(trial));
      odds[value > 0 ? "some" : "none"] += weight;
      odds.mean += weight * value;
      while (path.length > 0 && ++path[path.length - 1].taken === path[path.length - 1].count)
        path.pop();
    } while (path.length > 0);
    return odds;
  };
}
