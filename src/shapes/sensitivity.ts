// What `sensitivity` adds to a result: for each parameter, or lever, the effect of one step each
// way.

import * as v from "valibot";
import { interval, unmet } from "./cell.js";
import { quantity, type References } from "./result.js";
import { flag, nonEmpty, number, text, written } from "./values.js";

/** The effect of moving a parameter `to` one neighbouring value. */
export const step = v.object({
  to: written,
  /** Absent if the step is illegal, which has a `reason`, or if it leaves a condition `unmet`. */
  change: v.optional(
    v.object({ ...interval.entries, sampled: v.optional(flag, false), clear: flag }),
  ),
  reason: v.optional(text),
  unmet: v.optional(unmet),
  /** Why nobody rolls after the step, if somebody did before it. */
  unfunded: v.optional(text),
});

export function sensitivityFields({ parameter, measure }: References) {
  const lever = v.object({
    parameter,
    /** Whether it describes the situation, or is one of the rules. */
    group: v.picklist(["situation", "house rule", "assumed"]),
    /** Whose decision it is, if its system says. A rule is always the GM's. */
    whose: v.optional(v.picklist(["players", "character", "gm"])),
    from: written,
    steps: nonEmpty(step),
    /** The size of its largest significant change, or 0. */
    swing: number,
  });
  return v.object({
    sensitivity: v.object({
      quantity: v.object({ ...quantity.entries, name: measure }),
      levers: v.array(lever),
    }),
  });
}
