import fc from "fast-check";
import { expect, test } from "vitest";
import { run } from "../../src/index.js";
import { compileRoll, compileRules, RulesError } from "../../src/language/index.js";
import { sourceOf } from "../../src/language/source.js";
import { parseFile } from "../../src/language/syntax/file.js";
import cases from "../fixtures/language-cases.json";
import { playEveryWay } from "./interpreter.js";
import { programs } from "./programs.js";

test("a compiled program has the odds of every way to interpret it, in each cell of a sweep", async () => {
  let compared = 0;
  const property = fc.asyncProperty(programs, async (text) => {
    const file = parseFile(sourceOf(text, "generated"));
    const settings = [0, 2].flatMap((n) => [0, 0.3].map((p) => ({ n, p })));
    const expected = [];
    for (const params of settings)
      if (expected.push(playEveryWay(file, params, 600)) && !expected.at(-1)) return;
    const sweep = { n: "0,2", p: "0%,30%" };
    const { cells } = await run(
      { system: compileRules(text), sweep, engine: "exact" },
      { workers: 1 },
    );
    for (const [index, { measures }] of cells.entries())
      for (const [name, { value }] of Object.entries(measures))
        expect(value, name).toBeCloseTo(expected[index][name] ?? 0, 9);
    compared++;
  });
  await fc.assert(property, { seed: 14, numRuns: 400 });
  expect(compared).toBeGreaterThan(150);
});

const PIECES = [
  ..."()[]{},:=<>!+-*/%#\"'. \t\n\r\0“d6kh1F9",
  ..."d6 4d6 ro rr !! dl .. if then else and not count( highest( chance( repeat while stop end mark add to define return given in fact extends rokugan constructor __proto__ 99999999999999999999 1000 \u{1F3B2}".split(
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
  ["a formula", (text) => compileRoll([text]), samples("roll")],
])("any text, as %s, gives a system or an error with a place", (_what, compile, good) => {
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
  fc.assert(property, { seed: 14, numRuns: 4000 });
});

test("a roll is read as it is made, even against a number that is worked out after it", () => {
  const text =
    "tn = 5\nrepeat 3:\n  pool = 30d20\n  tn = min(20, tn + 1)\n  if d6 = 1: end lost\n  add count(pool, >= tn) to hits\nend done";
  return run({ system: compileRules(text), engine: "exact" }, { workers: 1 }).then(({ cells }) => {
    const expected = [15, 14, 13].reduce(
      (all, faces, pass) => all + 1.5 * faces * (5 / 6) ** (pass + 1),
      0,
    );
    expect(cells[0].measures.hits.value).toBeCloseTo(expected, 9);
  });
});
