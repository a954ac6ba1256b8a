import { run } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { Roller } from "../../src/dice/roller.js";
import { merge, momentsOf } from "../../src/engine/counts.js";
import { difference, margin, meanInterval, wilson } from "../../src/engine/simulation/intervals.js";
import { Simulator } from "../../src/engine/simulation/simulator.js";
import { defineSystem } from "../../src/systems/define.js";
import { situationOf } from "../../src/systems/situation.js";
import { expectCoverage, SIGMAS, standardError } from "../support/statistics.js";
import { oneWorker } from "../support/workers.js";

const CHUNK = 131_072;
const ritual = {
  system: "rokugan",
  set: { ring: 5, insight: 3, participants: 5, "helper-ring": 4, mastery: 6, distraction: "2%" },
};
const year = {
  system: "ceremony-upkeep",
  set: { method: "tended", order: 30, attendance: "60%", days: 40 },
};
const crowded = {
  system: "rokugan",
  set: {
    ring: 10,
    insight: 10,
    willpower: 8,
    mastery: 10,
    "break-tn": 2,
    distraction: "3%",
    roster: "1/1 2/4 3/7 4/9 5/3 6/6 7/9 8/2 9/5 2/2",
  },
};

const contains = ({ low, high }, truth) => low <= truth && truth <= high;

describe("a cell's numbers", () => {
  test.each([
    ["a sweep", { ...ritual, sweep: { bonus: "0..4" }, trials: 300_001, distribution: true }],
    ["long trials that do not pool", { ...year, trials: 33_000 }],
    ["many unlike helpers", { ...crowded, trials: 140_000 }],
    ["a run to a precision", { ...ritual, sweep: { bonus: "-30, 0, 30" }, precision: "0.1%" }],
  ])("are the same on 1 and 3 workers, and with none: %s", async (_name, question) => {
    const one = await run(question, { workers: 1 });
    expect(await run(question, { workers: 3 })).toEqual(one);
    expect(await run(question)).toEqual(one);
  });

  test("do not depend on the sweep, or on whether defaults are spelt out", async () => {
    const { cells } = await run({ ...ritual, sweep: { willpower: "2..4" }, trials: 70_000 });
    expect((await run({ ...ritual, trials: 70_000 })).cells[0]).toEqual(cells[1]);
    expect(
      (await run({ system: "rokugan", set: cells[1].params, trials: 70_000 })).cells[0],
    ).toEqual(cells[1]);
  });

  test("depend on the seed, and on every chunk being new", async () => {
    const success = async (settings) =>
      (await run({ ...ritual, ...settings })).cells[0].measures.success.value;
    const values = [
      await success({ trials: CHUNK }),
      await success({ trials: CHUNK, seed: 2 }),
      await success({ trials: 2 * CHUNK }),
    ];
    expect(new Set(values).size).toBe(3);
  });

  test.each([1, 15, CHUNK - 1, CHUNK + 1])("rest on exactly %i trials", async (trials) => {
    const [cell] = (await run({ ...ritual, trials })).cells;
    expect(cell.trials).toBe(trials);
    const counts = ["success", "failure", "collapse", "interrupted"].map((name) =>
      Math.round(cell.measures[name].value * trials),
    );
    expect(counts.reduce((sum, count) => sum + count)).toBe(trials);
  });
});

/** One situation many times over, as cells that differ only in a parameter with no effect on the odds. */
async function repeats(question, idle, settings) {
  const truth = (await run({ ...question, engine: "exact" })).cells[0].measures;
  const { cells } = await run({ ...question, sweep: idle, ...settings }, oneWorker);
  return {
    cells,
    covered: (name) => cells.map(({ measures }) => contains(measures[name], truth[name].value)),
  };
}

