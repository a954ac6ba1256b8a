import { run, toTable, toText } from "ritual-odds";
import { describe, expect, test } from "vitest";

const exactly = async (system, set) => (await run({ system, set, engine: "exact" })).cells[0];
const success = async (...question) => (await exactly(...question)).measures.success.value;

describe("the ten-dice rule", () => {
  test.each([
    [12, 4, "10k5"],
    [13, 4, "10k5"],
    [13, 9, "10k10+2"],
    [14, 12, "10k10+12"],
    [10, 12, "10k10+4"],
    [9, 12, "9k9"],
    [11, 10, "10k10+2"],
    [10, 4, "10k4"],
    [30, 1, "10k10+4"],
  ])("makes %ik%i into %s", async (roll, keep, made) => {
    const cell = await exactly("roll-keep", { roll, keep, tn: 60, "ten-dice": true });
    const [, same, kept, bonus = 0] = /(\d+)k(\d+)(?:\+(\d+))?/.exec(made);
    expect(cell.roll).toBe(`${made} against TN 60`);
    expect(cell.measures).toEqual(
      (await exactly("roll-keep", { roll: same, keep: kept, bonus, tn: 60 })).measures,
    );
  });

  test("is mentioned over ten dice, with the other roll's chance, unless it was given", async () => {
    const text = async (set, sweep) =>
      toText(
        await run({ system: "roll-keep", set: { keep: 4, tn: 35, ...set }, sweep, trials: 1000 }),
      );
    const other = (100 * (await success("roll-keep", { roll: 10, keep: 6, tn: 35 }))).toFixed(2);
    expect(await text({ roll: 14 })).toContain(
      `this is 10k6 against TN 35, and Success is ${other}%`,
    );
    expect(await text({ roll: 14 })).toContain("Every die is rolled");
    expect(await text({}, { roll: "9..11" })).toContain("Every die is rolled");
    expect(await text({ roll: 14, "ten-dice": false })).not.toMatch(/Every die|10k6/);
    expect(await text({ roll: 10 })).not.toMatch(/Every die|one character/i);
  });

  test("holds a Rokugan leader's own dice, and not the helpers'", async () => {
    const alone = await run({
      system: "rokugan",
      set: { ring: 10, participants: 1, "extra-dice": 5, tn: 40 },
      engine: "exact",
    });
    expect(alone.cells[0].facts).toMatchObject({ dice: 10, keep: 4 });
    expect(alone.cells[0].measures.success.value).toBeCloseTo(
      await success("roll-keep", { roll: 10, keep: 4, tn: 40 }),
      12,
    );
    expect(alone.assumptions.join()).toContain("no more than ten dice");
    expect(
      (await exactly("rokugan", { ring: 10, participants: 5, "extra-dice": 4 })).facts,
    ).toMatchObject({ dice: 14, keep: 4 });
  });

  test("is the same rule for that leader, bonus and all", async () => {
    const set = { ring: 10, insight: 9, "extra-dice": 6, bonus: 1, tn: 70 };
    const alone = await exactly("rokugan", { ...set, participants: 1 });
    expect(alone.roll).toBe("10k10+9 against TN 70");
    expect(alone.measures.success.value).toBeCloseTo(
      await success("roll-keep", { roll: 10, keep: 10, tn: 61 }),
      12,
    );
    expect((await exactly("rokugan", { ...set, participants: 3 })).roll).toMatch(/^12k10\+9/);
  });
});

// The first two values come from a separate implementation.
test.each([
  [{ roll: 7, keep: 4, tn: 30, emphasis: true }, 0.70270130772],
  [{ roll: 6, keep: 3, tn: 25, "explode-on": "none" }, 0.383232],
  [{ roll: 1, keep: 1, tn: 11, "explode-on": 9 }, 0.1 + 0.1 * 0.9],
])("roll-keep %j succeeds %f of the time", async (set, chance) => {
  expect(await success("roll-keep", set)).toBeCloseTo(chance, 10);
});

test("a cell whose dice do not explode says so in its parameters", async () => {
  const cell = await exactly("roll-keep", { "explode-on": "none", tn: 21 });
  expect(cell.params["explode-on"]).toBe("none");
  expect(cell.measures.success).toMatchObject({ value: 0, certain: true });
});

test.each(["pool", "demon"])(
  "with no botches, %s fails where it would have botched",
  async (system) => {
    const [usual, none] = [
      (await exactly(system, {})).measures,
      (await exactly(system, { botch: "none" })).measures,
    ];
    expect(none.botch).toMatchObject({ value: 0, certain: true });
    expect(none.failure.value).toBeCloseTo(usual.failure.value + usual.botch.value, 14);
  },
);

test("more days than a month has is one illegal cell", async () => {
  const { cells } = await run({
    system: "ceremony-upkeep",
    set: { days: 100 },
    sweep: { duration: ["month", "year"] },
    trials: 100,
  });
  expect(cells).toMatchObject([{ status: "illegal", parameter: "days" }, { status: "ok" }]);
});

test("upkeep is unfunded just where no rite can ever be held", async () => {
  const sweep = {
    congregation: "8..11",
    order: "8..11",
    "great-every": [0, 3],
    attendance: ["0%", "50%"],
  };
  const { cells } = await run({
    system: "ceremony-upkeep",
    set: { days: 4, wither: true },
    sweep,
    engine: "exact",
  });
  expect(cells.map((cell) => cell.unfunded === undefined)).toEqual(
    cells.map(
      ({ params }) =>
        params.attendance === "50%" &&
        params["great-every"] > 0 &&
        Math.min(params.order, params.congregation) >= 10,
    ),
  );
  for (const { unfunded, measures } of cells) expect(measures.rites.value > 0).toBe(!unfunded);
});

test("an order that is sure to die on the first night must fund its first dawn", async () => {
  const holy = { "great-every": 29, "great-day": 1, "lesser-every": 7, "lesser-day": 3 };
  const { cells } = await run({
    system: "ceremony-upkeep",
    set: { method: "tended", days: 8, congregation: 1, ...holy },
    sweep: { "order-loss": ["99%", "100%"] },
    engine: "exact",
  });
  expect(cells.map(({ unfunded }) => Boolean(unfunded))).toEqual([false, true]);
  for (const { unfunded, measures } of cells) expect(measures.rites.value > 0).toBe(!unfunded);
});

test("actions left beyond the casting time are said not to count", async () => {
  const result = await run({
    system: "rokugan",
    set: { mastery: 6, "actions-left": 10 },
    trials: 100,
  });
  for (const text of [toText(result), await toTable(result, "text")])
    expect(text).toContain("only 6 of those left");
});
