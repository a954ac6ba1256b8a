import { expect, test } from "vitest";
import { inlinePool } from "../../src/engine/workers/inline.js";
import { best, compileRules, run } from "../../src/index.js";
import { withRules } from "../../src/language/index.js";
import { MOST_TURNS } from "../../src/systems/definition.js";
import cases from "../fixtures/program-cases.json";
import { program } from "../support/programs.js";
import { SIGMAS, standardError } from "../support/statistics.js";
import { cellsOf } from "./support.js";

const compiled = (file) =>
  compileRules(program(file.replace(".rules", "")), {
    files: { "shugenja.rules": program("shugenja") },
  });

/** A cell's measures, with each person's shares as "Aiko.wounds". */
function figuresOf({ measures, people = {} }) {
  const shares = Object.entries(people).flatMap(([person, own]) =>
    Object.entries(own).map(([name, share]) => [`${person}.${name}`, share]),
  );
  return { ...measures, ...Object.fromEntries(shares) };
}

test.each(cases.filter((each) => each.file))(
  "$file is exact, and simulation agrees (%#)",
  async ({ file, params, party, habits, measures: { worth, ...measures }, "play-for": goal }) => {
    const [leader, ...helpers] = Object.keys(party ?? {});
    const question = {
      system: withRules(compiled(file), { ...habits, ...(goal && { "play-for": goal }) }),
      set: params,
      ...(party && { party, circle: { leader, with: helpers } }),
    };
    // Fitting cards takes far longer than the odds, and has tests of its own.
    const quick = { advice: false };
    const [cell] = await cellsOf(question, quick);
    const exact = figuresOf(cell);
    if (worth !== undefined) expect(cell.play.worth).toBeCloseTo(worth, 9);
    // A simulated trial may not be as long as that game's are.
    const isTooLong = measures.bets > MOST_TURNS;
    const simulation = cellsOf({ ...question, engine: "simulate", trials: 20_000 }, quick);
    if (isTooLong) await expect(simulation).rejects.toThrow("which is the limit");
    const sampled = isTooLong ? undefined : figuresOf((await simulation)[0]);
    for (const [name, value] of Object.entries(measures)) {
      expect(Math.abs(exact[name].value - value), name).toBeLessThan(1e-9 * Math.max(1, value));
      if (!sampled) continue;
      const allowed = SIGMAS * standardError(sampled[name]) + 1e-9;
      expect(Math.abs(sampled[name].value - value), name).toBeLessThan(allowed);
    }
  },
);

const KINDS = `stat ring = 2 in 0..9
stat luck = 0.5 in 0..2
stat slip = 10%
stat keen = false
stat clan = "crab" in "crab", "crane"
for one in everyone:
  if chance(one.slip): add one.ring to one.wounds
  if one.keen: add 2 * one.luck to one.favour
  if one.clan = "crane": add -1 to one.favour
add 1 to wounds
if d6 <= count(everyone) + leader.keen: end success
end failure`;
const PARTY = {
  A: {},
  B: { ring: 5, slip: "100%", keen: true, luck: 1.5 },
  C: { clan: "crane", slip: "2.5%" },
};

test.each(["exact", "simulate"])(
  "members have stats of every kind, and shares (%s)",
  async (engine) => {
    const circle = { leader: "A", with: ["B", "C"] };
    const [cell] = await cellsOf({ system: compileRules(KINDS), party: PARTY, circle, engine });
    expect(cell.params.roster).toBe("5/1.5/100%/1/1 2/0.5/2.5%/0/2");
    const figures = figuresOf(cell);
    const shares = {
      "A.wounds": 0.2,
      "B.wounds": 5,
      "C.wounds": 0.05,
      "B.favour": 3,
      "C.favour": -1,
    };
    for (const [name, value] of Object.entries(shares)) {
      const { value: found, low, high } = figures[name];
      expect(Math.abs(found - value), name).toBeLessThan(1e-9 + 2 * (high - low));
      expect([low <= found, found <= high, high - low < 0.1], name).toEqual([true, true, true]);
    }
  },
);

test("a roster takes a switch and a choice in words", async () => {
  const set = { roster: "5/1.5/100%/yes/crab 2/0.5/2.5%/no/crane" };
  const [cell] = await cellsOf({ system: compileRules(KINDS), set });
  expect(cell.measures.favour.value).toBeCloseTo(2, 12);
});

test("best ranks a rule file's circles as they come out one by one", async () => {
  const system = compiled("shugenja.rules");
  const { party } = cases.find((each) => each.party);
  const options = { pool: inlinePool(system) };
  const { cells } = await best({ system, party }, { top: 32 }, options);
  expect(cells).toHaveLength(32);
  for (const [place, { leader, helpers, measures, people }] of cells.entries()) {
    const circle = { leader, with: helpers.length > 0 ? helpers : undefined };
    const [alone] = (await run({ system, party, circle, engine: "exact" }, options)).cells;
    expect(measures.success.value).toBeCloseTo(alone.measures.success.value, 12);
    expect(people[leader].wounds.value).toBeCloseTo(alone.people[leader].wounds.value, 12);
    expect(measures.success.value).toBeLessThan(
      (cells[place - 1]?.measures.success.value ?? 1) + 1e-9,
    );
  }
});
