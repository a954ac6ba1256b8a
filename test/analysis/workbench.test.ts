import {
  amend,
  builtInSystems,
  explain,
  pool,
  run,
  sensitivityAsText,
  sensitivity as sensitivityUnchecked,
  tellingAsText,
  toReport,
  toText,
  whole,
} from "ritual-odds";
import { describe, expect, test } from "vitest";
import { bandsOf, chanceWithin } from "../../src/analysis/figures/distribution.js";
import { expectCoverage, SIGMAS } from "../support/statistics.js";
import { storable } from "../support/stored.js";

const sensitivity = storable(sensitivityUnchecked);
describe("variants", () => {
  const question = {
    system: "rokugan",
    set: { distraction: "2%" },
    variants: { gentler: { "break-tn": 3 } },
  };

  test("have each measure's change, whose interval covers the true change", async () => {
    const [base, gentler] = (await run({ ...question, engine: "exact" })).cells;
    expect(base.measures.backlash.change).toBeUndefined();
    const truth = gentler.measures.backlash.value - base.measures.backlash.value;
    expect(gentler.measures.backlash.change.value).toBe(truth);
    const { cells } = await run({ ...question, sweep: { duration: "1..1500" }, trials: 3000 });
    expectCoverage(
      cells.slice(1500).map(
        ({
          measures: {
            backlash: { change },
          },
        }) => change.low <= truth && truth <= change.high,
      ),
    );
  });

  test("mark the cells that they make legal or illegal", async () => {
    const result = await run({
      system: "rokugan",
      sweep: { participants: "4..6" },
      variants: { up: { ring: 4 }, down: { ring: 2 } },
      engine: "exact",
    });
    expect(result.cells.map(({ baseStatus }) => baseStatus ?? "").join()).toBe(",,,,,illegal,,ok,");
    expect(toText(result)).toMatch(/6 +now legal[\s\S]*5 +now illegal/);
  });
});

describe("sensitivity", () => {
  test("ranks single steps, and sets the assumed rulings apart", async () => {
    const result = await sensitivity({
      system: "rokugan",
      set: { distraction: "2%" },
      measures: "success",
      engine: "exact",
    });
    const { levers } = result.sensitivity;
    const lever = (name) => levers.find(({ parameter }) => parameter === name);
    const success = async (mastery) =>
      (await run({ system: "rokugan", set: { distraction: "2%", mastery }, engine: "exact" }))
        .cells[0].measures.success.value;
    expect(levers[0].steps[0]).toMatchObject({
      to: 3,
      change: { value: (await success(3)) - (await success(4)) },
    });
    expect(levers.map(({ swing }) => swing)).toEqual(
      levers.map(({ swing }) => swing).sort((a, b) => b - a),
    );
    expect(lever("tn-per-mastery").group).toBe("assumed");
    expect(lever("distraction").steps.map(({ to }) => to)).toEqual(["1%", "3%"]);
    expect(sensitivityAsText(result)).toMatch(
      /Assumed rulings\n {2}TN per Mastery Level +5 → 4 +\+25\.\d+ +│█+/,
    );
  });

  test("groups by whose decision each step is, and marks one that leaves nobody to roll", async () => {
    const result = await sensitivity({ system: "demon", measures: "botch", engine: "exact" });
    const levers = Object.fromEntries(
      result.sensitivity.levers.map(({ parameter, group, whose }) => [
        parameter,
        `${group}, ${whose}`,
      ]),
    );
    expect(levers).toMatchObject({
      source: "situation, players",
      faith: "situation, character",
      modifier: "situation, gm",
      "difficulty-base": "house rule, gm",
      sigil: "assumed, gm",
    });
    const order =
      /players choose.*Cast from.*characters bring.*Faith.*GM sets.*Difficulty modifier.*House rules.*Base difficulty/s;
    expect(sensitivityAsText(result)).toMatch(order);
    expect(await toReport(result)).toMatch(
      /players choose.*characters bring.*GM sets.*House rules/s,
    );
    expect(sensitivityAsText(result)).toMatch(/Faith from the ankida +1 → 0 +−[\d.]+ \(unfunded\)/);
  });

  test("ranks a parameter that does not say whose it is", async () => {
    const dice = whole({ label: "Handful", default: 3, min: 1, max: 9 });
    const system = amend(pool, { name: "handful", title: "Handful", parameters: { dice } });
    const result = await sensitivity({ system, engine: "exact" });
    expect(sensitivityAsText(result)).toMatch(/The situation\n {2}Handful +3 → 2 +−\d/);
  });

  test("ranks no noise", async () => {
    const { levers } = (
      await sensitivity({ system: "demon", set: { modifier: 4 }, trials: 20_000 }, { check: false })
    ).sensitivity;
    const moving = levers.filter(({ swing }) => swing > 0).map(({ parameter }) => parameter);
    expect(moving).toEqual(expect.arrayContaining(["modifier", "needed", "ankida-faith"]));
    for (const still of ["minutes", "mudu", "khauiki", "primary-lore", "ankida-lores"])
      expect(moving).not.toContain(still);
  });

  test("refuses an illegal situation, and a sweep", async () => {
    await expect(sensitivity({ system: "demon", set: { lore: 1 } })).rejects.toThrow(
      /rules forbid/,
    );
    await expect(sensitivity({ system: "demon", sweep: { faith: "1..2" } })).rejects.toThrow(
      /one situation/,
    );
  });
});

