// A cell of a result: one situation, with its odds or the reason why it is illegal.

import * as v from "valibot";
import {
  count,
  flag,
  natural,
  nonEmpty,
  number,
  params,
  text,
  texts,
  trueIfSet,
  written,
} from "./values.js";

/**
 * A value with its bounds: a 95% confidence interval if it is simulated, and otherwise the exact
 * engine's error bounds.
 */
export const interval = v.object({ value: number, low: number, high: number });

/** Each value with its chance. */
const distribution = nonEmpty(v.tuple([number, number]));

export const estimate = v.object({
  ...interval.entries,
  /** Set when the chance is known to be exactly 0 or exactly 1. */
  certain: trueIfSet,
  /** In a simulation that checked itself: what the exact engine gives. */
  exact: v.optional(number),
  /**
   * Set for a simulated mean of a tally with no known limit. Its interval allows only for values
   * like those that were seen.
   */
  unbounded: trueIfSet,
  /** In a variant's cell: its value minus the base's. */
  change: v.optional(interval),
  /** For a tally, when asked for: each value with its chance. */
  distribution: v.optional(distribution),
  /** In a simulation that checked itself: the exact engine's distribution, if that was cheap too. */
  exactDistribution: v.optional(distribution),
  /** With a distribution: values that the tally cannot fall below, and cannot pass, where those are known. */
  least: v.optional(number),
  most: v.optional(number),
});

/**
 * What `solve` knows about one cell's answer. The counts leave out the values that come after a
 * solution.
 */
export const evidence = v.object({
  /**
   * Whether it is certain that no earlier value meets the targets or, with no solution, that none
   * does. That needs every value tried, and none too close to call.
   */
  proven: flag,
  /** Values whose odds were worked out, and how many of them by simulation. */
  evaluated: natural,
  simulated: natural,
  /**
   * Values that needed no odds of their own: illegal, unfunded, missing a target on a fact, or with
   * the same odds as an evaluated value.
   */
  ruledOut: natural,
  /** Values of which nothing is known, and the first of them. */
  untried: natural,
  firstUntried: v.optional(written),
  /** With no solution: set if no value comes closer to the one target than this cell's. */
  best: trueIfSet,
  /** With no solution: set if nobody rolls at any legal value that was checked. */
  nobodyRolls: trueIfSet,
});

/** One person's part in a ritual. */
export const role = v.object({
  role: text,
  /** Which of the ritual's needs this person meets. */
  brings: v.optional(texts),
  /** What this person pays, by the name of the resource. */
  pays: v.record(text, number),
  /** What this person incurs by taking part, such as Torment, by its name. */
  gains: v.optional(v.record(text, number)),
});

/**
 * What one ritual may do to one person: the mean of their share of each tally, and for Rokugan the chance
 * `wounded`. The one plain number is `trials`, which is there if these are simulated.
 */
export const risk = v.record(text, v.union([estimate, count]));

/**
 * Why a legal cell has no measures. Its condition is "impossible", was "unseen" in the trials, or
 * is "too rare" to compute. Or there is an "exploit": the players can gain without limit, so there
 * is no best play.
 */
export const unmet = v.picklist(["impossible", "unseen", "too rare", "exploit"]);

/**
 * What to do at one choice. A worth is the mean of what the players play for, with the other
 * choices played as well as can be.
 */
export const advice = v.object({
  choice: text,
  /** The first line whose condition holds says what to take. The last has no condition. */
  card: nonEmpty(v.object({ when: v.optional(text), take: text })),
  /**
   * The worth of following the card. This, and each worth in `always`, is absent if a trial might
   * then never end.
   */
  cardWorth: v.optional(number),
  /** The worth of always taking one option. */
  always: nonEmpty(v.object({ take: text, worth: v.optional(number) })),
  /** The options that are not best, or tied for best, at any point to which best play leads. */
  never: texts,
});

/** How the players choose. */
export const play = v.object({
  /** The formula whose mean they make as high as they can, and that mean. */
  for: text,
  worth: number,
  /** For a single question: advice on each choice that best play comes to, which may be none. */
  advice: v.optional(v.array(advice)),
  /** For a single question: short formulas that come near best play, by choice, and their worth together. */
  habits: v.optional(v.record(text, text)),
  habitsWorth: v.optional(number),
});

/** The fields of every cell, legal or not. */
const common = {
  variant: text,
  case: v.optional(text),
  params,
  /** For a circle of a party: who leads, and who helps. */
  leader: v.optional(text),
  helpers: v.optional(texts),
  /** In a variant's cell: the base's status, if that is different. */
  baseStatus: v.optional(v.picklist(["ok", "illegal"])),
  /** From `solve`: whether this cell meets the targets. */
  solved: v.optional(flag),
  /** From `solve`: the values that were too close to call. If it is solved, only those up to its own. */
  tooClose: v.optional(nonEmpty(written)),
  /** From `solve`: what its answer rests on. Results of version 0.1.0 have none. */
  search: v.optional(evidence),
};

export const illegalCell = v.object({
  ...common,
  status: v.literal("illegal"),
  reason: text,
  /** The parameter to change. */
  parameter: v.optional(text, ""),
  /** Set if nothing is forbidden, but a variant's own rules cannot take a value that was given. */
  incomparable: trueIfSet,
});

/** A legal cell without `otherReading`, which holds one of these. */
const legalFields = v.object({
  ...common,
  status: v.literal("ok"),
  trials: v.optional(count),
  /** Set when the ceiling on trials came before the precision that was asked for. */
  capped: trueIfSet,
  /** Set when the simulator was asked for by name: `exact` is then only a check, and never the figure shown. */
  simulatedOnly: trueIfSet,
  /** Under `--when`: the chance of the condition. The measures are of the trials that meet it, and if none does there are none. */
  when: v.optional(estimate),
  /** How many of the trials met it. */
  met: v.optional(natural),
  unmet: v.optional(unmet),
  /** For a game with choices: the habit that each follows, or "best play". */
  choices: v.optional(v.record(text, text)),
  play: v.optional(play),
  /** If the players can gain without limit: the loop in which they do. */
  exploit: v.optional(text),
  /** The roll in the game's own terms. */
  roll: v.optional(text),
  /** Why nobody rolls, if that is so. */
  unfunded: v.optional(text),
  /** What a reader of the answer should know about how the situation was read. */
  remarks: v.optional(texts),
  /** For a circle of a party, by name: each person's part, and their own risk. */
  roles: v.optional(v.record(text, role)),
  people: v.optional(v.record(text, risk)),
  /**
   * The figures that need no dice, such as a cost, and the estimate of each outcome, event and
   * tally.
   */
  facts: v.record(text, number),
  measures: v.record(text, estimate),
});

export const legalCell = v.object({
  ...legalFields.entries,
  /** For a single question that could be read in two ways: the other way, and its answer. */
  otherReading: v.optional(
    v.object({ name: text, set: params, cell: v.variant("status", [legalFields, illegalCell]) }),
  ),
});

export const cell = v.variant("status", [legalCell, illegalCell]);
