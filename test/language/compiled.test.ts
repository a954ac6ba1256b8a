// The WebAssembly player against the interpreter, trial by trial, with the very same dice.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ceremonyUpkeep } from "../../src/language/built-in.js";
import { compileRules, withCondition, withMeasures } from "../../src/language/index.js";
import { program } from "../support/programs.js";
import { programs } from "./programs.js";
import { replay } from "./replay.js";
import { checkSurvey } from "./surveyed.js";
import { unrulyPrograms } from "./unruly.js";

const measured = (text) =>
  withMeasures(compileRules(text), { odd: "success or left > 3", half: "floor(left / 2) + n" });

test("the player finishes every trial of a tame program as the interpreter does", () => {
  const property = fc.property(programs, (text) => {
    expect(replay(measured(text), { n: 3 }, 12).finished).toBe(12);
  });
  fc.assert(property, { seed: 24, numRuns: 60, endOnFailure: true });
});

test("with any dice and numbers, it finishes nearly every trial that has no fault, and no other", () => {
  const all = { finished: 0, left: 0, faults: 0 };
  const property = fc.property(unrulyPrograms, fc.nat(3), fc.boolean(), (text, n, tailored) => {
    const system = withCondition(measured(text), "half != 3 or odd");
    const { finished, left, faults } = replay(system, { n }, 12, tailored);
    all.finished += finished;
    all.left += left;
    all.faults += faults.length;
  });
  fc.assert(property, { seed: 24, numRuns: 120, endOnFailure: true, unbiased: true });
  expect(all.faults).toBeGreaterThan(20);
  expect(all.left).toBeLessThan(all.finished / 30);
});

test("every value of a played trial is within the bounds that were found without rolling", () => {
  const property = fc.property(unrulyPrograms, fc.nat(3), (text, n) => {
    checkSurvey(text, { n }, 6);
  });
  fc.assert(property, { seed: 25, numRuns: 80, endOnFailure: true, unbiased: true });
  expect(checkSurvey("t = 0\nwhile d6 > 1: t += 2d6!\nadd t to total", {}, 20)).toBeGreaterThan(
    100,
  );
});

test.each([
  ["duel", {}],
  ["choir-by-habit", { ward: 4 }],
  ["omens", {}],
  ["circle", {}],
])("a player that is made for one situation plays bench/%s.rules alike", (name, given) => {
  const system = compileRules(readFileSync(`bench/${name}.rules`, "utf8"));
  expect(replay(system, given, 40, true).finished).toBe(40);
});

const CHOICES = {
  "a choice that never comes":
    "given n = 0 in 0..2\nrepeat n: choose rest\nif d6 > 3: end high\nend low",
  "large dice": `hand = 3d{-1,20,30}
choose kept from hand
add [kept, (3 - count(kept))d{0,25}] to total
play for total`,
  fractions: `x = d4 * 0.1 - 0.2
choose step in 0.5, -0.25, 3
if abs(x + step + d3 * 0.3) < 0.7: end near
end far`,
  "a value that may have a fault": `x = d3 - 1
y = d2
choose bet in 0..y
if x > 0 and d6 + bet > 6 / x: add 3 to total
add -bet * y to total
play for total`,
  "large numbers": `x = d3 * 10000000000 - 20000000000
choose y in x, 5 - x
add min(9, max(-9, y)) + d2 to total
play for total`,
};

test.each([
  ...Object.entries(CHOICES),
  ...["pig", "choir", "five-alike", "threes", "race"].map((name) => [name, program(name)]),
])("the player follows best play as the interpreter does: %s", (name, text) => {
  const system = compileRules(text);
  const situations = { pig: [{ goal: 30 }, { goal: 20 }], choir: [{ needed: 4, "drown-at": 3 }] };
  for (const given of situations[name] ?? [{}])
    for (const tailored of [false, true])
      expect(replay(system, given, 60, tailored).finished).toBe(60);
});

test("a truth that a loop changes can be joined with another", () => {
  const text = `given g = false
f = false
while d6 > 1:
  repeat d3:
    if g or not f: add 1 to calm
  if chance(50%): f = d6 > 3`;
  expect(replay(compileRules(text), {}, 30).finished).toBe(30);
});

test.each([
  ["a quotient is rounded down below 0 too", "add floor((d20 - 12) / 5) to total"],
  [
    "a parameter settles one side of and, or, if and pick",
    `given on = true
given off = false
x = d4
add (x > 2 and on) + 2 * (x > 2 and off) + 4 * (x > 2 or on) + 8 * (x > 2 or off) to last
add (on and x > 2) + 2 * (off and x > 2) + 4 * (on or x > 2) + 8 * (off or x > 2) to first
add (if on then x else 9) + 10 * pick(1 + on, 7, x) to chosen`,
  ],
  [
    "the first ones leave out those that explosions add",
    "roll = 6d3!\nadd first-ones(roll) to first\nadd count(roll, 1) to all",
  ],
])("both players agree with the interpreter: %s", (_, text) => {
  for (const tailored of [false, true])
    expect(replay(compileRules(text), {}, 60, tailored).finished).toBe(60);
});

test.each([
  { method: "tended", order: 14, congregation: 4, attendance: 0.6, wither: true, days: 30 },
  { method: "tended", "tended-roll": "daily", "lesser-every": 3, "lesser-day": 1.15, days: 9 },
  { order: 9000, congregation: 3000, attendance: 0.01, "anchor-loss": 0.3, days: 20 },
])("the player keeps a working as the interpreter does: %j", (given) => {
  expect(replay(ceremonyUpkeep, given, 20, true).finished).toBe(20);
});
