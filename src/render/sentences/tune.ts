// Sentences for `tune`, which looks for the smallest changes to the rules that meet some targets.
// Each change that it lists is a proposal.
//
// "None", "all" and "conflict" are claims, and are made only where the search proved them.

import { whyNoFigures } from "../../analysis/figures/unmet.js";
import { Phrasebook } from "../../analysis/findings/phrasebook.js";
import { variantSentences } from "../../analysis/findings/sentences.js";
import { variantsOf } from "../../analysis/findings/variants.js";
import type {
  Assessment,
  Margin,
  Proposal,
  TargetEntry,
  Tuning,
} from "../../analysis/tune/index.js";
import type { Written } from "../../result.js";
import { worded } from "../../systems/written.js";
import { counted, grouped, listed } from "../../words.js";

/** What is said of the written rules, or of one proposal. */
export interface RulesSummary {
  heading: string;
  /** A line for each target. */
  margins: { target: string; met: boolean; text: string }[];
  /** What else it does, against the written rules. */
  effects?: string;
  /** The option that reproduces it. */
  flag?: string;
}

const MOST_LISTED = 4;

/** Why a target could not be compared with a figure in some cell. */
function noFigureText({ barred, cells }: Margin, words: Phrasebook): string {
  for (const index of cells) {
    const cell = words.result.cells[index];
    const where = words.where(index);
    if (cell.status === "illegal") return `missed, as the rules forbid it${where}: ${cell.reason}`;
    if (barred === "unfunded" && cell.unfunded)
      return `missed, as it is unfunded${where}: ${cell.unfunded}`;
    if (barred === "unmet" && cell.unmet)
      return `${cell.unmet === "impossible" || cell.exploit ? "missed" : "not judged"}, as there is no figure${where}: ${whyNoFigures(cell)}`;
  }
  return `missed, as the fact does not apply${words.where(cells[0])}`;
}

/** Whether one target is met, by how much, and in which cell it comes closest or misses most. */
function marginText(entry: Margin, { measure, trend }: TargetEntry, words: Phrasebook): string {
  const { met, open, margin, cells, misses } = entry;
  const more = misses > 1 ? counted(misses - 1, `more ${trend ? "step" : "cell"}`) : "";
  const others = more && `; also missed at ${more}`;
  if (margin === undefined) return noFigureText(entry, words) + others;

  const [cell, against = cell] = cells;
  const sampled = cells.some((index) => words.figure(measure, index).sampled);
  const amount = words.amount({ quantity: measure, cell, against, by: margin });
  const size = amount
    ? `${sampled ? "about " : ""}${amount}`
    : `less than ${words.bound(measure, 0)}`;
  const verdict = open
    ? "too close to call"
    : met
      ? `met with ${margin <= 0 ? "nothing" : size} to spare`
      : margin === 0
        ? "just missed"
        : `missed by ${size}`;
  const figures = words.figures(measure, ...cells).join(" → ");
  const place = trend
    ? ` from ${words.across(words.axis(trend.axis), cells)}${words.where(cell, [trend.axis])}`
    : words.where(cell);
  return `${verdict}: ${figures}${place}${others}`;
}

/** A summary of the written rules, and then one of each proposal. */
export function summariesOf(result: Tuning): RulesSummary[] {
  const { proposals, tuning } = result;
  const words = new Phrasebook(result);
  const marginsOf = ({ targets }: Assessment): RulesSummary["margins"] =>
    targets.map((margin, index) => ({
      target: tuning.targets[index].text,
      met: margin.met,
      text: marginText(margin, tuning.targets[index], words),
    }));
  const effects = variantsOf(result);
  return [
    { heading: "The rules as written", margins: marginsOf(tuning.written) },
    ...proposals.map((proposal, index) => ({
      heading: `${index + 1}. ${proposal.name}${proposal.open ? " (too close to call)" : ""}`,
      margins: marginsOf(proposal),
      ...(proposal.variant && {
        effects: variantSentences(effects[index], "It", words).join(" "),
        flag: `--variant "${proposal.variant}"`,
      }),
    })),
  ];
}

/**
 * The proposals that meet the targets and those that miss, each under a heading. `places` are
 * indices into `summariesOf`.
 */
