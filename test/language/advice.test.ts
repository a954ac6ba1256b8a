// Advice is a claim: each piece must parse, and have the odds that the other tool meant.
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileRoll, compileRules } from "../../src/language/index.js";
import { rollsIn } from "../../src/language/syntax/rolls.js";
import { measuresOf } from "./support.js";

function refusalOf(compile) {
  try {
    compile();
  } catch (error) {
    return error;
  }
  return undefined;
}

/** The mean, and the mean square, of a function of dice with these sides, over every way that they can fall. */
function over(sides, of) {
  const falls = sides.reduce(
    (all, side) => all.flatMap((fall) => Array.from({ length: side }, (_, i) => [...fall, i + 1])),
    [[]],
  );
  const mean = (power) => falls.reduce((all, fall) => all + of(...fall) ** power, 0) / falls.length;
  return [mean(1), mean(2)];
}
const sum = (faces) => faces.reduce((all, face) => all + face, 0);
const sorted = (faces) => faces.toSorted((a, b) => b - a);
/** The same, of like dice, which are handed over from the highest. */
const pool = (count, sides, of) => over(Array(count).fill(sides), (...fall) => of(sorted(fall)));
const each = (count, sides, worth) => pool(count, sides, (fall) => sum(fall.map(worth)));
const best = (count, sides, kept) => pool(count, sides, (fall) => sum(fall.slice(0, kept)));
/** 63%, to two places. */
const SEVEN_KEEP_FOUR = [0.63, undefined, 2];

