// Decks, and rolls that are compared die by die: both are worked out without listing their hands.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileRoll, compileRules } from "../../src/language/index.js";
import { sourceOf } from "../../src/language/source.js";
import { parseFile } from "../../src/language/syntax/file.js";
import { rollsIn } from "../../src/language/syntax/rolls.js";
import { SIGMAS, standardError } from "../support/statistics.js";
import { playEveryWay } from "./interpreter.js";
import { replay } from "./replay.js";
import { measuresOf, simulated } from "./support.js";

const text = (pieces, ...gaps) =>
  fc.tuple(...gaps).map((values) => String.raw({ raw: pieces }, ...values));
const among = (...texts) => fc.constantFrom(...texts);
const sign = among("=", "!=", "<", "<=", ">", ">=");

/** Returns whether there were few enough ways to try them all. */
async function expectAsInterpreted(rules) {
  const expected = playEveryWay(parseFile(sourceOf(rules, "generated")), { n: 3 }, 2500);
  if (!expected) return false;
  const system = compileRules(rules);
  for (const [name, { value }] of Object.entries(await measuresOf(system)))
    expect(value, name).toBeCloseTo(expected[name] ?? 0, 10);
  expect(replay(system, {}, 6).finished).toBe(6);
  return true;
}

async function check(programs, numRuns) {
  let compared = 0;
  const property = fc.asyncProperty(programs, async (rules) => {
    compared += await expectAsInterpreted(rules);
  });
  await fc.assert(property, { seed: 27, numRuns, endOnFailure: true, unbiased: true });
  expect(compared).toBeGreaterThan(numRuns / 2);
}

test("cards that stand for their class give the odds of real ones", async () => {
  const face = among("2", "n", "4", "2.5", "k");
  const hand = among("hand", "other", "deck", "[hand, other]", "highest(hand)", "only(deck, > 2)");
  const line = fc.oneof(
    text`${among("hand", "other")} = draw(${among("deck", "deck", "hand")}, ${among(1, 1, 2)})`,
    among("hand = draw(deck, 2)\ndeck = without(deck, hand)", "other = draw(without(deck, hand))"),
    text`deck = without(deck, ${fc.oneof(hand, among("[2]", "[n]"))})`,
    among("deck = [deck, hand]", "hand = without(hand, lowest(hand))", "k = nth(hand, 1)"),
    text`if count(${hand}, ${sign} ${face}) = 1: ${among("mark seen", "hand = other", "k += 1")}`,
    text`if ${among("highest", "lowest")}(${hand}) ${sign} ${face}: add 1 to score`,
    text`if ${face} ${sign} ${among("other", "max(nth(hand, 2), k)")}: add 2 to score`,
  );
  const programs = text`given n = 3
k = 3
deck = ${among("[1..5]", "[1..3, 3..4]", "[-1, 2..4, 20]", "[1..n, 4, d2]")}
hand = draw(deck)
other = []
${fc.array(line, { minLength: 2, maxLength: 5 }).map((lines) => lines.join("\n"))}
add count(${among("deck", "draw(deck)")}, ${sign} 3) to left`;
  await check(programs, 60);
});

test("rolls that are sifted together give the odds of their listed hands", async () => {
  const { hand } = fc.letrec((tie) => ({
    hand: fc.oneof(
      { maxDepth: 2 },
      among("a", "b", "a", "b", "[2, 5]", "d2"),
      text`without(${tie("hand")}, ${tie("hand")})`,
      text`only(${tie("hand")}, ${sign} ${among(2, 1.5, "n")})`,
      text`[${tie("hand")}, ${tie("hand")}]${among("", "kh2", "kl2", "dh1", "dl1")}`,
    ),
  }));
  const sifted = text`without(${hand}, ${hand})`;
  const question = fc.oneof(
    sifted,
    text`${among("highest", "lowest", "matches", "count")}(${sifted})`,
    text`count(${sifted}, ${sign} 2)`,
  );
  const programs = text`given n = 3
a = ${among("3d3", "(n)d3kh2", "[d2, d4]")}
b = ${among("2d3", "2d2ro1", "0d6")}
if ${question} ${sign} 2: mark seen
add ${question} to score`;
  await check(programs, 40);
});

const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);

test("five hands from a deck of 54 are exact", async () => {
  const { burns } = await measuresOf(compileRules(readFileSync("bench/omens.rules", "utf8")));
  expect(burns.value).toBeCloseTo(5 * (1 - choose(52, 3) / choose(54, 3)), 11);
});

test("a table on each card of a long deal is exact", async () => {
  const rules = `deck = [1..13, 1..13, 1..13, 1..13]
repeat 20:
  card = draw(deck)
  deck = without(deck, card)
  on card:
    1: mark ace
    2..10: add 0 to courts
    11..13: add 1 to courts`;
  const { ace, courts } = await measuresOf(compileRules(rules));
  expect(ace.value).toBeCloseTo(1 - choose(48, 20) / choose(52, 20), 11);
  expect(courts.value).toBeCloseTo((20 * 12) / 52, 10);
});

