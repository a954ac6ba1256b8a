// The WebAssembly player as the simulator uses it: its odds, its seeds, its faults and its limits.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Roller } from "../../src/dice/roller.js";
import { addBins, addValues, momentsOf } from "../../src/engine/counts.js";
import { withBestPlay } from "../../src/engine/play/plan.js";
import { simulatedOddsOf } from "../../src/engine/simulation/intervals.js";
import { Simulator } from "../../src/engine/simulation/simulator.js";
import { run } from "../../src/index.js";
import { compileRoll, compileRules } from "../../src/language/index.js";
import { situationOf } from "../../src/systems/situation.js";
import { program } from "../support/programs.js";
import { expectFit, SIGMAS, standardError } from "../support/statistics.js";
import { loopingPrograms, programs } from "./programs.js";
import { replay } from "./replay.js";
import { cellsOf, measuresOf } from "./support.js";

const roller = new Roller();
const CHUNK = 131_072;

function simulatorOf(system, given = {}, trials = CHUNK) {
  return new Simulator(
    withBestPlay(situationOf(system, given)),
    { seed: 1, trials, distribution: true },
    roller,
  );
}

/** The counts of trials that are played one by one, however well they would pool. */
function played(system, trials, given = {}) {
  const simulator = simulatorOf(system, given, trials);
  simulator.method = system.states.player(system);
  for (let chunk = 0; chunk * CHUNK < trials; chunk++) simulator.roll(chunk);
  return simulator.collect(true);
}

test("on generated programs, it agrees with the exact engine", async () => {
  const property = fc.asyncProperty(fc.oneof(programs, loopingPrograms), async (text) => {
    const system = compileRules(text);
    const { measures } = simulatedOddsOf(system, played(system, 30_000));
    for (const [name, { value }] of Object.entries(await measuresOf(system)))
      expect(Math.abs(measures[name].value - value), name).toBeLessThan(
        SIGMAS * standardError(measures[name]) + 1e-9,
      );
  });
  await fc.assert(property, { seed: 24, numRuns: 30, endOnFailure: true });
});

test.each([
  ..."d2 d3 d6 d7 d10 d20 d100 d127 d128 d255 d256 d1000 d10000".split(" "),
  ..."11d6 3d300 4dF 3d{0,1,1,5} 3d6!kh2 5k3 4d6rr1dl1 9d8ro<=2kl3 6d20kh3".split(" "),
  "10 * d6 + d6",
  "d(d6)",
  "(d4)d(d40 + 100)",
  "matches(7d6)",
  "count(12d10!>=9, >= 8)",
  "chance(1/3) + 2 * chance(d4 / 5)",
  "chance(0.00001) + chance(0.00002) + chance(0.000014) + 4 * chance(0.99999)",
  // More kinds of die than there are trays.
  Array.from({ length: 14 }, (_, index) => `d${index + 2}`).join(" + "),
])("%s has its exact distribution", async (formula) => {
  const [system, trials] = [compileRoll([formula]), 30 * CHUNK];
  const { distribution } = (await measuresOf(system, {}, { distribution: true })).total;
  const expected = new Map(distribution.map(([value, chance]) => [value, chance * trials]));
  expectFit(played(system, trials).tallies[0].histogram, expected);
});

test.each([
  ["pig", { goal: 30 }],
  ["five-alike", {}],
])("with the best play of %s, it agrees with the exact engine", async (name, given) => {
  const system = compileRules(program(name));
  const { measures } = simulatedOddsOf(system, played(system, 200_000, given));
  for (const [measure, { value }] of Object.entries(await measuresOf(system, given)))
    expect(Math.abs(measures[measure].value - value), measure).toBeLessThan(
      SIGMAS * standardError(measures[measure]) + 1e-9,
    );
});

test("long trials, which are played again when a tray runs out, are as likely as ever", () => {
  const system = compileRules("while chance(99.9%):\n  add 1 to passes\n  add 40d6 to total");
  const { passes, total } = simulatedOddsOf(system, played(system, 8000)).measures;
  expect(Math.abs(passes.value - 999)).toBeLessThan((SIGMAS * 1000) / Math.sqrt(8000));
  expect(total.value / passes.value).toBeCloseTo(140, 1);
});

test("a trial with more dice than a tray holds is finished by the interpreter", () => {
  const system = compileRules("repeat 8400: add 250d2 to total");
  const { trials, tallies } = played(system, 1);
  expect(trials).toBe(1);
  expect(Math.abs(Number(tallies[0].sum) - 3_150_000)).toBeLessThan(SIGMAS * Math.sqrt(525_000));
});