describe("intervals", () => {
  test("a difference is lowest where the left is low and the right is high", () => {
    const [left, right] = [
      { value: 50, low: 47, high: 55 },
      { value: 20, low: 8, high: 24 },
    ];
    expect(difference(left, right, false)).toEqual({ value: 30, low: 25, high: 43 });
    expect(difference(left, right, true)).toEqual({ value: 30, low: 23, high: 47 });
  });

  test("cover the truth 95% of the time, for chances and for means", async () => {
    const { covered } = await repeats(ritual, { duration: "1..2000" }, { trials: 5000 });
    for (const name of ["success", "collapse", "backlash", "wounds", "leader-wounds"])
      expectCoverage(covered(name));
  });

  test("cover it in a long trial", async () => {
    const short = { ...year, set: { ...year.set, days: 5, congregation: 4 } };
    const { covered } = await repeats(short, { "minutes-per-die": "1..800" }, { trials: 3000 });
    for (const name of ["unbroken", "covered", "qp-spent"]) expectCoverage(covered(name));
  });

  test("still cover it when a precision decides where to stop", async () => {
    const question = { system: "demon", set: { modifier: 4 } };
    // The hardest case: a precision that one chunk reaches only when the dice fall one way.
    const { value } = (await run({ ...question, engine: "exact" })).cells[0].measures.success;
    const precision = margin(wilson(value * CHUNK, CHUNK));
    const { cells, covered } = await repeats(question, { minutes: "10..2009" }, { precision });
    expect(new Set(cells.map(({ trials }) => trials)).size).toBeGreaterThan(1);
    for (const name of ["success", "botch", "successes"]) expectCoverage(covered(name));
  });

  test("are Wilson's, and are not empty when nothing was seen", () => {
    expect(wilson(81, 263).low).toBeCloseTo(0.2553, 4);
    expect(wilson(81, 263).high).toBeCloseTo(0.3662, 4);
    expect(wilson(0, 20)).toEqual({ value: 0, low: 0, high: expect.closeTo(0.1611, 4) });
    expect(meanInterval(momentsOf(new Map([[0, 1000]]), false), 1000).high).toBeGreaterThan(0.003);
  });

  test("keep their width where sums of squares pass 2^53", () => {
    const half = (value) => ({
      trials: 5e11,
      hits: [],
      tallies: [momentsOf(new Map([[value, 5e11]]), false)],
    });
    const { value, high } = meanInterval(
      merge(half(700_000_000), half(700_000_002)).tallies[0],
      1e12,
    );
    expect(value).toBeCloseTo(700_000_001, 5);
    expect(high - value).toBeCloseTo(1.96e-6, 6);
  });
});

describe("a precision", () => {
  test("is met by every chance, sooner in easy cells, and equals that many trials", async () => {
    const { cells } = await run({
      system: "roll-keep",
      sweep: { tn: [20, 60] },
      precision: "0.05%",
    });
    expect(cells[1].trials * 10).toBeLessThan(cells[0].trials);
    for (const cell of cells) {
      const { value, low, high } = cell.measures.success;
      expect(Math.max(high - value, value - low)).toBeLessThanOrEqual(0.0005);
      expect(
        (await run({ system: "roll-keep", set: cell.params, trials: cell.trials })).cells[0],
      ).toEqual(cell);
    }
    const fewer = await run({ system: "roll-keep", trials: cells[0].trials - CHUNK });
    const { value, high } = fewer.cells[0].measures.success;
    expect(high - value).toBeGreaterThan(0.0005);
  });

  test("stops at the ceiling, and says so", async () => {
    const { cells, notes } = await run({ system: "pool", precision: "0.001%", trials: 100_000 });
    expect(cells[0]).toMatchObject({ trials: 100_000, capped: true });
    expect(notes).toEqual([expect.stringContaining("ceiling of 100,000")]);
  });
});

test("the largest legal roster simulates, and the exact engine refuses it", async () => {
  const roster = Array.from(
    { length: 19 },
    (_, index) => `${1 + (index % 10)}/${index < 10 ? 3 : 4}`,
  ).join(" ");
  const question = { system: "rokugan", set: { ...crowded.set, "break-tn": 1, roster } };
  const { interrupted, collapse } = (await run({ ...question, trials: 100_000 }, oneWorker))
    .cells[0].measures;
  expect(Math.abs(interrupted.value - (1 - 0.97 ** 10))).toBeLessThan(
    SIGMAS * standardError(interrupted) + collapse.high,
  );
  await expect(run({ ...question, engine: "exact" }, oneWorker)).rejects.toThrow(
    /too large for the exact engine.*--engine simulate/,
  );
});

test("pooled trials keep their states and scores when the chain fills and is begun again", () => {
  const system = defineSystem({
    name: "wander",
    title: "Wander",
    parameters: {},
    outcomes: { done: { label: "Done" } },
    tallies: { turns: { label: "Turns" }, mark: { label: "Mark" } },
    start: () => ({ turn: 0, mark: 0 }),
    turn(_, trial, state) {
      state.mark ||= trial.sum(1, 5000);
      trial.add.turns(1);
      if (++state.turn < 30) return undefined;
      trial.add.mark(state.mark);
      return "done";
    },
  });
  const situation = situationOf(system, {});
  const simulator = new Simulator(situation, { seed: 1, trials: CHUNK }, new Roller());
  const before = simulator.walk.chain.generation;
  simulator.roll(0);
  expect(simulator.walk.chain.generation).toBeGreaterThan(before);
  const { trials, tallies } = simulator.collect(false);
  expect([trials, tallies[0].min, tallies[0].max]).toEqual([CHUNK, 30, 30]);
  const error = 5000 / Math.sqrt(12 * CHUNK);
  expect(Math.abs(Number(tallies[1].sum) / CHUNK - 2500.5)).toBeLessThan(SIGMAS * error);
});

test("a run can be cancelled", async () => {
  const controller = new AbortController();
  const options = {
    signal: controller.signal,
    onProgress: ({ done }) => done > 0 && controller.abort(new Error("enough")),
  };
  await expect(run({ ...ritual, trials: 1e12 }, options)).rejects.toThrow("enough");
});
