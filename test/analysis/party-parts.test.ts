import fc from "fast-check";
import { best, run, toText } from "ritual-odds";
import { expect, test } from "vitest";
import { oneWorker } from "../support/workers.js";

const caster = (magery, qp) => ({ magery, skill: 10, qp });

async function rite(party, set, system = "ceremony") {
  const [leader, ...helpers] = Object.keys(party);
  const circle = { leader, ...(helpers.length > 0 && { with: helpers }) };
  const result = await run({ system, party, circle, set, engine: "exact" }, oneWorker);
  const [cell] = result.cells;
  const parts = Object.values(cell.roles ?? {}).map(({ role, pays }) => `${role} ${pays.QP}`);
  return { ...cell, parts, assumed: result.assumptions.join(" ") };
}

test("nobody pays more than helps", async () => {
  const { parts, facts, assumed } = await rite(
    { A: caster(1, 5), B: caster(1, 40) },
    { congregation: 0 },
  );
  expect(parts).toEqual(["leader 5", "gifted helper 7"]);
  expect(facts).toMatchObject({ contributed: 12, bonus: 2 });
  expect(assumed).toContain("the leader pays first");
});

test("the leader keeps back the point that a working commits", async () => {
  const set = { congregation: 0, duration: "sunrise" };
  expect((await rite({ A: caster(2, 4) }, set)).unfunded).toMatch(/3 QP are contributed/);
  expect((await rite({ A: caster(2, 5) }, set)).parts).toEqual(["leader 4"]);
  expect((await rite({ A: caster(2, 0), B: caster(1, 9) }, set)).reason).toMatch(/no QP to commit/);
});

test("in upkeep only an anchor commits a point, and an ample circle spends what can matter", async () => {
  const set = { duration: "month", congregation: 0, days: 1 };
  const upkeep = (qp, method) => rite({ A: caster(3, qp) }, { ...set, method }, "ceremony-upkeep");
  expect((await upkeep(12, "anchored")).measures["qp-spent"].value).toBeCloseTo(11, 9);
  expect((await upkeep(12, "tended")).measures["qp-spent"].value).toBeCloseTo(12, 9);
  expect((await upkeep(500, "anchored")).parts).toEqual([`leader ${10 + 6 * 5}`]);
});

test("a gifted member too many gives 1 QP as congregation", async () => {
  const party = { A: caster(1, 0), Strong: caster(3, 2), Rich: caster(1, 5) };
  const partsFor = async (dice) => (await rite(party, { dice, congregation: 1 })).parts;
  expect(await partsFor(2)).toEqual(["leader 0", "congregation 1", "gifted helper 5"]);
  expect(await partsFor(4)).toEqual(["leader 0", "gifted helper 2", "congregation 1"]);
});

test("a circle does as well as any choice of its gifted helpers, and could not pay a point less", async () => {
  const member = fc.tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 0, max: 15 }));
  const asked = [fc.array(member, { minLength: 1, maxLength: 5 }), fc.integer({ min: 1, max: 9 })];
  await fc.assert(
    fc.asyncProperty(...asked, async (people, dice) => {
      const [[magery, own], ...helpers] = people;
      let most = -1;
      for (let chosen = 0; chosen < 2 ** helpers.length; chosen++) {
        const gifted = helpers.filter((_, seat) => chosen & (1 << seat));
        if (gifted.length > magery || gifted.reduce((all, [each]) => all + each, 2 * magery) < dice)
          continue;
        const given = helpers.map(([, qp], seat) => (chosen & (1 << seat) ? qp : Math.min(1, qp)));
        most = Math.max(
          most,
          given.reduce((all, qp) => all + qp, own),
        );
      }
      const party = Object.fromEntries(people.map((each, seat) => [`P${seat}`, caster(...each)]));
      const { status, unfunded, facts, roles } = await rite(party, { dice, congregation: 0 });
      expect(status).toBe(most < 0 ? "illegal" : "ok");
      if (most < 0) return;
      expect(Boolean(unfunded)).toBe(most < dice);
      if (unfunded) return;
      expect(facts.bonus).toBe(Math.min(2 * magery, Math.floor((most - dice) / 5)));
      expect(Object.values(roles).reduce((all, { pays }) => all + pays.QP, 0)).toBe(
        dice + 5 * facts.bonus,
      );
    }),
    { seed: 1, numRuns: 80 },
  );
});

test("a blasphemy torments everyone in it, and a Demon party lists its rulings", async () => {
  const party = {
    A: { faith: 4, "temporary-faith": 1, lores: { fire: 3 } },
    B: { "faith-potential": 2, willpower: 3 },
  };
  const ask = (set) =>
    best(
      { system: "demon", party, needs: "fire", set: { "extra-cost": 1, ...set } },
      {},
      oneWorker,
    );
  const result = await ask({ blasphemy: true, torment: 2 });
  expect(Object.values(result.cells[0].roles).map(({ gains }) => gains)).toEqual([
    { Torment: 2 },
    { Torment: 2 },
  ]);
  expect(toText(result).match(/2 Torment/g)).toHaveLength(2);
  expect(result.assumptions.join(" ")).toMatch(
    /pays first.*is a mudu.*Faith Potential and Willpower/,
  );
  expect(toText(await ask({}))).not.toContain("Torment");
});
