import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { run } from "../../dist/index.js";

const between = (min, max) => fc.integer({ min, max });
const cellOf = async (system, set) => (await run({ system, set, engine: "exact" })).cells[0];

const HEARTS = [
  [
    "rokugan-ritual",
    "rokugan",
    {
      ring: between(1, 6),
      insight: between(1, 4),
      willpower: between(1, 5),
      participants: between(1, 6),
      "helper-ring": between(1, 6),
      "helper-willpower": between(1, 4),
      mastery: between(1, 6),
      distraction: fc.constantFrom("0", "2%", "30%"),
      "break-tn": between(0, 8),
    },
  ],
  [
    "demon-ritual",
    "demon",
    {
      faith: between(1, 10),
      lore: between(2, 5),
      rank: between(1, 5),
      modifier: between(-4, 10),
      needed: between(1, 4),
      sigil: between(0, 2),
    },
  ],
  [
    "ceremony-rite",
    "ceremony",
    {
      magery: between(1, 6),
      skill: between(3, 16),
      dice: between(1, 7),
      qp: between(0, 8),
      congregation: fc.oneof(fc.constant(0), between(0, 60)),
      attempts: between(1, 5),
    },
  ],
];

test.each(HEARTS)("%s has the odds of %s", async (example, system, values) => {
  await fc.assert(
    fc.asyncProperty(fc.record(values), async (set) => {
      const [copy, builtIn] = [await cellOf(example, set), await cellOf(system, set)];
      expect(copy.status).toBe(builtIn.status);
      for (const [name, { value }] of Object.entries(copy.measures ?? {}))
        expect(value, name).toBeCloseTo(builtIn.measures[name].value, 8);
    }),
    { seed: 14, numRuns: 25, examples: [[{}]] },
  );
});

const ruleFiles = readdirSync("examples").filter((name) => name.endsWith(".rules"));

test.each(ruleFiles)("%s is short, and both engines agree on it", async (file) => {
  expect(readFileSync(`examples/${file}`, "utf8").split("\n").length).toBeLessThanOrEqual(40);
  const system = file.replace(".rules", "");
  const [computed, { cells }] = [await cellOf(system), await run({ system, trials: "20k" })];
  for (const [name, { value, low, high }] of Object.entries(cells[0].measures)) {
    // The interval is four standard errors wide.
    const error = Math.abs(value - computed.measures[name].value);
    expect(error, name).toBeLessThanOrEqual(high - low + 1e-9);
  }
});

test("the examples have the odds that can be worked out by hand", async () => {
  const odds = async (system, set, name) => (await cellOf(system, set)).measures[name].value;
  const even = await cellOf("rokugan-contested");
  expect(even.measures.win.value).toBeCloseTo(even.measures.lose.value, 9);
  expect(await odds("blades-group-action", {}, "success")).toBeCloseTo(1 - (5 / 6) ** 6, 12);
  const alone = { helpers: 0, needed: 2, strikes: 1, bonus: 0, dc: 11 };
  expect(await odds("d20-skill-challenge", alone, "success")).toBeCloseTo(0.25, 12);
  const once = { helpers: 0, needed: 1, rounds: 1, modifier: 0 };
  expect(await odds("savage-dramatic-task", once, "success")).toBeCloseTo(13 / 16, 9);
  const single = { dice: 1, "rival-dice": 1 };
  expect(await odds("demon-resisted", single, "success")).toBeCloseTo(0.25, 12);
  const twice = { dice: 1, needed: 2, tries: 2 };
  expect(await odds("demon-extended", twice, "success")).toBeCloseTo(0.16, 12);
  expect(await odds("ceremony-resisted", { skill: 40 }, "success")).toBeCloseTo(212 / 216, 12);
});
