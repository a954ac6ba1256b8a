// The description of `ceremony-upkeep`. Its days are played by upkeep.rules.
import { defineGame } from "../../systems/game.js";
import { counted, grouped } from "../../words.js";
import { party } from "./party.js";
import { circle, idleInCircle, illegalCircle, riteLimits, tooUnskilled } from "./rite.js";
import { partyRulings } from "./seats.js";
import { skillRulings } from "./three-d6.js";
import { costsOfTerm, DAYS_IN } from "./upkeep-costs.js";
import { parameters } from "./upkeep-parameters.js";

/** Every giver and all the circle's QP, on every day of a year. */
const MOST_QP = 366 * 2_000_000;

/** A tally that rises by at most 1 a day. */
const daily = { ceiling: 366, range: (p: { days: number }): [number, number] => [0, p.days] };

export const ceremonyUpkeep = defineGame({
  name: "ceremony-upkeep",
  title: "Ceremony upkeep",
  game: "Ceremony & Circles",
  summary:
    "Keeping a working in Ceremony & Circles for a month or a year, anchored or tended, day by day.",
  parameters,
  files: ["upkeep", "rite", "skill-roll"],
  limits: riteLimits,
  circle,
  party,
  derive: costsOfTerm,
  values: {
    price: {
      help: "the QP for an anchoring, or for one dawn",
      min: 0,
      max: 1e9,
      of: (p) => p.price,
    },
    "gifted-qp": { help: "what the circle gives", min: 0, max: 1e6, of: (p) => p.seating.gift.qp },
    "guests-qp": {
      help: "what a party's members give as congregation",
      min: 0,
      max: 21,
      of: (p) => p.seating.gift.guests,
    },
    "ordinary-givers": {
      help: "the givers that the price takes on an ordinary day",
      min: 0,
      max: 1e9,
      of: (p) => p.givers.ordinary,
    },
    "lesser-givers": {
      help: "the givers that the price takes on a lesser holy day",
      min: 0,
      max: 1e9,
      of: (p) => p.givers.lesser,
    },
    "great-givers": {
      help: "the givers that the price takes on a great feast",
      min: 0,
      max: 1e9,
      of: (p) => p.givers.great,
    },
    "givers-run-short": {
      help: "whether it can matter who has given lately: givers may wither, or the order is too small to have a whole congregation rested each day",
      kind: "switch",
      of: (p) => p.wither || p.order < p.congregation * p["recovery-days"],
    },
  },
  outcomes: {
    unbroken: { label: "Unbroken", help: "the working stands on every day", tone: "good" },
    broken: { label: "Broken", help: "at least one day is missed", tone: "bad" },
  },
  events: {
    warp: { label: "Warp", help: "at least once in the term", tone: "bad", featured: true },
  },
  tallies: {
    covered: { label: "Days covered", tone: "good", featured: true, ...daily },
    rites: {
      label: "Rites held",
      help: "renewals are not rites",
      tone: "bad",
      effort: true,
      ...daily,
    },
    warps: { label: "Warps", tone: "bad", ...daily },
    "qp-spent": {
      label: "QP spent",
      help: "as given, not multiplied",
      tone: "bad",
      effort: true,
      ceiling: MOST_QP,
      range: (p) => [0, p.days * (p.qp + Math.min(p.order, Math.max(p.congregation, p.price)))],
    },
    withering: {
      label: "Withering",
      help: "HP lost by givers",
      tone: "bad",
      ceiling: MOST_QP,
      range: (p) => [0, p.wither ? p.days * Math.min(p.order, p.price) : 0],
    },
  },
  facts: {
    cost: {
      label: "QP price",
      help: "of an anchoring, or of one dawn",
      tone: "bad",
      of: (p) => p.price,
    },
    days: { label: "Days", of: (p) => p.days },
    committed: {
      label: "QP committed",
      help: "by the leader, to an anchor",
      tone: "bad",
      of: (p) => (p.tended ? null : 1),
    },
  },
  rulings: [
    skillRulings[0],
    ...partyRulings,
    {
      basis: "assumed",
      text: "Tending for a month or a year takes the same Magery as anchoring for it.",
      when: (p) => p.tended,
    },
    {
      basis: "assumed",
      text: "The circle has its own QP back by each dawn.",
      when: (p) => p.qp > 0,
    },
    {
      basis: "text",
      text: "A tended working also ties up QP in its watches; no amount is given, so none is counted.",
    },
  ],
  illegal(p) {
    if (p.days > DAYS_IN[p.duration]) {
      const reason = `${p.days} days, but a ${p.duration} has ${DAYS_IN[p.duration]}`;
      return { parameter: "days", reason };
    }
    return illegalCircle(p, p.rules, p.seating) ?? tooUnskilled(p.skill + p.modifier);
  },
  // Withering cannot fund a first rite, as it draws only on those who have given before.
  unfunded({ order, congregation, attendance, fewestGivers }) {
    const most = attendance > 0 ? Math.min(order, congregation) : 0;
    if (most >= fewestGivers) return undefined;
    return `the price takes ${counted(fewestGivers, "giver")}, but ${grouped(most)} can come`;
  },
  unfundedEnds: "broken",
  idle: (p) => [
    ...idleInCircle(p),
    [["minutes-per-die"], "upkeep does not count minutes"],
    p.tended && [["anchor-loss", "month-cost", "year-cost"], "the working is tended"],
    !p.tended && [["order-loss", "tended-roll"], "the working is anchored"],
    p["great-every"] === 0 && [["great-day"], "there are no great feasts"],
    p["lesser-every"] === 0 && [["lesser-day"], "there are no lesser holy days"],
    p["great-every"] + p["lesser-every"] === 0 && [["holy-applies"], "there are no holy days"],
  ],
  roll: (p) =>
    `${p.method} for ${counted(p.days, "day")}, at ${grouped(p.price)} QP ${p.tended ? "a dawn" : "a rite"}`,
  long: { trials: 50_000, turns: (p) => p.days },
  signatures: {
    // No more can be called than the order has.
    congregation: (p) => Math.min(p.congregation, p.order),
    // An order this large has a whole congregation rested on every day.
    order: (p) => Math.min(p.order, p.congregation * p["recovery-days"]),
    // QP that alone pay the price and buy the whole bonus leave nothing to change but what is spent.
    qp(p, measures) {
      const ample = p.price + p.rules.bonus(p, 1e12) * p["qp-per-bonus"];
      return measures.includes("qp-spent") ? p.qp : Math.min(p.qp, ample);
    },
  },
});
