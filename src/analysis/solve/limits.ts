import { InputError } from "../../errors.js";
import type { PlannedCell } from "../../scenario/plan.js";
import type { System } from "../../systems/definition.js";
import { quoted } from "../../words.js";
import type { Limit } from "../targets/limits.js";
import type { Target } from "../targets/parse.js";
import { pointsCounted } from "../targets/scope.js";

/**
 * The limits that each point of a sweep must meet. Points are solved separately, so a trend is
 * refused, and so is a target whose "at" fixes the `sought` parameter.
 */
export function limitsByPoint(
  system: System,
  targets: Target[],
  points: PlannedCell[],
  sought: string,
): Limit[][] {
  const limits = points.map((): Limit[] => []);
  for (const target of targets) {
    const typed = `--target: ${quoted(target.typed)}`;
    if (target.trend) {
      throw new InputError(
        `${typed} compares the cells of a sweep, and solve answers for each by itself. For one value that suits them all, use tune with --vary ${sought}`,
      );
    }
    if (target.at.some(({ name }) => name === sought)) {
      throw new InputError(
        `${typed} fixes ${sought}, which is what is solved for. To narrow the search, write --for ${sought}=1..9`,
      );
    }
    for (const point of pointsCounted(system, target, points)) limits[point].push(...target.limits);
  }
  return limits;
}
