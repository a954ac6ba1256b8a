import {
  amend,
  ceremony,
  compileRules,
  defineSystem,
  solve as solveUnchecked,
  toCsv,
  toTable,
  whole,
} from "ritual-odds";
import { expect, test } from "vitest";
import { inProcessSandbox } from "../../support/in-process.js";
import { storable } from "../../support/stored.js";

const solve = storable(solveUnchecked);
const { cli } = inProcessSandbox();

async function answerTo(question, sought, targets, largest = false) {
  const [cell] = (await solve(question, { for: sought, targets, largest })).cells;
  return { ...cell, value: cell.params[sought.split("=")[0]] };
}

const proven = (value) => ({ solved: true, value, search: { proven: true, untried: 0 } });

/** Its odds are 10% but for one value among a million, of which it gives no sign. */
const needle = defineSystem({
  name: "needle",
  title: "Needle",
  parameters: {
    size: whole({ label: "Size", default: 0, min: 0, max: 1_000_000 }),
    at: whole({ label: "At", default: 654_321, min: 0, max: 1_000_000 }),
  },
  outcomes: { success: { label: "Success" }, failure: { label: "Failure" } },
  turn: (p, trial) =>
    trial.chance(p.size === p.at ? 0.9 : p.size >= 900_000 ? 0.5 : 0.1) ? "success" : "failure",
});

test("upkeep finds the one congregation that neither falls short nor tires the order", async () => {
  const set = { method: "tended", magery: 5, dice: 10, order: 70, skill: 16 };
  expect(
    await answerTo({ system: "ceremony-upkeep", set }, "congregation", ["unbroken>=90%"]),
  ).toMatchObject(proven(10));
});

test("a tally that goes on changing is not taken for constant", async () => {
  const question = { system: "ceremony-upkeep", set: { days: 1, congregation: 0 } };
  expect(await answerTo(question, "qp", ["qp-spent>=500"])).toMatchObject(proven(500));
});

test("tiny chances are compared by ratio, and what is possible is above 0%", async () => {
  const easy = { system: "pool", set: { difficulty: 2 } };
  expect(await answerTo(easy, "dice", ["botch<=1e-20"])).toMatchObject(proven(20));
  expect(await answerTo(easy, "dice", ["botch<1e-20"])).toMatchObject(proven(21));
  expect(await answerTo(easy, "dice", ["botch<=1e-60"])).toMatchObject({
    solved: false,
    value: 50,
    search: { best: true },
  });
  const rollKeep = { system: "roll-keep" };
  expect(await answerTo(rollKeep, "tn", ["success>0%"], true)).toMatchObject(proven(1000));
  const many = { system: "roll-keep", set: { roll: 30, keep: 2 } };
  expect(await answerTo(many, "tn", ["success<100%"])).toMatchObject(proven(3));
});

test("a target finer than the exact engine's bounds is too close to call", async () => {
  const { tooClose, search } = await answerTo({ system: "roll-keep" }, "tn=990..1000", [
    "success>=1e-99",
  ]);
  expect(tooClose).toContain(990);
  expect(search.proven).toBe(false);
});

test("a ritual that nobody rolls meets no target, unless that is what is asked for", async () => {
  const costly = { system: "demon", set: { "extra-cost": 5 } };
  for (const target of ["botch<=0.1%", "unfunded<=0%", "dice>=1"])
    expect(await answerTo(costly, "faith", [target])).toMatchObject(proven(6));
  expect(await answerTo(costly, "faith", ["unfunded>=100%"], true)).toMatchObject(proven(5));
  expect(await answerTo(costly, "faith=1..5", ["botch<=0.1%"])).toMatchObject({
    solved: false,
    search: { proven: true, nobodyRolls: true },
  });
  expect(await answerTo({ system: "ceremony-upkeep" }, "congregation", ["warp<=1%"])).toMatchObject(
    proven(20),
  );
});

test.each([
  [{ roster: "10/3 10/2" }, "participants"],
  [{ roster: "10/3 10/2" }, "helper-ring"],
  [{ participants: 3 }, "roster=3/2,4/2"],
])("with %j, solving for %s is refused", async (set, sought) => {
  await expect(answerTo({ system: "rokugan", set }, sought, ["success>=40%"])).rejects.toThrow(
    /a roster lists every helper/,
  );
});

