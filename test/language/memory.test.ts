import { expect, test } from "vitest";
import { cacheGeneration } from "../../src/dice/experiments/cache.js";
import { ReadRoll } from "../../src/dice/experiments/read-roll.js";
import { chainOf } from "../../src/engine/chain/index.js";
import { Positions } from "../../src/engine/chain/positions.js";
import { compileRules } from "../../src/language/index.js";
import { situationOf } from "../../src/systems/situation.js";
import { simulated } from "./support.js";

/** Every die is remembered, as the face to count is rolled afterwards, and no hand comes up twice. */
const HAND = "r = 100d100\nx = d100\nadd count(r, >= x) to total\n";
const simulate = (rules, trials) => simulated(compileRules(rules), {}, trials);
/** A copy of a system is not compiled, so its trials are pooled. */
const pooled = (rules, trials) => simulated({ ...compileRules(rules) }, {}, trials);

test("rolls that never repeat are let go, and the mean is still right", async () => {
  const before = cacheGeneration();
  const { value, low, high } = (await pooled(HAND, 100_000)).total;
  expect(cacheGeneration()).toBeGreaterThan(before);
  expect(Math.abs(value - 50.5)).toBeLessThan(high - low);
});

test("trials that are played one by one keep none of their rolls", async () => {
  const before = ReadRoll.numbersStored;
  await pooled(`repeat 50:\n${HAND.replace(/^(?=.)/gm, "  ")}`, 200);
  // Only the first of each trial's 50 hands is rolled together with the others'.
  expect(ReadRoll.numbersStored - before).toBeLessThan(5 * 200 * 100);
});

test("a trial that remembers more than its limit is refused, with the line", async () => {
  const names = ["a", "b", "c", "e", "f"];
  const counts = names.map((name) => `count(${name}, >= x)`).join(" + ");
  const rules = `${names.map((name) => `${name} = 100d100`).join("\n")}\nx = d100\nadd ${counts} to total`;
  await expect(simulate(rules, 10)).rejects.toMatchObject({
    line: 6,
    problem: expect.stringContaining("more than 500 numbers and dice"),
  });
});

test("a chain keeps the positions of only a few choices of tallies", () => {
  const system = compileRules(Array.from({ length: 20 }, (_, i) => `add d6 to t${i}`).join("\n"));
  const chain = chainOf(situationOf(system, {}));
  const all = Array.from({ length: 20 }, (_, tally) => Positions.of(chain, [tally]));
  expect(Positions.of(chain, [19])).toBe(all[19]);
  expect(Positions.of(chain, [0])).not.toBe(all[0]);
});
