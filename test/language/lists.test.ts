// `binomial` and lists.
import { run } from "ritual-odds";
import { expect, test } from "vitest";
import { compileRules } from "../../src/language/index.js";
import { SIGMAS, standardError } from "../support/statistics.js";
import { oneWorker } from "../support/workers.js";
import { replay } from "./replay.js";

const measures = async (rules, more) =>
  (await run({ rules, ...more }, oneWorker)).cells[0].measures;
const exactly = (rules) => measures(rules, { engine: "exact" });

test("a binomial has the odds of so many chances", async () => {
  const { all, capped, none } = await exactly(`add binomial(1000000, 30%) to all
add min(binomial(3, 50%), 2) to capped
add min(0, binomial(1, 50%)) + binomial(0, 50%) + binomial(5, 0) + binomial(5, 1) - 5 to none`);
  expect(all.value).toBeCloseTo(300_000, 4);
  expect(capped.value).toBeCloseTo(11 / 8, 12);
  expect(none.value).toBe(0);
});

// The running total keeps trials from pooling, so these are drawn by the compiled player.
test.each([
  ["from a table", 20, "80%", 0.8],
  ["from the table's last row", 127, "3%", 0.03],
  ["partly by the host", 1000, "30%", 0.3],
  ["with a chance that varies", 40, "if total >= 0 then 25% else 1", 0.25],
])("a compiled binomial has the right mean and variance: %s", async (_, tries, chance, p) => {
  const mean = tries * p;
  const rules = `total = 0
repeat 20:
  got = binomial(${tries}, ${chance})
  total = mod(total * 7 + got, 100003)
  add got to sum
  add (100 * got - ${Math.round(100 * mean)}) ^ 2 to squares
add total to spread`;
  const { sum, squares } = await measures(rules, { engine: "simulate", trials: 30_000 });
  expect(Math.abs(sum.value - 20 * mean)).toBeLessThan(SIGMAS * standardError(sum));
  expect(Math.abs(squares.value - 20 * 1e4 * mean * (1 - p))).toBeLessThan(
    SIGMAS * standardError(squares),
  );
});

test("a list remembers a number at each place, and a rolled place is rolled once", async () => {
  const rules = `seen = list(4)
repeat 3: seen[d4] += 1
for place in 1..4:
  add seen[place] to total
  if seen[place] = 3: mark alike`;
  const { total, alike } = await exactly(rules);
  expect(total.value).toBeCloseTo(3, 12);
  expect(alike.value).toBeCloseTo(1 / 16, 12);
  expect(replay(compileRules(rules), {}, 30).finished).toBe(30);
});

test("a choice may depend on a list", async () => {
  const { won } = await exactly(`good won
marks = list(2)
marks[d2] = 1
choose guess in 1..2
if marks[guess] = 1: end won
end lost`);
  expect(won.value).toBe(1);
});

test("a file's own list and binomial come first, and both are free to be names", async () => {
  const { total } = await exactly(`define list(n) = 2 * n
define binomial(a, b) = a + b
x = list(3)
add x + min(9, binomial(1, 3)) to total`);
  expect(total.value).toBe(10);
  expect((await exactly("list = 2\nbinomial = 3\nadd list * binomial to total")).total.value).toBe(
    6,
  );
});

test.each([
  ["a = list(3)\nadd a to total", "say which place of it: a[1]"],
  ["a = 3\nadd a[1] to total", "a is not a list here"],
  ["if d2 = 1: a = list(3)\nadd a[1] to total", "a may not be a list here"],
  ["a = list(31)\nadd a[1] to total", "the length of a list can be at most 30"],
  ["a = list(3)\nadd a[d4] to total", "too short to have a place 4"],
  ["a = list(3)\na[0] = 1\nadd a[1] to total", "a place in a list must be at least 1"],
  ["add 1 + list(3) to total", "on a line of its own"],
  ["add binomial(20, 80) to total", "Did you mean 80%?"],
  ["add binomial(20, d2) to total", "from 0% to 100%, not 200%"],
  ["add binomial(2.5, 80%) to total", "the number of tries must be a whole number"],
  ["add binomial(20) to total", "binomial(20, 80%)"],
])("%j is refused", async (rules, message) => {
  await expect(exactly(rules)).rejects.toThrow(message);
});

test("a count that is rarer than one cell of the guide table still comes up as often as it should", async () => {
  const rules = `total = 0
repeat 50:
  got = binomial(4, 10%)
  total = mod(total * 7 + got + d6, 100003)
  if got = 4: add 1 to all
add total to spread`;
  const { all } = await measures(rules, { engine: "simulate", trials: 100_000 });
  expect(Math.abs(all.value - 50e-4)).toBeLessThan(SIGMAS * Math.sqrt(50e-4 / 100_000));
});
