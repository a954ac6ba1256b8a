// One 3d6 roll against a skill, which three-d6.rules plays, and what every ceremony shares with it.
import type { Ruling } from "../../systems/definition.js";
import { defineGame, type RuleLimits } from "../../systems/game.js";
import { whole } from "../../systems/parameters.js";

export const skillHouseRules = {
  "warp-on": whole({
    label: "Warp on",
    phrase: "a warp on #",
    help: "the lowest roll that warps; 19 is never",
    default: 18,
    min: 5,
    max: 19,
    basis: "text",
  }),
  "flaw-on": whole({
    label: "Flaw on",
    phrase: "a flaw on #",
    help: "the lowest roll that is flawed; 19 is never",
    default: 17,
    min: 5,
    max: 19,
    basis: "text",
  }),
};

export const skillOutcomes = {
  success: { label: "Success", help: "the roll is within the skill", tone: "good" },
  gutter: { label: "Gutter", help: "a plain failure", tone: "bad" },
  flawed: { label: "Flawed", help: "a near disaster, whatever the skill", tone: "bad" },
  warp: { label: "Warp", help: "a disaster, whatever the skill", tone: "bad", featured: true },
} as const;

export const wondrous = {
  label: "Wondrous",
  help: "a critical success",
  tone: "good",
  featured: true,
} as const;

export const skillRulings: Ruling<unknown>[] = [
  { basis: "assumed", text: "A flawed roll does not count as a success.", step: "roll-skill" },
  {
    basis: "game",
    text: "A 3 or 4 always succeeds and is wondrous. So is a 5 from skill 15, and a 6 from skill 16.",
    step: "roll-skill",
  },
];

export const skillLimits: Record<string, RuleLimits> = { "effective-skill": {}, "skill-roll": {} };

export const threeD6 = defineGame({
  name: "3d6",
  title: "3d6 skill roll",
  game: "Ceremony & Circles",
  summary: "One Ceremony & Circles roll: three d6, hoping not to pass the skill.",
  parameters: {
    skill: whole({
      label: "Skill",
      whose: "character",
      default: 12,
      min: 3,
      max: 40,
      primary: true,
    }),
    ...skillHouseRules,
  },
  files: ["three-d6", "skill-roll"],
  limits: skillLimits,
  outcomes: skillOutcomes,
  events: { wondrous },
  rulings: skillRulings,
  roll: (p) => `3d6 against skill ${p.skill}`,
});
