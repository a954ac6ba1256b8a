// The obvious way to roll and read dice, sharing nothing with the product.
import { createHash } from "node:crypto";
import fc from "fast-check";
import { count } from "../../src/dice/readings/count.js";
import { highest, lowest } from "../../src/dice/readings/ends.js";
import { matches } from "../../src/dice/readings/matches.js";
import { sum } from "../../src/dice/readings/sum.js";
import { dice, together } from "../../src/dice/roll.js";

// A roll is described as { count, sides, options } or { parts, options }, and a reading as a list:
// ["sum"], ["count", test], ["matches"], ["highest", n, reading] or ["lowest", n, reading].

export function rollFrom({ count: howMany, sides, parts, options }) {
  return parts ? together(parts.map(rollFrom), options) : dice(howMany, sides, options);
}

export function readingFrom([kind, ...rest]) {
  const [first, second] = rest;
  if (kind === "highest" || kind === "lowest")
    return { highest, lowest }[kind](first, readingFrom(second));
  return { sum, count, matches }[kind](...rest);
}

const total = (values) => values.reduce((all, value) => all + value, 0);
const facesOf = (sides) => sides.map?.(Number) ?? Array.from({ length: sides }, (_, i) => i + 1);

function passes(test, face, faces) {
  if (test === undefined || test === true) return test === true && face === Math.max(...faces);
  if (typeof test === "number") return face === test;
  return test.startsWith(">=") ? face >= Number(test.slice(2)) : face <= Number(test.slice(2));
}

function keep(values, { keepHighest, keepLowest, dropHighest, dropLowest } = {}) {
  const rising = values.toSorted((a, b) => a - b);
  const allBut = (some) => Math.max(0, rising.length - some);
  if (keepHighest !== undefined) return rising.slice(allBut(keepHighest));
  if (dropHighest !== undefined) return rising.slice(0, allBut(dropHighest));
  return rising.slice(dropLowest ?? 0, keepLowest);
}

export function read(hand, [kind, first, second]) {
  if (kind === "highest") return read(keep(hand, { keepHighest: first }), second);
  if (kind === "lowest") return read(keep(hand, { keepLowest: first }), second);
  if (kind === "sum") return total(hand);
  if (kind === "count")
    return hand.filter((face) => first === undefined || passes(first, face)).length;
  return Math.max(0, ...hand.map((face) => hand.filter((other) => other === face).length));
}

/** Rolls a described roll one throw at a time, with SHAKE-256 for luck. */
export function slowRoller(seed) {
  let bytes = Buffer.alloc(0);
  let [at, block] = [0, 0];
  const pick = (faces) => {
    if (at === bytes.length) {
      bytes = createHash("shake256", { outputLength: 60_000 })
        .update(`${seed} ${block++}`)
        .digest();
      at = 0;
    }
    at += 6;
    return faces[bytes.readUIntLE(at - 6, 6) % faces.length];
  };
  const roll = ({ count: howMany, sides, parts, options = {} }) => {
    if (parts) return keep(parts.flatMap(roll), options);
    const faces = facesOf(sides);
    const hand = [];
    for (let die = 0; die < howMany; die++) {
      let face = pick(faces);
      if (passes(options.rerollOnce, face)) face = pick(faces);
      while (passes(options.rerollUntilClear, face)) face = pick(faces);
      const throws = [face];
      while (passes(options.explode ?? options.compound, throws.at(-1), faces))
        throws.push(pick(faces));
      hand.push(...(options.compound === undefined ? throws : [total(throws)]));
    }
    return keep(hand, options);
  };
  return roll;
}

/** Adds up the chances of equal hands. */
function pooled(hands) {
  const chances = new Map();
  for (const [hand, chance] of hands) {
    const key = keep(hand).join();
    chances.set(key, [hand, (chances.get(key)?.[1] ?? 0) + chance]);
  }
  return [...chances.values()];
}

/** Hands rarer than this are left out, so what is listed falls a little short of 1. */
const TOO_RARE = 1e-13;

