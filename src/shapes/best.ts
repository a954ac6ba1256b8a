// What `best` adds to a result. A circle is a leader and some helpers, chosen from a party.

import * as v from "valibot";
import { type cell, estimate } from "./cell.js";
import { layer, members, type References } from "./result.js";
import {
  count,
  engine,
  flag,
  natural,
  type TypeOf,
  text,
  texts,
  trueIfSet,
  written,
} from "./values.js";

const figure = v.object({ ...estimate.entries, sampled: v.optional(flag, false) });

/** One circle's point on the chart of gain against risk. */
export const spot = v.object({
  leader: text,
  helpers: texts,
  gain: figure,
  risk: figure,
  meets: flag,
  /** Whether it is on the Pareto front: no other circle is as good on both counts, and better on one. */
  unbeaten: flag,
});

/** `circle` is the shape of a cell that is stored here, and not among the result's cells. */
export function bestFields(
  { parameter, measure }: References,
  circle: v.GenericSchema<unknown, TypeOf<typeof cell>>,
) {
  /** Someone who is not in the best circle, and what bringing them would do. */
  const leftOut = v.object({
    name: text,
    why: v.picklist([
      "asked",
      "absent",
      "illegal",
      "unfunded",
      "unmet",
      "misses",
      "worse",
      "same",
      "unclear",
    ]),
    /** The best circle with them in it. */
    cell: v.optional(circle),
    /** The target that it misses. */
    target: v.optional(v.object({ measure, text })),
  });
  const tradeOff = v.object({
    /** The measures. If every circle runs the same risk, `risk` is left out, and a spot's is its number of people. */
    gain: measure,
    risk: v.optional(measure),
    /** How many circles can roll. */
    circles: natural,
    /** All of those or only the unbeaten ones, the greatest gain first. */
    spots: v.array(spot),
  });
  /** For a single question: what is known of the circles beyond those that are listed. */
  const standings = v.object({
    legal: natural,
    /** How many of the `legal` circles meet the targets. */
    meeting: natural,
    /** How many others do as well as the best with as few people, or are too close to it to call. */
    equals: natural,
    leftOut: v.array(leftOut),
    /** If no circle will do: the one that comes nearest. */
    nearest: v.optional(circle),
    /** What that circle brings and lacks, in words, where its parameters do not show it. */
    lacks: v.optional(text),
    tradeOff,
  });
  const known = v.record(parameter, written);
  const best = v.object({
    measure,
    risk: measure,
    /** The other measures to show for each circle. */
    beside: texts,
    targets: v.array(v.object({ typed: text, text, measure })),
    top: count,
    /** The engine that was asked for, if one was. */
    engine: v.optional(engine),
    party: members,
    /** The label of each stat. */
    stats: v.record(text, text),
    needs: texts,
    /** Who was asked to lead, to be included and to be left out. */
    wanted: v.object({ leader: v.optional(text), with: texts, without: texts }),
    /**
     * The cases that were asked about. The result's `cases` may have been replaced by the listed
     * circles.
     */
    cases: v.array(v.object({ ...layer.entries, set: known, inherited: v.optional(known) })),
    /** How many circles there are to choose from, legal or not. */
    circles: count,
    /** How many were ruled out by a pilot run, before they had their full odds. */
    dropped: natural,
    /** How many of those listed are too close to a target to call. */
    tooClose: natural,
    /** Set if the search was stopped. Its counts and reasons are then of only the circles that it saw. */
    unfinished: trueIfSet,
    /** Absent for a sweep. */
    standings: v.optional(standings),
  });
  return v.object({ best });
}
