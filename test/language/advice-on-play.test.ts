import fc from "fast-check";
import { expect, test } from "vitest";
import { moveAt } from "../../src/engine/play/card.js";
import { formulaOf } from "../../src/engine/play/card-formulas.js";
import { prepare } from "../../src/engine/play/index.js";
import { compileRules, withRules } from "../../src/language/index.js";
import { program } from "../support/programs.js";
import { gamesOf } from "./games.js";

const playOf = (text, given = {}) => prepare(compileRules(text), given, 1e6, true).played.play;
const worthWith = (text, habits) =>
  prepare(withRules(compileRules(text), habits), {}, 1e6).played.play.worth;
const OPERATORS = { "=": " == ", and: " && ", or: " || " };
const NUMBER = /^\d+$/;

test("each figure of the advice is what passing it back gives", () => {
  const checked = { habits: 0, always: 0, cards: 0 };
  const payoffs = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 36, maxLength: 36 });
  const tables = fc.sample(payoffs, { seed: 28, numRuns: 15 }).map((all) => ({
    text: `play for gold\na = d4\nb = d3\nchoose c in 7, 8, 9\nadd pick(9 * a + 3 * b + c - 18, ${all.join(", ")}) to gold`,
  }));
  for (const { text } of [...gamesOf(30), ...tables]) {
    const { worth, advice, habits, habitsWorth } = playOf(text);
    if (habits) {
      expect(worthWith(text, habits), text).toBeCloseTo(habitsWorth, 9);
      expect(habitsWorth, text).toBeLessThan(worth + 1e-9);
      checked.habits++;
    }
    for (const { choice, card, cardWorth, always } of advice) {
      for (const each of always.filter(({ take }) => NUMBER.test(take))) {
        expect(worthWith(text, { [choice]: each.take }), text).toBeCloseTo(each.worth, 9);
        checked.always++;
      }
      const isFormula = ({ when = "", take }) => NUMBER.test(take) && !/[a-z]{4}|far/.test(when);
      if (card.length === 1 || !card.every(isFormula)) continue;
      const lines = card.map(({ when, take }) => (when ? `if ${when} then ${take}` : take));
      expect(worthWith(text, { [choice]: lines.join(" else ") }), text).toBeCloseTo(cardWorth, 9);
      checked.cards++;
    }
  }
  expect(Math.min(...Object.values(checked))).toBeGreaterThan(3);
});

test("a simple best play is found whole, over just the names that matter", () => {
  const text = `play for gold
luck = d4
roll = d6
choose again
if again: roll = d6
add roll + luck to gold`;
  const { advice, habits, habitsWorth, worth } = playOf(text);
  expect(advice[0].card).toEqual([{ when: "roll <= 3", take: "yes" }, { take: "no" }]);
  expect([habits, worth, habitsWorth]).toEqual([
    { again: "roll <= 3" },
    6.75,
    expect.closeTo(6.75, 12),
  ]);
});

test("an option is called never best only if it is not even jointly so", () => {
  const text = `play for gold
mood = d2
choose bid in 1..7
add -abs(2 * bid - 5 * mood) to gold`;
  expect(playOf(text).advice[0].never).toEqual(["1", "4", "6", "7"]);
});

test("a choice that best play never comes to has no advice", () => {
  const text = `play for gold\nchoose enter\nif enter:\n  foe = d6\n  choose run\n  add run - 5 - foe to gold`;
  expect(playOf(text).advice.map(({ choice }) => choice)).toEqual(["enter"]);
});

test("a card does not stall where staying is as good as leaving", () => {
  const { advice, habits } = playOf(
    "good won\nwhile true:\n  choose leave\n  if leave: stop\nif d2 = 1: end won\nend lost",
  );
  expect(advice[0]).toMatchObject({ card: [{ take: "yes" }], cardWorth: 0.5 });
  expect(advice[0].always).toEqual([{ take: "no" }, { take: "yes", worth: 0.5 }]);
  expect(habits).toEqual({ leave: "true" });
});

test("the far tail of exploding dice is no way out of a loop", () => {
  const text =
    "play for gold\nwhile true:\n  r = d6!\n  choose keep\n  if keep: stop\n  add -1 to gold\nadd r to gold";
  expect(playOf(text).advice[0].always[0]).toEqual({ take: "no" });
});

