import { describe, expect, test } from "vitest";
import { HandRoller } from "../../src/dice/hand-roller.js";
import { binomialOdds } from "../../src/dice/odds/binomial.js";
import { Ask, TENS } from "../../src/dice/question.js";
import { Roller } from "../../src/dice/roller.js";
import { slowDice } from "../support/slow-dice.js";
import { expectAlike, expectFit, likeness, SIGMAS, tally } from "../support/statistics.js";

function seeded(roller = new Roller()) {
  roller.kernel.name("kernel tests");
  roller.seed(0);
  return roller;
}

function inBulk([ask, a, b, c = 0], trials) {
  const counts = new Map();
  seeded().split({ ask, a, b, c }, trials, (answer, times) => counts.set(answer, times));
  return counts;
}

function singly(dealer, [ask, a, b, c = 0], trials) {
  return tally(Array.from({ length: trials }, () => dealer.answer(ask, a, b, c)));
}

const slow = slowDice("kernels");
const SLOW = {
  [Ask.total]: (roll, keep) => slow.rollKeep(roll, keep),
  [Ask.meets]: (roll, keep, tn) => Number(slow.rollKeep(roll, keep) >= tn),
  [Ask.sum]: (count, sides) => slow.sum(count, sides),
  [Ask.faces]: (count, sides) =>
    slow
      .dice(count, sides)
      .sort((a, b) => a - b)
      .join(),
  [Ask.pool]: (count, difficulty, tens) => {
    const { hits, ones } = slow.pool(count, difficulty, TENS[tens]);
    return hits * (count + 1) + ones;
  },
};

describe.each([
  ["1k1", [Ask.total, 1, 1]],
  ["3k3", [Ask.total, 3, 3]],
  ["16k4", [Ask.total, 16, 4]],
  ["40k1", [Ask.total, 40, 1]],
  ["250k25, whose totals pass a byte", [Ask.total, 250, 25]],
  ["7k3 against 25", [Ask.meets, 7, 3, 25]],
  ["1 die at difficulty 10", [Ask.pool, 1, 10, 0]],
  ["10 dice at difficulty 7", [Ask.pool, 10, 7, 0]],
  ["60 dice at difficulty 2, tens doubled", [Ask.pool, 60, 2, 1]],
  ["6 dice at difficulty 8, tens again", [Ask.pool, 6, 8, 2]],
  ["3d6", [Ask.sum, 3, 6]],
  ["25d2", [Ask.sum, 25, 2]],
  ["7d20", [Ask.sum, 7, 20]],
  ["1d1000", [Ask.sum, 1, 1000]],
  ["the faces of 4d6", [Ask.faces, 4, 6]],
  ["the faces of 2d30", [Ask.faces, 2, 30]],
])("%s", (_name, question) => {
  const [ask, ...numbers] = question;
  const trials = Math.min(200_003, Math.floor(3e6 / numbers[0]));
  const obvious = () => tally(Array.from({ length: trials }, () => SLOW[ask](...numbers)));

  test("in bulk, singly and by hand, it rolls as the slow roller does", () => {
    const expected = obvious();
    const bulk = inBulk(question, trials);
    expect([...bulk.values()].reduce((sum, times) => sum + times)).toBe(trials);
    expectAlike(bulk, expected);
    expectAlike(singly(seeded(), question, trials), expected);
    const hand = new HandRoller();
    seeded(hand.source);
    expectAlike(singly(hand, question, trials), expected);
  });
});

test("the chi-squared test can tell one die too few", () => {
  expect(
    likeness(inBulk([Ask.total, 16, 4], 50_000), inBulk([Ask.total, 15, 4], 50_000)),
  ).toBeLessThan(1e-9);
});

test.each([6, 7, 100, 1000])("no face of a d%i is favoured, over 200 million rolls", (sides) => {
  const faces = Array.from({ length: sides }, (_, index) => [index + 1, 2e8 / sides]);
  expectFit(inBulk([Ask.sum, 1, sides], 2e8), new Map(faces));
});

test("an exploding d10 is fair at every depth, over 200 million rolls", () => {
  const seen = inBulk([Ask.total, 1, 1], 2e8);
  const values = Array.from({ length: 200 }, (_, value) => value).filter((value) => value % 10 > 0);
  expectFit(seen, new Map(values.map((value) => [value, 2e8 * 0.1 ** Math.ceil(value / 10)])));
  expect(Math.max(...seen.keys())).toBeGreaterThan(70);
});

test("the lanes of a vector are independent of each other", () => {
  const { kernel } = seeded();
  const blocks = 500;
  const matches = Array(33).fill(0);
  for (let block = 0; block < blocks; block++) {
    kernel.roll(kernel.block, Ask.sum, 1, 6, 0);
    for (let lag = 1; lag <= 32; lag++) {
      for (let i = 0; i < 2000; i++)
        matches[lag] += Number(kernel.results[i] === kernel.results[i + lag]);
    }
  }
  const pairs = blocks * 2000;
  for (const count of matches.slice(1))
    expect(Math.abs(count - pairs / 6)).toBeLessThan(SIGMAS * Math.sqrt((pairs * 5) / 36));
});

test.each([
  [1, 0.02],
  [4, 0.8],
  [200, 0.5],
  [201, 0.01],
  [300, 0.05],
  [5000, 0.999],
  [65_536, 0.02],
  [1_000_000, 0.8],
])("%i tries at %f follow the binomial distribution", (tries, chance) => {
  const trials = 1_000_000;
  const expected = [...binomialOdds(tries, chance)].map((each, count) => [count, each * trials]);
  expectFit(
    inBulk([Ask.count, tries, chance], trials),
    new Map(expected.filter(([, each]) => each > 1e-9)),
  );
});
