import fc from "fast-check";
import { expect, test } from "vitest";

import { run } from "../../src/index.js";
import { sourceOf } from "../../src/language/source.js";
import { parseFile } from "../../src/language/syntax/file.js";
import { playEveryWay } from "../language/interpreter.js";
import { programs } from "../language/programs.js";
import { expectCoverage, SIGMAS, standardError } from "../support/statistics.js";
import { oneWorker } from "../support/workers.js";

const cellOf = async (question) => (await run(question, oneWorker)).cells[0];

const CONDITIONS = [
  ["success", ({ success }) => success],
  ["not success", ({ success }) => !success],
  ["left >= 5", ({ left }) => left >= 5],
  ["failure or left < n + 1", ({ failure, left = 0 }) => failure || left < 3],
];

test("the exact figures are those of every way to play a program that meets the condition", async () => {
  const compared = { met: 0, impossible: 0 };
  const property = fc.asyncProperty(
    programs,
    fc.constantFrom(...CONDITIONS),
    async (text, [when, holds]) => {
      const file = parseFile(sourceOf(text, "generated"));
      const sums = playEveryWay(file, { n: 2, p: 0.3 }, 600, (scores) =>
        holds(scores) ? { ...scores, when: 1, [`left=${scores.left ?? 0}`]: 1 } : {},
      );
      if (!sums) return;
      const cell = await cellOf({ rules: text, when, engine: "exact", distribution: true });
      expect(cell.when.value).toBeCloseTo(sums.when ?? 0, 10);
      compared[sums.when ? "met" : "impossible"]++;
      if (!sums.when) return void expect([cell.unmet, cell.measures]).toEqual(["impossible", {}]);
      for (const [name, { value }] of Object.entries(cell.measures))
        expect(value, name).toBeCloseTo((sums[name] ?? 0) / sums.when, 9);
      for (const [value, chance] of cell.measures.left.distribution)
        expect(chance).toBeCloseTo(sums[`left=${value}`] / sums.when, 9);
    },
  );
  await fc.assert(property, { seed: 25, numRuns: 200 });
  expect(compared.met).toBeGreaterThan(50);
  expect(compared.impossible).toBeGreaterThan(5);
});

test("a loop is conditioned as a whole: a fair game that is won took (N² − n²)/3 bets", async () => {
  const rules = `coins = 3
while coins > 0 and coins < 10:
  coins += if d2 = 1 then 1 else -1
  add 1 to bets
if coins = 10: end won
end ruined`;
  const { when, measures } = await cellOf({ rules, when: "won", engine: "exact" });
  expect(when.value).toBeCloseTo(0.3, 10);
  expect(measures.bets.value).toBeCloseTo(91 / 3, 8);
});

test.each([
  [{ system: "rokugan", set: { distraction: "5%" }, when: "backlash" }],
  [{ system: "rokugan", set: { distraction: "5%" }, when: "wounds >= 20 and not collapse" }],
  [{ system: "demon", when: "successes >= 4" }],
  [{ system: "ceremony", when: "not success" }],
  [{ roll: "4d6!", measures: "odd = total > 2 * floor(total / 2)", when: "odd and total > 20" }],
])("the engines agree on %j", async (question) => {
  const [exact, rolled] = await Promise.all(
    ["exact", "simulate"].map((engine) => cellOf({ ...question, engine, trials: 200_000 })),
  );
  expect(rolled.met / rolled.trials).toBe(rolled.when.value);
  for (const [name, estimate] of Object.entries({ ...rolled.measures, when: rolled.when })) {
    const { value } = exact.measures[name] ?? exact.when;
    expect(Math.abs(estimate.value - value), name).toBeLessThanOrEqual(
      SIGMAS * standardError(estimate) + 1e-9,
    );
  }
});

test.each([
  ["common", "total >= 10", 1000],
  ["rare", "total >= 16", 4000],
])("intervals under a %s condition hold the truth 95 times in 100", async (_, when, trials) => {
  const question = { roll: "3d6", measures: "odd = total > 2 * floor(total / 2)", when };
  const exact = await cellOf({ ...question, engine: "exact" });
  const covered = { when: [], odd: [], total: [] };
  for (let seed = 1; seed <= 500; seed++) {
    const cell = await cellOf({ ...question, engine: "simulate", trials, seed });
    for (const [name, all] of Object.entries(covered)) {
      const { low, high } = cell.measures[name] ?? cell.when;
      const { value } = exact.measures[name] ?? exact.when;
      all.push(low <= value && value <= high);
    }
  }
  for (const all of Object.values(covered)) expectCoverage(all);
});

test("a mean's interval stays honest when only a few trials meet the condition", async () => {
  const question = { roll: "3d10!", when: "total >= 50" };
  const { value } = (await cellOf({ ...question, engine: "exact" })).measures.total;
  const covered = [];
  for (let seed = 1; seed <= 300; seed++) {
    const { total } = (await cellOf({ ...question, engine: "simulate", trials: 1000, seed }))
      .measures;
    if (total) covered.push(total.low <= value && value <= total.high);
  }
  expect(covered.length).toBeGreaterThan(200);
  expect(covered.filter(Boolean).length / covered.length).toBeGreaterThan(0.95);
});

test("a precision is reached by the trials that meet the condition", async () => {
  const cell = await cellOf({
    roll: "3d6",
    measures: "top = total >= 17",
    when: "total >= 16",
    engine: "simulate",
    precision: "0.5%",
  });
  const { low, high } = cell.measures.top;
  expect(high - low).toBeLessThanOrEqual(0.01);
  expect(cell.met).toBeGreaterThan(36_000);
  expect(cell.met).toBeLessThan(45_000);
});

test("a precision does not wait for ever on a condition that never comes", async () => {
  const cell = await cellOf({
    roll: "3d6",
    when: "total > 18",
    engine: "simulate",
    precision: "1%",
  });
  expect(cell).toMatchObject({ met: 0, unmet: "unseen", trials: 2 ** 20 });
});

test("impossible, unseen and too rare are different claims", async () => {
  const unmet = async (roll, when, engine, more = {}) =>
    (await run({ roll, when, engine, trials: 1000 }, { ...oneWorker, ...more })).cells[0].unmet;
  expect(await unmet("3d6", "total > 18", "exact")).toBe("impossible");
  expect(await unmet("3d6", "total > 18", "simulate")).toBe("unseen");
  expect(await unmet("3d6", "total > 18", "simulate", { check: true })).toBe("impossible");
  expect(await unmet("12d6", "total = 72", "simulate", { check: true })).toBe("unseen");
  expect(await unmet("12d6", "total = 72", "exact")).toBeUndefined();
  expect(await unmet("d6!", "total > 500", "exact")).toBe("too rare");
});

test("what the condition names is certain, even in a simulation", async () => {
  const { measures } = await cellOf({
    system: "rokugan",
    set: { distraction: "5%" },
    when: "failure and not backlash",
    trials: 1000,
  });
  expect(measures.failure).toMatchObject({ value: 1, certain: true });
  expect(measures.success).toMatchObject({ value: 0, certain: true });
  expect(measures.backlash).toMatchObject({ value: 0, certain: true });
});
