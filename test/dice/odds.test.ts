import fc from "fast-check";
import { expect, test } from "vitest";
import { count as countOf, meets, readRoll } from "../../src/dice/experiments/cache.js";
import { byFaceOdds } from "../../src/dice/odds/by-face.js";
import { Effort } from "../../src/dice/odds/effort.js";
import { count } from "../../src/dice/readings/count.js";
import { highest } from "../../src/dice/readings/ends.js";
import { matches } from "../../src/dice/readings/matches.js";
import { sum } from "../../src/dice/readings/sum.js";
import { dice, together } from "../../src/dice/roll.js";
import { eachFaceOf, poolOf, TENS } from "../../src/dice/shorthands.js";
import {
  anyReadings,
  anyRoll,
  everyHand,
  read,
  readingFrom,
  rollFrom,
} from "../support/plain-dice.js";

const STEPS = 2e9;
const total = (values) => values.reduce((all, value) => all + value, 0);

function oddsByValue(experiment) {
  const { results, chances } = experiment.odds(STEPS);
  return new Map(
    results.map((result, index) => [String(experiment.valueOf(result)), chances[index]]),
  );
}

function enumerated(hands, valueOfHand) {
  const odds = new Map();
  for (const [hand, chance] of hands) {
    const key = String(valueOfHand(hand));
    odds.set(key, (odds.get(key) ?? 0) + chance);
  }
  return odds;
}

/** Enumeration leaves out its rarest hands, so it may fall short by that much. */
function expectOdds(computed, expected) {
  const slack = 1e-13 + Math.abs(1 - total([...expected.values()]));
  expect(slack).toBeLessThan(1e-7);
  const gaps = [...new Set([...computed.keys(), ...expected.keys()])].map((key) => [
    key,
    Math.abs((computed.get(key) ?? 0) - (expected.get(key) ?? 0)),
  ]);
  expect(gaps.filter(([, gap]) => gap > slack)).toEqual([]);
}

const SMALL = fc.constantFrom(4, 6, 8, [-1, 0, 1, 2], [0, 1, 1, 5]);

test("generated rolls and readings have the odds that enumeration gives", () => {
  const property = fc.property(anyRoll(3, SMALL), anyReadings, (roll, readings) => {
    const expected = enumerated(everyHand(roll), (hand) =>
      readings.map((reading) => read(hand, reading)),
    );
    const experiment = readRoll(rollFrom(roll), readings.map(readingFrom));
    expectOdds(oddsByValue(experiment), expected);
    const { chances, tail } = experiment.odds(STEPS);
    expect(total(chances)).toBeCloseTo(1, 12);
    expect(tail).toBeLessThan(1e-20);
  });
  fc.assert(property, { seed: 13, numRuns: 300, endOnFailure: true });
});

test("whether a generated roll meets a target has the odds that enumeration gives", () => {
  const property = fc.property(
    anyRoll(3, SMALL),
    fc.integer({ min: -2, max: 20 }),
    (roll, target) => {
      expectOdds(
        oddsByValue(meets(rollFrom(roll), target)),
        enumerated(everyHand(roll), (hand) => total(hand) >= target),
      );
    },
  );
  fc.assert(property, { seed: 14, numRuns: 80, endOnFailure: true });
});

test.each([
  ["12k5, ones rerolled", dice(12, 10, { compound: true, rerollOnce: 1, keepHighest: 5 }), [sum()]],
  ["the lowest 4 of 20d8", dice(20, 8, { keepLowest: 4 }), [sum()]],
  ["two counts of 12 exploding d10", dice(12, 10, { explode: true }), [count(">=8"), count(1)]],
])(
  "the quick methods agree with the general one on a roll too large to enumerate: %s",
  (_name, roll, readings) => {
    const { values, chances } = byFaceOdds(roll, readings, new Effort(Infinity));
    expectOdds(
      oddsByValue(readRoll(roll, readings)),
      new Map(values.map((each, index) => [String(each), chances[index]])),
    );
  },
);

