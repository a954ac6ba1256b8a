import fc from "fast-check";
import { expect, test } from "vitest";

import { compileRoll, compileRules, RulesError } from "../../src/language/index.js";
import { sourceOf } from "../../src/language/source.js";
import { parseFile } from "../../src/language/syntax/file.js";
import cases from "../fixtures/language-cases.json";
import { playEveryWay } from "./interpreter.js";
import { programs } from "./programs.js";
import { rituals } from "./rituals.js";
import { cellsOf, measuresOf } from "./support.js";

test("a compiled program has the odds of every way to interpret it, in each cell of a sweep", async () => {
  let compared = 0;
  const property = fc.asyncProperty(programs, async (text) => {
    const file = parseFile(sourceOf(text, "generated"));
    // Interpreting is the slow part, so it is not done again for a p that the program never reads.
    const chances = text.includes("chance(p)") ? [0, 0.3] : [0];
    const expected = [];
    for (const n of [0, 2]) {
      const some = chances.map((p) => playEveryWay(file, { n, p }, 600));
      if (some.includes(undefined)) return;
      expected.push(some[0], some.at(-1));
    }
    const sweep = { n: "0,2", p: "0%,30%" };
    const cells = await cellsOf({ system: compileRules(text), sweep });
    for (const [index, { measures }] of cells.entries())
      for (const [name, { value }] of Object.entries(measures))
        expect(value, name).toBeCloseTo(expected[index][name] ?? 0, 9);
    compared++;
  });
  await fc.assert(property, { seed: 14, numRuns: 250 });
  expect(compared).toBeGreaterThan(90);
});

const PIECES = [
  ..."()[]{},:=<>!+-*/%#\"'. \t\n\r\0“d6kh1F9",
  ..."d6 4d6 ro rr !! dl .. if then else and not count( highest( chance( ^ [ 1..13 draw( only( without( nth( pick( mod( rolls( repeat while stop end mark add to define return step do on for try written stat leader. helpers everyone remove === given in fact extends rokugan constructor __proto__ 99999999999999999999 1000 \u{1F3B2}".split(
    " ",
  ),
  "\n  ",
];

/** A good text with a few slips in it. */
const damaged = (texts) =>
  fc
    .tuple(
      texts,
      fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom("", ...PIECES)), {
        minLength: 1,
        maxLength: 3,
      }),
    )
    .map(([text, slips]) =>
      slips.reduce((all, [place, cut, piece]) => {
        const at = place % (all.length + 1);
        return all.slice(0, at) + piece + all.slice(at + cut);
      }, text),
    );
const noise = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 12 })
  .map((pieces) => pieces.join(""));
const samples = (key) => fc.constantFrom(...cases.flatMap((each) => each[key] ?? []));

test.each([
  ["a rule file", compileRules, samples("rules")],
  ["a file with people, on top of another", compileRules, rituals.map(({ text }) => text)],
  ["a formula", (text) => compileRoll([text]), samples("roll")],
])("any text, as %s, gives a system or an error with a place", (what, compile, good) => {
  const property = fc.property(fc.oneof(damaged(good), noise), (text) => {
    try {
      expect(compile(text).turn).toBeTypeOf("function");
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      expect(Math.min(error.line, error.column, error.length)).toBeGreaterThan(0);
      expect(error.line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
      expect(error.message).toMatch(/\n {2}.*\n +\^+$/);
    }
  });
  fc.assert(property, { seed: 14, numRuns: what.includes("people") ? 800 : 4000 });
});

test("a roll is read as it is made, even against a number that is worked out after it", async () => {
  const text = `tn = 5
repeat 3:
  pool = 30d20
  tn = min(20, tn + 1)
  if d6 = 1: end lost
  add count(pool, >= tn) to hits
end done`;
  const expected = [15, 14, 13].reduce(
    (all, faces, pass) => all + 1.5 * faces * (5 / 6) ** (pass + 1),
    0,
  );
  expect((await measuresOf(compileRules(text))).hits.value).toBeCloseTo(expected, 9);
});

test("twelve rolls that are named one by one, and added at the end, are exact", async () => {
  const names = [..."abcefghijlmn"];
  const text = `${names.map((name) => `${name} = d20`).join("\n")}\nif ${names.join(" + ")} > 126: end high\nend low`;
  // The sum's odds are symmetrical about 126.
  const { high } = await measuresOf(compileRules(text));
  const level = await measuresOf(compileRoll(["12d20 = 126"]));
  expect(high.value).toBeCloseTo((1 - level.success.value) / 2, 12);
});

test("a running total of exploding dice has the odds of one large roll, within its bounds", async () => {
  const looped = await measuresOf(
    compileRules("t = 0\nrepeat 4: t += 2k2\nif t >= 90: end high\nend low"),
  );
  const { value } = (await measuresOf(compileRoll(["8k8 >= 90"]))).success;
  expect(looped.high.low).toBeLessThanOrEqual(value);
  expect(looped.high.high).toBeGreaterThanOrEqual(value);
  expect(looped.high.high - looped.high.low).toBeLessThan(1e-12);
});
