import { run } from "ritual-odds";
import { expect, test } from "vitest";

async function exactly(system, set, more = {}) {
  return (await run({ system, set, engine: "exact", ...more })).cells[0].measures;
}

test("only a certainty is marked as certain", async () => {
  expect((await exactly("roll-keep", { tn: 2 })).success).toEqual({
    value: 1,
    low: 1,
    high: 1,
    certain: true,
  });
  expect((await exactly("pool", { dice: 50, "auto-successes": 1 })).botch.certain).toBe(true);
  expect(
    (await exactly("roll-keep", { roll: 200, keep: 20, tn: 21 })).success.certain,
  ).toBeUndefined();
  expect(
    (await exactly("roll-keep", { roll: 1, keep: 1, tn: 1000 })).success.certain,
  ).toBeUndefined();
  expect(
    (await exactly("pool", { dice: 1, needed: 30, tens: "again" })).success.certain,
  ).toBeUndefined();
});

test("the bounds hold the true value of what was cut off", async () => {
  const { success, total } = await exactly("roll-keep", { roll: 1, keep: 1, tn: 301 });
  expect(success.low).toBeLessThanOrEqual(1e-30);
  expect(success.high).toBeGreaterThanOrEqual(1e-30);
  expect(total.low).toBeLessThanOrEqual(55 / 9);
  expect(total.high).toBeGreaterThanOrEqual(55 / 9);
});

test("a thousand attempts end as the geometric series says", async () => {
  const { warp, rites } = await exactly("ceremony", {
    skill: 3,
    qp: 2,
    congregation: 0,
    attempts: 1000,
  });
  expect(warp.value).toBeCloseTo(1 / 8, 12);
  expect(rites.value).toBeCloseTo(27, 9);
});

test("a roster of alike helpers is the same as a head count", async () => {
  const set = { ring: 5, distraction: "4%" };
  expect(await exactly("rokugan", { ...set, roster: "3/2 3/2 3/2" })).toEqual(
    await exactly("rokugan", { ...set, participants: 4 }),
  );
});

test("a year of tending warps 0.5% of the time with one roll, and 82% with a roll each dawn", async () => {
  const warp = async (reading) =>
    (await exactly("ceremony-upkeep", { method: "tended", "tended-roll": reading })).warp.value;
  expect(await warp("once")).toBeCloseTo(0.005, 3);
  expect(await warp("daily")).toBeCloseTo(1 - (215 / 216) ** 366, 11);
});

test("a distribution sums to 1, and has the mean that is reported without it", async () => {
  const set = { distraction: "5%", roster: "4/3 3/2 2/2" };
  const { distribution } = (await exactly("rokugan", set, { distribution: true })).wounds;
  expect(distribution.reduce((sum, [, chance]) => sum + chance, 0)).toBeCloseTo(1, 11);
  const mean = distribution.reduce((sum, [value, chance]) => sum + value * chance, 0);
  expect(mean).toBeCloseTo((await exactly("rokugan", set)).wounds.value, 10);
});
