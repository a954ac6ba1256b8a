// Rule files with every kind of die and number, too wide to enumerate. Many of their trials meet a fault.
import fc from "fast-check";
import { compileRules, RulesError } from "../../src/language/index.js";

const text = (pieces, ...gaps) =>
  fc.tuple(...gaps).map((values) => String.raw({ raw: pieces }, ...values));
const among = (words) => fc.constantFrom(...words.split(" "));
const often = (arbitrary, weight = 3) => ({ arbitrary, weight });
const seldom = (arbitrary) => fc.oneof(often(fc.constant("")), arbitrary);
const indented = (lines) => lines.join("\n").replace(/^/gm, "  ");

const { statement, condition } = fc.letrec((tie) => {
  const [number, real, roll, truth, line] = "number real roll condition statement"
    .split(" ")
    .map(tie);
  const shallow = { maxDepth: 3, depthIdentifier: "formula" };
  const sign = among("= != < <= > >=");
  const within = (least, most) =>
    fc.oneof(
      often(fc.integer({ min: least, max: most }).map(String), 6),
      often(text`(max(${fc.constant(least)}, min(${fc.constant(most)}, ${number})))`, 6),
      among("(n) (a) (k) (n+2)"),
    );
  const tries = fc.oneof(often(within(0, 30)), among("1 127 128 (100*n) 1000000"));
  const binomial = text`binomial(${tries}, ${among("p p 80% 0 1 0.001 x a/8 y/2 n/2")})`;
  const place = fc.oneof(often(text`0 + ${within(1, 3)}`), among("a d3 k+1"));
  const block = fc.array(line, { minLength: 1, maxLength: 3 }).map(indented);
  const keep = text`${among("kh kh kl dh dl")}${within(0, 5)}`;
  const count = fc.oneof(often(within(0, 4), 8), often(within(1, 13), 4), among("30 70 (40*n)"));
  const sides = fc.oneof(
    often(among("3 4 6 6 8 10 10 12 20 100 127 128 255 256 1000 10000 F"), 6),
    often(within(3, 12), 2),
    among("{0,0,1,2} {-3,1,1,2,900} {1,2,3,1000000} {1,2,n,3} {a,b,1,2,3}"),
  );
  const again = seldom(among("ro1 rr1 ro<=(n) rr<=(n) ro>=(a) rr(b)"));
  const explode = seldom(among("! !! ! !! !1 !!1 !>=(n+3) !!>=(n+3) !<=(k) !!(a)"));
  return {
    roll: fc.oneof(
      shallow,
      often(among("r s r s d6 d20 2d6 3d8 5k3 d1"), 5),
      often(text`${count}d${sides}${again}${explode}${seldom(keep)}`, 6),
      text`${among("highest lowest")}(${roll}, ${within(0, 4)})`,
      text`[${roll}, ${roll}]${seldom(keep)}`,
      text`(if ${truth} then ${roll} else ${roll})`,
      text`rolls(${within(0, 4)}, ${number})`,
      text`better(${roll})`,
      text`only(${roll}, ${sign} ${fc.oneof(often(number), real)})`,
      text`without(${roll}, ${roll})`,
      text`draw(${roll}, ${within(0, 5)})`,
      text`[${roll}, ${within(-2, 20)}, 1..0 + ${within(1, 20)}]`,
    ),
    number: fc.oneof(
      shallow,
      often(among("a b a b n k r s m 0 1 2 3 7 (-2) twice"), 8),
      often(roll, 4),
      often(text`(${number} ${among("+ - + - *")} ${number})`, 4),
      text`${among("floor ceil round")}(${real})`,
      text`floor(${number} / ${among("2 3 4 10")})`,
      text`${among("min max")}(${number}, ${number})`,
      text`abs(${number})`,
      text`nth(${roll}, 0 + ${within(1, 4)})`,
      text`mod(${number}, ${number})`,
      text`(${number}) ^ ${within(0, 3)}`,
      text`pick(0 + ${within(1, 3)}, ${among("4 n")}, -7, ${fc.oneof(among("2"), number)})`,
      often(text`count(${roll}, ${sign} ${fc.oneof(often(number), real)})`),
      text`${among("count matches")}(${roll})`,
      text`first-ones(${count}d${sides}${again}${explode}${seldom(keep)})`,
      text`(if ${truth} then ${number} else ${number})`,
      text`(if b != 0 then floor(${number} / b) else 0)`,
      text`tries(${within(0, 3)})`,
      text`(${truth})`,
      often(binomial, 2),
      often(text`min(${fc.oneof(often(number), real)}, ${binomial})`, 2),
      often(text`l[${place}]`, 2),
    ),
    real: fc.oneof(
      shallow,
      often(
        among(
          "x x y p 0.1 1.15 2.5 0.25 (a/4) (d6/2) 140.7 (1/3) big 1073741823 2147483648 999999999999990",
        ),
        4,
      ),
      often(number, 2),
      often(text`(${real} ${among("+ - * /")} ${real})`, 4),
      text`${among("min max")}(${real}, ${real})`,
      text`abs(${real})`,
      text`mod(${real}, ${real})`,
      text`(${real}) ^ ${among("2 -1 0.5 n b")}`,
    ),
    condition: fc.oneof(
      shallow,
      often(among('f g chance(p) chance(25%) (r>=a) (s<r) (t="low") (t!=mode)'), 2),
      often(text`${number} ${sign} ${number}`, 6),
      often(text`${real} ${sign} ${real}`, 2),
      text`chance(${among("x a/8 k/2 min(1,abs(x))")})`,
      text`(${truth} ${among("and or")} ${truth})`,
      text`(not ${truth})`,
      text`(${real} in a..${number})`,
    ),
    statement: fc.oneof(
      { maxDepth: 2, depthIdentifier: "statement" },
      often(text`${among("a b m")} ${among("= += -= += *=")} ${number}`, 4),
      often(text`${among("r s m")} = ${roll}`),
      often(text`${among("x big")} ${among("= += -= *= /=")} ${real}`, 2),
      text`f = ${truth}`,
      often(text`l[${place}] ${among("= = += -= *=")} ${number}`),
      text`l = list(${among("3 30 n+2 a+2")})`,
      text`t = if ${truth} then "low" else ${among('mode "odd"')}`,
      often(text`add ${number} to ${among("score other")}`),
      often(text`if ${truth}: ${fc.constantFrom("mark seen", "end early", "a += d4", "b -= 1")}`),
      text`if ${truth}:\n${block}\nelse if ${truth}:\n${block}\nelse:\n${block}`,
      often(text`if ${truth}:\n${block}`, 2),
      often(text`repeat ${within(0, 6)}:\n${block}${seldom(text`\n  if ${truth}: stop`)}`),
      text`while k < 5 and ${truth}:\n  k += 1\n${block}`,
      text`while d3 > 1:\n${block}`,
    ),
  };
});

