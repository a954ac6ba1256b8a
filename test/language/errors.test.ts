import fc from "fast-check";
import { expect, test } from "vitest";
import { explain, formatMeasure, run } from "../../src/index.js";
import { compileRoll, compileRules, looksLikeRoll } from "../../src/language/index.js";
import { summed } from "../../src/language/run/arithmetic.js";
import cases from "../fixtures/language-cases.json";
import { measuresOf, simulated } from "./support.js";

const coven = cases.find(({ rules }) => rules).rules;

test.each([
  ["d1!", "never end"],
  ["d6rr<=6", "never end"],
  ["4d6kh3kl1", "only once"],
  ["1 < d6 < 4", "d6 in 2..3"],
  ["3 d6", "no spaces"],
  ["nd6", "(n)d6"],
  ["str-d6", "str - d6"],
  ["1001d6", "at most 1,000"],
  ["99d1000!>=2", "over 20,000 throws"],
  ["IF(d6 > 3, 1, 0)", "if a then b else c"],
  ["d10001", "at most 10,000"],
  ["[600d6, 600d6]", "0 to 1,000"],
  ["chance(30)", "Did you mean 30%?"],
  ["if d6 then 1 else 2", "Did you mean d6 > 0?"],
  ["count(d6 + 1, 3)", "a roll is needed"],
  ["highest(2, 4d6)", "highest(4d6, 2)"],
  ["not clean success", "write clean-success"],
  ["flor(d6 / 2)", "Did you mean floor?"],
  ["d6 + constructor", "is taken"],
  ["d6 + __proto__", "is taken"],
  [`${"(".repeat(65)}1${")".repeat(65)}`, "more than 64 deep"],
])("%s is refused", (formula, message) => {
  expect(() => compileRoll([formula])).toThrow(message);
});

const doubling = Array.from(
  { length: 40 },
  (_, i) => `define f${i + 1}(x) = f${i}(x) + f${i}(x + 1)`,
);

test.each([
  ["given ring = 3\ngiven insight = 2\nadd ring-insight to x", 3, 5, "write ring - insight"],
  ["given verses = 3\nrepeat verse: mark x", 2, 8, "Did you mean verses?"],
  ["if d6 > 3: x = 1\nadd x to y", 2, 5, "may not have been set"],
  ["given n = 0\nrepeat n: x = d6\nadd x to y", 3, 5, "may not have been set"],
  ["given n = 3\nn += 1", 2, 1, "is a parameter"],
  ["if d6 > 3: end success", 1, 1, "no outcome"],
  ["x = d6\nif x: end a\nend b", 2, 4, "must be true or false"],
  ["r = 3d6\nrepeat 2:\n  add count(r, 1) to x\n  r += 1", 3, 13, "a roll is needed"],
  ["define f(x) = g(x)\ndefine g(x) = f(x)\nend a", 2, 15, "cannot use itself"],
  ["define f(x):\n  mark y\n  return 1\nend a", 2, 3, 'cannot "mark"'],
  ["define f(x):\n  if x > 1: return 1\nadd f(d6) to y", 1, 8, "no value"],
  ["fact x = d6\nend a", 1, 10, "cannot roll"],
  ['given m = "a" in "a", "b"\nif m = "c": end x\nend y', 2, 8, '"a" or "b"'],
  ["if true then end a", 1, 9, "a colon"],
  ["repeat 2:\n    x = 1\n  y = 2", 3, 3, "line up"],
  ["hits = 0\nif d6 > 4: hit = hits + 1\nadd hits to x", 2, 12, "never used. Did you mean hits?"],
  ["good success\nif d6 > 4: end success\nend sucess", 3, 5, "did you mean success?"],
  ["x = 2d6\nif x = 7 or 11: end a\nend b", 2, 4, "x = 7 or x = 11"],
  ["hits = d6\nend a\nadd hits to x", 3, 1, "every trial leaves at line 2"],
  ["repeat 2:\n  if d6 = 1: end a\n  else: stop\n  mark x\nend b", 4, 3, "never reached"],
  ["hits = 0\nhits =+ d6\nadd hits to x", 2, 6, "did you mean +=?"],
  ["hits = 0\nhits =- d6\nadd hits to x", 2, 6, "did you mean -=?"],
  ["given tide = low in low, high\nend a", 1, 21, 'in quotes: "low"'],
  ["given gust = 5%\nif gust: end a\nend b", 2, 4, "chance(gust)"],
  ["good rung\nend silent", 1, 6, "such as end rung"],
  ["mark a\nend a", 2, 5, "already an event"],
  ["good sucess\nend success", 1, 6, "Did you mean success?"],
  ["given seed = 1\nend a", 1, 7, "an option"],
  ["repeat 200001: mark x", 1, 8, "at most 200,000"],
  ["while true: mark x", 1, 1, "never finish"],
  ["extends rokugan\ndefine wonds = 1", 2, 8, "Did you mean wounds?"],
  ["extends rokugan\ndefine wound = 1", 2, 8, "write step wound:"],
  ["extends rokugan\ndefine helper-dice = d2", 2, 22, "cannot roll"],
  ["coins = 3\ncoins--\nadd coins to x", 2, 1, "coins -= 1"],
  ["repeat 3:\n  if d6 = 1: continue\n  mark x", 2, 14, "if not ...:"],
  ["play for a\nplay for b\nend a", 2, 1, 'only one "play" line'],
  ['title "A"\ntitle "B"\nend a', 2, 1, 'only one "title" line'],
  ["extends rokgan", 1, 9, "Did you mean rokugan?"],
])("%j is refused at line %i, column %i", (text, line, column, problem) => {
  expect(() => compileRules(text)).toThrow(
    expect.objectContaining({
      name: "InputError",
      line,
      column,
      problem: expect.stringContaining(problem),
    }),
  );
});

