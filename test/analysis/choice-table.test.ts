import fc from "fast-check";
import { expect, test } from "vitest";
import { ABSENT, ChoiceTable } from "../../src/analysis/interactive/choice-table.js";

const spotOf = (fields, worth) => ({
  fields: Object.entries(fields).map(([name, value]) => [name, `${value}`]),
  options: ["no", "yes"],
  option: 1,
  worths: [0, worth],
});

/** The worths that can be come to by setting each dial in turn to each value that it offers. */
function reachable(table, wanted = {}, depth = 0) {
  const { dials, spot } = table.find(wanted);
  if (depth === dials.length) return [spot.worths[1]];
  const { key, values } = dials[depth];
  return values.flatMap((value) => reachable(table, { ...wanted, [key]: value }, depth + 1));
}

const small = fc.integer({ min: 0, max: 2 });
const fields = fc.record({ a: small, b: small, c: small }, { requiredKeys: ["a"] });

test("any decision is found by its fields, and whatever is asked for gives one that arises", () => {
  const games = fc.uniqueArray(fc.tuple(fields, small), {
    minLength: 1,
    selector: ([{ a, b, c }]) => `${[a, b, c]}`,
  });
  fc.assert(
    fc.property(games, fields, (game, asked) => {
      const table = new ChoiceTable(game.map((each) => spotOf(...each)));
      for (const [{ a, b = ABSENT, c = ABSENT }, worth] of game)
        expect(table.find({ a: `${a}`, b: `${b}`, c: `${c}` }).spot.worths[1]).toBe(worth);
      const { dials, spot } = table.find(Object.fromEntries(spotOf(asked).fields));
      for (const { field, value } of dials)
        expect(new Map(spot.fields).get(field) ?? ABSENT).toBe(value);
    }),
    { seed: 28, numRuns: 300 },
  );
});

test("a field is left out if it has one value, follows from those above it or changes no worth", () => {
  const spots = [0, 1, 10].flatMap((gold) =>
    ["red", "blue"].map((hat) => spotOf({ level: 3, gold, twice: 2 * gold, hat }, gold)),
  );
  expect(new ChoiceTable(spots).find({ gold: "8" }).dials).toMatchObject([
    { field: "gold", values: ["0", "1", "10"], value: "10" },
  ]);
});

test("decisions that differ in their worths alone can each be reached", () => {
  const table = new ChoiceTable([spotOf({ a: 1 }, 5), spotOf({ a: 1 }, 6), spotOf({ a: 2 }, 7)]);
  expect(reachable(table)).toEqual([5, 6, 7]);
});

test("a roll that falls in many ways is set die by die", () => {
  const faces = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const pairs = faces.flatMap((low) => faces.slice(low - 1).map((high) => [high, low]));
  const rolls = [[], ...faces.map((face) => [face]), ...pairs];
  const table = new ChoiceTable(
    rolls.map((dice, at) => spotOf({ hand: dice.join(", ") || "none" }, at)),
  );
  expect(table.find({}).dials.map(({ die }) => die)).toEqual([0, 1]);
  expect(reachable(table).sort((a, b) => a - b)).toEqual([...rolls.keys()]);
});
