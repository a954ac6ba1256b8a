// What a ceremony and its upkeep share: the cost of a rite, what gifts are worth, and which circles are illegal.
import type { Idle, Illegal, ValuesOf } from "../../systems/definition.js";
import type { GameCircle, RuleLimits } from "../../systems/game.js";
import { counted } from "../../words.js";
import { DURATIONS, type houseRules, type working } from "./parameters.js";
import { type Gift, mageriesOf, type Seating } from "./seats.js";
import { skillLimits } from "./three-d6.js";

export type Rite = ValuesOf<typeof working & typeof houseRules>;
export type Day = "ordinary" | "lesser" | "great";

/**
 * QP are reckoned in hundred-millionths, so that a holy day's decimal multiplies as it
 * does on paper: in floating point, 100 × 1.15 falls short of 115.
 */
export const ONE_QP = 100_000_000;

const MAGERY_FOR = { instant: 1, sunrise: 2, month: 3, year: 4 };

/** The defines of rite.rules that are also functions. */
export interface RiteRules {
  baseCost(p: Rite): number;
  bonus(p: Rite, surplus: number): number;
  /** It is given each helper's Magery. */
  mostDice(p: Rite, helpers: number[]): number;
}

export const riteLimits: Record<string, RuleLimits> = {
  "base-cost": { least: 0, settled: "before" },
  bonus: { settled: "before" },
  "most-dice": {
    least: 0,
    settled: "before",
    inputsOf: (helpers: number[]) => [helpers.reduce((sum, magery) => sum + magery, 0)],
  },
  ...skillLimits,
};

export const circle: GameCircle<Pick<Rite, "magery" | "roster" | "helpers" | "helper-magery">> = {
  helpers: (p) => mageriesOf(p).length,
  stats: {
    magery: {
      of: (p) => [p.magery, ...mageriesOf(p)],
      appliedBy:
        "define bonus(surplus) = min(bonus-per-magery * leader.magery, floor(surplus / qp-per-bonus))",
    },
    skill: { appliedBy: "step rite(skill, surplus): do written(leader.skill, surplus)" },
  },
};

export function fullCost(p: Rite, rules: RiteRules): number {
  const timeless = p.duration === "instant" || p.duration === "beyond";
  return rules.baseCost(p) * (timeless ? 1 : p[`${p.duration}-cost`]);
}

/** What the whole circle's gift, and one giver's, count for on a day, in units of `ONE_QP`. */
export function worthOn(
  day: Day,
  p: Rite,
  { qp, guests }: Gift,
): { circle: number; giver: number } {
  const giver = Math.round((day === "ordinary" ? 1 : p[`${day}-day`]) * ONE_QP);
  return { circle: qp * (p["holy-applies"] === "all" ? giver : ONE_QP) + guests * giver, giver };
}

export function illegalCircle(p: Rite, rules: RiteRules, seating: Seating): Illegal | undefined {
  const helpers = seating.gifted;
  if (p.level > p.magery) {
    return { parameter: "level", reason: `M${p.level} takes Magery ${p.level}, not ${p.magery}` };
  }
  if (helpers.length > p.magery) {
    const reason = `${counted(helpers.length, "gifted helper")}, but Magery ${p.magery} allows ${p.magery}`;
    return { parameter: p.roster ? "roster" : "helpers", reason };
  }
  const most = rules.mostDice(p, helpers);
  if (p.dice > most) {
    return { parameter: "dice", reason: `${p.dice} Magic Dice, but this circle can set ${most}` };
  }
  if (p.duration === "beyond") {
    return { parameter: "duration", reason: "no ceremony outlasts a year and a day" };
  }
  if (p.magery < MAGERY_FOR[p.duration]) {
    const reason = `lasting ${DURATIONS[p.duration]} takes Magery ${MAGERY_FOR[p.duration]}, not ${p.magery}`;
    return { parameter: "duration", reason };
  }
  return seating.illegal;
}

export function tooUnskilled(skill: number): Illegal | undefined {
  if (skill >= 3) return undefined;
  return { parameter: "skill", reason: `an effective skill of ${skill} cannot roll: it takes 3` };
}

export function idleInCircle(p: Rite): (Idle | false)[] {
  const others = ["sunrise", "month", "year"].filter((duration) => duration !== p.duration);
  return [
    !p.roster && p.helpers === 0 && [["helper-magery"], "there are no helpers"],
    [others.map((duration) => `${duration}-cost`), "the working has another duration"],
  ];
}