test("a spare last end is no slip, and nor is a negative number", () => {
  const text = "x=-1\nif d6 > x: end a\nelse: end b\nend c";
  expect(Object.keys(compileRules(text).outcomes)).toEqual(["a", "b", "c"]);
});

test.each(["3d6 - 3d6", "d6 - d6", "2d6 - 7", "100d20 - 1050"])(
  "the mean of %s is 0",
  async (roll) => {
    const result = await run({ roll });
    expect(formatMeasure(result, result.cells[0], "total")).toBe("0");
  },
);

test("an error shows its line, with a mark under the place", () => {
  expect(() => compileRules("power = 0\r\nadd powr to x", { place: "a.rules" })).toThrow(
    'a.rules, line 2, column 5: nothing is named "powr". Did you mean power?\n  add powr to x\n      ^^^^',
  );
});

test("text past a limit is refused, and long text within them is not", async () => {
  expect(() => compileRules(`#${"é".repeat(33_000)}\nend a`)).toThrow("64 kB");
  expect(() => compileRules(`define f0(x) = x\n${doubling.join("\n")}\nadd f40(1) to y`)).toThrow(
    "too large",
  );
  expect((await measuresOf(compileRoll([`${"1+".repeat(20_000)}d2`]))).total.value).toBe(20_001.5);
});

test.each([
  [
    "given n = 3\nadd (n / 2)d6 to x",
    /line 2.*not 1.5, where n is 3. To round down, write floor\(n \/ 2\)/,
  ],
  ["x = d2 - 1\nadd 2 / x to y", /line 2.*divides by 0, where x is 0/],
  ["x = 2\nrepeat 99: x = x * x\nadd x to y", /line 2.*more than 15 digits/],
  ["x = 1\nwhile x > 0: x += 1\nend a", /line 2.*does not finish/],
  ["repeat 200000:\n  repeat 200000: mark x", /line 1.*still in this loop/],
])("%j fails as it runs, with its line", async (text, message) => {
  await expect(simulated(compileRules(text), {}, 1000)).rejects.toThrow(message);
});