test("tallies add up exactly, whatever their size", () => {
  const values = fc.array(fc.oneof(fc.integer(), fc.maxSafeInteger(), fc.nat(9)), {
    maxLength: 99,
  });
  const bins = fc.array(fc.nat(600), { maxLength: 99 });
  const property = fc.property(values, bins, fc.integer(), (listed, counts, least) => {
    const [tally, all] = [momentsOf(new Map(), true), new Map()];
    addValues(tally, Float64Array.from(listed));
    addBins(tally, least, Int32Array.from(counts));
    const pairs = [...listed.map((value) => [value, 1]), ...counts.map((n, i) => [least + i, n])];
    for (const [value, n] of pairs) if (n > 0) all.set(value, (all.get(value) ?? 0) + n);
    expect(tally).toEqual(momentsOf(all, true));
  });
  fc.assert(property, { seed: 24 });
});

describe("a fault that few trials meet has its line and values", () => {
  test.each([
    ["add 6 / (x - 1) * 0 to total", /line 2.*divides by 0, where x is 1/],
    ["add (x - 2)d6 * 0 + 1 to total", /line 2.*number of dice must be at least 0, not -1/],
    ["add d(x - 1) to total", /line 2.*sides must be at least 1, not 0/],
    ["add d(x)! to total", /line 2.*Its numbers came to 1, 1/],
    ["if chance(2 / x): mark seen", /line 2.*not 200%/],
    ["add min(1, x / 2) to total", /line 2.*whole number, not 0.5, where x is 1/],
    ["add 1000000002 - x to total", /line 2.*at most 1,000,000,000/],
    ["if 1000000000000 * (1002 - x) > 5: mark seen", /line 2.*15 digits, where x is 1/],
    ["y = 2 * 499999999999999\nif y + 3 - min(x, 2) > y: mark seen", /line 3.*15 digits/],
    ["while x = 1: add d6 to total", /line 2.*still in this loop after 200,000/],
    ["repeat x - 2: add 1 to total", /line 2.*at least 0, not .1, where x is 1/],
    [
      "h = (if x = 1 then 501 else 5)d6\nrepeat 2: add highest(h, d6) to total",
      /line 3.*more than 500/,
    ],
  ])("%s", (lines, message) => {
    const system = compileRules(`x = max(1, min(500, 2 * d100 - 1))\n${lines}`);
    expect(() => played(system, 3000)).toThrow(message);
  });

  test("but not if its value is never used", () => {
    const text = "x = d6 - 1\ny = d6\nif x > 0 and d6 > 12 / x: mark seen\nadd y to total";
    expect(replay(compileRules(text), {}, 100).finished).toBe(100);
  });
});

test("a loop is not taken for endless on account of rolls that it never makes", () => {
  const text =
    "t = d6\nrepeat 600:\n  repeat 600:\n    if t > 0: t += 1\n    else: t = d6\nadd t to total";
  expect(replay(compileRules(text), {}, 1).finished).toBe(1);
});

test.each([
  ["999999999999990 - 2.5 - 999999999999987 = 0.5"],
  ["(140 + d2) * 0.1 - 14 + 0.7 > 0.79"],
])("%s, as on paper", (formula) => {
  expect(played(compileRoll([formula]), 100).hits).toEqual([100, 0]);
});

test.each([
  ["bench/coven.rules", true],
  ["examples/retired/rokugan-ritual.rules", true],
  ["examples/savage-dramatic-task.rules", true],
  ["bench/duel.rules", false],
  ["bench/choir-by-habit.rules", false],
])("whether the trials of %s are pooled: %s", (file, pools) => {
  const simulator = simulatorOf(compileRules(readFileSync(file, "utf8")));
  simulator.roll(0);
  expect(simulator.method === "pooled").toBe(pools);
});

test("a seed's numbers are the same on this thread, on 1 or 3 workers, and in a sweep", async () => {
  const rules = readFileSync("bench/choir-by-habit.rules", "utf8");
  // Enough for the later chunks to have a player of their own.
  const question = { engine: "simulate", trials: 20 * CHUNK + 5, seed: 7 };
  const [{ measures }] = await cellsOf({ system: compileRules(rules), ...question });
  for (const workers of [1, 3])
    expect((await run({ rules, ...question }, { workers })).cells[0].measures).toEqual(measures);
  const { cells } = await run({ rules, ...question, sweep: { voice: "3..4" } }, { workers: 2 });
  expect(cells[1].measures).toEqual(measures);
});