export function proposalGroups({
  proposals,
  tuning,
}: Tuning): { heading: string; places: number[] }[] {
  const all = tuning.targets.length > 1 ? "every target" : "the target";
  return [
    { heading: `Meeting ${all}, the smallest change first`, meets: true },
    {
      heading: tuning.unfinished ? "The nearest misses so far" : "The nearest misses",
      meets: false,
    },
  ]
    .map(({ heading, meets }) => ({
      heading,
      places: proposals.flatMap((proposal, index) => (proposal.meets === meets ? index + 1 : [])),
    }))
    .filter(({ places }) => places.length > 0);
}

/**
 * "Change Break TN from 5 to 3". A result from version 0.2.0 does not store the 5 with the rule, so
 * it is read from the first cell.
 */
function changeOf({ tuning, glossary, cells }: Tuning, { changes }: Proposal): string {
  const moves = Object.entries(changes).map(([name, to]) => {
    const entry = glossary.parameters[name];
    const from =
      tuning.rules.find(({ parameter }) => parameter === name)?.from ?? cells[0].params[name];
    return `${entry.label}${from === undefined ? "" : ` from ${worded(entry, from)}`} to ${worded(entry, to)}`;
  });
  return `Change ${listed(moves) || "nothing"}`;
}

/** The answer in a sentence or two. */
export function tuningVerdict(result: Tuning): string {
  const { proposals, tuning } = result;
  const { targets, conflicts, changes, open, written, unfinished } = tuning;
  const all = targets.length > 1 ? "every target" : "the target";
  const [first] = proposals;
  if (written.meets && !written.open) return `The rules as written already meet ${all}.`;
  if (first?.meets && first.open)
    return `${changeOf(result, first)}: that may meet ${all}, but it is too close to call.`;
  if (first?.meets) return `${changeOf(result, first)}: that meets ${all}.`;
  if (unfinished) {
    const hit = proposals.find(({ meets }) => meets);
    return hit
      ? `${changeOf(result, hit)}: that may meet ${all}.`
      : `No change has yet been seen to meet ${all}.`;
  }
  const none =
    changes === 1
      ? "The one change does not meet"
      : `None of the ${grouped(changes)} changes meets`;
  const opening =
    open > 0 ? `No change was seen to meet ${all}, though one may.` : `${none} ${all}.`;
  const why = conflicts.map((conflict) => {
    const texts = conflict.map((index) => `"${targets[index].text}"`);
    return conflict.length === 1
      ? `No change that was tried meets ${texts[0]}, even alone.`
      : `${listed(texts)} conflict: no change that was tried meets them together.`;
  });
  const stuck = proposals.length === 0 ? ["None comes nearer than the rules as written."] : [];
  return [opening, ...(targets.length > 1 ? why : []), ...stuck].join(" ");
}

function rangeText({ glossary }: Tuning, name: string, values: Written[]): string {
  const words = values.map((value) => worded(glossary.parameters[name], value));
  return words.length > MOST_LISTED
    ? `${name} (${grouped(words.length)} values, ${words[0]} to ${words.at(-1)})`
    : `${name} (${words.join(", ")})`;
}

/** Notes on which changes were searched, and how many of them were tried. */
export function searchEffort(result: Tuning): string[] {
  const { rules, pairReach, changes, tried, open, exhaustive, simulated, unfinished } =
    result.tuning;
  if (tried === 0 && !exhaustive && !unfinished) return ["No change was tried, as none is needed."];
  const ranges = listed(rules.map(({ parameter, values }) => rangeText(result, parameter, values)));
  const how =
    rules.length === 1
      ? ""
      : pairReach
        ? `, one at a time, and two at a time within ${counted(pairReach, "step")} of their written values`
        : ", in every combination";
  const extent = unfinished
    ? `Stopped with ${grouped(tried)} of ${counted(changes, "change")} tried.`
    : exhaustive
      ? `Tried ${changes === 1 ? "the one change" : `all ${grouped(changes)} changes`}.`
      : `Tried the first ${grouped(tried)} of ${counted(changes, "change")}: the rest are no smaller.`;
  return [
    `${extent} The changes are to ${ranges}${how}.`,
    pairReach &&
      "A pair is left out if one of its changes does as well alone, or misses by almost as little, and only the nearest miss is listed for any one rule or pair. To try other parameters, or more at once, name them with --vary.",
    simulated &&
      "Some changes were judged by simulation, with the most trials for the close calls.",
    open > 0 &&
      `Too close to call: ${counted(open, "set")} of rules, each ranked by its figures as they came out.${simulated ? " More trials may settle that." : ""}`,
  ].filter((note) => typeof note === "string");
}
