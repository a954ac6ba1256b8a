import fc from "fast-check";
import { parseHTML } from "linkedom";
import { run, toFigure, toReport, toTable, toText } from "ritual-odds";
import { expect, test } from "vitest";
import { apportioned, figureText, shown } from "../../src/analysis/figures/figure-text.js";
import { changeBetween } from "../../src/analysis/figures/noise.js";
import { wilson } from "../../src/engine/simulation/intervals.js";

const CHANCE = { name: "won", kind: "outcome", label: "Won" };
const MEAN = { name: "spent", kind: "tally", label: "Spent" };
const sampled = (value, low, high) => ({ value, low, high, sampled: true });

test("outcomes add up to 100%, each within its last digit and the first as it would be alone", () => {
  const weights = fc.array(fc.integer({ min: 20, max: 200 }), { minLength: 2, maxLength: 8 });
  const property = fc.property(weights, fc.nat(3), (parts, decimals) => {
    const values = parts.map((part) => part / parts.reduce((sum, each) => sum + each));
    const figures = values.map((value) => ({ value, low: value, high: value }));
    const texts = apportioned(figures, Array(parts.length).fill(decimals)).map((figure) =>
      shown(figure, CHANCE, decimals),
    );
    const printed = texts.map(Number.parseFloat);
    expect(printed.reduce((sum, each) => sum + each)).toBeCloseTo(100, 8);
    for (const [i, value] of values.entries())
      expect(Math.abs(printed[i] - 100 * value)).toBeLessThan(10 ** -decimals);
    expect(texts[0]).toBe(shown(figures[0], CHANCE, decimals));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("no outcome is rounded up for what a bound beside it stands for", () => {
  const figures = [0.49057, 0.39346, 0.00191, 0.11406].map((value) => ({
    value,
    low: value,
    high: value,
  }));
  const texts = apportioned(figures, [0, 0, 0, 0]).map((figure) => shown(figure, CHANCE, 0));
  expect(texts).toEqual(["49%", "39%", "<1%", "11%"]);
});

test("the default ritual's outcomes add up wherever they are shown", async () => {
  const result = await run({ system: "rokugan", trials: 1000 }, { check: true });
  const options = { decimals: 2, measures: ["success", "failure"] };
  const { document } = parseHTML(await toReport(result));
  for (const text of [
    toText(result),
    await toTable(result, "markdown", options),
    await toFigure(result, options),
    document.querySelector("main").textContent,
  ]) {
    expect(text).toMatch(/36\.57%.*63\.43%/s);
    expect(text).not.toContain("63.44");
  }
});

test("no printed margin of a chance reaches below 0% or above 100%", () => {
  const runs = fc.tuple(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 41, max: 1e6 }));
  const property = fc.property(runs, fc.boolean(), ([rare, trials], flipped) => {
    const figure = { ...wilson(flipped ? trials - rare : rare, trials), sampled: true };
    const [, value = 0, margin = 0] = /^([\d.]+)% ± (.*)/.exec(figureText(figure, CHANCE)) ?? [];
    expect(value - margin).toBeGreaterThan(-1e-9);
    expect(+value + +margin).toBeLessThan(100 + 1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  [sampled(58, 0, 142), "58 (0 to 142)"],
  [sampled(5.8, 5.5, 6), "5.8 (5.5 to 6.0)"],
  [sampled(116.1, 115.9, 170.2), "116 (116 to 170)"],
  [sampled(0.1, -0.3, 0.5), "0.1 ± 0.4"],
  [sampled(58.2, 57.9, 58.5), "58.2 ± 0.3"],
])("a mean of %j is printed as %s", (figure, text) => expect(figureText(figure, MEAN)).toBe(text));

test("a change is lowest where the new figure is low and the old one high", () => {
  const change = changeBetween(sampled(10, 5, 14), sampled(20, 17, 32));
  expect(change).toMatchObject({ value: 10, low: 5, high: 23, clear: true });
  expect(changeBetween(sampled(10, 9, 22), sampled(20, 15, 21)).clear).toBe(false);
  expect(changeBetween(sampled(20, 15, 21), sampled(10, 9, 22)).clear).toBe(false);
  expect(changeBetween(sampled(20, 17, 32), sampled(10, 5, 14)).clear).toBe(true);
});