// Each row has what was typed, and then the odds of each reading. Where dice explode, that is just the mean.
const FOREIGN = [
  // Roll20
  ["3d10>7", each(3, 10, (f) => +(f >= 7)), pool(3, 10, (fall) => sum(fall) > 7)],
  [
    "3d6<3 + 1",
    pool(3, 6, (fall) => fall.filter((f) => f <= 3).length + 1),
    pool(3, 6, (fall) => sum(fall) < 4),
  ],
  ["3d10>7f1", each(3, 10, (f) => (f >= 7) - (f === 1))],
  ["3d10>8f<2", each(3, 10, (f) => (f >= 8) - (f <= 2))],
  ["2d6r1r2", each(2, 4, (f) => f + 2)],
  ["4d6d1", best(4, 6, 3)],
  ["4d6s", best(4, 6, 4)],
  ["4d6sdkh3", best(4, 6, 3)],
  ["1d20cs>19cf<2+5", each(1, 20, (f) => f + 5)],
  ["d10!>8", [5.5 / 0.7], [5.5 / 0.8]],
  ["d6!!>5", [3.5 / (4 / 6)], [3.5 / (5 / 6)]],
  ["d6ro<2", over([6, 6], (a, b) => (a <= 2 ? b : a)), over([6, 6], (a, b) => (a < 2 ? b : a))],
  ["{2d4,2d4}kh1", over([4, 4, 4, 4], (a, b, c, d) => Math.max(a + b, c + d))],
  [
    "{3d6,3d6}kh1",
    over([6, 6, 6, 6, 6, 6], (...f) => Math.max(sum(f.slice(3)), sum(f.slice(0, 3)))),
  ],
  ["{d20+2, 10}kl1 + 1", each(1, 20, (f) => Math.min(f + 2, 10) + 1)],
  ["{2d4,d6,d8}dl1", over([4, 4, 6, 8], (a, b, c, d) => a + b + c + d - Math.min(a + b, c, d))],
  ["{2d4+d8}kh2", over([4, 4, 8], (...fall) => sum(sorted(fall).slice(0, 2)))],
  ["{2d20+5}>21", each(2, 20, (f) => +(f + 5 >= 21))],
  ["{2d4,d8}>6", over([4, 4, 8], (a, b, c) => (a + b >= 6) + (c >= 6))],
  ["2*{d4,d6}", over([4, 6], (a, b) => 2 * (a + b))],
  ["[[1d20+5]]", each(1, 20, (f) => f + 5)],
  ["[[d20>15]]", each(1, 20, (f) => +(f >= 15))],
  ["[[d4+1]]*2", each(1, 4, (f) => 2 * f + 2)],
  ["[[1d2]]d6", over([2, 6, 6], (n, a, b) => a + (n - 1) * b)],
  ["/r 1d8[fire]+1d6[cold]", over([8, 6], (a, b) => a + b)],
  // Foundry, with Roll20 and Dice Maiden where they have the same letters
  [
    "d6r2+1",
    over([5], (a) => (a < 2 ? a : a + 1) + 1),
    over([6, 6], (a, b) => (a === 2 ? b : a) + 1),
    over([6, 6], (a, b) => (a <= 2 ? b : a) + 1),
  ],
  [
    "d4r1 + d6r1",
    over([3, 5], (a, b) => a + b + 2),
    over([4, 4, 6, 6], (a, b, c, d) => (a > 1 ? a : b) + (c > 1 ? c : d)),
  ],
  ["5d10x", [27.5 / 0.9]],
  ["5d10x>8", [27.5 / 0.8]],
  ["5d10x>=8", [27.5 / 0.7]],
  ["2d6x10", each(2, 6, (f) => 10 * f)],
  ["2d6x2", each(2, 6, (f) => 2 * f), [7 / (5 / 6)]],
  ["2d6xo", over([6, 6, 6, 6], (a, b, c, d) => a + c + (a === 6) * b + (c === 6) * d)],
  ["3d10cs>8", best(3, 10, 3), each(3, 10, (f) => +(f > 8))],
  ["3d10cs>=8df=1", each(3, 10, (f) => (f >= 8) - (f === 1))],
  ["4d10xcs>=8", [1.2 / 0.9]],
  ["1d20min10+5", each(1, 20, (f) => Math.max(10, f) + 5)],
  ["3d6max4kh2", pool(3, 6, ([a, b]) => Math.min(a, 4) + Math.min(b, 4))],
  // Avrae
  ["4d6k>3", pool(4, 6, ([top]) => top > 3), each(4, 6, (f) => (f > 3 ? f : 0))],
  ["4d6p<3", each(4, 6, (f) => (f < 3 ? 0 : f))],
  ["4d6p1", each(4, 6, (f) => (f === 1 ? 0 : f))],
  ["4d6pl1", best(4, 6, 3)],
  ["3d6mi2", each(3, 6, (f) => Math.max(2, f))],
  ["d6e6", [4.2], over([6, 6], (a, b) => a + (a === 6) * b)],
  ["(2d4,d8)kh1", over([4, 4, 8], (a, b, c) => Math.max(a + b, c))],
  // Dice Maiden
  ["3d10t7f1", each(3, 10, (f) => (f >= 7) - (f <= 1))],
  ["3d10 t7 f2 + 1", pool(3, 10, (fall) => sum(fall.map((f) => (f >= 7) - (f <= 2))) + 1)],
  ["4d10 t8 ie10", [1.2 / 0.9]],
  ["3d6 ie5", [10.5 / (4 / 6)]],
  ["2d6 ir2", each(2, 4, (f) => f + 2)],
  ["4d6 k3", best(4, 6, 3)],
  ["2 2d4 k1", best(2, 4, 1), over([4, 4, 4, 4], (a, b, c, d) => Math.max(a, b) + Math.max(c, d))],
  ["2#d6+1", each(1, 6, (f) => f + 1), each(2, 6, (f) => f + 1)],
  // AnyDice
  ["1d2d6", over([2, 6, 6], (n, a, b) => a + (n - 1) * b)],
  ["[count 6 in 5d6]", each(5, 6, (f) => +(f === 6))],
  ["[count {5,6} in 4d6] >= 2", pool(4, 6, (fall) => fall[1] >= 5)],
  ["[count {1,6,6} in 3d6]", each(3, 6, (f) => (f === 1) + 2 * (f === 6))],
  ["count(3d10, {8..10})", each(3, 10, (f) => +(f >= 8))],
  ["2@3d20", pool(3, 20, (fall) => fall[1])],
  ["1@(3d6)", best(3, 6, 1)],
  ["{2,3}@4d6 + 1", pool(4, 6, (fall) => fall[1] + fall[2] + 1)],
  ["[highest 3 of 4d6]", best(4, 6, 3)],
  ["[middle 1 of 3d6]", pool(3, 6, (fall) => fall[1])],
  ["[lowest of d20 and d20] + 5", pool(2, 20, (fall) => fall[1] + 5)],
  [
    "[highest of [lowest of d4 and d6] and d8]",
    over([4, 6, 8], (a, b, c) => Math.max(Math.min(a, b), c)),
  ],
  ["[absolute d6 - d6]", pool(2, 6, ([a, b]) => a - b)],
  ["2 d [highest 1 of 2d4]", over([4, 4, 4, 4], (a, b, c, d) => Math.max(a, b) + Math.max(c, d))],
  ["3d[explode d6]", [12.6]],
  ["2d{0:2,1..2}", each(2, 4, (f) => Math.max(0, f - 2))],
  ['output 2d6>5 named "over"', pool(2, 6, (fall) => sum(fall) > 5)],
  ["output 3d(d4+2)", each(3, 4, (f) => f + 2)],
  // Ours, misused
  ["7k4!!>=30", SEVEN_KEEP_FOUR],
  ["d6!>=8", [5 / 36]],
  ["d6!7", [4.2], [1 / 6]],
  ["1k1e", [5.5 / 0.9], [0.1 * (5.5 / 0.9) + (54 / 10 + 0.1 * (5.5 / 0.9))]],
  ["2d{2d3+6} >= 22", pool(4, 3, (fall) => sum(fall) + 12 >= 22)],
  ["6d{2d6+6} >= 90", [0.02539, undefined, 5]],
  [
    "2d{d2,0,5}kh1",
    over([3, 2, 3, 2], (a, b, c, d) => Math.max([b, 0, 5][a - 1], [d, 0, 5][c - 1])),
  ],
  ["10 <= 3d6 <= 12", pool(3, 6, (fall) => sum(fall) >= 10 && sum(fall) <= 12)],
  ["3 <= d6 < 5", each(1, 6, (f) => +(f === 3 || f === 4))],
  ["9 > 2d6 + 1 > 5", pool(2, 6, ([a, b]) => a + b + 1 < 9 && a + b + 1 > 5)],
  ["not 2 < d6 <= 3", each(1, 6, (f) => +(f !== 3))],
  ["not 1 < 2 < 2", [1]],
  ["d6 = 5 or 6", each(1, 6, (f) => +(f >= 5))],
  ["2d6 = 7 or 11", pool(2, 6, ([a, b]) => a + b === 7 || a + b === 11)],
  ["d6 / 2 = 1 or 2", each(1, 6, (f) => +(f === 2 || f === 4))],
  ["count(4d6, 5 or 6)", each(4, 6, (f) => +(f >= 5))],
  ["count(4d6, 1, 6)", each(4, 6, (f) => +(f === 1 || f === 6))],
  ["count(4d6, 2..4)", each(4, 6, (f) => +(f >= 2 && f <= 4))],
  ["2xd6", each(1, 6, (f) => 2 * f)],
  ["floor([highest 1 of 2d6] / 2)", pool(2, 6, ([top]) => Math.floor(top / 2))],
  ["4d6 drop lowest", best(4, 6, 3)],
  ["d20+5 vs DC 15", each(1, 20, (f) => +(f >= 10))],
  ["d6!=3", [4.2], each(1, 6, (f) => +(f !== 3)), each(1, 6, (f) => +(f === 3))],
];

