import { counted, grouped } from "../../words.js";
import { automatic, chance, choice, toggle, whole } from "../parameters.js";
import { crowd, DURATIONS, houseRules, working } from "./parameters.js";

const calendar = {
  help: "days between them, starting on day 1; 0 is never",
  default: 0,
  min: 0,
  max: 366,
};

export interface Givers {
  order: number;
  congregation: number;
  attendance: number;
  plan: { dawns: { needed: number }[] };
}

/** Withering is no way out: it draws on those who have given before. */
function shortfall({ order, congregation, attendance, plan }: Givers): string | undefined {
  const most = attendance > 0 ? Math.min(order, congregation) : 0;
  const needed = Math.min(...plan.dawns.map((dawn) => dawn.needed));
  if (most >= needed) return undefined;
  return `the price takes ${counted(needed, "giver")}, but ${grouped(most)} can come`;
}

export const parameters = {
  ...working,
  magery: { ...working.magery, default: 4, primary: false },
  duration: choice({
    label: "Duration",
    whose: "players",
    choices: { month: DURATIONS.month, year: DURATIONS.year },
    default: "year",
    primary: true,
    shared: true,
  }),
  qp: { ...working.qp, help: "what it can give each day", default: 0, primary: false, shortfall },
  congregation: { ...working.congregation, help: "the most givers called on in a day" },
  method: choice({
    label: "Method",
    whose: "players",
    help: "pay the whole price once, or the base price each dawn",
    choices: { anchored: "anchored", tended: "tended" },
    default: "anchored",
    primary: true,
  }),
  days: automatic(
    whole({
      label: "Days",
      phrase: ["# day", "# days"],
      whose: "gm",
      help: "how long it must be kept: at most, and unless given, 29 for a month and 366 for a year",
      default: 366,
      min: 1,
      max: 366,
    }),
  ),
  order: whole({
    label: "Size of the order",
    phrase: "an order of #",
    whose: "players",
    help: "all its givers",
    pays: "in the order",
    default: 140,
    ...crowd,
    primary: true,
  }),
  attendance: chance({
    label: "Attendance",
    phrase: "# attendance",
    whose: "gm",
    help: "the chance that a giver comes when called",
    default: 1,
    primary: true,
  }),
  wither: toggle({
    label: "Wither if short",
    whose: "players",
    help: "draw what is missing from givers who have not recovered",
    default: false,
  }),
  "anchor-loss": chance({
    label: "Anchor loss",
    phrase: "# anchor loss a day",
    whose: "gm",
    help: "the daily chance that it is destroyed",
    default: 0,
  }),
  "order-loss": chance({
    label: "Order loss",
    phrase: "# order loss a day",
    whose: "gm",
    help: "the daily chance that it dies out",
    default: 0,
  }),
  "great-every": whole({
    label: "Great feast every",
    phrase: "# days between great feasts",
    whose: "gm",
    ...calendar,
  }),
  "lesser-every": whole({
    label: "Lesser holy day every",
    phrase: "# days between lesser holy days",
    whose: "gm",
    ...calendar,
  }),
  ...houseRules,
  "recovery-days": whole({
    label: "Days to recover",
    phrase: ["# day to recover", "# days to recover"],
    help: "from giving until a giver can give again",
    default: 7,
    min: 1,
    max: 30,
    basis: "text",
  }),
  "tended-roll": choice({
    label: "Tending rolls",
    help: "whether paying at dawn renews a working, or each dawn is a new rite",
    choices: { once: "once", daily: "every dawn" },
    default: "once",
    basis: "assumed",
  }),
};
