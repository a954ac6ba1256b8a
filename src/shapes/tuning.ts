// What `tune` adds to a result. Each proposal is a change to the rules, and is also one of the
// result's variants.

import * as v from "valibot";
import type { References } from "./result.js";
import {
  count,
  engine,
  flag,
  indexInto,
  natural,
  nonEmpty,
  number,
  text,
  texts,
  trueIfSet,
  written,
} from "./values.js";

/** The shape for a result that has so many `variants` and `targets`. */
export function tuningFields(
  { parameter, measure, axis, cells }: References,
  variants: number,
  targets: number,
) {
  /** How one set of rules fares against one target, where it fares worst. */
  const margin = v.object({
    met: flag,
    /** Set if it is too close to call. */
    open: trueIfSet,
    /** How far inside the target it is, in the measure's own units. A miss is negative. */
    margin: v.optional(number),
    /** In place of a margin: why a cell has no figure to judge. */
    barred: v.optional(v.picklist(["illegal", "unfunded", "missing", "unmet"])),
    /** Where, among the result's cells: one cell, or the two ends of a step. */
    cells,
    /** How many of the target's cells or steps miss it. */
    misses: natural,
  });
  /** How one set of rules fares against all the targets. */
  const assessment = v.object({
    meets: flag,
    /** Set if it is too close to call. `meets` then goes by the figures as they came out. */
    open: trueIfSet,
    targets: v.pipe(v.array(margin), v.length(targets)),
  });
  const proposal = v.object({
    ...assessment.entries,
    /** "Break TN 5 → 2", which is also its variant's name. */
    name: text,
    changes: v.record(parameter, written),
    /** How many steps it is from the written values, summed over the rules that it changes. */
    steps: number,
    /** What to give `--variant` to try it. The proposal to change nothing has none. */
    variant: v.optional(text),
  });
  const target = v.object({
    typed: text,
    text,
    measure,
    low: v.optional(number),
    high: v.optional(number),
    trend: v.optional(v.object({ axis, sign: number, allowance: number })),
    /** The base's cells that count. */
    cells,
  });
  const tuning = v.object({
    targets: nonEmpty(target),
    /** How the rules fare unchanged. */
    written: assessment,
    /**
     * The settings as they were asked for. The result's own fields may differ, as they describe how
     * the proposals were computed.
     */
    question: v.object({
      engine,
      trials: v.optional(count),
      precision: v.optional(number),
      featured: v.array(measure),
    }),
    /** What was given for `vary`, and for `top`. */
    vary: texts,
    top: count,
    /**
     * The rules that could change. Each has its written value, `from`, and all the `values` that it
     * could take, including that.
     */
    rules: v.array(v.object({ parameter, from: v.optional(written), values: nonEmpty(written) })),
    /** With no `vary`: two rules change together by at most so many steps each. */
    pairReach: v.optional(count),
    /** How many changes there are, how many were tried, and how many of those are too close to call. */
    changes: natural,
    tried: natural,
    open: natural,
    exhaustive: flag,
    /** Set if the search was stopped, so that better changes may have been missed. */
    unfinished: trueIfSet,
    /** Whether any change was judged by simulation. */
    simulated: flag,
    /** If nothing meets the targets: sets of them, by index, that no change meets together. */
    conflicts: v.array(nonEmpty(indexInto(targets))),
  });
  return v.object({ tuning, proposals: v.pipe(v.array(proposal), v.length(variants)) });
}