function joined(groups) {
  return groups.reduce(
    (hands, group) =>
      pooled(
        hands.flatMap(([left, a]) =>
          group.flatMap(([right, b]) => (a * b < TOO_RARE ? [] : [[[...left, ...right], a * b]])),
        ),
      ),
    [[[], 1]],
  );
}

/** Every hand of kept dice that a described roll can give, with its chance. */
export function everyHand({ count: howMany, sides, parts, options = {} }) {
  const kept = (hands) => pooled(hands.map(([hand, chance]) => [keep(hand, options), chance]));
  if (parts) return kept(joined(parts.map(everyHand)));
  const faces = facesOf(sides);
  const thrown = (from) => from.map((face) => [face, 1 / from.length]);
  const first = thrown(faces.filter((face) => !passes(options.rerollUntilClear, face))).flatMap(
    ([face, chance]) =>
      passes(options.rerollOnce, face)
        ? thrown(faces).map(([again, each]) => [again, chance * each])
        : [[face, chance]],
  );
  const explodes = (face) => passes(options.explode ?? options.compound, face, faces);
  const ended = [];
  for (let going = [[[], 1]]; going.length > 0; ) {
    const next = going.flatMap(([throws, chance]) =>
      (throws.length === 0 ? first : thrown(faces)).map(([face, each]) => [
        [...throws, face],
        chance * each,
      ]),
    );
    ended.push(...next.filter(([throws]) => !explodes(throws.at(-1))));
    going = pooled(next.filter(([throws]) => explodes(throws.at(-1)))).filter(
      ([, chance]) => chance > TOO_RARE,
    );
  }
  const die = pooled(
    ended.map(([throws, chance]) => [
      options.compound === undefined ? throws : [total(throws)],
      chance,
    ]),
  );
  return kept(joined(Array(howMany).fill(die)));
}

const optional = (arbitrary) => fc.oneof(fc.constant({}), arbitrary);
const oneOf = (names, value) =>
  fc.tuple(fc.constantFrom(...names), value).map(([name, each]) => ({ [name]: each }));
const upTo = (max, min = 0) => fc.integer({ min, max });
const anyKeep = (most) =>
  optional(oneOf(["keepHighest", "keepLowest", "dropHighest", "dropLowest"], upTo(most)));

function anyDice(mostDice, sides) {
  return sides.chain((some) => {
    const faces = [...new Set(facesOf(some))].sort((a, b) => a - b);
    // At most a third of the faces explode, so that enumeration comes to an end.
    const few = faces.length >= 6;
    const low = fc.constantFrom(faces[0], ...(few ? [`<=${faces[1]}`] : []));
    const high = fc.constantFrom(true, ...(few ? [`>=${faces.at(-2)}`] : []));
    const options = fc.tuple(
      optional(oneOf(["rerollOnce", "rerollUntilClear"], fc.oneof(low, fc.constant(faces.at(-1))))),
      optional(oneOf(["explode", "compound"], fc.oneof(high, high, low))),
      anyKeep(mostDice + 1),
    );
    return fc.record({
      count: upTo(mostDice),
      sides: fc.constant(some),
      options: options.map((all) => Object.assign({}, ...all)),
    });
  });
}

export function anyRoll(mostDice, sides) {
  const some = anyDice(mostDice, sides);
  const parts = fc.array(anyDice(Math.ceil(mostDice / 3), sides), { minLength: 1, maxLength: 2 });
  return fc.oneof(some, some, some, fc.record({ parts, options: anyKeep(mostDice) }));
}

const plainReading = fc.oneof(
  fc.constantFrom(["sum"], ["sum"], ["matches"], ["count"]),
  fc.tuple(
    fc.constant("count"),
    upTo(6, -1).chain((face) => fc.constantFrom(face, `>=${face}`, `<=${face}`)),
  ),
);
const atAnEnd = (inner) => fc.tuple(fc.constantFrom("highest", "lowest"), upTo(3), inner);

export const anyReadings = fc.array(
  fc.oneof(plainReading, plainReading, atAnEnd(fc.oneof(plainReading, atAnEnd(plainReading)))),
  { minLength: 1, maxLength: 3 },
);