test("a card may rest on a score so far", () => {
  const { worth, advice } = playOf(
    "play for gold >= 10\nrepeat 4:\n  choose bold\n  add if bold then d8 - 2 else 2 to gold",
  );
  expect(advice[0].cardWorth).toBeCloseTo(worth, 12);
  expect(advice[0].card[0].when).toMatch(/^gold so far [<>=]/);
});

test("a card can name dice, texts and people", () => {
  expect(playOf(program("five-alike")).advice[0].card).toEqual([{ take: "the largest set" }]);
  const duel = `foe = if d2 = 1 then "ogre" else "imp"
choose stance in "fire", "water"
if (foe = "ogre") = (stance = "water"): end won
end lost`;
  expect(playOf(duel)).toMatchObject({ worth: 1, habitsWorth: 1 });
  const heir = "stat ring = 2\nchoose heir in helpers\nif d10 <= heir.ring: end won\nend lost";
  const { advice, habits } = playOf(heir, { roster: "3 7 5" });
  expect([advice[0].card, habits]).toEqual([
    [{ take: "the first with the highest ring" }],
    undefined,
  ]);
});

test("a move that may fall outside the range says where it stops", () => {
  const [{ card, always }] = playOf(program("threes")).advice;
  expect(card.at(-1).take).toBe("the number of 0s in throw, but at least 1");
  expect(always.map(({ take }) => take)).toContain("2, but at most left");
});

test("a card and a habit test a loop's own name", () => {
  const { advice, habits, habitsWorth } = playOf(
    "given tries = 3\nplay for gold\nfor retry in 1..tries:\n  choose rest\n  if rest: add retry - 2 to gold",
    { tries: 4 },
  );
  expect(advice[0].card[0].when).toMatch(/^retry [<>]?= \d$/);
  expect([habits.rest, habitsWorth]).toEqual([expect.stringMatching(/^retry /), 3]);
});

test("a card's formula takes what the card does", () => {
  const points = [0, 1, 2, 3].flatMap((x) => [0, 1, 2, 3].map((y) => [x, y]));
  const features = ["x", "y"].map((name, at) => ({ name, values: points.map((each) => each[at]) }));
  const ends = fc.constantFrom([1, Infinity], [-Infinity, 1], [1, 2], [2, 2], [3, Infinity]);
  const anyTest = fc
    .tuple(fc.constantFrom(...features), ends)
    .map(([feature, [least, most]]) => ({ feature, least, most }));
  const move = fc.boolean().map((take) => ({ formula: `${take}` }));
  const line = fc.record({ tests: fc.array(anyTest, { minLength: 1, maxLength: 2 }), move });
  const property = fc.property(fc.array(line, { maxLength: 3 }), move, (lines, last) => {
    const card = [...lines, { tests: [], move: last }];
    const code = formulaOf(card).replace(/ (=|and|or) /g, (_, word) => OPERATORS[word]);
    const takes = Function("x, y", `return String(${code})`);
    expect(points.map(([x, y]) => takes(x, y))).toEqual(
      points.map((_, row) => moveAt(card, row).formula),
    );
  });
  fc.assert(property, { seed: 30, numRuns: 200 });
});

test("the choir's habits keep most of its worth", () => {
  const { worth, habitsWorth } = playOf(program("choir"));
  expect(habitsWorth / worth).toBeGreaterThan(0.85);
});

test("a card has no line that those above it have covered", () => {
  const { worth, advice } = playOf(`good won
me = 4
him = 4
points = 1
while true:
  choose stance in "attack", "guard", "reckless"
  if stance = "guard":
    if d2 = 1: me = min(4, me + 1)
  else:
    hit = d2 = 1
    if not hit and points > 0:
      points -= 1
      hit = d2 = 1
    if hit: him -= if stance = "reckless" then 2 else 1
    if him <= 0: end won
  if d6 >= (if stance = "guard" then 6 else if stance = "attack" then 5 else 3): me -= 1
  if me = 0: end dead`);
  const [{ card, cardWorth }] = advice;
  expect(cardWorth).toBeCloseTo(worth, 9);
  const tests = card.map(({ when = "true" }) =>
    Function("me, him, points", `return ${when.replaceAll(" = ", " == ").replaceAll("and", "&&")}`),
  );
  const followed = new Set();
  for (const me of [1, 2, 3, 4])
    for (const him of [1, 2, 3, 4])
      for (const points of [0, 1]) followed.add(tests.findIndex((holds) => holds(me, him, points)));
  expect(followed.size).toBe(card.length);
});