test("what is guarded against is no error", async () => {
  const guarded =
    "given n = 0\ngiven p = 0%\nr = 2d6\nif n > 0: add count(r, >= 6 / n) to x\nif chance(p): add 1 / p to x";
  expect((await measuresOf(compileRules(guarded))).x.value).toBe(0);
});

test("a file reads the same with tabs, CRLF, a byte-order mark, curly quotes and capitals", async () => {
  const typed = `\uFEFF${coven}`
    .replace(/"(.*)"/g, "“$1”")
    .replace(/^ +/gm, (spaces) => "\t".repeat(spaces.length / 2))
    .replace(/if|power|d8/g, (word) => word.toUpperCase())
    .replaceAll("\n", "\r\n");
  expect(compileRules(typed).title).toBe("A coven's chant");
  expect(await measuresOf(compileRules(typed))).toEqual(await measuresOf(compileRules(coven)));
});

test.each([
  ["round(2.5) - round(-2.5)", 6],
  ["(0.1 + 0.2 = 0.3) + (1 / 3 * 3 = 1) + ceil(0.07 * 100)", 9],
  ["0d6 + 2d1kh5 + d% * 0", 2],
])("%s comes to %i", async (formula, value) => {
  expect((await measuresOf(compileRoll([formula]))).total.value).toBeCloseTo(value, 12);
});

test("a roll is said back in words, with its parameters' values", () => {
  expect(compileRoll(["7k4ro1"]).roll({})).toBe(
    "seven d10, ones rerolled once, tens exploding; the best four, summed",
  );
  expect(compileRoll(["d4 > 1", "(n)d6! >= tn"]).roll({ formula: "2", n: 3, tn: 9 })).toBe(
    "three d6, sixes adding another die, summed, is at least 9",
  );
  expect(["7k4", "d20+5", "(n)d6", "demon", "dice", "old6.rules"].map(looksLikeRoll)).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
  ]);
});

test("explain shows each line with its dice", async () => {
  const { trial } = await explain({ system: compileRules(coven) }, "surge");
  expect(trial.lines.map(({ text }) => text).join("\n")).toMatch(
    /Line 14: chant = \(witches\)d8\n3d8: (\d) \1 \1.*\n.*→ no\nLine 16: if matches\(chant\) >= 3 → yes\nLine 17: mark surge\nLine 18: add d4 to burns\n1d4: \d/,
  );
});

test("Fate dice are said back by their faces", () => {
  expect(compileRoll(["4dF"]).roll({})).toContain("the faces -1, 0 and 1");
});

test.each([
  ["500.1 - 500 = 0.1", 1],
  ["floor((1 - 99.99%) * 10000)", 1],
  ["600.3 - 100 * (d1 + 5) >= 0.3", 1],
  ["(10000 + 1 / 3 - 10000) * 3", 1],
  ["ceil((1234567.8901 - 1234567) * 10000)", 8901],
])("%s is %i, as on paper", async (formula, value) => {
  const { total, success } = await measuresOf(compileRoll([formula]));
  expect((total ?? success).value).toBe(value);
});

test("a sum of decimals is the very number that its answer would be if it were typed", () => {
  const units = fc.integer({ min: -1e11, max: 1e11 });
  const property = fc.property(
    units,
    fc.integer({ min: -999, max: 999 }),
    fc.nat(9),
    (a, near, places) => {
      const decimal = (digits) => Number(`${digits}e-${places}`) + 0;
      expect(summed(decimal(a + near), -decimal(a))).toBe(decimal(near));
    },
  );
  fc.assert(property, { seed: 22, numRuns: 5000 });
});

test("a condition with an unknown name is told the measures", async () => {
  await expect(run({ system: "pool", when: "flopped" })).rejects.toThrow(
    /nothing is named "flopped"\. The measures are botch, success, failure and successes/,
  );
});
