import { readFileSync } from "node:fs";
import { run, toJson, toTable } from "ritual-odds";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { SIGMAS, standardError } from "../support/statistics.js";

// What users have stored must go on working, so these two fixtures are never edited. If the
// simulator's dice are changed on purpose, only the last test is updated, with a changelog entry.
const scenario = readFileSync("test/fixtures/format-1.yaml", "utf8");
const stored = JSON.parse(readFileSync("test/fixtures/format-1.json", "utf8"));

test("a stored scenario file still runs, and its result has every field that it had", async () => {
  const shape = (value) =>
    typeof value === "object"
      ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, shape(each)]))
      : typeof value;
  const { glossary, ...promised } = shape(stored);
  expect(shape(JSON.parse(toJson(await run(scenario))))).toMatchObject(promised);
});

test("a stored result still opens", async () => {
  expect(await toTable(stored, "text")).toMatch(/novices +\d+\.\d% +×/);
});

test("a stored scenario's cells have the odds that were stored", async () => {
  const { cells } = await run({ ...parse(scenario), engine: "exact" });
  expect(cells.map(({ status, facts }) => [status, facts])).toEqual(
    stored.cells.map(({ status, facts }) => [status, facts]),
  );
  for (const [index, { measures = {} }] of stored.cells.entries()) {
    for (const [name, estimate] of Object.entries(measures)) {
      const gap = Math.abs(estimate.value - cells[index].measures[name].value);
      expect(gap, name).toBeLessThan(SIGMAS * standardError(estimate));
    }
  }
});

// A change here is a change to the numbers that every seed gives, and goes in the changelog.
test("a seed gives the numbers that it gave", async () => {
  const hits = async (system, set) => {
    const [{ measures }] = (await run({ system, set, trials: 100_000, seed: 7 })).cells;
    return Math.round(Object.values(measures)[0].value * 100_000);
  };
  expect({
    rokugan: await hits("rokugan", { distraction: "2%" }),
    demon: await hits("demon", { tens: "again", modifier: 4 }),
    ceremony: await hits("ceremony", { skill: 8 }),
    upkeep: await hits("ceremony-upkeep", { method: "tended", attendance: "30%", days: 20 }),
  }).toMatchInlineSnapshot(`
    {
      "ceremony": 83586,
      "demon": 84397,
      "rokugan": 32414,
      "upkeep": 66731,
    }
  `);
});
