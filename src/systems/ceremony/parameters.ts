import { choice, decimal, roster, whole } from "../parameters.js";
import { skillHouseRules } from "../three-d6.js";

export const crowd = { min: 0, max: 1_000_000 };
const multiplier = { min: 1, max: 1000, basis: "text" } as const;
const holy = { min: 1, max: 10, basis: "text" } as const;

export const DURATIONS = {
  instant: "an instant",
  sunrise: "until sunrise",
  month: "a lunar month",
  year: "a year and a day",
  beyond: "beyond a year",
};

/** Who casts what, in a single rite and in upkeep alike. */
export const working = {
  magery: whole({
    label: "Magery",
    help: "the leader's",
    default: 3,
    min: 1,
    max: 10,
    primary: true,
  }),
  skill: whole({
    label: "Skill",
    help: "the leader's",
    default: 12,
    min: 1,
    max: 30,
    primary: true,
  }),
  modifier: whole({ label: "Skill modifier", default: 0, min: -20, max: 20 }),
  level: whole({ label: "Casting level", help: "M1 to M6", default: 1, min: 1, max: 6 }),
  dice: whole({
    label: "Magic Dice",
    help: "how many must be set",
    default: 2,
    min: 1,
    max: 200,
    primary: true,
  }),
  helpers: whole({ label: "Gifted helpers", default: 0, min: 0, max: 20 }),
  "helper-magery": whole({ label: "Helpers' Magery", default: 1, min: 1, max: 10 }),
  roster: roster({
    label: "Roster",
    help: 'the Magery of helpers who differ: "3 2 1"',
    columns: [{ label: "Magery", min: 1, max: 10 }],
    max: 20,
    replaces: ["helpers", "helper-magery"],
  }),
  duration: choice({ label: "Duration", choices: DURATIONS, default: "instant", primary: true }),
  qp: whole({
    label: "Circle's QP",
    help: "what the leader and helpers give",
    default: 10,
    ...crowd,
    primary: true,
  }),
  congregation: whole({
    label: "Congregation",
    help: "people who give 1 QP apiece",
    default: 20,
    ...crowd,
    primary: true,
  }),
};

export const houseRules = {
  "dice-per-magery": whole({
    label: "Dice per Magery",
    help: "how many the leader can set",
    default: 2,
    min: 1,
    max: 10,
    basis: "text",
  }),
  "qp-per-die": whole({ label: "QP per die", default: 1, min: 0, max: 100, basis: "text" }),
  "minutes-per-die": whole({
    label: "Minutes per die",
    default: 10,
    min: 0,
    max: 1000,
    basis: "text",
  }),
  "qp-per-bonus": whole({
    label: "QP per +1",
    help: "the surplus that buys a point of skill",
    default: 5,
    min: 1,
    max: 1000,
    basis: "text",
  }),
  "bonus-per-magery": whole({
    label: "Bonus cap per Magery",
    default: 2,
    min: 0,
    max: 10,
    basis: "text",
  }),
  "sunrise-cost": whole({
    label: "Sunrise multiplier",
    help: "needs Magery 2",
    default: 2,
    ...multiplier,
  }),
  "month-cost": whole({
    label: "Month multiplier",
    help: "needs Magery 3",
    default: 5,
    ...multiplier,
  }),
  "year-cost": whole({
    label: "Year multiplier",
    help: "needs Magery 4",
    default: 10,
    ...multiplier,
  }),
  "lesser-day": decimal({ label: "QP's worth on a lesser day", default: 1.5, ...holy }),
  "great-day": decimal({ label: "QP's worth on a great feast", default: 2, ...holy }),
  "holy-applies": choice({
    label: "Holy days multiply",
    choices: { all: "everyone's QP", congregation: "the congregation's QP" },
    default: "all",
    basis: "assumed",
  }),
  ...skillHouseRules,
};
