import { signed } from "../words.js";
import { defineSystem } from "./definition.js";
import { whole } from "./parameters.js";

export function describeRollKeep(roll: number, keep: number, bonus: number, tn: number): string {
  return `${roll}k${Math.min(roll, keep)}${signed(bonus)} against TN ${tn}`;
}

export const rollKeep = defineSystem({
  name: "roll-keep",
  title: "Roll and keep",
  game: "Rokugan",
  summary: "One Legend of the Five Rings roll: exploding d10, of which the best few are added up.",
  parameters: {
    roll: whole({ label: "Dice rolled", default: 5, min: 1, max: 200, primary: true }),
    keep: whole({ label: "Dice kept", default: 2, min: 1, max: 20, primary: true }),
    tn: whole({
      label: "TN",
      help: "the total to meet",
      default: 20,
      min: 0,
      max: 1000,
      primary: true,
    }),
    bonus: whole({ label: "Bonus", help: "added to the total", default: 0, min: -100, max: 100 }),
  },
  outcomes: {
    success: { label: "Success", help: "the total meets the TN", tone: "good" },
    failure: { label: "Failure", help: "the total is under the TN", tone: "bad" },
  },
  tallies: {
    total: { label: "Total", help: "the kept dice and the bonus", tone: "good", ceiling: 20_000 },
  },
  rulings: [
    {
      basis: "game",
      text: "Tens explode: each adds a new roll to its own die, as often as it happens, before any are kept.",
    },
  ],
  roll: (p) => describeRollKeep(p.roll, p.keep, p.bonus, p.tn),
  turn(p, trial) {
    const total = trial.rollKeep(p.roll, p.keep) + p.bonus;
    trial.say?.(`The total is ${total}, against TN ${p.tn}.`);
    trial.add.total(total);
    return total >= p.tn ? "success" : "failure";
  },
});
