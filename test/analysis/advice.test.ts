import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fundingMoves, movesOf } from "../../src/analysis/advice/moves.js";
import { movesFrom } from "../../src/analysis/advice/party-moves.js";
import { allowingMoves } from "../../src/analysis/advice/repairs.js";
import { tipsOf } from "../../src/analysis/advice/tips.js";
import { builtInSystems } from "../../src/language/built-in.js";
import { runScenario } from "../../src/runner/run.js";
import { overlay } from "../../src/scenario/layers.js";
import { withCircleSet } from "../../src/scenario/link/circle.js";
import { readLink } from "../../src/scenario/link/read.js";
import { inspectSituation, scenarioOf } from "../../src/scenario/link/situation.js";
import { paramsOf } from "../support/arbitrary.js";
import { oneWorker } from "../support/workers.js";

const named = (name) => builtInSystems.find((system) => system.name === name);
const exactly = (system, set, variants = []) =>
  runScenario(
    { ...scenarioOf({ system, set, settings: { engine: "exact" } }), variants },
    oneWorker,
  );
const small = (min, max) => fc.integer({ min, max });

async function advice(name, set, measure) {
  const moves = movesOf(named(name), set);
  const result = await exactly(
    named(name),
    set,
    moves.map(({ values }, at) => ({ name: `${at}`, set: values })),
  );
  const quantity = result.glossary.quantities.find((each) => each.name === measure);
  return tipsOf(named(name), result, moves, quantity);
}

