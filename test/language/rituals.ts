// Generates rule files with people, steps, tables, `for` and `try`, some of them on top of another.
import fc from "fast-check";
import { withSections } from "../../src/language/syntax/sections.js";

const text = (pieces, ...gaps) =>
  fc
    .tuple(...gaps)
    .map((values) => values.reduce((all, gap, i) => all + gap + pieces[i + 1], pieces[0]));
const among = (...words) => fc.constantFrom(...words);
const often = (arbitrary, weight) => ({ arbitrary, weight });
const indented = (lines) => lines.replace(/^/gm, "  ");

/** Some lines that can name `people`, and carry out `steps`. `leaves` are the statements that cut them short. */
function block(people, steps, leaves, depth) {
  const person = among(...people, people.at(-1));
  const stat = text`${person}.${among("ring", "grit")}`;
  const number = fc.oneof(
    often(stat, 4),
    among("a", "b", "1", "2", "d2", "count(helpers)", "count(everyone)", "strongest.ring"),
    text`${stat} ${among("+", "-")} ${among("a", "1", "d2")}`,
  );
  const truth = fc.oneof(
    among("d2 = 1", "chance(25%)"),
    text`${number} ${among("<", ">=", "=")} ${number}`,
    text`${person} ${among("=", "!=")} ${person}`,
  );
  const plain = [
    text`${among("a", "b")} ${among("=", "+=")} ${number}`,
    text`${stat} ${among("=", "+=", "-=")} ${number}`,
    text`add ${number} to ${person}.score`,
    text`add ${number} to ${person}.score`,
    text`kept = ${person}`,
    text`if ${truth}: ${among("mark seen", ...leaves)}`,
    ...people
      .filter((name) => name.startsWith("p"))
      .map((name) => text`if ${truth} and ${among(name)} != leader: remove ${among(name)}`),
    text`for heir in helpers:\n  if ${truth}:\n    leader = heir\n    stop`,
    ...steps.flatMap((name) => [
      text`do ${among(name)}(${person}, ${number})`,
      text`how = try ${among(name)}(${person}, ${number})\non how:\n  "done": a += 1\n  else: mark caught`,
    ]),
  ];
  const inner = (more, stops) =>
    block([...people, ...more], steps, [...leaves, ...stops], depth - 1).map(indented);
  const nested =
    depth === 0
      ? []
      : [
          often(
            text`for p${among(depth)} in ${among("helpers", "everyone")}:\n${inner([`p${depth}`], ["stop"])}`,
            6,
          ),
          text`for i in ${among("1..2", "a..min(2, a + 1)", "1..min(2, b)", "2d2", "[1, 3]")}:\n  b += i\n${inner([], ["stop"])}`,
          text`if ${truth}:\n${inner([], [])}`,
          text`on ${number}:\n  0, 2:\n${inner([], []).map(indented)}\n  3..4: b = 0\n  1: nothing\n  else:\n${inner([], []).map(indented)}`,
        ];
  return fc
    .array(fc.oneof(...plain, ...nested), { minLength: 1, maxLength: depth === 2 ? 3 : 2 })
    .map((lines) => lines.join("\n"));
}

const PEOPLE = ["leader", "kept"];
const stepBody = (steps) =>
  block([...PEOPLE, "who"], steps, ["return", "end early"], 1).map(indented);

const base = text`stat ring = 2 in 0..3
stat grit = 1 in 0..3
define strongest:
  top = leader
  for one in helpers:
    if one.ring > top.ring: top = one
  return top
step inner(who, by):
${stepBody([])}
  add by to sum
step outer(who, by):
${stepBody(["inner"])}
  do inner(who, by)
a = 1
b = 0
kept = leader
how = "done"
${block(PEOPLE, ["inner", "outer"], ["end early"], 2)}
do outer(kept, b)
for one in everyone: a = min(99, 2 * a + one.ring - one.grit)
add a + kept.grit to kept.score
if a > b + 9: end success
end failure
`;

const top = text`extends base.rules
step inner(who, by):
${stepBody([])}
  ${among("by += 1\n  do written", "do written(leader, 2)", "add by to sum")}
${among("", 'last = try written\nif last = "failure": last = try written\nfor one in helpers: add one.ring to one.score\nend last\n')}`;

/** `files` are from the base up, and `text` holds them all. */
export const rituals = fc
  .tuple(base, fc.option(top, { freq: 2 }))
  .map(([below, above]) =>
    above
      ? { files: [below, above], text: withSections(above, { "base.rules": below }) }
      : { files: [below], text: below },
  );

/** Circles with few kinds of people, so that some are alike. */
export const circles = fc.array(
  fc.record({ ring: fc.integer({ min: 1, max: 2 }), grit: fc.integer({ min: 0, max: 1 }) }),
  { minLength: 1, maxLength: 4 },
);
