// A result: the question that was asked, how it was answered, and the words to show it in. Its
// cells are in cell.ts.

import * as v from "valibot";
import type { Basis, Parameter } from "../systems/parameters.js";
import {
  count,
  engine,
  flag,
  nonEmpty,
  number,
  params,
  text,
  texts,
  trueIfSet,
  written,
} from "./values.js";

/**
 * Something that a cell has a figure for: a measure, which is an outcome, an event or a tally, or
 * else a fact.
 */
export const quantity = v.object({
  name: text,
  kind: v.picklist(["outcome", "event", "tally", "fact"]),
  label: text,
  help: v.optional(text),
  tone: v.optional(v.picklist(["good", "bad"])),
  featured: v.optional(flag),
  /** Set if it is no measure, but stands for each cell's `when`. */
  condition: trueIfSet,
  /** Set if it is not among each cell's `measures`, but stands for its `play.worth`. */
  worth: trueIfSet,
});

/** How to name a parameter and write its values. */
export const glossaryEntry = v.object({
  /** A parameter's kind, or "rule" for a named rule that a formula replaces. */
  kind: text as v.GenericSchema<Parameter["kind"] | "rule">,
  label: text,
  help: v.optional(text),
  choices: v.optional(v.record(text, text)),
  phrase: v.optional(
    v.union([text, nonEmpty(text)]) as v.GenericSchema<unknown, Parameter["phrase"]>,
  ),
  basis: v.optional(text as v.GenericSchema<Basis>),
});

/** A system's words, so that a result can be shown without its system. */
export const glossary = v.object({
  title: text,
  parameters: v.record(text, glossaryEntry),
  quantities: nonEmpty(quantity),
});

/** A swept parameter. */
export const axis = v.object({ name: text, values: nonEmpty(written) });

/** A target in its parts, so that it can be put in other words. */
export const target = v.object({
  measure: text,
  /** "≥ 95%", or "from 15% to 30%". */
  condition: text,
  /** The values that a cell must have to count. The name "case" stands for its case. */
  at: v.array(axis),
});

/** A case or a variant: a name, and the values that it lays over those given for every cell. */
export const layer = v.object({
  name: text,
  /** Values, formulas and named rules. A variant's `rules` is what its whole other system was called. */
  set: params,
  /** The text of that other system's rule file, if it has one. */
  rules: v.optional(text),
  /**
   * For a case: the values in force here of the parameters that only other cases change. For a
   * variant with another system: that system's defaults, where they are not the base's.
   */
  inherited: v.optional(params),
});

/** An assumption in its parts: a parameter with the `values` that it had, or else a ruling's `text`. */
export const assumed = v.pipe(
  v.object({
    parameter: v.optional(text),
    values: v.optional(nonEmpty(written)),
    text: v.optional(text),
  }),
  v.check(
    (each) =>
      each.text !== undefined || (each.parameter !== undefined && each.values !== undefined),
  ),
);

/** A party's members. */
export const members = nonEmpty(v.object({ name: text, stats: params }));

/** The fields that `--sort` and `--top` change. */
const outline = {
  /** The formulas, if the question is a roll. Several are the cases. */
  roll: v.optional(texts),
  axes: v.array(axis),
  cases: v.array(layer),
  /** The measures and facts that were asked for by name. */
  featured: texts,
};

/** All of a result but its cells, which are checked one at a time. */
export const result = v.object({
  schema: v.literal(1),
  version: text,
  system: text,
  /** The text of the system's rule file, if it has one. */
  rules: v.optional(text),
  /** The formula of each measure that the question defined. */
  measures: v.optional(v.record(text, text)),
  /** A condition. Every chance, mean and distribution is then of just the trials that meet it. */
  when: v.optional(text),
  title: v.optional(text),
  description: v.optional(text),
  engine,
  seed: number,
  confidence: number,
  /** The trials that were asked for in each cell. With `precision`, this is the most. */
  trials: v.optional(count),
  precision: v.optional(number),
  /** How many independent rituals it is about. Each chance is then that of "at least once", and each mean is their total. */
  times: v.optional(count),
  /** With `times`: the precision that one ritual's chances were simulated to, which is finer than theirs here. */
  precisionOfOne: v.optional(number),
  /** The values, formulas and named rules that were given for every cell. */
  set: params,
  ...outline,
  /** The variants, not counting the base rules. */
  variants: v.array(layer),
  /** The unswept parameters that matter here, defaults included. No case changes one, but a variant may. */
  fixed: params,
  /** The assumed rulings that the answer rests on. */
  assumptions: texts,
  /** The same assumptions, each in its parts. Results of version 0.2.0 and before lack them. */
  assumed: v.optional(v.array(assumed)),
  /** Remarks on the input or on the run. */
  notes: texts,
  /** From `--sort` and `--top`: their values, and what the fields that they changed held before. */
  order: v.optional(
    v.object({ sort: v.optional(text), top: v.optional(count), before: v.object(outline) }),
  ),
  /**
   * For one circle of a party: the party, who takes part, and what the fields that the circle
   * changed held before.
   */
  circle: v.optional(
    v.object({
      party: members,
      needs: texts,
      leader: text,
      with: texts,
      before: v.object({ set: params, description: v.optional(text) }),
    }),
  ),
  /** From `solve`: what was looked for. */
  search: v.optional(
    v.object({
      parameter: text,
      largest: flag,
      targets: nonEmpty(text),
      /** The same targets in their parts. Results of version 0.1.0 lack them. */
      parts: v.optional(v.array(target)),
      /** The ends of what was searched: "0 to 500". */
      range: text,
      /** All of what was searched: "0 to 500 in steps of 50", or "3, 5 or 9". Results of version 0.1.0 lack it. */
      among: v.optional(text),
      /** Whether no cell has an untried value. */
      exhaustive: flag,
    }),
  ),
  glossary,
});

/**
 * Shapes for the names and indices with which a command's own fields refer to the rest of their
 * result.
 */
export interface References {
  parameter: v.GenericSchema<string>;
  measure: v.GenericSchema<string>;
  axis: v.GenericSchema<string>;
  /** Indices into its cells. */
  cells: v.GenericSchema<unknown, number[]>;
}
