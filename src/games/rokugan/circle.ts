// What follows from a Rokugan ritual's parameters before anyone rolls: its people, its dice, its TN and its length.
import type { ValuesOf } from "../../systems/definition.js";
import type { GameCircle } from "../../systems/game.js";
import { members } from "../../systems/parameters.js";
import type { parameters } from "./parameters.js";
import { TEN_DICE, withinTenDice } from "./roll-keep.js";

type Given = ValuesOf<typeof parameters>;

/** The defines of rokugan.rules that are also functions. `present` is how many shugenja are taking part. */
export interface RokuganRules {
  helperDice(p: Given, ring: number): number;
  largestCircle(p: Given): number;
  willpowerTn(p: Given, present: number): number;
  wounds(p: Given, present: number): number;
  effortDice(p: Given, present: number): number;
}

type Helper = [ring: number, willpower: number, distraction?: number];

interface Derived {
  rules: RokuganRules;
  "leader-distraction": number;
  helpers: Helper[];
  /** The casting roll with every helper still in the circle. */
  dice: number;
  keep: number;
  /** The bonus, with what the ten-dice rule adds to it. */
  added: number;
  target: number;
  actions: number;
  actionsToGo: number;
}

type Circle = Omit<Given, keyof Derived> & Derived;

/** A rule that `formCircle` calls may ask for these before they are in `p`. */
function helpersOf(
  p: Pick<Given, "roster" | "participants" | "helper-ring" | "helper-willpower"> & {
    helpers?: Helper[];
  },
): Helper[] {
  // In a plug-in, reading a field that `p` lacks is an error. A file may have a parameter of this name.
  if ("helpers" in p && Array.isArray(p.helpers)) return p.helpers;
  if (p.roster) return members(p.roster) as Helper[];
  return Array(p.participants - 1).fill([p["helper-ring"], p["helper-willpower"]]);
}

export const circle: GameCircle<Circle> = {
  helpers: (p) => helpersOf(p).length,
  stats: {
    ring: { of: (p) => [p.ring, ...helpersOf(p).map(([ring]) => ring)] },
    insight: {},
    willpower: { of: (p) => [p.willpower, ...helpersOf(p).map(([, willpower]) => willpower)] },
    distraction: {
      follows: ["leader-distraction", "distraction"],
      of: (p) => ["leader-distraction", ...helpersOf(p).map(([, , own]) => own ?? "distraction")],
    },
  },
};

function actionsOf(p: Given, helpers: number): number {
  const listed = p["casting-actions"];
  if (p.mode === "shared") return helpers > 0 ? 2 * listed : listed;
  return p["mastery-floor"] ? Math.max(listed, p.mastery) : listed;
}

export function formCircle(p: Given, rules: RokuganRules): Derived {
  const helpers = helpersOf(p);
  const [roll, keep] = [p.ring + p["extra-dice"], p.insight + p["extra-keep"]];
  const own = roll > TEN_DICE ? withinTenDice(roll, keep) : { roll, keep, bonus: 0 };
  const dice = p.roster
    ? helpers.reduce((sum, [ring]) => sum + rules.helperDice(p, ring), own.roll)
    : own.roll + helpers.length * rules.helperDice(p, p["helper-ring"]);
  const spellTn = p.tn ?? p["tn-base"] + p["tn-per-mastery"] * p.mastery;
  const actions = actionsOf(p, helpers.length);
  return {
    rules,
    "leader-distraction": p["leader-distraction"] ?? p.distraction,
    helpers,
    dice,
    keep: Math.min(dice, own.keep),
    added: p.bonus + own.bonus,
    target: spellTn + p["tn-per-raise"] * p.raises,
    actions,
    actionsToGo: Math.min(actions, p["actions-left"] ?? actions),
  };
}

/** No trial can deal more wounds than this to the leader, and to the whole circle. */
export function mostWounds(p: Circle): { leader: number; circle: number } {
  const most = { leader: 0, circle: 0 };
  if (!anyoneCanBreak(p)) return most;
  // Helpers may leave one by one, each wounded, before a backlash strikes all who remain.
  for (let present = p.helpers.length + 1, left = 0; present >= 1; present--) {
    const each = p.rules.wounds(p, present);
    most.leader = Math.max(most.leader, each);
    most.circle = Math.max(most.circle, left + each * present);
    left += each;
  }
  return most;
}

export function helperCanBreak(p: Circle): boolean {
  if (p.helpers.length === 0) return false;
  const distracted = p.helpers.some(([, , distraction]) => (distraction ?? p.distraction) > 0);
  return p["forced-break"] === "helper" || (distracted && p.actionsToGo > 0);
}

export function anyoneCanBreak(p: Circle): boolean {
  const leader =
    p["forced-break"] === "leader" || (p["leader-distraction"] > 0 && p.actionsToGo > 0);
  return leader || helperCanBreak(p);
}
