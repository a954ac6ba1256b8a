import { margin } from "../../engine/intervals.js";
import type { Cell } from "../../result.js";
import { figureOf } from "../figures.js";
import type { Trying } from "./search.js";
import { meets, slackOf, straddles, type Target } from "./targets.js";

export function judge(cell: Cell, targets: Target[], sampled: boolean): Trying {
  if (cell.status === "illegal") return { illegal: cell.parameter, targets: [] };
  return {
    targets: targets.map((target) => {
      const estimate = figureOf(cell, target.quantity);
      if (!estimate) return { met: false, slack: -1, noise: 0 };
      const width = Math.abs(slackOf(target, target.bound + margin(estimate)));
      return {
        met: meets(target, estimate, sampled),
        slack: slackOf(target, estimate.value),
        noise: width,
      };
    }),
  };
}

/** Whether noise alone could turn this cell from a hit into a miss, or the other way. */
export function isTooClose(cell: Cell, targets: Target[]): boolean {
  const verdicts = targets.map((target) => {
    const estimate = figureOf(cell, target.quantity);
    if (estimate && straddles(target, estimate)) return "unsure";
    return estimate && meets(target, estimate, true) ? "met" : "missed";
  });
  return verdicts.includes("unsure") && !verdicts.includes("missed");
}
