import fc from "fast-check";
import { expect, test } from "vitest";
import { count, meets, readRoll } from "../../src/dice/experiments/cache.js";
import { Shares } from "../../src/dice/experiments/experiment.js";
import { binomialOdds } from "../../src/dice/odds/binomial.js";
import { sum } from "../../src/dice/readings/sum.js";
import { dice } from "../../src/dice/roll.js";
import { Roller } from "../../src/dice/roller.js";
import { eachFaceOf, poolOf, rollKeepTotal, sumOf, TENS } from "../../src/dice/shorthands.js";
import {
  anyReadings,
  anyRoll,
  read,
  readingFrom,
  rollFrom,
  slowRoller,
} from "../support/plain-dice.js";
import { expectAlike, expectFit, likeness, SIGMAS, tally } from "../support/statistics.js";

const roller = new Roller();
const slow = slowRoller("kernels");
const total = (values) => values.reduce((all, value) => all + value, 0);

function seeded() {
  roller.kernel.setKey("kernel tests");
  roller.seed(0);
  return roller;
}

function inBulk(experiment, trials, keyOf = String) {
  const shares = new Shares();
  experiment.split(seeded(), trials, shares);
  expect(total(shares.trials)).toBe(trials);
  return new Map(
    shares.results.map((result, index) => [
      keyOf(experiment.valueOf(result)),
      shares.trials[index],
    ]),
  );
}

const repeated = (trials, draw) => tally(Array.from({ length: trials }, () => String(draw())));

/** In bulk, singly and by hand. */
function expectRollsAs(experiment, obvious, trials) {
  const expected = repeated(trials, obvious);
  expectAlike(inBulk(experiment, trials), expected);
  // A slow experiment has just been rolled singly, as that is how it splits.
  if (!experiment.slow)
    expectAlike(
      repeated(trials, () => experiment.valueOf(experiment.once(roller))),
      expected,
    );
  expectAlike(
    repeated(trials, () => experiment.told(roller).value),
    expected,
  );
}

const SIDES = fc.constantFrom(
  3,
  4,
  6,
  8,
  10,
  10,
  12,
  20,
  100,
  300,
  [-1, 0, 1],
  [0, 1, 1, 3, 7, 9, 12],
);

test("generated rolls and readings come out as the slow roller's do", () => {
  let byKernels = 0;
  const property = fc.property(anyRoll(9, SIDES), anyReadings, (roll, readings) => {
    const experiment = readRoll(rollFrom(roll), readings.map(readingFrom));
    const obvious = () => {
      const hand = slow(roll);
      return readings.map((reading) => read(hand, reading));
    };
    expectRollsAs(experiment, obvious, 3001);
    byKernels += Number(experiment.bulk !== undefined);
  });
  fc.assert(property, { seed: 15, numRuns: 200, endOnFailure: true });
  expect(byKernels).toBeGreaterThan(140);
});

test("the kernels fit the exact odds of generated rolls, over 300,000 trials each", () => {
  const property = fc.property(anyRoll(6, SIDES), anyReadings, (roll, readings) => {
    const experiment = readRoll(rollFrom(roll), readings.map(readingFrom));
    const odds = experiment.bulk && experiment.odds(3e7);
    fc.pre(odds !== undefined);
    const expected = odds.results.map((result, index) => [
      String(experiment.valueOf(result)),
      odds.chances[index] * 3e5,
    ]);
    const [seen, possible] = [inBulk(experiment, 3e5), new Map(expected)];
    expect([...seen.keys()].filter((value) => !possible.has(value))).toEqual([]);
    expectFit(seen, possible);
  });
  fc.assert(property, { seed: 16, numRuns: 200, endOnFailure: true });
});

const best = (roll, keep) => () =>
  total(slow({ count: roll, sides: 10, options: { compound: true, keepHighest: keep } }));

function slowPool(howMany, difficulty, tens) {
  const first = slow({ count: howMany, sides: 10 });
  const tensIn = (hand) => hand.filter((face) => face === 10).length;
  const added =
    tens === "again" ? slow({ count: tensIn(first), sides: 10, options: { explode: true } }) : [];
  const hits = [...first, ...added].filter((face) => face >= difficulty).length;
  return [
    hits + (tens === "double" ? tensIn(first) : 0),
    first.filter((face) => face === 1).length,
  ];
}

