import { expect, test } from "vitest";
import { oddsOf } from "../../src/dice/odds/index.js";
import { Ask, TENS } from "../../src/dice/question.js";

/** Every way for `count` dice to fall, each die being a list of [result, chance]. */
function enumerate(die, count, read) {
  const odds = new Map();
  const fall = (results, chance) => {
    if (results.length === count) odds.set(read(results), (odds.get(read(results)) ?? 0) + chance);
    else
      for (const [result, each] of die)
        if (chance * each > 1e-17) fall([...results, result], chance * each);
  };
  fall([], 1);
  return odds;
}

/** A d10 as the list of faces that it shows, going on after each 10 if it `explodes`. */
function d10(explodes, depth = 0) {
  const faces = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((face) => [[face], 0.1]);
  if (!explodes || depth === 16) return [...faces, [[10], 0.1]];
  return [...faces, ...d10(true, depth + 1).map(([rest, chance]) => [[10, ...rest], chance / 10])];
}

const total = (values) => values.reduce((sum, value) => sum + value, 0);

function expectOdds([ask, a, b, c = 0], expected) {
  const { answers, chances } = oddsOf({ ask, a, b, c });
  const computed = new Map(answers.map((answer, index) => [answer, chances[index]]));
  for (const key of new Set([...computed.keys(), ...expected.keys()])) {
    expect(computed.get(key) ?? 0, `at ${key}`).toBeCloseTo(expected.get(key) ?? 0, 11);
  }
}

test.each([
  [1, 1],
  [2, 1],
  [2, 2],
  [3, 1],
  [3, 2],
  [3, 3],
])("%ik%i matches enumeration", (roll, keep) => {
  const die = d10(true).map(([faces, chance]) => [total(faces), chance]);
  const totals = enumerate(die, roll, (values) =>
    total(values.toSorted((a, b) => b - a).slice(0, keep)),
  );
  expectOdds([Ask.total, roll, keep], totals);
  const met = total([...totals].filter(([value]) => value >= 17).map(([, chance]) => chance));
  expectOdds(
    [Ask.meets, roll, keep, 17],
    new Map([
      [0, 1 - met],
      [1, met],
    ]),
  );
});

test.each(TENS.flatMap((tens) => [2, 6, 10].map((difficulty) => [tens, difficulty])))(
  "a pool with %s tens at difficulty %i matches enumeration",
  (tens, difficulty) => {
    const count = tens === "again" ? 2 : 5;
    const read = (dice) => {
      const hits = total(
        dice
          .flat()
          .map((face) => (face === 10 && tens === "double" ? 2 : Number(face >= difficulty))),
      );
      return hits * (count + 1) + dice.filter(([face]) => face === 1).length;
    };
    expectOdds(
      [Ask.pool, count, difficulty, TENS.indexOf(tens)],
      enumerate(d10(tens === "again"), count, read),
    );
  },
);

test.each([
  [1, 20],
  [3, 6],
  [6, 4],
])("the sum and faces of %id%i match enumeration", (count, sides) => {
  const die = Array.from({ length: sides }, (_, index) => [index + 1, 1 / sides]);
  expectOdds([Ask.sum, count, sides], enumerate(die, count, total));
  expectOdds(
    [Ask.faces, count, sides],
    enumerate(die, count, (faces) => faces.toSorted((a, b) => a - b).join()),
  );
});

test("a count of chances matches enumeration", () => {
  expectOdds(
    [Ask.count, 9, 0.3],
    enumerate(
      [
        [0, 0.7],
        [1, 0.3],
      ],
      9,
      total,
    ),
  );
});

test.each([
  [Ask.total, 250, 25, 0],
  [Ask.total, 250, 1, 0],
  [Ask.total, 25, 25, 0],
  [Ask.pool, 60, 2, 2],
  [Ask.count, 1e6, 0.5, 0],
])("the largest rolls lose no probability (%i: %i, %f)", (ask, a, b, c) => {
  const { chances, blurred } = oddsOf({ ask, a, b, c });
  expect(total(chances)).toBeCloseTo(1, 12);
  expect(blurred).toBeLessThan(1e-19);
});
