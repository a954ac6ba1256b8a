import { readFileSync } from "node:fs";
import { run, toJson, toTable } from "ritual-odds";
import { expect, test } from "vitest";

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

test("a seed still gives the same numbers", async () => {
  // A mean's interval is a matter of method and not of dice.
  const rolled = (measures) =>
    Object.entries(measures).map(([name, estimate]) => [
      name,
      /wounds/.test(name) ? estimate.value : estimate,
    ]);
  const numbers = ({ cells }) =>
    cells.map(({ status, trials, facts, measures = {} }) => ({
      status,
      trials,
      facts,
      measures: rolled(measures),
    }));
  expect(numbers(await run(scenario))).toMatchObject(numbers(stored));
});
