import fc from "fast-check";
import { run, solve } from "ritual-odds";
import { expect, test } from "vitest";
import { oneWorker } from "../../support/workers.js";

async function solved(system, set, goal, settings = {}) {
  const [cell] = (await solve({ system, set, ...settings }, goal, oneWorker)).cells;
  return [cell.solved, cell.params[goal.for.split("=")[0]]];
}

test("odds that are not monotonic are not bisected", async () => {
  const ask = (goal) =>
    solved("pool", { difficulty: 2 }, { for: "dice", targets: ["success>=90%"], ...goal });
  expect(await ask({})).toEqual([true, 1]);
  expect(await ask({ targets: ["success>90%"] })).toEqual([true, 3]);
  expect(await ask({ targets: ["success<=85%"], largest: true })).toEqual([true, 2]);
  expect(await ask({ for: "dice=2..10" })).toEqual([true, 3]);
});

test("a congregation of up to a million is found to the person", async () => {
  const set = {
    magery: 10,
    dice: 20,
    "qp-per-die": 100,
    duration: "year",
    "year-cost": 400,
    "qp-per-bonus": 1000,
    qp: 7,
  };
  expect(await solved("ceremony", set, { for: "congregation", targets: ["success>=95%"] })).toEqual(
    [true, 802_993],
  );
  const window = ["success>=95%", "contributed<=803002"];
  expect(await solved("ceremony", set, { for: "congregation", targets: window })).toEqual([
    true,
    802_993,
  ]);
  expect(
    await solved("ceremony", set, { for: "congregation", targets: window, largest: true }),
  ).toEqual([true, 802_995]);
});

test("a wide search finds what trying every value finds", async () => {
  const sets = fc.record({
    skill: fc.integer({ min: 3, max: 14 }),
    "qp-per-bonus": fc.integer({ min: 1, max: 90 }),
    "qp-per-die": fc.integer({ min: 0, max: 100 }),
    attempts: fc.integer({ min: 1, max: 3 }),
  });
  const aim = fc.tuple(
    fc.integer({ min: 5, max: 97 }),
    fc.integer({ min: 3, max: 60 }),
    fc.boolean(),
  );
  const aims = fc.array(aim, { minLength: 5, maxLength: 5 });
  const property = fc.asyncProperty(sets, aims, async (set, all) => {
    const sweep = { congregation: "0..800" };
    const { cells } = await run({ system: "ceremony", set, sweep, engine: "exact" }, oneWorker);
    for (const [least, width, largest] of all) {
      const [low, high] = [least + 0.01, Math.min(100, least + width + 0.01)];
      const hits = cells.filter(
        ({ measures: { success } }) => success.value >= low / 100 && success.value <= high / 100,
      );
      const goal = {
        for: "congregation=0..800",
        targets: [`success>=${low}%`, `success<=${high}%`],
        largest,
      };
      const [found, value] = await solved("ceremony", set, goal);
      expect(found && value).toBe(hits.length > 0 && hits.at(largest ? -1 : 0).params.congregation);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 12 });
});

test("with no solution it gives the least value that does as well as any", async () => {
  const { cells, engine } = await solve(
    { system: "ceremony", sweep: { skill: "8..9" } },
    { for: "congregation", targets: ["success>=95%"] },
  );
  expect(engine).toBe("exact");
  expect(cells.map(({ solved: found, params }) => [found, params.congregation])).toEqual([
    [false, 22],
    [true, 22],
  ]);
  expect(cells[0].measures.success.value).toBeCloseTo(196 / 216, 12);
});

test("it skips illegal values, meets several targets, and takes choices and chances", async () => {
  const set = { ring: 5, insight: 3, "helper-ring": 4, mastery: 6, distraction: "2%" };
  expect(
    await solved("rokugan", set, { for: "participants", targets: ["success>=1%"], largest: true }),
  ).toEqual([true, 8]);
  expect(
    await solved("rokugan", set, {
      for: "participants",
      targets: ["success>=40%, backlash<=50%"],
      largest: true,
    }),
  ).toEqual([true, 5]);
  expect(
    await solved("ceremony", { congregation: 2 }, { for: "day", targets: ["success>=95%"] }),
  ).toEqual([true, "lesser"]);
  expect(
    await solved(
      "rokugan",
      { participants: 1, mastery: 1 },
      { for: "distraction", targets: ["interrupted>=12.34%"] },
    ),
  ).toEqual([true, "12.4%"]);
});

test("100% is met by certainty alone", async () => {
  expect(
    await solved(
      "roll-keep",
      { roll: 30, keep: 2 },
      { for: "tn", targets: ["success>=100%"], largest: true },
    ),
  ).toEqual([true, 2]);
});

test("a simulated search says where the evidence is too close to call", async () => {
  const ask = async (target) =>
    (await solve({ system: "3d6", engine: "simulate" }, { for: "skill", targets: [target] }))
      .cells[0];
  expect((await ask("success>=50%")).tooClose).toEqual([10]);
  expect(await ask("success>=55%")).toMatchObject({ params: { skill: 11 }, trials: 1e6 });
  expect((await ask("success>=55%")).tooClose).toBeUndefined();
});

test("it simulates, and says so, where the states are too many", async () => {
  const question = {
    system: "ceremony-upkeep",
    set: { method: "tended", attendance: "80%" },
    trials: 300,
  };
  const { engine, notes, cells } = await solve(
    question,
    {
      for: "order=0..100:10",
      targets: ["covered>=300"],
    },
    oneWorker,
  );
  expect([engine, cells[0].solved]).toEqual(["simulate", true]);
  expect(notes).toEqual([expect.stringContaining("simulated")]);
});

test.each([
  [{ for: "dice", targets: ["success"] }, /in quotes/],
  [{ for: "dice", targets: ["success>=95"] }, /Write 95%/],
  [{ for: "dice", targets: ["sucess>=5%"] }, /Did you mean success/],
  [{ for: "needed", targets: ["success>=5%"] }, /both swept and solved for/],
])("%j is refused", async (goal, message) => {
  await expect(solve({ system: "pool", sweep: { needed: "1..2" } }, goal)).rejects.toThrow(message);
});

test("an unset value is not dropped from a list in silence", async () => {
  const goal = { for: "explode-on=none,10", targets: ["success<=10%"] };
  await expect(solved("roll-keep", {}, goal)).rejects.toThrow("none has no place in an order");
});
