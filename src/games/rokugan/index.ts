// The description of a Rokugan ritual: its measures, facts, rulings and limits. rokugan.rules plays it.
import { defineGame } from "../../systems/game.js";
import { counted } from "../../words.js";
import { anyoneCanBreak, circle, formCircle, helperCanBreak, mostWounds } from "./circle.js";
import { parameters } from "./parameters.js";
import { party } from "./party.js";
import { describeRollKeep, TEN_DICE } from "./roll-keep.js";

export const rokugan = defineGame({
  name: "rokugan",
  title: "Rokugan ritual",
  game: "Rokugan",
  summary:
    "Shugenja casting together in Legend of the Five Rings (2nd edition): helpers add dice, and each may lose focus.",
  parameters,
  files: ["rokugan"],
  limits: {
    "helper-dice": { least: 0, most: 1000, settled: "before" },
    "largest-circle": { least: 0, settled: "before" },
    "willpower-tn": { least: -10_000, most: 10_000, settled: "during" },
    wounds: { least: 0, mayExceedRanges: true, settled: "during" },
    "effort-dice": { least: 0, most: 1000, settled: "during" },
  },
  values: {
    "casting-tn": { help: "the spell's TN, with raises", min: 0, max: 1200, of: (p) => p.target },
    "actions-to-go": {
      help: "the casting time, or what is left of it",
      min: 0,
      max: 2000,
      of: (p) => p.actionsToGo,
    },
  },
  circle,
  party,
  derive: formCircle,
  outcomes: {
    success: { label: "Success", help: "the casting roll meets the TN", tone: "good" },
    failure: { label: "Failure", help: "the casting roll falls short", tone: "bad" },
    collapse: {
      label: "Collapse",
      help: "a helper breaks and the leader cannot hold it",
      tone: "bad",
    },
    interrupted: { label: "Interrupted", help: "the leader loses focus", tone: "bad" },
  },
  events: {
    backlash: { label: "Backlash", help: "someone is wounded", tone: "bad", featured: true },
    "clean-success": { label: "Clean success", help: "it works and nobody is hurt", tone: "good" },
  },
  endEvents: { "clean-success": "success and not backlash" },
  tallies: {
    wounds: {
      label: "Wounds",
      help: "over the whole circle",
      tone: "bad",
      ceiling: 10_000,
      range: (p) => [0, mostWounds(p).circle],
    },
    "leader-wounds": {
      label: "Leader's wounds",
      tone: "bad",
      ceiling: 10_000,
      range: (p) => [0, mostWounds(p).leader],
    },
  },
  facts: {
    dice: { label: "Dice rolled", help: "if nobody leaves", tone: "good", of: (p) => p.dice },
    keep: { label: "Dice kept", tone: "good", of: (p) => p.keep },
    tn: { label: "TN", help: "with raises", tone: "bad", of: (p) => p.target },
    actions: {
      label: "Actions",
      help: "the whole casting time",
      tone: "bad",
      of: (p) => p.actions,
    },
    slots: {
      label: "Spell slots",
      help: "spent in any case",
      tone: "bad",
      of: (p) => p.helpers.length + 1,
    },
    duration: {
      label: "Duration",
      help: "a ritual's grows with its casting time",
      tone: "good",
      of: (p) =>
        p.duration === null || p.mode === "shared"
          ? p.duration
          : (p.duration * p.actions) / p["casting-actions"],
    },
  },
  rulings: [
    {
      basis: "assumed",
      text: "Losing focus is as dangerous in a shared spell as in a ritual.",
      when: (p) => p.mode === "shared" && anyoneCanBreak(p),
    },
    {
      basis: "assumed",
      text: "A collapse wounds only those who remain, and by their number: the helper who left is not counted.",
      when: helperCanBreak,
      step: "collapse",
    },
    {
      basis: "assumed",
      text: "The leader alone rolls no more than ten dice, by the 4th edition's rule: two more become a kept die, and once ten are kept each adds 2. The helpers' dice are added afterwards.",
      when: (p) => p.ring + p["extra-dice"] > TEN_DICE,
      step: "cast",
    },
    {
      basis: "text",
      text: "Helpers' dice may take the casting roll past ten, and none of them becomes a kept die.",
      step: "cast",
    },
    {
      basis: "text",
      text: "The leader needs the spell's scroll, or to know it by heart. The helpers need neither.",
    },
    {
      basis: "text",
      text: "Picking out the leader by watching takes Spellcraft at TN 20: ask roll-keep for those odds.",
    },
  ],
  illegal(p) {
    const size = p.helpers.length + 1;
    const largest = p.rules.largestCircle(p);
    if (size > largest) {
      const leader =
        p.mode === "ritual"
          ? `Ring ${p.ring} + Insight Rank ${p.insight}`
          : `a spell shared at Ring ${p.ring}`;
      return {
        parameter: p.roster ? "roster" : "participants",
        reason: `${size} participants, and the limit for ${leader} is ${largest}`,
      };
    }
    if (p["forced-break"] === "helper" && size === 1) {
      return { parameter: "forced-break", reason: "a helper is to break, but the leader is alone" };
    }
    return undefined;
  },
  idle: (p) => [
    p.tn !== null && [["tn-base", "tn-per-mastery"], "the spell has its own TN"],
    p.raises === 0 && [["tn-per-raise"], "there are no raises"],
    p.mode === "ritual" && [["shared-divisor"], "this is a ritual"],
    p.mode === "shared" && [["ritual-divisor", "mastery-floor"], "this is a shared spell"],
    p.helpers.length === 0 && [
      ["helper-ring", "helper-willpower", "ritual-divisor", "shared-divisor"],
      "there are no helpers",
    ],
    !anyoneCanBreak(p) && [["willpower", "helper-willpower", "break-tn"], "nobody can lose focus"],
    !helperCanBreak(p) && [["effort-cap", "effort-counts"], "no helper can lose focus"],
  ],
  remarks: (p) => [
    (p["actions-left"] ?? 0) > p.actions &&
      `The whole casting takes ${counted(p.actions, "action")}, so only ${p.actions} of those left can count.`,
  ],
  roll: (p) => describeRollKeep(p.dice, p.keep, p.added, p.target),
  signatures: {
    duration: () => 0,
    "casting-actions": (p) => p.actionsToGo,
    "actions-left": (p) => p.actionsToGo,
  },
});
