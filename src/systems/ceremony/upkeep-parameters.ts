import { automatic, chance, choice, toggle, whole } from "../parameters.js";
import { crowd, DURATIONS, houseRules, working } from "./parameters.js";

const calendar = {
  help: "days between them, starting on day 1; 0 is never",
  default: 0,
  min: 0,
  max: 366,
};

export const parameters = {
  ...working,
  magery: { ...working.magery, default: 4, primary: false },
  duration: choice({
    label: "Duration",
    choices: { month: DURATIONS.month, year: DURATIONS.year },
    default: "year",
    primary: true,
  }),
  qp: whole({ label: "Circle's QP", help: "what it can give each day", default: 0, ...crowd }),
  congregation: { ...working.congregation, help: "the most givers called on in a day" },
  method: choice({
    label: "Method",
    help: "pay the whole price once, or the base price each dawn",
    choices: { anchored: "anchored", tended: "tended" },
    default: "anchored",
    primary: true,
  }),
  days: automatic(
    whole({
      label: "Days",
      help: "how long it must be kept: at most, and unless given, 29 for a month and 366 for a year",
      default: 366,
      min: 1,
      max: 366,
    }),
  ),
  order: whole({
    label: "Size of the order",
    help: "all its givers",
    default: 140,
    ...crowd,
    primary: true,
  }),
  attendance: chance({
    label: "Attendance",
    help: "the chance that a giver comes when called",
    default: 1,
    primary: true,
  }),
  wither: toggle({
    label: "Wither if short",
    help: "draw what is missing from givers who have not recovered",
    default: false,
  }),
  "anchor-loss": chance({
    label: "Anchor loss",
    help: "the daily chance that it is destroyed",
    default: 0,
  }),
  "order-loss": chance({
    label: "Order loss",
    help: "the daily chance that it dies out",
    default: 0,
  }),
  "great-every": whole({ label: "Great feast every", ...calendar }),
  "lesser-every": whole({ label: "Lesser holy day every", ...calendar }),
  ...houseRules,
  "recovery-days": whole({
    label: "Days to recover",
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