describe("distributions", () => {
  test("agree between the engines, value by value", async () => {
    const question = {
      system: "rokugan",
      set: { distraction: "5%", participants: 5 },
      distribution: true,
    };
    const [exact, simulated] = [
      await run({ ...question, engine: "exact" }),
      await run(question),
    ].map(({ cells }) => new Map(cells[0].measures.wounds.distribution));
    expect([...simulated.keys()].filter((value) => !exact.has(value))).toEqual([]);
    for (const [value, chance] of exact)
      expect(Math.abs((simulated.get(value) ?? 0) - chance)).toBeLessThan(
        SIGMAS * Math.sqrt(chance / 1e6) + 2e-6,
      );
  });

  test("read as exactly and at least", async () => {
    expect(
      toText(await run({ system: "pool", set: { dice: 2 }, engine: "exact", distribution: true })),
    ).toMatch(/\n +1 +40\.00% +65\.00%/);
  });

  test("the chance of a range of values includes both of its ends", () => {
    const d4 = [1, 2, 3, 4].map((face) => [face, 0.25]);
    expect([chanceWithin(d4, 2, 3), chanceWithin(d4, 4, 4)]).toEqual([0.5, 0.25]);
  });

  test("are banded when they have hundreds of values, and lose nothing", () => {
    const bands = bandsOf(Array.from({ length: 1000 }, (_, value) => [value, 0.001]));
    expect(bands).toHaveLength(50);
    expect(bands[25]).toEqual({
      from: 500,
      to: 519,
      width: 20,
      exactly: expect.closeTo(0.02, 12),
      atLeast: expect.closeTo(0.5, 12),
    });
  });
});

describe("explain", () => {
  const question = {
    system: "rokugan",
    set: { participants: 5, "forced-break": "helper" },
    seed: 3,
  };

  test("shows dice that add up to what it says", async () => {
    const telling = await explain(question, "collapse");
    expect(telling).toEqual(await explain(question, "collapse"));
    const rolls = telling.trial.lines
      .filter(({ kind }) => kind === "dice")
      .map(({ text }) => /^(\d+)k(\d+): (.*); keeps .*, for (\d+)$/.exec(text));
    expect(rolls.map(([, roll, keep]) => `${roll}k${keep}`)).toEqual(["2k2", "7k3"]);
    expect(tellingAsText(telling).match(/against TN 25/g)).toHaveLength(2);
    for (const [, roll, keep, dice, total] of rolls) {
      const values = dice
        .split(" ")
        .map((die) => die.split("+").reduce((sum, face) => sum + Number(face), 0));
      expect(values).toHaveLength(Number(roll));
      expect(
        values
          .sort((a, b) => b - a)
          .slice(0, keep)
          .reduce((sum, value) => sum + value),
      ).toBe(Number(total));
    }
    expect(Number(rolls[1][4])).toBeLessThan(25);
    expect(telling.trial.tallies).toEqual({
      wounds: 16 + (rolls[0][4] < 25 ? 5 : 0),
      "leader-wounds": 4,
    });
  });

  test("gives up, with a message, on what cannot happen", async () => {
    await expect(explain({ ...question, trials: 500 }, "interrupted")).rejects.toThrow(
      /none of the first 500 trials gave interrupted/,
    );
  });

  test.each(builtInSystems.map(({ name }) => name))("tells %s with dice", async (system) => {
    expect(tellingAsText(await explain({ system }))).toMatch(/\n {6}\d+[kd]\d+.*: \d/);
  });
});
