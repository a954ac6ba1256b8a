import type { DiceExperiment } from "./experiments/experiment.js";
import type { Roller } from "./roller.js";
import type { DiceSource } from "./trial.js";

/** The source of chance for a trial that is played alone: each experiment is really rolled. */
export class RealDice implements DiceSource {
  /** If set, dice are rolled one at a time, and this is given a line that describes each roll. */
  tell: ((line: string) => void) | undefined;
  private readonly roller: Roller;
  private readonly chances: Readonly<Record<string, unknown>>;

  /** `chances` holds the parameters that `chanceNamed` looks up. */
  constructor(roller: Roller, chances: Readonly<Record<string, unknown>>) {
    this.roller = roller;
    this.chances = chances;
  }

  roll<Value>(experiment: DiceExperiment<Value>): Value {
    if (!this.tell) return experiment.value(this.roller);
    const { value, line } = experiment.told(this.roller);
    this.tell(line);
    return value;
  }

  count(tries: number, chance: number, enough: number): number {
    return Math.min(enough, this.roller.count(tries, chance));
  }

  chanceNamed(name: string): boolean {
    return this.roller.uniform() < (this.chances[name] as number);
  }
}
