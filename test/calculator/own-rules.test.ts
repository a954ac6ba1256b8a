import { readFileSync } from "node:fs";
import fc from "fast-check";
import { builtInSystems, run } from "ritual-odds";
import { expect, test } from "vitest";
import { colourOf, TOKENS } from "../../src/calculator/editor/colours.js";
import { PRIMER } from "../../src/calculator/editor/primer.js";
import { compileRoll, compileRules } from "../../src/language/index.js";
import { rollsIn } from "../../src/language/syntax/rolls.js";
import { inspect, situationOf } from "../../src/systems/situation.js";
import { writtenParams } from "../../src/systems/written.js";
import { paramsOf } from "../support/arbitrary.js";

test.each(builtInSystems.filter(({ long }) => !long))(
  "in $name, each rule as it is shown gives the odds that the rule does",
  async (system) => {
    const situations = fc
      .sample(paramsOf(system, true), { seed: 18, numRuns: 80 })
      .filter((set) => !inspect(situationOf(system, set)).illegal && !(set.distraction > 0.3))
      .slice(0, 8);
    expect(situations.length).toBe(8);
    for (const given of situations) {
      const { params } = situationOf(system, given);
      const formulas = Object.entries(system.namedRules).flatMap(([name, { formula }]) =>
        formula ? [[name, formula]] : [],
      );
      const set = {
        ...("distraction" in params && { distraction: "5%" }),
        ...writtenParams(system, given),
      };
      const [plain, replaced] = await Promise.all(
        [set, { ...set, ...Object.fromEntries(formulas) }].map(
          async (each) => (await run({ system: system.name, set: each, engine: "exact" })).cells[0],
        ),
      );
      const message = JSON.stringify([set, formulas]);
      expect(replaced.facts, message).toEqual(plain.facts);
      for (const [name, { value }] of Object.entries(plain.measures))
        expect(replaced.measures[name].value, message).toBeCloseTo(value, 7);
    }
  },
);

test("the primer's rolls are rolls, and its lines make a rule file", () => {
  const [rolls, lines, ...more] = PRIMER.map(([, rows]) => rows.map(([code]) => code));
  for (const roll of rolls) {
    expect(rollsIn(roll)).toHaveLength(1);
    expect(compileRoll([roll]).title).toBe(roll);
  }
  for (const line of lines) expect(rollsIn(line), line).toBeUndefined();
  expect(compileRules(lines.join("\n")).title).toBe("The coven");
  for (const file of more) expect(compileRules(file.join("\n")).outcomes).not.toEqual({});
  for (const line of ["do written", "leader.ring += 1", "remove helper", "stat ring = 3"])
    expect(rollsIn(line), line).toBeUndefined();
  for (const roll of ["step + d6", "on and d6 > 3", "do", "stat * d4", "for > 1.5"])
    expect(rollsIn(roll), roll).toHaveLength(1);
});

test("of the language's cases, the rolls are taken for rolls and the files for files", () => {
  const cases = JSON.parse(readFileSync("test/fixtures/language-cases.json", "utf8"));
  for (const { roll, rules } of cases) {
    if (roll) expect(rollsIn(roll), roll).toHaveLength(1);
    if (rules) expect(rollsIn(rules), rules).toBeUndefined();
  }
  expect(cases.filter(({ roll }) => roll).length).toBeGreaterThan(20);
  expect(rollsIn("# two\n d20 = 20 # a crit\n\nhouses + endurance")).toEqual([
    { formula: "d20 = 20", line: 2, column: 2 },
    { formula: "houses + endurance", line: 4, column: 1 },
  ]);
});

test.each([
  ["7k4ro1 >= 30", "dice 7k4ro1, number 30"],
  [
    "if count((dice)d10!, >= 7): end done",
    "keyword if, function count, dice d10!, number 7, keyword end",
  ],
  ['given odd6 = 5% "in #1" # to do', 'keyword given, number 5%, text "in #1", comment # to do'],
  ["dfactor = bad + to-hit + 4dF", "dice 4dF"],
  ["  1..3: nothing", "number 1, number 3, keyword nothing"],
])("%s has its colours", (line, colours) => {
  const found = [...line.matchAll(TOKENS)].filter(colourOf);
  expect(found.map((match) => `${colourOf(match)} ${match[0]}`).join(", ")).toBe(colours);
});