test.each([
  ["16k4", rollKeepTotal(16, 4), best(16, 4), 40_003],
  ["250k25, whose totals pass a byte", rollKeepTotal(250, 25), best(250, 25), 4000],
  [
    "7k3 against 25",
    meets(dice(7, 10, { compound: true, keepHighest: 3 }), 25),
    () => best(7, 3)() >= 25,
    40_000,
  ],
  [
    "4dF against 0",
    meets(dice(4, [-1, 0, 1]), 0),
    () => total(slow({ count: 4, sides: [-1, 0, 1] })) >= 0,
    40_000,
  ],
  ...TENS.map((tens) => [
    `a pool of 6, tens ${tens}`,
    poolOf(6, 8, tens),
    () => slowPool(6, 8, tens),
    40_000,
  ]),
  ["a pool of 60, tens again", poolOf(60, 2, "again"), () => slowPool(60, 2, "again"), 6000],
  [
    "300d2, too many for the kernels",
    sumOf(300, 2),
    () => total(slow({ count: 300, sides: 2 })),
    3000,
  ],
  ["the faces of 4d6", eachFaceOf(4, 6), () => slow({ count: 4, sides: 6 }), 40_000],
  [
    "the faces of 5d10, which need more than 16 bits",
    eachFaceOf(5, 10),
    () => slow({ count: 5, sides: 10 }),
    40_000,
  ],
])("%s comes out as the slow roller's does", (_name, experiment, obvious, trials) => {
  expectRollsAs(experiment, obvious, trials);
});

test("the chi-squared test can tell one die too few", () => {
  expect(
    likeness(inBulk(rollKeepTotal(16, 4), 50_000), inBulk(rollKeepTotal(15, 4), 50_000)),
  ).toBeLessThan(1e-9);
});

test.each([3, 6, 7, 10, 100, 255])(
  "no face of a d%i is favoured, over 200 million rolls",
  (sides) => {
    const faces = Array.from({ length: sides }, (_, index) => [index + 1, 2e8 / sides]);
    expectFit(inBulk(sumOf(1, sides), 2e8, Number), new Map(faces));
  },
);

test("an exploding d10 is fair at every depth, over 200 million rolls", () => {
  const seen = inBulk(rollKeepTotal(1, 1), 2e8, Number);
  const values = Array.from({ length: 200 }, (_, value) => value).filter((value) => value % 10 > 0);
  expectFit(seen, new Map(values.map((value) => [value, 2e8 * 0.1 ** Math.ceil(value / 10)])));
  expect(Math.max(...seen.keys())).toBeGreaterThan(70);
});

test("the trials of a table are independent of each other", () => {
  const { kernel } = seeded();
  const { bulk } = readRoll(dice(1, 6), [sum()]);
  const blocks = 500;
  const alike = Array(65).fill(0);
  for (let block = 0; block < blocks; block++) {
    bulk.rollNarrow(kernel, 2048);
    for (let lag = 1; lag <= 64; lag++) {
      for (let i = 0; i < 1980; i++)
        alike[lag] += Number(kernel.results[i] === kernel.results[i + lag]);
    }
  }
  const pairs = blocks * 1980;
  for (const times of alike.slice(1))
    expect(Math.abs(times - pairs / 6)).toBeLessThan(SIGMAS * Math.sqrt((pairs * 5) / 36));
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
])("%i tries at %f follow the binomial distribution, in bulk and singly", (tries, chance) => {
  const trials = 500_000;
  const odds = [...binomialOdds(tries, chance)].map((each, many) => [many, each * trials]);
  const expected = new Map(odds.filter(([, each]) => each > 1e-9));
  const experiment = count(tries, chance, tries);
  expectFit(inBulk(experiment, trials, Number), expected);
  expectFit(tally(Array.from({ length: trials }, () => experiment.once(roller))), expected);
});