const OPENING = `given n = 2 in 0..3
given p = 30%
given y = 1.5
given g = true
given mode = "low" in "low", "high"
fact twice = 2 * n
define better(dice):
  if dice > 4: return dice
  return 2d4
define tries(most):
  made = 0
  repeat most:
    made += 1
    if d3 = 1: return made
  return 0
a = d4
b = n + d3 - 2
k = 0
x = 0.5
big = 33000000 * d20
f = false
t = "odd"
r = 3d6
s = d8
m = r
l = list(n + 3)
l[2] = b`;

const ENDINGS = [
  "add a + m + l[1] - l[2] to left",
  "add b - count(r, >= a) + highest(s) to left",
  "add max(-9999, min(9999, round(100 * x))) to left",
  "add matches(r) + (big > 400000000) to left",
];

/** A few have a fault that shows before anything is rolled. */
function isAccepted(text) {
  try {
    return Boolean(compileRules(text));
  } catch (error) {
    if (error instanceof RulesError) return false;
    throw error;
  }
}

export const unrulyPrograms = fc
  .tuple(
    fc.array(statement, { minLength: 1, maxLength: 5 }),
    fc.constantFrom(...ENDINGS),
    condition,
  )
  .map(([lines, ending, last]) =>
    [OPENING, ...lines, ending, `if ${last}: end success`, "end failure"].join("\n"),
  )
  .filter(isAccepted);
