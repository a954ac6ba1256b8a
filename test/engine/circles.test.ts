// Circles that are solved together, against each circle's own graph.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { solveCircles } from "../../src/engine/circles/index.js";
import { withShareMeasures } from "../../src/engine/circles/shares.js";
import { exactOddsOf } from "../../src/engine/exact/estimates.js";
import { computeExactly } from "../../src/engine/exact/index.js";
import { CHEAP_STATES, MOST_STATES } from "../../src/engine/graph/limits.js";
import { prepare } from "../../src/engine/play/index.js";
import { rokugan } from "../../src/language/built-in.js";
import { compileRules, withCondition, withMeasures, withRules } from "../../src/language/index.js";
import { situationOf } from "../../src/systems/situation.js";
import { trusted } from "../../src/systems/trust.js";
import { circles, rituals } from "../language/rituals.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const files = { "shugenja.rules": read("../fixtures/programs/shugenja.rules") };
const extending = (text) => compileRules(`extends shugenja.rules\n${text}`, { files });
const fixture = (name) => compileRules(read(`../fixtures/programs/${name}.rules`), { files });
const shugenja = compileRules(files["shugenja.rules"]);

/** The same system, for which the exact engine must keep to each circle's own graph. */
function unshared(system) {
  return trusted({ ...system, states: { ...system.states, shared: undefined } });
}

/** Every circle that the first of some people can lead. */
function circlesLedBy(system, people, set = {}) {
  return Array.from({ length: 2 ** (people.length - 1) }, (_, some) => {
    const helpers = [...people.keys()].filter((place) => ((2 * some) >> place) & 1);
    const members = [0, ...helpers].map((place) => ({ stats: people[place] }));
    const values = { ...set, ...system.party.paramsOf(members) };
    return { seats: [0, ...helpers], values };
  });
}

/** Checks each circle that has odds together, and returns how many do. */
function compare(system, people, set) {
  const entries = circlesLedBy(system, people, set);
  const together = solveCircles(system, entries) ?? [];
  const alone = unshared(system);
  for (const [index, solved] of together.entries()) {
    if (!solved) continue;
    const { situation, played } = prepare(alone, entries[index].values, MOST_STATES);
    if (system.play) expect(solved.worth).toBeCloseTo(played.play.worth, 10);
    const own = computeExactly(situation, false).totals;
    const [found, wanted] = [solved.totals, own].map((each) => {
      const { measures, when } = exactOddsOf(system, each);
      return { ...measures, ...(when && { when }) };
    });
    expect(Object.keys(found)).toEqual(Object.keys(wanted));
    for (const [name, { value, low, high, certain }] of Object.entries(wanted)) {
      expect(found[name].value, name).toBeCloseTo(value, 10);
      expect(found[name].low, name).toBeLessThanOrEqual(high);
      expect(found[name].high, name).toBeGreaterThanOrEqual(low);
      expect(found[name].certain, name).toBe(certain);
    }
  }
  return together.filter(Boolean).length;
}

test("generated rituals", () => {
  let compared = 0;
  const passes = fc.constantFrom("1", "2", "d3 - 1", "min(2, count(helpers))");
  const property = fc.property(rituals, circles, passes, ({ text }, people, times) => {
    const repeated = text.replace(/^do outer.*/m, `repeat ${times}: $&`);
    if (compare(compileRules(repeated), people) > 0) compared++;
  });
  fc.assert(property, { seed: 28, numRuns: 50, endOnFailure: true });
  expect(compared).toBeGreaterThan(35);
});

const between = (min, max) => fc.integer({ min, max });
const shugenjas = fc.array(
  fc.record({ ring: between(1, 6), insight: between(1, 3), willpower: between(1, 4) }),
  { minLength: 3, maxLength: 4 },
);
const settings = fc.record({
  mastery: between(1, 3),
  distraction: fc.constantFrom(0, 0.2, 0.4, 1),
});
const measured = (formula) => withMeasures(shugenja, { own: formula });

test.each([
  ["the rules as written", shugenja],
  ["a season of rituals", fixture("campaign")],
  ["a second try", extending('how = try written\nif how = "failure": how = try written\nend how')],
  [
    "tries until one ends",
    extending('how = "failure"\nwhile how = "failure" and d2 = 1: how = try written\nend how'),
  ],
  [
    "a helper who takes over",
    extending(
      "step leader-breaks:\n  for heir in helpers:\n    leader = heir\n    return\n  do written",
    ),
  ],
  [
    "a stat that is spent",
    extending(
      "stat luck = 1\nstep hurt(who, among):\n  who.luck -= 1\n  if who.luck < 0: do written",
    ),
  ],
  ["wounds that are rolled", extending("step hurt(who, among):\n  do written(who, d3)")],
  [
    "a rule that reads the first size",
    extending("fact size = count(everyone)\nstep cast(more):\n  do written(size)"),
  ],
  ["a Void Point to spend", fixture("void")],
  ["the same by a habit", withRules(fixture("void"), { spend: "among > 2" })],
  ["a choice, for a goal with a tally", fixture("rescue")],
  ["a goal with an event", withRules(fixture("void"), { "play-for": "success - 2 * backlash" })],
  ["a goal with a threshold", withRules(fixture("void"), { "play-for": "success and wounds < 4" })],
  ["an event's formula", measured("success and not backlash")],
  ["a threshold", measured("collapse or wounds >= 4")],
  ["a linear formula", measured("10 * success - 2 * wounds")],
  ["a formula that is not linear", measured("success * wounds - min(wounds, 3)")],
  ["a formula that sees the circle", measured("wounds > helpers")],
  [
    "a formula that would fail where no trial ends",
    measured("if backlash then floor(12 / wounds) else 0"),
  ],
  [
    "a formula over another",
    withMeasures(shugenja, { sore: "wounds > 2", own: "sore and failure" }),
  ],
  ["a condition on an outcome", withCondition(shugenja, "not interrupted")],
  ["a condition on a tally", withCondition(measured("wounds - backlash"), "wounds >= 2")],
  [
    "a threshold on a tally that falls too",
    withMeasures(extending("step cast(more):\n  add -2 to wounds\n  do written"), {
      own: "wounds >= 1",
    }),
  ],
])("%s", (_name, system) => {
  const property = fc.property(shugenjas, settings, (people, set) => {
    expect(compare(system, people, set)).toBe(2 ** (people.length - 1));
  });
  fc.assert(property, { seed: 29, numRuns: 4, endOnFailure: true });
});

