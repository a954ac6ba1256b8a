// An interval holds the truth at least 95 times in 100, even when the dice seldom show what matters.
import { defineSystem, formatMeasure, run, whole } from "ritual-odds";
import { expect, test } from "vitest";
import { binomialOdds } from "../../src/dice/odds/binomial.js";
import { meanInterval, wilson } from "../../src/engine/simulation/intervals.js";
import { SIGMAS } from "../support/statistics.js";

const holds = ({ low, high }, truth) => low <= truth && truth <= high;
const TRIALS = 10_000;
/** Expected sightings, from almost never to dozens. */
const RATES = Array.from({ length: 90 }, (_, step) => 0.01 * 1.1 ** step);

/** The exact chance that an interval, made from so many sightings, holds the truth. */
function coverage(chance, intervalOf, truth) {
  return binomialOdds(TRIALS, chance).reduce(
    (all, each, seen) => all + (each > 0 && holds(intervalOf(seen), truth) ? each : 0),
    0,
  );
}

// Counts are whole, so no interval's coverage is 95% at every rate. These are its mean and its worst.
function expectNear95(coverages) {
  expect(coverages.reduce((all, each) => all + each) / coverages.length).toBeGreaterThan(0.95);
  expect(Math.min(...coverages)).toBeGreaterThan(0.92);
}

test("for a rare chance", () => {
  expectNear95(
    RATES.map((rate) => coverage(rate / TRIALS, (seen) => wilson(seen, TRIALS), rate / TRIALS)),
  );
});

test.each([
  ["gain", 0, 366],
  ["loss", 366, 0],
])("for a mean that one rare %s dominates", (_name, usual, rare) => {
  const intervalOf = (seen) => {
    const power = (exponent) =>
      BigInt(seen * rare ** exponent + (TRIALS - seen) * usual ** exponent);
    const values = seen > 0 ? [usual, rare] : [usual];
    return meanInterval(
      {
        sum: power(1),
        squares: power(2),
        min: Math.min(...values),
        max: Math.max(...values),
        range: [0, 366],
      },
      TRIALS,
    );
  };
  expectNear95(
    RATES.map((rate) =>
      coverage(rate / TRIALS, intervalOf, usual + ((rare - usual) * rate) / TRIALS),
    ),
  );
});

const jackpot = defineSystem({
  name: "jackpot",
  title: "Jackpot",
  parameters: { round: whole({ label: "Round", default: 1, min: 1, max: 999 }) },
  outcomes: { done: { label: "Done" } },
  tallies: { prize: { label: "Prize" } },
  turn(_p, trial) {
    trial.add.prize(trial.sum(1, 6) + (trial.chance(0.0005) ? 50_000 : 0));
    return "done";
  },
});

test.each([
  [
    "wounds",
    "rokugan",
    { ring: 5, participants: 7, distraction: "0.01%" },
    { duration: "1..300" },
    1000,
  ],
  [
    "covered",
    "ceremony-upkeep",
    { attendance: "55%", days: 30 },
    { "minutes-per-die": "1..300" },
    2000,
  ],
  ["prize", jackpot, {}, { round: "1..300" }, 1000],
])("for %s, over many runs", async (name, system, set, sweep, trials) => {
  const truth = (await run({ system, set, engine: "exact" })).cells[0].measures[name].value;
  const { cells } = await run({ system, set, sweep, trials });
  const share = cells.filter(({ measures }) => holds(measures[name], truth)).length / cells.length;
  expect(share).toBeGreaterThan(0.95 - SIGMAS * Math.sqrt((0.95 * 0.05) / cells.length));
});

test.each([
  ["covered", { system: "ceremony-upkeep", set: { attendance: "42%" }, seed: 3 }, 0.00145],
  [
    "wounds",
    { system: "rokugan", set: { ring: 5, participants: 7, distraction: "0.01%" }, trials: 100 },
    0.097,
  ],
])(
  "the bound printed for %s, which never came up, holds its true mean",
  async (name, question, truth) => {
    const result = await run(question);
    const printed = formatMeasure(result, result.cells[0], name);
    expect(printed).toMatch(/^</);
    expect(Number(printed.slice(1))).toBeGreaterThan(truth);
  },
);
