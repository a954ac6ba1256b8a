// What keeping a working costs: its price, and how many givers that takes on each kind of day.
import type { ValuesOf } from "../../systems/definition.js";
import { type Day, fullCost, ONE_QP, type RiteRules, worthOn } from "./rite.js";
import { type Gift, type Seating, seatingOf } from "./seats.js";
import type { parameters } from "./upkeep-parameters.js";

type Given = ValuesOf<typeof parameters>;

interface Derived {
  rules: RiteRules;
  days: number;
  price: number;
  seating: Seating;
  tended: boolean;
  /** How many givers the price takes on each kind of day. */
  givers: Record<Day, number>;
  /** The same for the cheapest dawn that the term can reach. */
  fewestGivers: number;
}

export const DAYS_IN = { month: 29, year: 366 };

/** `day` counts from 0. */
function kindOfDay(p: Given, day: number): Day {
  const falls = (every: number): boolean => every > 0 && day % every === 0;
  return falls(p["great-every"]) ? "great" : falls(p["lesser-every"]) ? "lesser" : "ordinary";
}

export function costsOfTerm(p: Given, rules: RiteRules): Derived {
  const days = p.days ?? DAYS_IN[p.duration];
  const tended = p.method === "tended";
  const price = tended ? rules.baseCost(p) : fullCost(p, rules);
  const bonusOn = (day: Day, gift: Gift, givers: number): number | undefined => {
    const { circle, giver } = worthOn(day, p, gift);
    const surplus = (circle + givers * giver) / ONE_QP - price;
    return surplus < 0 ? undefined : rules.bonus(p, surplus);
  };
  const seating = seatingOf(p, {
    commits: !tended,
    mostDice: (gifted) => rules.mostDice(p, gifted),
    // A smaller gift does as well if, alone on an ordinary day, it buys the bonus that the whole gift and the
    // whole order would buy on a holy one.
    doesAsWell: (less, all) =>
      (["lesser", "great"] as const).every(
        (day) => (bonusOn("ordinary", less, 0) ?? Number.NaN) === bonusOn(day, all, p.order),
      ),
  });
  const giversOn = (day: Day): number => {
    const { circle, giver } = worthOn(day, p, seating.gift);
    return Math.max(0, Math.ceil((price * ONE_QP - circle) / giver));
  };
  const givers = {
    ordinary: giversOn("ordinary"),
    lesser: giversOn("lesser"),
    great: giversOn("great"),
  };
  // An order that is sure to die on the first night sees no other dawn.
  const dawns = tended && p["order-loss"] === 1 ? 1 : days;
  const fewestGivers = Math.min(
    ...Array.from({ length: dawns }, (_, day) => givers[kindOfDay(p, day)]),
  );
  return { rules, days, price, seating, tended, givers, fewestGivers };
}