// These come from a separate implementation.
test.each([
  [dice(7, 10, { rerollOnce: 1, compound: true, keepHighest: 4 }), sum(), 30, 0.70270130772],
  [dice(7, 10, { rerollUntilClear: 1, compound: true, keepHighest: 4 }), sum(), 30, 0.71022445473],
  [dice(5, 10, { explode: true, keepHighest: 3 }), sum(), 25, 0.328474],
  [dice(2, 8, { rerollOnce: 1, explode: 1, dropLowest: 1 }), sum(), 10, 0.01827963535],
  [dice(5, 6), matches(), 3, 0.21296296296],
  [
    together([dice(2, 4, { keepLowest: 1 }), dice(2, 8, { keepLowest: 1 }), dice(1, 12)]),
    highest(2),
    12,
    0.37247721354,
  ],
  [
    together([
      dice(1, 6, { keepHighest: 1, rerollUntilClear: 1 }),
      dice(2, 8, { dropLowest: 1 }),
      dice(1, 12),
    ]),
    highest(2),
    14,
    0.44791666667,
  ],
])("known odds, case %#", (roll, reading, least, expected) => {
  const odds = [...oddsByValue(readRoll(roll, [reading]))];
  expect(
    total(odds.filter(([value]) => Number(value) >= least).map(([, chance]) => chance)),
  ).toBeCloseTo(expected, 10);
});

test.each(TENS.flatMap((tens) => [2, 6, 10].map((difficulty) => [tens, difficulty])))(
  "a pool with %s tens at difficulty %i matches enumeration",
  (tens, difficulty) => {
    // A compounding die holds its whole chain: a ten for each 10, and then the last throw.
    const again = tens === "again";
    const hands = everyHand({
      count: again ? 2 : 5,
      sides: 10,
      options: again ? { compound: true } : {},
    });
    const hitsOf = (die) =>
      Math.floor(die / 10) * (tens === "double" ? 2 : 1) + Number(die % 10 >= difficulty);
    expectOdds(
      oddsByValue(poolOf(again ? 2 : 5, difficulty, tens)),
      enumerated(hands, (hand) => [
        total(hand.map(hitsOf)),
        hand.filter((die) => die === 1).length,
      ]),
    );
  },
);

test.each([
  [1, 20],
  [3, 6],
  [6, 4],
])("the faces of %id%i match enumeration", (howMany, sides) => {
  expectOdds(
    oddsByValue(eachFaceOf(howMany, sides)),
    enumerated(everyHand({ count: howMany, sides }), String),
  );
});

test.each([9, 4, 1])("a count of 9 chances that stops at %i matches enumeration", (enough) => {
  const hands = everyHand({ count: 9, sides: [1, 1, 1, 0, 0, 0, 0, 0, 0, 0] });
  expectOdds(
    oddsByValue(countOf(9, 0.3, enough)),
    enumerated(hands, (hand) => Math.min(enough, total(hand))),
  );
});

test.each([
  ["250k25", readRoll(dice(250, 10, { compound: true, keepHighest: 25 }), [sum()])],
  ["250k1", readRoll(dice(250, 10, { compound: true, keepHighest: 1 }), [sum()])],
  ["25k25", readRoll(dice(25, 10, { compound: true, keepHighest: 25 }), [sum()])],
  ["1000d6", readRoll(dice(1000, 6), [sum()])],
  ["the largest set in 100d10", readRoll(dice(100, 10), [matches()])],
  ["a pool of 60, tens again", poolOf(60, 2, "again")],
  ["a million chances", countOf(1e6, 0.5, 1e6)],
])("a large roll loses no probability: %s", (_name, experiment) => {
  const { chances, tail } = experiment.odds(STEPS);
  expect(total(chances)).toBeCloseTo(1, 12);
  expect(tail).toBeLessThan(1e-19);
});

test("a hand too rare for a double is not taken to be impossible", () => {
  const { results, tail } = meets(
    dice(200, 10, { compound: true, rerollOnce: 1, keepHighest: 20 }),
    21,
  ).odds(STEPS);
  expect([results, tail > 0]).toEqual([[1], true]);
});

test("odds that take too many steps are refused, whether or not they are already known", () => {
  const experiment = readRoll(dice(30, 20, { keepHighest: 9 }), [sum()]);
  expect(experiment.odds(1000)).toBeUndefined();
  expect(experiment.odds(STEPS).results).toHaveLength(172);
  expect(experiment.odds(1000)).toBeUndefined();
  expect(
    readRoll(dice(1000, 10_000, { keepHighest: 500 }), [sum(), matches()]).odds(6e7),
  ).toBeUndefined();
});

test("a reading is not taken for the total because its key ends in sum", () => {
  const squares = {
    key: "square sum",
    tell: String,
    fold: (soFar, face, times) => soFar + times * face * face,
  };
  const odds = oddsByValue(readRoll(dice(2, 2), [squares]));
  expect(Object.fromEntries(odds)).toEqual({ 2: 0.25, 5: 0.5, 8: 0.25 });
});
