import { additive, type Reading } from "./reading.js";

const SUM: Reading = {
  key: "sum",
  tell: (value) => `for ${value}`,
  ...additive((face) => face),
  inBulk: {
    range: (dice, { from, to }) => [
      Math.min(dice.from * from, dice.to * from),
      Math.max(dice.from * to, dice.to * to),
    ],
    read: (hands) => hands.addSum(),
  },
};

export function sum(): Reading {
  return SUM;
}
