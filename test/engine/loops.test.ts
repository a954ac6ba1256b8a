import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chainOf } from "../../src/engine/chain/index.js";
import { computeExactly } from "../../src/engine/exact/index.js";
import { willExceed } from "../../src/engine/graph/forecast.js";
import { Graph } from "../../src/engine/graph/graph.js";
import { Solver } from "../../src/engine/graph/solver.js";
import { run, toText } from "../../src/index.js";
import { compileRules } from "../../src/language/index.js";
import { situationOf } from "../../src/systems/situation.js";
import { loopingPrograms } from "../language/programs.js";
import { cellsOf, measuresOf, simulated } from "../language/support.js";
import { forwardWalk } from "../support/forward-walk.js";
import { program } from "../support/programs.js";
import { SIGMAS } from "../support/statistics.js";

const exactly = (text, set, more) => measuresOf(compileRules(text), set, more);

function expectWithin({ value, low, high }, truth) {
  expect(low).toBeLessThanOrEqual(truth);
  expect(high).toBeGreaterThanOrEqual(truth);
  expect(high - low).toBeLessThan(2e-9 * Math.max(1, value));
}

test.each([
  [30, 10],
  [1000, 300],
  [2000, 3],
])("a fair bet with %i coins, %i of them mine, is as the theory has it", async (coins, mine) => {
  const { rich, bets } = await exactly(program("gamble"), { coins, mine });
  expectWithin(rich, mine / coins);
  expectWithin(bets, mine * (coins - mine));
});

test.each([1e-3, 1e-12])("a loop with two exits of %d is solved to the last digits", async (p) => {
  const exit = `chance(${p.toFixed(12)})`;
  const { a, b, c, passes, odd } = await exactly(
    `while true:\n  add 1 to passes\n  if ${exit}: end a\n  if ${exit}: mark odd\n  if ${exit}: end b\n  if d6 = 7: end c`,
  );
  expectWithin(a, 1 / (2 - p));
  expectWithin(b, (1 - p) / (2 - p));
  expectWithin(passes, 1 / (p * (2 - p)));
  expectWithin(odd, (1 - p) / (3 - 3 * p + p * p));
  expect([a.certain, c]).toEqual([undefined, { value: 0, low: 0, high: 0, certain: true }]);
});

test("what is certain after a loop is said to be, and what is merely very likely is not", async () => {
  const { done, rolled } = await exactly("while d6 > 1: mark rolled");
  expect([done.certain, rolled.certain]).toEqual([true, undefined]);
  const uphill = program("gamble").replace("50%", "1%");
  const { rich, ruined } = await exactly(uphill, { coins: 400, mine: 1 });
  expect([rich.certain, ruined.certain]).toEqual([undefined, undefined]);
  expect(rich.low).toBe(0);
});

test("a loop that cannot end is named, by the exact engine and by a default run", async () => {
  const rules =
    "luck = 0\nrepeat 2:\n  luck += d2\nwhile luck > 2:\n  if d6 = 7 or luck = 3: luck = 0\nend free";
  const named = { line: 4, problem: expect.stringContaining("never finish once luck is 4") };
  await expect(exactly(rules)).rejects.toMatchObject(named);
  await expect(run({ rules, trials: 100 })).rejects.toMatchObject(named);
});

test("in a sweep, a loop that cannot end is given with the values that make it so", async () => {
  const rules =
    "given luck = 1%\ngiven tn = 6\ngiven pay = 2\nadd pay to cost\nwhile true:\n  if chance(luck): end win\n  if d6 >= tn: end lose";
  await expect(
    run({ rules, sweep: { luck: ["1%", "0%"], tn: [6, 7] }, engine: "exact" }),
  ).rejects.toThrow("never finish, where luck is 0 and tn is 7:");
});