test("no move is the GM's, or leaves the ritual illegal or unfunded", () => {
  const situations = fc
    .constantFrom(...builtInSystems)
    .chain((system) => fc.tuple(fc.constant(system), paramsOf(system)));
  const property = fc.property(situations, ([system, set]) => {
    fc.pre(!inspectSituation(system, set).illegal);
    for (const { values } of movesOf(system, set)) {
      const { illegal, unfunded } = inspectSituation(system, overlay(system, set, values));
      expect([illegal, unfunded]).toEqual([undefined, undefined]);
      for (const name in values) expect(system.parameters[name].whose).toMatch(/players|character/);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

describe("funding", () => {
  test.each([
    [
      "demon",
      { lores: small(1, 10), mudu: small(1, 3), khauiki: small(0, 2), "extra-cost": small(0, 6) },
    ],
    [
      "ceremony",
      {
        dice: small(1, 6),
        qp: small(0, 9),
        congregation: small(0, 9),
        duration: fc.constant("month"),
        day: fc.constantFrom("ordinary", "lesser"),
      },
    ],
    [
      "ceremony-upkeep",
      {
        dice: small(1, 6),
        order: small(0, 40),
        congregation: small(0, 40),
        "lesser-every": small(0, 3),
      },
    ],
  ])("in %s is the least that a count upwards finds", (name, shape) => {
    const system = named(name);
    const property = fc.property(fc.record(shape), (set) => {
      const { unfunded, params } = inspectSituation(system, set);
      fc.pre(unfunded !== undefined);
      const least = {};
      for (const [key, { pays, max }] of Object.entries(system.parameters)) {
        for (let to = params[key]; pays && !(key in least) && to <= Math.min(max, 70); to++) {
          const next = inspectSituation(system, { ...set, [key]: to });
          if (!next.illegal && !next.unfunded) least[key] = to;
        }
      }
      expect(Object.assign({}, ...fundingMoves(system, set).map(({ values }) => values))).toEqual(
        least,
      );
    });
    fc.assert(property, { seed: 2, numRuns: 40 });
  });

  test("is lacking in upkeep just when no rite is ever held", async () => {
    const system = named("ceremony-upkeep");
    const shape = {
      order: small(0, 24),
      congregation: small(8, 24),
      qp: small(0, 6),
      wither: fc.boolean(),
      "great-every": small(0, 2),
      attendance: fc.constantFrom(0, 1, 1),
      days: fc.constant(3),
    };
    const property = fc.asyncProperty(fc.record(shape), async (set) => {
      const [{ measures }] = (await exactly(system, set)).cells;
      expect(inspectSituation(system, set).unfunded !== undefined).toBe(measures.rites.value === 0);
    });
    await fc.assert(property, { seed: 3, numRuns: 40 });
  });

  test("comes first, in words", async () => {
    const [first, second] = await advice("demon", { lores: 7, mudu: 1 }, "success");
    expect([first.label, second.label]).toEqual([
      "2 more mudu fund it",
      "2 more Faith from each mudu fund it",
    ]);
  });
});

test("Failure is not avoided by bringing on something worse", async () => {
  // One more helper leaves fewer rituals to fail at the roll, as more of them collapse.
  const set = { ring: 5, insight: 3, participants: 6, mastery: 6, distraction: 0.05 };
  const [six, seven] = (
    await exactly(named("rokugan"), set, [{ name: "more", set: { participants: 7 } }])
  ).cells;
  for (const name of ["failure", "success"])
    expect(seven.measures[name].value).toBeLessThan(six.measures[name].value);
  const tips = await advice("rokugan", set, "failure");
  expect(tips.length).toBeGreaterThan(2);
  expect(tips.filter(({ costs, values }) => costs.length > 0 || values.participants === 7)).toEqual(
    [],
  );
});

test("a roster gets advice about its helpers", async () => {
  const tips = await advice(
    "rokugan",
    { ring: 5, roster: "3/2 1/1", distraction: 0.05 },
    "success",
  );
  expect(Object.fromEntries(tips.map(({ label, values }) => [label, values.roster]))).toMatchObject(
    {
      "Leave out helper 2": "3/2",
      "Helper 1's Ring": "4/2 1/1",
    },
  );
});

test("payment is raised as far as the next point of skill", async () => {
  const tips = await advice("ceremony", { skill: 8, qp: 3, congregation: 0 }, "success");
  expect(tips.map(({ values }) => values)).toContainEqual({ qp: 7 });
});

test("an order too small to rest is told the least QP that keep it going, and what withering costs", async () => {
  const set = { method: "tended", order: 10, duration: "month" };
  const tips = await advice("ceremony-upkeep", set, "unbroken");
  expect(tips.flatMap(({ values }) => values.qp ?? [])).toEqual([2]);
  const { costs } = tips.find(({ values }) => values.wither);
  expect(costs.map(([{ name }]) => name)).toEqual(["withering"]);
  expect(tips.at(-1).gain).toBeGreaterThan(tips[0].gain / 1000);
});

test("an illegal situation is shown the nearest legal value of each parameter that has one", () => {
  const system = named("ceremony");
  const shape = { magery: small(1, 4), dice: small(1, 20), helpers: small(0, 2) };
  const property = fc.property(fc.record(shape), (set) => {
    fc.pre(inspectSituation(system, set).illegal !== undefined);
    const offered = Object.assign({}, ...allowingMoves(system, set).map(({ values }) => values));
    fc.pre(Object.keys(offered).length === allowingMoves(system, set).length && !offered.dice);
    for (const name of ["magery", "helpers"]) {
      const values = Array.from({ length: system.parameters[name].max }, (_, at) => at + 1);
      const legal = values
        .sort((a, b) => Math.abs(a - set[name]) - Math.abs(b - set[name]))
        .find((to) => !inspectSituation(system, { ...set, [name]: to }).illegal);
      expect(offered[name]).toBe(legal);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
});

test("the way out of an illegal situation is the nearest, and may take several steps", () => {
  const ways = (name, set) => allowingMoves(named(name), set).map(({ values }) => values);
  expect(ways("ceremony", { duration: "year" })).toContainEqual({ duration: "month" });
  expect(ways("rokugan", { ring: 2, insight: 1, roster: "4/2 1/1 3/2 2/2" })).toContainEqual({
    roster: "4/2 3/2",
  });
  expect(ways("demon", { minutes: 5, rank: 5 })).toEqual([{ minutes: 10, lore: 5 }]);
});

test("every illegal situation has a way out", () => {
  const situations = fc
    .constantFrom(...["rokugan", "demon", "ceremony", "ceremony-upkeep"].map(named))
    .chain((system) => fc.tuple(fc.constant(system), paramsOf(system, true)));
  const property = fc.property(situations, ([system, set]) => {
    fc.pre(inspectSituation(system, set).illegal !== undefined);
    const moves = allowingMoves(system, set);
    expect(moves.length, inspectSituation(system, set).illegal.reason).toBeGreaterThan(0);
    for (const { values } of moves)
      expect(inspectSituation(system, overlay(system, set, values)).illegal).toBeUndefined();
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test("a party's circle that is two too large is told whom to leave out, and nobody absent is brought in", () => {
  const people = [..."ABCDEF"].map(
    (name, at) =>
      `party.${at}=${name}&party.${at}.ring=2&party.${at}.insight=1&party.${at}.willpower=2`,
  );
  const labels = (circle) => {
    const fragment = `system=rokugan&${people.join("&")}&party.5.absent=true&leader=0&with=${circle}`;
    return movesFrom(withCircleSet(readLink(fragment, builtInSystems).link)).map(
      ({ label }) => label,
    );
  };
  expect(labels("1+2+3+4")).toContain("Leave out D and E");
  expect(labels("1").filter((label) => label.startsWith("Bring"))).toEqual(
    [..."CDE"].map((name) => `Bring in ${name}`),
  );
});

test("the players are offered only what they can do tonight", () => {
  const offered = (name, set) =>
    movesOf(named(name), set).flatMap(({ kind, values }) =>
      kind === "players" ? Object.keys(values) : [],
    );
  expect(offered("rokugan", {})).toEqual(["participants", "participants", "raises", "extra-dice"]);
  expect(offered("rokugan", { "actions-left": 1 })).toEqual(["extra-dice"]);
  expect(offered("demon", { source: "plain" })).not.toContain("source");
});

test("a small tended order is told to grow, and rites held are no harm", async () => {
  for (const duration of ["month", "year"]) {
    const tips = await advice(
      "ceremony-upkeep",
      { method: "tended", order: 10, duration },
      "unbroken",
    );
    expect(tips.flatMap(({ values }) => values.order ?? [])).toHaveLength(1);
    expect(tips.flatMap(({ costs }) => costs.map(([{ name }]) => name))).toEqual(["withering"]);
  }
});
