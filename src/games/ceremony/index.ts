// The description of one ceremony: its cost in QP, what is contributed, and its limits. ceremony.rules plays it.
import { defineGame } from "../../systems/game.js";
import { choice, whole } from "../../systems/parameters.js";
import { grouped } from "../../words.js";
import { crowd, houseRules, working } from "./parameters.js";
import { party } from "./party.js";
import {
  circle,
  fullCost,
  idleInCircle,
  illegalCircle,
  ONE_QP,
  type RiteRules,
  riteLimits,
  tooUnskilled,
  worthOn,
} from "./rite.js";
import { type Gift, partyRulings, seatingOf } from "./seats.js";
import { skillOutcomes, skillRulings, wondrous } from "./three-d6.js";

export const ceremony = defineGame({
  name: "ceremony",
  title: "Ceremony",
  game: "Ceremony & Circles",
  summary:
    "A rite in Ceremony & Circles: the dice are set and paid for, spare QP buy skill, and the leader rolls 3d6.",
  parameters: {
    ...working,
    unrecovered: whole({
      label: "Unrecovered givers",
      phrase: ["# unrecovered giver", "# unrecovered givers"],
      whose: "players",
      help: "those in the congregation who gave in the past week",
      default: 0,
      ...crowd,
    }),
    day: choice({
      label: "Day",
      whose: "players",
      choices: { ordinary: "ordinary", lesser: "lesser holy day", great: "great feast" },
      default: "ordinary",
      primary: true,
    }),
    attempts: whole({
      label: "Attempts",
      phrase: ["# attempt", "# attempts"],
      whose: "players",
      help: "the most rites held, trying again after each that gutters",
      default: 1,
      min: 1,
      max: 1000,
    }),
    ...houseRules,
  },
  files: ["ceremony", "rite", "skill-roll"],
  limits: riteLimits,
  circle,
  party,
  derive(p, rules: RiteRules) {
    const cost = fullCost(p, rules);
    const paidWith = (gift: Gift): { given: number; funded: boolean; bonus: number } => {
      const worth = worthOn(p.day, p, gift);
      const given = worth.circle + p.congregation * worth.giver;
      const surplus = (given - cost * ONE_QP) / ONE_QP;
      return { given, funded: surplus >= 0, bonus: surplus < 0 ? 0 : rules.bonus(p, surplus) };
    };
    const seating = seatingOf(p, {
      commits: p.duration !== "instant",
      mostDice: (gifted) => rules.mostDice(p, gifted),
      doesAsWell: (less, all) =>
        paidWith(less).funded && paidWith(less).bonus === paidWith(all).bonus,
    });
    const { given, funded, bonus } = paidWith(seating.gift);
    const effective = p.skill + p.modifier + bonus;
    return {
      rules,
      cost,
      contributed: given / ONE_QP,
      seating,
      funded,
      bonus,
      effective,
    };
  },
  values: {
    "qp-cost": { help: "the base cost, multiplied for the duration", min: 0, of: (p) => p.cost },
    "qp-contributed": {
      help: "by the circle and the congregation, as the day counts them",
      kind: "decimal",
      min: 0,
      of: (p) => p.contributed,
    },
  },
  outcomes: {
    ...skillOutcomes,
    unfunded: { label: "Unfunded", help: "too few QP, so nobody rolls", tone: "bad" },
  },
  events: { wondrous },
  tallies: { rites: { label: "Rites held", tone: "bad", range: (p) => [1, p.attempts] } },
  facts: {
    cost: { label: "QP cost", tone: "bad", of: (p) => p.cost },
    contributed: {
      label: "QP contributed",
      help: "as the day counts them",
      of: (p) => p.contributed,
    },
    bonus: { label: "Bonus", tone: "good", of: (p) => p.bonus },
    effective: { label: "Effective skill", tone: "good", of: (p) => p.effective },
    minutes: { label: "Minutes", tone: "bad", of: (p) => p.dice * p["minutes-per-die"] },
    withering: {
      label: "Withering",
      help: "HP lost by givers",
      tone: "bad",
      of: (p) => p.unrecovered,
    },
    committed: {
      label: "QP committed",
      help: "by the leader, while the working lasts",
      tone: "bad",
      of: (p) => (p.duration === "instant" ? 0 : 1),
    },
  },
  rulings: [
    ...skillRulings,
    ...partyRulings,
    {
      basis: "assumed",
      text: "Each new attempt has fresh givers and the same kind of day, and the last one decides.",
      when: (p) => p.attempts > 1,
      step: "ceremony",
    },
    {
      basis: "text",
      text: "A target that can only be named needs a sympathetic trapping, which does not change the roll.",
    },
    { basis: "game", text: "Nobody may roll against an effective skill under 3." },
  ],
  illegal(p) {
    if (p.unrecovered > p.congregation) {
      const reason = `${grouped(p.unrecovered)} unrecovered, in a congregation of ${grouped(p.congregation)}`;
      return { parameter: "unrecovered", reason };
    }
    return (
      illegalCircle(p, p.rules, p.seating) ?? (p.funded ? tooUnskilled(p.effective) : undefined)
    );
  },
  unfunded: (p) =>
    p.funded
      ? undefined
      : `${grouped(p.contributed)} QP are contributed, but it costs ${grouped(p.cost)}`,
  idle: (p) => [
    ...idleInCircle(p),
    p.day === "ordinary" && [["lesser-day", "great-day", "holy-applies"], "it is an ordinary day"],
    p.day === "lesser" && [["great-day"], "it is a lesser holy day"],
    p.day === "great" && [["lesser-day"], "it is a great feast"],
  ],
  roll: (p) =>
    `3d6 against skill ${p.effective}${p.attempts > 1 ? `, up to ${p.attempts} attempts` : ""}`,
  // Once a rite is paid for, QP matter only through the skill that they buy.
  signatures: {
    qp: (p) => p.bonus,
    congregation: (p) => p.bonus,
    "lesser-day": (p) => p.bonus,
    "great-day": (p) => p.bonus,
    unrecovered: () => 0,
  },
});