test("where a simulation would pass the limit, the exact answer is given, and it says so", async () => {
  const question = { rules: program("gamble"), set: { coins: 1000, mine: 300 } };
  const { engine, notes, cells } = await run(question);
  expect([engine, notes]).toEqual(["exact", [expect.stringContaining("too long to simulate")]]);
  expectWithin(cells[0].measures.bets, 210_000);
  await expect(run({ ...question, engine: "simulate" })).rejects.toThrow("200,000 passes");
});

test("a loop's distribution is exact too", async () => {
  const { tries } = await exactly("while d4 > 1: add 1 to tries", {}, { distribution: true });
  for (const [value, chance] of tries.distribution)
    expect(chance / (0.75 ** value / 4)).toBeCloseTo(1, 10);
  expect(tries.distribution.length).toBeGreaterThan(100);
});

test("programs with loops have the odds that a forward walk and the simulator give", async () => {
  let compared = 0;
  const property = fc.asyncProperty(loopingPrograms, async (text) => {
    const system = compileRules(text);
    const walked = forwardWalk(system, 3000);
    if (!walked) return;
    const [exact, rolled] = [await measuresOf(system), await simulated(system, {}, 4000)];
    for (const [name, { value }] of Object.entries(exact)) {
      expect(value, name).toBeCloseTo(walked[name] ?? 0, 9);
      const { low, high } = rolled[name];
      expect(Math.abs(rolled[name].value - value), name).toBeLessThanOrEqual(
        (SIGMAS / 1.96) * (high - low) + 1e-9,
      );
    }
    compared++;
  });
  await fc.assert(property, { seed: 25, numRuns: 60, endOnFailure: true });
  expect(compared).toBeGreaterThan(35);
});

test("a loop that only the deepest explosions could end gets no exact answer", async () => {
  await expect(exactly("while true:\n  x = d6!\n  if x * x = 2: end a")).rejects.toThrow(
    "too rare to follow",
  );
});

test("the bounds allow for the rounding of a long trial, and of gains that cancel losses", async () => {
  const { sixes, drift } = await exactly("repeat 20000:\n  add d7 to sixes\n  add d3 - 2 to drift");
  expectWithin(sixes, 80_000);
  expect([drift.value, drift.low < 0, drift.high > 0]).toEqual([0, true, true]);
  expect(toText(await run({ rules: "add d3 - 2 to drift", engine: "exact" }))).toMatch(/\) +0\n/);
});

test("a biased bet's bounds hold the exact fraction", async () => {
  const [whole, fraction] = [(x) => BigInt(x * 2 ** 400), 2n ** 400n];
  const bets = fc.tuple(fc.integer({ min: 1, max: 99 }), fc.integer({ min: 2, max: 40 }), fc.nat());
  for (const [percent, coins, any] of fc.sample(bets, { seed: 25, numRuns: 40 })) {
    const mine = 1 + (any % (coins - 1));
    const { rich } = await exactly(program("gamble").replace("50%", `${percent}%`), {
      coins,
      mine,
    });
    // The gambler's ruin: the odds of each purse are the last one's times lose / win.
    const [win, lose] = [BigInt(percent), BigInt(100 - percent)];
    const upTo = (purse) =>
      Array.from({ length: purse }, (_, k) => lose ** BigInt(k) * win ** BigInt(coins - k)).reduce(
        (all, each) => all + each,
      );
    expect(whole(rich.low) * upTo(coins) <= upTo(mine) * fraction).toBe(true);
    expect(whole(rich.high) * upTo(coins) >= upTo(mine) * fraction).toBe(true);
    expect(rich.high - rich.low).toBeLessThan(1e-12);
  }
});

test("cells that share a graph have the very numbers of cells that stand alone", async () => {
  const text = `given slip = 5%
given goal = 3 in 1..60
done = 0
slips = 0
while done < goal:
  if chance(slip):
    slips += d3
    mark slipped
    done = max(0, done - 1)
  else if d6! > 2: done += 1
  if slips > goal: end lost
add slips to harm
end won`;
  const [goals, slips] = [["3", "60"], "0% 0.1% 1% 30% 100% 2%".split(" ")];
  const sweep = { goal: goals.join(), slip: slips.join() };
  const cells = await cellsOf({ system: compileRules(text), sweep });
  const alone = [];
  for (const goal of goals)
    for (const slip of slips) alone.push(await exactly(text, { goal, slip }));
  expect(cells.map(({ measures }) => measures)).toEqual(alone);
});