test("twenty dice against twenty are exact when they are named first", async () => {
  const rules = `action = 20d6
danger = 20d6
if highest(without(danger, action)) = 6: mark doom
if highest(without(action, danger)) = 6: end success
end failure`;
  const { success, doom } = await measuresOf(compileRules(rules));
  expect(success.value).toBeCloseTo(0.41498947315, 10);
  expect(doom.value).toBeCloseTo(success.value, 12);
});

test("exploding dice that are compared have the odds that real ones do", async () => {
  const system = compileRoll(["without(3d4!, [2d4!!, 9]) + lowest(only(2d6!!, != 3), 1)"]);
  const [{ total }, sampled] = [await measuresOf(system), await simulated(system)];
  expect(Math.abs(total.value - sampled.total.value)).toBeLessThan(
    SIGMAS * standardError(sampled.total),
  );
});

test("a large deck of large numbers is drawn as the plain machine draws it", () => {
  const rules = `deck = [1..100, 50..120]
repeat 3:
  hand = draw(deck, d6)
  deck = without(deck, [hand, d100])
  add hand + count(only(deck, > 60)) to score`;
  expect(replay(compileRules(rules), {}, 50).finished).toBe(50);
});

test("the new functions' names are free for a file's own use", async () => {
  const rules = `given pick = 2
define draw(n) = n + 1
define only(a, b) = a * b
fact nth = 4
mod = 3
in = 5
without = draw(pick) + only(mod, nth)
if in in 1..in: add without + mod(in, mod) to total`;
  expect((await measuresOf(compileRules(rules))).total.value).toBe(17);
});

test("a line goes on while a bracket is open", async () => {
  const rules = `define best(a,
    b) = max(a, b)
if true:
  deck = [
1..3,  # low (and weak
    7
  ]
  add best(deck,

  2) to total`;
  expect((await measuresOf(compileRules(rules))).total.value).toBe(13);
  expect(rollsIn("d6\nmax(d4, # (\n  d8)\n d10")).toEqual([
    { formula: "d6", line: 1, column: 1 },
    { formula: "max(d4, d8)", line: 2, column: 1 },
    { formula: "d10", line: 4, column: 2 },
  ]);
  expect(() => compileRules("a = (1 + 2\nadd (a) to total")).toThrow(/line 1.*never closed/);
});

test.each([
  ["2 ^ 3 ^ 2", 512],
  ["-2 ^ 2", -4],
  ["8 * 2 ^ -2", 2],
  ["9 ^ 0.5", 3],
  ["mod(-7, 3) - mod(7, -3)", 4],
  ["10 * mod(0.7, 0.2)", 1],
  ["mod(0.3, 0.1)", 0],
  ["nth([4, 9], 3)", 0],
  ["count(rolls(6, 0))", 6],
  ["draw([1..4], 9)", 10],
  ["pick(2, 1 / 0, 5)", 5],
])("%s is %d", async (formula, value) => {
  expect((await measuresOf(compileRoll([formula]))).total.value).toBe(value);
});

test.each([
  "add nth(rolls(4, d3 + 1), 2) to t",
  "add nth(rolls(4, d3 + 1), 3) to t",
  "kept = []\nrepeat 3: kept = [kept, d3 + 1]\nadd [kept]dl1 - lowest(kept) to t",
])("%j keeps every die that it looks at", async (rules) => {
  expect(await expectAsInterpreted(rules)).toBe(true);
});

test.each([
  ["add pick(d4, 1, 2, 3) to t", "the place to pick can be at most 3, not 4"],
  ["add mod(3, d2 - 1) to t", "this divides by 0"],
  ["add 10 ^ (20 * d2) to t", "more than 15 digits"],
  ["add (-d2) ^ 0.5 to t", "only whole powers"],
  ["add nth(3d6, 0) to t", "a die's place must be at least 1"],
  ["add [1..600, 1..600] to t", "at most 1,000 dice, and this has 1,200"],
  ["add [6..1] to t", "a range goes upward: 1..6"],
  ["add without(3d6, 6) to t", "is written [6]"],
  ["add d6 in 3 to t", '"in" takes a range'],
  ["add draw(2, [1..6]) to t", "the deck comes first: draw([1..6], 2)"],
  ["add d20 mod 3 to t", "write mod(a, b)"],
  ["add draw() to t", "draw takes a deck"],
  ["kept = 0\nrepeat 2: kept = [kept, d6]\nadd kept to t", "A roll of no dice is written []"],
])("%j is refused", async (rules, message) => {
  await expect(async () => measuresOf(compileRules(rules))).rejects.toThrow(message);
});