const onRokugan = (text) => compileRules(`extends rokugan\n${text}`);
const casters = fc.array(
  fc.record(
    {
      ring: between(3, 6),
      insight: between(1, 3),
      willpower: between(1, 4),
      distraction: fc.constantFrom(0, 0.3),
    },
    { requiredKeys: ["ring", "insight", "willpower"] },
  ),
  { minLength: 3, maxLength: 3 },
);
const castings = fc.record({
  mastery: between(1, 3),
  distraction: fc.constantFrom(0, 0.2),
  mode: fc.constantFrom("ritual", "shared"),
  "forced-break": fc.constantFrom("none", "none", "leader"),
});

test.each([
  ["as it is written", rokugan],
  ["Void Points", compileRules(read("../../examples/rokugan-void.rules"))],
  ["a helper is chosen to take over", compileRules(read("../../examples/rokugan-takeover.rules"))],
  ["a rule that sees the circle's size", withRules(rokugan, { wounds: "participants + d2" })],
  [
    "dice compared one by one",
    withRules(rokugan, { "effort-roll": "5 * count(without(3d4, 2d4)) + 5" }),
  ],
  ["a formula over a fact", withMeasures(rokugan, { grim: "collapse or leader-wounds >= slots" })],
  [
    "a stat that a file adds",
    onRokugan(
      "stat ward = 1\nstep wound(who, amount):\n  do written(who, max(0, amount - who.ward))",
    ),
  ],
])("Rokugan: %s", (_name, system) => {
  const property = fc.property(casters, castings, (people, set) => {
    expect(compare(system, people, set)).toBe(4);
  });
  fc.assert(property, { seed: 30, numRuns: 6, endOnFailure: true });
});

test("the drowned bell, where people's stats change and a deck is drawn", () => {
  const system = compileRules(read("../../examples/drowned-bell.rules"));
  const people = [3, 1, 2].map((voice, place) => ({ voice, nerve: 1 + (place % 2) }));
  expect(compare(system, people, { needed: 4 })).toBe(4);
});

test.each([
  [
    "a loop",
    "while d6 > 1:\n  for one in helpers:\n    add one.ring - 2 to x\n    if d4 = 1: remove one\n  if d8 = 1: mark seen",
    4,
  ],
  [
    "a loop in a repeat",
    "repeat 3:\n  while d6 > 3: add 1 to x\n  if d4 = 1: stop\nadd count(helpers) to x",
    4,
  ],
  [
    "passes that differ by circle",
    "repeat count(helpers):\n  for one in helpers:\n    if d4 = 1: remove one\n  add count(helpers) to x",
    4,
  ],
  [
    "passes that are rolled",
    "repeat d3 - 1:\n  for one in everyone: add one.ring to x\nrepeat 2: add d2 to x",
    4,
  ],
  [
    "a repeat in a repeat",
    "repeat 2:\n  repeat count(everyone):\n    if d4 = 1: end early\n    add 1 to x\nend late",
    4,
  ],
  ["a fault in one circle's rules", "if d6 = 1: add floor(6 / count(helpers)) to x", 0],
  [
    "a loop that one circle never leaves",
    "while d2 > count(helpers) + 1 or count(helpers) = 0: n = d2\nadd 1 to x",
    3,
  ],
  ["a choice in a loop", "play for x\nwhile d6 > 3:\n  choose more\n  add more to x", 0],
])("%s", (_name, text, solved) => {
  const system = compileRules(`stat ring = 1\n${text}`);
  expect(compare(system, [{ ring: 2 }, { ring: 5 }, { ring: 1 }])).toBe(solved);
});

test("a circle in which a formula has a fault is left out", () => {
  const system = measured("floor(6 / (wounds - 4))");
  expect(compare(system, [{}, {}], { distraction: 0.2 })).toBe(1);
});

test("circles are not solved together past a limit on states", () => {
  const system = compileRules("stat ring = 1\nn = 0\nfor one in everyone: n += d20\nadd n to x");
  const entries = circlesLedBy(system, [{}, {}, {}]);
  expect(solveCircles(system, entries).filter(Boolean)).toHaveLength(4);
  expect(solveCircles(system, entries, { limit: 20 })).toBeUndefined();
});

test("a large circle has exact odds and shares within a limit that its own graph would pass", () => {
  const people = Array.from({ length: 9 }, (_, i) => ({ ring: 1 + i, willpower: 7 + (i % 3) }));
  const system = withShareMeasures(shugenja, Object.keys(people));
  const { values } = circlesLedBy(system, people, { distraction: 0.3, mastery: 10 }).at(-1);
  const alone = situationOf(unshared(system), values);
  expect(computeExactly(alone, false, CHEAP_STATES).refusal).toBeDefined();
  const { totals } = computeExactly(situationOf(system, values), false, CHEAP_STATES);
  expect(totals.means).toHaveLength(10);
  for (const [place, mean] of computeExactly(alone, false).totals.means.entries())
    expect(totals.means[place]).toBeCloseTo(mean, 11);
});
