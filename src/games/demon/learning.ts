// The description of learning a Demon ritual. learning.rules plays it.
import type { ValuesOf } from "../../systems/definition.js";
import { defineGame } from "../../systems/game.js";
import { choice, whole } from "../../systems/parameters.js";
import { counted } from "../../words.js";
import { lacksLore } from "./index.js";
import { rank } from "./parameters.js";
import { describePool, type Pool, poolHouseRules, poolLimits } from "./pool.js";

const parameters = {
  method: choice({
    label: "Learned from",
    whose: "players",
    choices: {
      record: "a plain record",
      "magical-record": "a magical record",
      teacher: "a teacher",
      remember: "memory of the War",
    },
    default: "teacher",
    primary: true,
  }),
  rank,
  lore: whole({
    label: "Lore",
    whose: "character",
    help: "the highest of the student's Lores in this ritual",
    default: 5,
    min: 0,
    max: 5,
  }),
  charisma: whole({
    label: "Teacher's Charisma",
    phrase: "a teacher of Charisma #",
    whose: "character",
    default: 3,
    min: 1,
    max: 10,
    primary: true,
  }),
  ability: whole({
    label: "Teacher's Ability",
    phrase: "a teacher of Ability #",
    whose: "character",
    default: 2,
    min: 0,
    max: 10,
    primary: true,
  }),
  "teach-with": choice({
    label: "Taught with",
    whose: "players",
    help: "Instruction rolls at difficulty 5, Expression at 7",
    choices: { instruction: "Instruction", expression: "Expression" },
    default: "instruction",
  }),
  legacy: whole({
    label: "Legacy",
    whose: "character",
    help: "dice in the last roll of the fugue",
    default: 2,
    min: 1,
    max: 10,
    primary: true,
  }),
  "legacy-difficulty": whole({
    label: "Legacy difficulty",
    default: 6,
    min: 2,
    max: 10,
    basis: "assumed",
  }),
  "round-up": choice({
    label: "Magical record rounds up",
    help: "how a fifth off the study time becomes whole days",
    choices: { time: "the time left", reduction: "the time saved" },
    default: "time",
    basis: "assumed",
  }),
  ...poolHouseRules,
};

type Given = ValuesOf<typeof parameters>;

/** The defines of learning.rules that are also functions. */
type Rules = Record<"days" | "xp", (p: Given) => number>;

function poolOf(p: Given): Pool | null {
  if (p.method === "remember")
    return { dice: p.legacy, difficulty: p["legacy-difficulty"], needed: 1 };
  if (p.method !== "teacher") return null;
  const difficulty = p["teach-with"] === "instruction" ? 5 : 7;
  return { dice: p.charisma + p.ability, difficulty, needed: 1 };
}

export const demonLearning = defineGame({
  name: "demon-learning",
  title: "Learning a Demon ritual",
  game: "Demon: the Fallen",
  summary:
    "Committing a ritual of the Fallen to memory: by study, from a teacher, or by remembering it.",
  parameters,
  files: ["learning", "pool-roll"],
  limits: {
    days: { least: 1, settled: "before" },
    xp: { least: 0, settled: "before" },
    ...poolLimits,
  },
  derive: (p, rules: Rules) => ({
    pool: poolOf(p),
    // Remembering takes no set time.
    days: p.method === "remember" ? null : rules.days(p),
    xp: rules.xp(p),
  }),
  outcomes: {
    success: { label: "Success", help: "learned; if remembered, for fewer XP", tone: "good" },
    failure: { label: "Failure", help: "not taught; if remembered, at the full XP", tone: "bad" },
    botch: { label: "Botch", help: "if remembering, closed until Legacy rises", tone: "bad" },
  },
  events: { learned: { label: "Learned", help: "the ritual can be bought", tone: "good" } },
  tallies: {
    "days-saved": {
      label: "Days saved",
      help: "by a teacher's roll",
      tone: "good",
      featured: true,
      range: (p) => [0, p.method === "teacher" ? Math.max(0, (p.days ?? 0) - 1) : 0],
    },
  },
  facts: {
    days: { label: "Days", help: "before any roll", tone: "bad", of: (p) => p.days },
    xp: { label: "XP", help: "before any discount", tone: "bad", of: (p) => p.xp },
    "creation-weeks": { label: "Weeks to create it", tone: "bad", of: (p) => p.rank },
    "background-dots": {
      label: "Ritual Knowledge dots",
      help: "to know it from the start",
      tone: "bad",
      of: (p) => Math.ceil(p.rank / 2),
    },
  },
  rulings: [
    {
      basis: "assumed",
      text: "Lessons take a day per rank, as study does, and never shrink below one day.",
      when: (p) => p.method === "teacher",
    },
    {
      basis: "text",
      text: "Those who create a ritual can buy it at once, for its XP, with no study and no roll.",
    },
  ],
  illegal: lacksLore,
  idle: (p) => [
    p.method !== "teacher" && [["charisma", "ability", "teach-with"], "there is no teacher"],
    p.method !== "remember" && [["legacy", "legacy-difficulty"], "it is not being remembered"],
    p.method !== "magical-record" && [["round-up"], "there is no magical record"],
    !p.pool && [Object.keys(poolHouseRules), "study needs no roll"],
  ],
  roll: (p) => (p.pool ? describePool(p.pool) : `${counted(p.days ?? 0, "day")} of study, no roll`),
  deepest: "success",
});
