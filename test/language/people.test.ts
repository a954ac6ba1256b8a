import { expect, test } from "vitest";
import { computeExactly } from "../../src/engine/exact/index.js";
import { explain } from "../../src/index.js";
import { compileRules } from "../../src/language/index.js";
import { situationOf } from "../../src/systems/situation.js";
import { program } from "../support/programs.js";
import { cellsOf, measuresOf } from "./support.js";

const compiled = (text) => compileRules(`stat ring = 3 in 0..10 | ${text}`.replaceAll(" | ", "\n"));
const UNLIKE = { ring: 5, roster: "1 2 4" };

test.each([
  [
    "everyone is the leader and then the helpers",
    "t = 0 | for one in everyone: t = 10 * t + one.ring | add t to x",
    5124,
  ],
  [
    "one who is removed has no later pass",
    "for one in helpers: |   add one.ring to x |   for other in helpers: |     if other.ring = 2: remove other",
    5,
  ],
  [
    "a stat changes for one person",
    "for one in helpers: one.ring += leader.ring | leader.ring = 0 | for one in everyone: add one.ring to x",
    22,
  ],
  [
    "an heir leads, and the old leader leaves",
    "heir = leader | for one in helpers: |   if one.ring = 2: heir = one | leader = heir | t = 0 | for one in everyone: t = 10 * t + one.ring | add t to x",
    214,
  ],
  [
    "a person who left can still be read",
    "gone = leader | for one in helpers: |   if d2 = 1: |     gone = one |     remove one |     stop | if d2 > 0: add gone.ring * count(helpers) to x",
    1 + 1 + 1 + 15 / 8,
  ],
  [
    "try puts the circle back, and leaves the stats",
    "step f: |   for one in helpers: |     one.ring += 1 |     if d2 = 1: remove one | how = try f | for one in helpers: add one.ring to x",
    10,
  ],
  [
    "a fact keeps to the circle as it started, wherever it is used",
    "define size = count(helpers) | fact many = size | fact strong = leader.ring > 4 | define both = many + size | for one in helpers: |   if d2 = 1: remove one | leader.ring = 0 | if strong: add 100 * many + both + (many)d1 to x",
    300 + 3 + 1.5 + 3,
  ],
  [
    "a define sees the circle",
    "define best: |   top = leader |   for one in helpers: |     if one.ring < top.ring: top = one |   return top | top = best | add top.ring + (top = leader) to x",
    1,
  ],
])("%s", async (_name, text, mean) => {
  expect((await measuresOf(compiled(text), UNLIKE)).x.value).toBeCloseTo(mean, 10);
});

test("stats may be chances, switches and texts", async () => {
  const system = compileRules(
    'stat slip = 10%\nstat keen = false\nstat clan = "crab" in "crab", "crane"\nfor one in everyone:\n  if one.keen and one.clan = "crane" and chance(one.slip): add 1 to slips',
  );
  const set = {
    keen: true,
    "helper-keen": true,
    "helper-clan": "crane",
    "helper-slip": "25%",
    helpers: 3,
  };
  expect((await measuresOf(system, set)).slips.value).toBeCloseTo(0.75, 12);
});

test("facts and illegal lines see the circle as it starts", async () => {
  const system = compiled(
    'fact size = count(everyone) | illegal if size > leader.ring: "too many" | end a',
  );
  const cells = await cellsOf({ system, sweep: { helpers: [2, 3] } });
  expect([cells[0].facts.size, cells[1].reason]).toEqual([3, "too many"]);
});

test.each([
  ["shugenja", 30_000],
  ["campaign", 250_000],
])("thirty alike helpers in %s cost no more than counting them", (name, limit) => {
  const system = compileRules(program(name), { files: { "shugenja.rules": program("shugenja") } });
  const { totals } = computeExactly(
    situationOf(system, { helpers: 30, ...(name === "campaign" && { rituals: 2 }) }),
    false,
    limit,
  );
  expect(totals.hits[0]).toBeGreaterThan(0);
});

test.each([
  ["add leader.rnig to x", "nobody has a stat named rnig. Did you mean ring?"],
  ["add ring to x", "leader.ring"],
  ["add helpers to x", "count(helpers)"],
  ["add leader to x", "leader.ring"],
  ["add -1 to leader.ring", "write leader.ring += -1"],
  ["add 1 to leader.scars | leader.scars += 1", "write add 1 to leader.scars"],
  ["mark leader.hurt", "write add 1 to leader.hurt"],
  ["for one in party: mark a", "for person in everyone:"],
  ["remove 3", "a person is needed"],
  ["given helpers = 3 | end a", "already belongs to the circle"],
  ["everyone = 3 | end a", "stands for the circle"],
  ["define f: |   leader.ring = 1 |   return 1 | add f to x", "cannot change the circle"],
  [
    `${Array.from({ length: 12 }, (_, i) => `stat s${i} = 1`).join(" | ")} | end a`,
    "more than 12 stats",
  ],
])("%j is refused", (text, problem) => {
  expect(() => compiled(text)).toThrow(problem);
});

test.each([
  ["for one in everyone: remove one | end a", "only a helper can be removed"],
  ["leader = leader | end a", "only a helper who is still in the circle"],
  ["add 1 / (leader.ring - 3) to x", "where leader.ring is 3"],
])("%j fails as it runs", async (text, problem) => {
  await expect(measuresOf(compiled(text))).rejects.toThrow(problem);
});

test("explain tells a stat's new value, and who leaves", async () => {
  const system = compiled(
    "leader.ring -= 2 | leader.ring += d1 + 1 | for one in helpers: remove one | add leader.ring + count(helpers) to x",
  );
  const { trial } = await explain({ system });
  expect(trial.lines.map(({ text }) => text)).toEqual(
    expect.arrayContaining([
      "Line 2: leader.ring -= 2 → 1",
      "→ 3",
      "Line 4: remove one → helper 2",
    ]),
  );
});
