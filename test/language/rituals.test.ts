// Generated files with people, in the exact engine and in the compiled player.
import fc from "fast-check";
import { expect, test } from "vitest";
import { withShareMeasures } from "../../src/engine/circles/shares.js";
import { compileRules } from "../../src/language/index.js";
import { sourceOf } from "../../src/language/source.js";
import { parseFile } from "../../src/language/syntax/file.js";
import { situationOf } from "../../src/systems/situation.js";
import { playEveryWay } from "./interpreter.js";
import { replay } from "./replay.js";
import { circles, rituals } from "./rituals.js";
import { cellsOf } from "./support.js";
import { checkSurvey } from "./surveyed.js";

const paramsOf = (system, circle) => system.party.paramsOf(circle.map((stats) => ({ stats })));

test("the exact engine has the odds, and the shares, of every way to interpret a ritual", async () => {
  let compared = 0;
  const property = fc.asyncProperty(rituals, circles, async ({ files, text }, circle) => {
    const parsed = files.map((each) => parseFile(sourceOf(each, "generated")));
    const expected = playEveryWay(parsed, { circle }, 400);
    if (!expected) return;
    const [leader, ...helpers] = circle.map((_, seat) => `P${seat}`);
    const [{ measures, people }] = await cellsOf({
      system: compileRules(text),
      party: Object.fromEntries(circle.map((stats, seat) => [`P${seat}`, stats])),
      circle: { leader, with: helpers.length > 0 ? helpers : undefined },
    });
    for (const name of new Set([...Object.keys(measures), ...Object.keys(expected)]))
      if (!name.startsWith("seat-"))
        expect(measures[name].value, name).toBeCloseTo(expected[name] ?? 0, 9);
    for (const seat of circle.keys())
      expect(people[`P${seat}`].score.value).toBeCloseTo(expected[`seat-${seat}-score`] ?? 0, 9);
    compared++;
  });
  await fc.assert(property, { seed: 27, numRuns: 100, endOnFailure: true });
  expect(compared).toBeGreaterThan(60);
});

test("the player finishes every trial of a ritual as the plain machine does", () => {
  const property = fc.property(
    rituals,
    circles,
    fc.boolean(),
    fc.boolean(),
    ({ text }, circle, tailored, named) => {
      const plain = compileRules(text);
      const system = named ? withShareMeasures(plain, Object.keys(circle)) : plain;
      expect(replay(system, paramsOf(plain, circle), 8, tailored).finished).toBe(8);
    },
  );
  fc.assert(property, { seed: 27, numRuns: 60, endOnFailure: true });
});

test.each([false, true])(
  "the player takes thirty helpers, with stats of every kind (%s)",
  (tailored) => {
    const system = compileRules(`stat slip = 10%
stat luck = 0.5 in 0..2
stat keen = false
stat clan = "crab" in "crab", "crane"
for one in everyone:
  if chance(one.slip): one.clan = "crane"
  if d2 = 1: one.keen = not one.keen
  one.luck = 1.5 * one.luck
for one in helpers:
  if one.keen or one.clan = "crane": remove one
  else: add floor(one.luck * d6) to one.favour
add count(everyone) to left`);
    expect(replay(system, { helpers: 30 }, 20, tailored).finished).toBe(20);
  },
);

test("a loop over people is known to end, and the bounds that follow hold", () => {
  const system = compileRules(
    "stat ring = 1\nrepeat 3:\n  for one in everyone: add d4 to one.harm",
  );
  const [least, most] = system.states
    .bounds(situationOf(system, { helpers: 4 }).context)
    .get("harm");
  expect([least, most >= 60, most <= 72]).toEqual([0, true, true]);
  const property = fc.property(rituals, circles, ({ text }, circle) => {
    checkSurvey(text, paramsOf(compileRules(text), circle), 4);
  });
  fc.assert(property, { seed: 29, numRuns: 30, endOnFailure: true });
});

test.each([false, true])("the player reads a fact about the circle (%s)", (tailored) => {
  const system = compileRules(
    "stat ring = 1\nfact n = count(helpers)\nfor one in helpers:\n  if d2 = 1: remove one\nadd (n)d6 to x",
  );
  expect(replay(system, { helpers: 3 }, 10, tailored).finished).toBe(10);
});
