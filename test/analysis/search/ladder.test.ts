import fc from "fast-check";
import { expect, test } from "vitest";
import { lastWhere, leastAbove } from "../../../src/analysis/search/bisection.js";
import { Ladder } from "../../../src/analysis/search/ladder.js";

/** The methods that a ladder offers in turn, if none of them settles anything. */
function climb(ladder, sure = false) {
  const tried = [];
  while (!tried.includes("full")) tried.push(ladder.next(tried, sure));
  return tried;
}

const ladderFor = (settings, system = {}) => new Ladder({ system, settings });

test.each([
  [{ trials: 5000 }, ["quick exact", "exact", 256, 2048, "full"]],
  [{ trials: 4000, engine: "simulate" }, [256, "full"]],
  [{ trials: 100, engine: "simulate" }, [100, "full"]],
  [{ precision: 0.01, engine: "simulate" }, [256, 2048, 16_384, 131_072, "full"]],
  [{ engine: "exact" }, ["quick exact", "exact", "full"]],
])("with %j, the methods come in order of cost", (settings, methods) => {
  expect(climb(ladderFor(settings))).toEqual(methods);
});

test("pilot runs are skipped once the verdict is sure", () => {
  expect(climb(ladderFor({}), true)).toEqual(["quick exact", "exact", "full"]);
});

test("pilot runs come first for long trials, and once the exact engine has given up", () => {
  const slow = ["quick exact", 256, "exact", "full"];
  expect(climb(ladderFor({}, { long: { trials: 1000 } }))).toEqual(slow);
  const ladder = ladderFor({ trials: 1000 });
  ladder.record({ tried: [] }, "exact", undefined);
  expect(climb(ladder)).toEqual(slow);
});

test("bisection finds the boundary wherever it is", () => {
  const property = fc.property(fc.nat(40), fc.nat(40), fc.nat(50), (from, width, gap) => {
    const [end, last] = [from + width, from + gap];
    expect(lastWhere(from, end, (value) => value <= last)).toBe(Math.min(last, end));
    expect(leastAbove(from, end, (value) => value > last)).toBe(last < end ? last + 1 : undefined);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