test("a million values are ruled out by evaluating one for each bonus", async () => {
  const { search } = await answerTo({ system: "ceremony" }, "congregation", ["success>=99%"]);
  expect(search).toMatchObject({ proven: true, best: true, evaluated: 6, ruledOut: 999_995 });
});

test("a changed copy of a system does not inherit its signatures", async () => {
  const bonus = (_, surplus) => (surplus === 50 ? 6 : 0);
  const amended = amend(ceremony, { name: "amended", title: "Amended", rules: { bonus } });
  const spread = defineSystem({
    ...ceremony,
    name: "spread",
    turn: (p) => (p.congregation === 42 ? "success" : "gutter"),
  });
  for (const system of [amended, spread])
    expect(await answerTo({ system }, "congregation", ["success>=95%"])).toMatchObject(proven(42));
});

test("sampling finds an answer deep in a plug-in's range, and does not call it the least", async () => {
  expect(await answerTo({ system: needle }, "size", ["success>=40%"])).toMatchObject({
    solved: true,
    value: 900_000,
    search: { proven: false },
  });
});

test("a search that is not complete says so in every format, cell by cell", async () => {
  const goal = { for: "size", targets: ["success>=80%"] };
  const mixed = await solve({ system: needle, sweep: { at: "7,654321" } }, goal);
  expect(mixed.search.exhaustive).toBe(false);
  expect(mixed.cells.map(({ solved, search }) => [solved, search.proven])).toEqual([
    [true, true],
    [false, false],
  ]);
  const { evaluated, ruledOut, untried, firstUntried } = mixed.cells[1].search;
  expect(evaluated + ruledOut + untried).toBe(1_000_001);
  expect(toCsv(mixed)).toContain(`false,false,${untried},${firstUntried}`);
  for (const format of ["text", "markdown", "dokuwiki", "html", "latex", "svg", "csv"]) {
    const words = (await toTable(mixed, format)).replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");
    expect(words).toContain(`not tried, the first of them ${firstUntried}`);
    expect(words).not.toMatch(/The least|none;|best \d/);
  }
});

test("the note names the values that were searched, not only their ends", async () => {
  const noteFor = async (sought) =>
    toTable(
      await solve({ system: "ceremony" }, { for: sought, targets: ["success>=50%"] }),
      "text",
    );
  expect(await noteFor("congregation=0..500:50")).toContain("(0 to 500 in steps of 50)");
  expect(await noteFor("congregation=9,3,5")).toContain("(3, 5 or 9)");
});

test("the cell that is printed has all its trials, solved or not", async () => {
  const question = { system: "3d6", engine: "simulate" };
  expect(await answerTo(question, "skill", ["success>=55%"])).toMatchObject({
    value: 11,
    trials: 1e6,
    search: { proven: true, simulated: 9 },
  });
  expect(await answerTo(question, "skill", ["success>=99.9%"])).toMatchObject({ trials: 1e6 });
});

test("the command's own note claims no more than the table", async () => {
  const { code, err } = await cli(
    'solve 3d6 --engine simulate --trials 1000 --warp-on 19 --for skill --target "warp>0%"',
  );
  expect(code).toBe(1);
  expect(err).toMatch(/No value was found to meet the target, though one may: too close to call/);
});

test("the closest to a range is the closest in points, from either side", async () => {
  const steps = compileRules("given n = 1 in 0..5\ngood win\nif d20 <= n * 4: end win\nend lose");
  const closest = async (system, target) => (await answerTo({ system }, "n", [target])).value;
  expect(await closest(steps, "win in 1%..2%")).toBe(0);
  expect(await closest(steps, "win in 11%..12%")).toBe(1);
  expect(await closest(steps, "win in 98%..99%")).toBe(5);
  // 0 misses by 2, and 25 by 5.
  const gold = compileRules("given n = 1 in 0..5\nadd 25 * n to gold");
  expect(await closest(gold, "gold in 2..20")).toBe(0);
});
