// One roll of a d10 pool, which pool.rules plays, and what every Demon system shares with it.
import { defineGame, type RuleLimits } from "../../systems/game.js";
import { choice, toggle, whole } from "../../systems/parameters.js";
import { counted } from "../../words.js";

export const poolHouseRules = {
  "ones-cancel": toggle({
    label: "Ones cancel",
    help: "each 1 takes away a hit",
    default: true,
    basis: "game",
  }),
  botch: choice({
    label: "Botch rule",
    help: "when a roll that did not succeed is a botch",
    choices: { revised: "a 1 and no hit", classic: "more ones than hits", none: "no botches" },
    default: "revised",
    basis: "game",
  }),
  tens: choice({
    label: "Tens",
    help: "what a 10 is worth; a 1 on an added die is ignored",
    choices: { plain: "one hit", double: "two hits", again: "a hit and another die" },
    default: "plain",
    basis: "game",
  }),
};

export const autoSuccesses = whole({
  label: "Automatic successes",
  phrase: ["# automatic success", "# automatic successes"],
  whose: "players",
  // A point of Willpower buys one, and no more.
  canChoose: (to) => Number(to) <= 1,
  help: "bought with Willpower: ones leave them alone, and they rule out a botch",
  default: 0,
  min: 0,
  max: 10,
});

export const successes = {
  label: "Net successes",
  help: "hits after ones, with any automatic successes",
  tone: "good",
  ceiling: 20_000,
} as const;

export interface Pool {
  dice: number;
  difficulty: number;
  needed: number;
}

/** The fewest and the most net successes that a pool of `dice` can make. */
export function netRange(
  dice: number,
  {
    tens,
    "auto-successes": sure,
  }: { tens: "plain" | "double" | "again"; "auto-successes": number },
): [number, number] {
  return [sure, sure + { plain: dice, double: 2 * dice, again: Infinity }[tens]];
}

export function describePool({ dice, difficulty, needed }: Pool): string {
  const need = needed > 1 ? `, needing ${needed} successes` : "";
  return `${counted(dice, "die", "dice")} at difficulty ${difficulty}${need}`;
}

export const poolLimits: Record<string, RuleLimits> = {
  hits: { least: 0, mayExceedRanges: true },
  ones: { least: 0 },
  "pool-roll": { isRoll: true, mayExceedRanges: true },
};

export const poolOutcomes = {
  success: { label: "Success", help: "enough net successes", tone: "good" },
  failure: { label: "Failure", help: "too few, but no botch", tone: "bad" },
  botch: { label: "Botch", help: "a failure that goes badly wrong", tone: "bad", featured: true },
} as const;

export const pool = defineGame({
  name: "pool",
  title: "Dice pool",
  game: "Demon: the Fallen",
  summary: "One Storyteller roll: a pool of d10, counting the dice that reach a difficulty.",
  parameters: {
    dice: whole({
      label: "Dice",
      phrase: ["# die", "# dice"],
      whose: "character",
      default: 6,
      min: 1,
      max: 50,
      primary: true,
    }),
    difficulty: whole({
      label: "Difficulty",
      phrase: "difficulty #",
      whose: "gm",
      help: "the lowest face that is a hit",
      default: 6,
      min: 2,
      max: 10,
      primary: true,
    }),
    needed: whole({
      label: "Successes needed",
      phrase: ["# success needed", "# successes needed"],
      whose: "gm",
      default: 1,
      min: 1,
      max: 30,
      primary: true,
    }),
    "auto-successes": autoSuccesses,
    ...poolHouseRules,
  },
  files: ["pool", "pool-roll"],
  limits: poolLimits,
  outcomes: poolOutcomes,
  tallies: { successes: { ...successes, range: (p) => netRange(p.dice, p) } },
  roll: describePool,
  deepest: "success",
});