test("a rule file's turns serve every value of a chance, even one among other rolls", () => {
  const system = compileRules(
    "given slip = 5%\nk = d6\nif chance(slip):\n  if d6 > d4: mark fell\nif d6 > k: end won\nend lost",
  );
  const versions = [0.1, 0.2].map((slip) => {
    const situation = situationOf(system, { slip });
    expect(computeExactly(situation, false).totals.hits[2]).toBeCloseTo((slip * 14) / 24, 14);
    return chainOf(situation).version;
  });
  expect(versions[1]).toBe(versions[0]);
});

describe("the solver", () => {
  /** Nodes 0 and 1 are sinks. Every other has some edges at random, and one to the next. */
  function tangle(size, degree, exit) {
    const draws = fc.sample(fc.nat(size - 3), {
      seed: size,
      numRuns: size * degree,
      unbiased: true,
    });
    const graph = new Graph();
    for (let node = 0; node < size; node++) graph.addNode();
    for (let node = 2; node < size; node++) {
      const each = (1 - exit) / (degree + 1);
      for (let i = 0; i < degree; i++) graph.addEdge(node, 2 + draws.pop(), each);
      graph.addEdge(node, node + 1 < size ? node + 1 : 2, each);
      graph.addEdge(node, node % 3 ? 0 : 1, exit);
    }
    return graph;
  }

  test.each([
    ["by elimination", 150, 3, 1e-7],
    ["by iteration", 3000, 6, 0.3],
  ])("satisfies a large loop's equations %s, in both directions", (how, size, degree, exit) => {
    const graph = tangle(size, degree, exit);
    const solver = new Solver(graph, { left: 1e7 });
    expect(solver.unfinished > 0).toBe(how === "by iteration");
    const values = solver.values(Float64Array.from({ length: size }, (_, node) => +(node === 1)));
    const visits = solver.visits(2);
    for (let node = 2; node < size; node++) {
      let mean = 0;
      for (let edge = graph.first[node]; edge < graph.end[node]; edge++)
        mean += graph.chance[edge] * values[graph.to[edge]];
      expect(Math.abs(mean - values[node])).toBeLessThan(1e-14);
    }
    expect(Math.abs(visits[1] - values[2])).toBeLessThan(solver.rounding);
    expect(Math.abs(visits[0] + visits[1] - 1)).toBeLessThan(solver.rounding);
  });
});

describe("a game that is too large", () => {
  test("is foretold from a sample, but never one that would just fit", () => {
    const costs = fc.tuple(fc.integer({ min: 128, max: 5000 }), fc.integer({ min: 1, max: 40 }));
    for (const [length, period] of fc.sample(costs, { seed: 25, numRuns: 200 })) {
      const nodes = [...Array(length).keys()];
      for (const costOf of [
        (n) => (n % period ? 1 : 500),
        (n) => (n % period ? 500 : 1),
        (n) => n,
      ]) {
        const total = nodes.reduce((all, node) => all + costOf(node), 0);
        expect(willExceed(nodes, costOf, total)).toBe(false);
      }
      expect(willExceed(nodes, (n) => 100 + (n % period), 40 * length)).toBe(true);
    }
  });

  test("is refused in its author's names, with true counts", async () => {
    const rules =
      "given savage = true\npresent = d9\nt = 0\nrepeat 9: t = 10 * t + d10\nif savage and t > present * d6: end a\nend b";
    const message = await exactly(rules).catch((error) => error.message);
    expect(message).toMatch(/at least [\d,]+ values of 10 \* t, 9 of present/);
    expect(message).not.toMatch(/savage|turn/);
  });
});
