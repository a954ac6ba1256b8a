import { expect, test } from "vitest";
import { readRoll } from "../../src/dice/experiments/cache.js";
import { count } from "../../src/dice/readings/count.js";
import { highest } from "../../src/dice/readings/ends.js";
import { sum } from "../../src/dice/readings/sum.js";
import { dice, together } from "../../src/dice/roll.js";
import { Roller } from "../../src/dice/roller.js";

test.each([
  [dice(4, 6, { keepHighest: 3 }), "4d6kh3"],
  [dice(7, 10, { keepHighest: 4, compound: true, rerollOnce: 1 }), "7k4ro1"],
  [dice(7, 10, { keepHighest: 4, compound: ">8" }), "7k4!!>=9"],
  [
    dice(2, [3, 1, 0, 1], { explode: "<=0", rerollUntilClear: 3, dropLowest: 1 }),
    "2d{0,1,1,3}rr3!<=0dl1",
  ],
  [together([dice(1, 8, { compound: true }), dice(2, 6)], { keepLowest: 2 }), "[1d8!!, 2d6]kl2"],
])("a roll knows its notation, case %#", (roll, notation) => {
  expect(roll.notation).toBe(notation);
});

test.each([
  [() => dice(1, 1, { explode: true }), /every face explodes/],
  [() => dice(1, 6, { rerollUntilClear: "<=6" }), /every face is rerolled/],
  [() => dice(4, 6, { keep: 3 }), /no option keep/],
  [() => dice(4, 6, { keepHighest: 3, dropLowest: 1 }), /keepHighest or dropLowest, not both/],
  [() => dice(4, 6, { keepHighest: undefined }), /keepHighest is undefined/],
  [() => dice(1001, 6), /from 0 to 1,000, not 1001/],
  [() => dice(1.5, 6), /whole number/],
  [() => dice("4d6"), /not the text "4d6"/],
  [() => dice(1, 10_001), /from 1 to 10,000/],
  [() => dice(1, [0.5, 1]), /a face must be a whole number/],
  [() => count("7+"), /faces are named as in/],
  [() => count(undefined), /faces are named as in/],
  [() => highest(-1), /whole number/],
  [() => together([dice(600, 6), dice(600, 6)]), /not 1200/],
])("a roll that cannot be made is refused, case %#", (make, message) => {
  expect(make).toThrow(message);
});

test("a told roll shows each throw, and adds up", () => {
  const roller = new Roller();
  roller.seed(1);
  const experiment = readRoll(dice(9, 4, { rerollOnce: 1, compound: true, keepHighest: 3 }), [
    sum(),
    count(">=4"),
  ]);
  const { value, line } = experiment.told(roller);
  const [, thrown, kept] =
    /^9d4ro1!!kh3: (.*); keeps (.*), for \d+, \d (?:die|dice) showing 4 or more$/.exec(line);
  const values = thrown.split(" ").map((die) =>
    die
      .replace("(1)", "")
      .split("+")
      .reduce((all, face) => all + Number(face), 0),
  );
  const best = values.sort((a, b) => b - a).slice(0, 3);
  expect(thrown).toMatch(/\(1\)/);
  expect(kept).toBe(best.join(" "));
  expect(value).toEqual([best[0] + best[1] + best[2], best.filter((die) => die >= 4).length]);
});