test.each(FOREIGN)("the advice for %s means what was meant", async (typed, ...readings) => {
  const { advice, message } = refusalOf(() => compileRoll([typed]));
  expect(advice, message).toHaveLength(readings.length);
  for (const [index, [mean, square, digits = 7]] of readings.entries()) {
    expect(message).toContain(advice[index]);
    const text = `x = ${advice[index]}\nadd x to mean${square === undefined ? "" : "\nadd x * x to square"}`;
    const found = await measuresOf(compileRules(text));
    expect(found.mean.value, message).toBeCloseTo(mean, digits);
    if (square !== undefined) expect(found.square.value, message).toBeCloseTo(square, digits);
  }
});

test("whatever follows some dice, all advice compiles and keeps the rest of the formula", () => {
  const among = (words) => fc.constantFrom("", ...words.split(" "));
  const letters = among("! !! !p r ro rr ir k kh kl d dl x xo e ie t f s cs cf df mi max p ph");
  const modifier = fc.tuple(
    fc.constantFrom("", "", " "),
    letters,
    among("> < >= <= ="),
    among("1 2 5 6 9 30"),
  );
  const dice = fc.constantFrom("d6", "4d6", "6d10", "7k4", "4dF", "(n)d8", "[d6, 2d8]", "{3d6,d8}");
  let offered = 0;
  fc.assert(
    fc.property(dice, fc.array(modifier, { minLength: 1, maxLength: 2 }), (roll, modifiers) => {
      const typed = `17 + ${roll}${modifiers.flat().join("")} + 19`;
      const error = refusalOf(() => compileRoll([typed]));
      expect(error?.name ?? "InputError", typed).toBe("InputError");
      for (const line of error?.advice ?? []) {
        offered++;
        expect(line).toMatch(/^17 \+ .* \+ 19$/);
        expect(refusalOf(() => compileRoll([line]))?.problem, `${typed}: ${line}`).toBeUndefined();
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(offered).toBeGreaterThan(200);
});

test.each([
  ["4d6ro7", "never be rerolled"],
  ["4d6r1 + (2", "Besides that, this bracket is never closed"],
  ["3d6!p", "One formula cannot say it"],
  ["4d10 f1 ie10 t8", "pool = 4d10!, and then use count(pool, >= 8) - count(pool, <= 1)"],
  ["[explode 2d6]", "looks like AnyDice"],
  ["1@(3d6+1)", "dice are picked with highest"],
  ["1@345", "dice are picked with highest"],
  ["[highest 2 of 3d6+1]", "looks like AnyDice"],
  ["[count 6 in (2d6 - 1)]", "looks like AnyDice"],
  ["output d6/2 > 1", "floor( )"],
  ["[highest 3 of 4d6]/2 = 6", "Write 4d6kh3 for this part. Here 7 / 2 is 3.5"],
  ["1 < d6 / 2 < 3", "x = d6 / 2, and then 1 < x and x < 3"],
  ["2d20 + 5kh1", "straight after the dice"],
  ["failure, collapse", 'write "or" or "and"'],
  ["3d6, 4d6kh3", "give each by itself"],
])("%s has no spelling to offer, and is told why", (typed, words) => {
  const { advice = [], problem } = refusalOf(() => compileRoll([typed]));
  expect(advice).toEqual([]);
  expect(problem).toContain(words);
});

test.each([
  ['output 3d6 named "Plain"\noutput 4d6', "Write 3d6"],
  ['output 3d6 named "Stat: plain"', "Write add 3d6 to stat-plain"],
  ["\\ a note \\\noutput d6", "# a note"],
  ["loop N over {1..5} {\n  output Nd6\n}", "--n 1..5"],
  ["function: attack A:n vs B:n {\n  result: A > B\n}", "define attack-vs(a, b):"],
  ['set "explode depth" to 5\noutput [explode d6]', "Leave this line out"],
  ["STAT: [highest 3 of 4d6]\noutput STAT + STAT", "Write define stat = 4d6kh3"],
])("the program %j is known for AnyDice's", (text, words) => {
  const rolls = rollsIn(text)?.map(({ formula }) => formula);
  const { problem } = refusalOf(() => (rolls ? compileRoll(rolls) : compileRules(text)));
  expect(problem).toMatch(/^this looks like AnyDice\. /);
  expect(problem).toContain(words);
});

test("in a file, advice is the whole line", () => {
  const { advice } = refusalOf(() => compileRules("x = 1\nif x > 0: add 4d6d1 + x to y # mine\n"));
  expect(advice).toEqual(["if x > 0: add 4d6dl1 + x to y"]);
  expect(rollsIn("6#4d6kh3 # six")[0].formula).toBe("6#4d6kh3");
});

test.each([
  "4d6kh3rr1",
  "3d(d4 + 2)",
  "2d20kh>=15",
  "d20>15",
  "7k4>=30",
  "3d6!>=5",
  "d10!>=(11)",
  "[[d6]]",
  "6 # d6",
])("%s keeps its meaning", (typed) =>
  expect(refusalOf(() => compileRoll([typed]))).toBeUndefined(),
);

test("a line too long for advice is still refused as a mistake", () => {
  const gap = " ".repeat(60_000);
  for (const typed of [`[highest of ${gap}a]`, `4d6d1${gap}x`, `2#d6${gap}x`, "1@".repeat(30_000)])
    expect(refusalOf(() => compileRoll([typed])).name).toBe("InputError");
});
