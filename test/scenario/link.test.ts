import fc from "fast-check";
import { expect, test } from "vitest";
import { builtInSystems } from "../../src/language/built-in.js";
import { writeLink, writeMarkedLink } from "../../src/scenario/link/index.js";
import { readLink } from "../../src/scenario/link/read.js";
import { paramsOf } from "../support/arbitrary.js";

const read = (fragment) => readLink(fragment, builtInSystems);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });

const links = fc.constantFrom(...builtInSystems).chain((system) => {
  const parameter = maybe(fc.constantFrom(...Object.keys(system.parameters)));
  return fc.record({
    system: fc.constant(system),
    set: paramsOf(system),
    pin: maybe(paramsOf(system)),
    view: fc.record({
      x: parameter,
      y: parameter,
      measure: maybe(fc.constantFrom(...Object.keys(system.outcomes))),
    }),
    settings: fc.record({
      seed: maybe(fc.maxSafeNat()),
      trials: maybe(fc.integer({ min: 1 })),
      engine: maybe(fc.constant("simulate")),
    }),
  });
});

test("a link in format 1 opens whole, and is written the same", () => {
  const fragment =
    "v=1&system=rokugan&ring=5&roster=4/3+3/2&distraction=0.02&pin=true&pin.ring=4&view.x=ring&view.y=mastery&view.measure=backlash&engine=simulate&trials=5000&seed=9";
  const { link, problems } = read(`#${fragment}`);
  expect(problems).toEqual([]);
  expect({ ...link, system: link.system.name }).toEqual({
    system: "rokugan",
    set: { ring: 5, roster: "4/3 3/2", distraction: 0.02 },
    pin: { ring: 4 },
    view: { x: "ring", y: "mastery", measure: "backlash" },
    settings: { engine: "simulate", trials: 5000, seed: 9 },
  });
  expect(writeLink(link)).toBe(fragment);
});

test("a link as someone might type it reads as the clean one", () => {
  expect(read("#System=Rokugan&Ring=%205&distraction=2%&")).toEqual(
    read("#v=1&system=rokugan&ring=5&distraction=0.02"),
  );
});

test("a chance whose digits never end reads back the same", () => {
  const { link } = read("system=rokugan&distraction=1/6");
  expect(read(writeLink(link)).link.set).toEqual({ distraction: 1 / 6 });
});

test.each([
  ["v=2&system=pool&dice=3", /format "2"/, {}],
  ["faith=3", /names no system, so it is read as demon/, { faith: 3 }],
  ["system=rokgan&ring=5", /"rokgan" is not a system, so it is read as rokugan/, { ring: 5 }],
  ["system=ro", /read as rokugan/, {}],
  ["system=cermony-upkeep&skill=9", /read as ceremony-upkeep/, { skill: 9 }],
  ["v=1&system=rokugan&ring=5&distraction=0.", /cut short at "distraction=0."/, { ring: 5 }],
  ["v=1&system=rokugan&ring=5&roster=4/3+", /cut short/, { ring: 5 }],
  ["v=1&start&system=rokugan&ring=5&insight=3", /cut short at "insight=3"/, { ring: 5 }],
  ["system=pool&dice=3&dificulty=7", /Did you mean difficulty/, { dice: 3 }],
  ["system=pool&dice=3&dice=4", /given twice/, { dice: 3 }],
  ["system=pool&dice=1e21&needed=2", /from 1 to 50/, { needed: 2 }],
  ["system=pool&dice=1..5", /one value/, {}],
  ["system=rokugan&distraction=1", /1% or 100%/, {}],
  ["system=rokugan&participants=2&roster=1/1", /participants is given too/, { participants: 2 }],
  ["system=pool&__proto__=1", /not a parameter/, {}],
])("%s says what it could not read, and keeps the rest", (fragment, message, set) => {
  const { link, problems } = read(fragment);
  expect(problems).toEqual([expect.stringMatching(message)]);
  expect(link.set).toEqual(set);
});

test("every link that is written reads back the same", () => {
  const property = fc.property(links, (link) => {
    expect(read(new URL(`https://example.org/#${writeLink(link)}`).hash)).toEqual({
      link,
      problems: [],
    });
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

test("a marked link reads back the same, in a sentence too, and says so wherever it is cut", () => {
  const property = fc.property(links, fc.nat(), (link, place) => {
    const text = writeMarkedLink(link);
    for (const after of ["", ").", "&"]) expect(read(text + after)).toEqual({ link, problems: [] });
    const least = "v=1&start".length;
    const cut = read(text.slice(0, least + (place % (text.length - least))));
    expect(cut.problems[0]).toMatch(/cut short/);
    expect(link.set).toMatchObject(cut.link.set);
  });
  fc.assert(property, { seed: 6, numRuns: 1000 });
});

test("whatever is done to a link, what is left of it is a good link", () => {
  const property = fc.property(
    links,
    fc.nat(200),
    fc.nat(20),
    fc.string({ unit: "binary", maxLength: 4 }),
    (link, at, cut, junk) => {
      const text = writeLink(link);
      const left = read(text.slice(0, at) + junk + text.slice(at + cut)).link;
      expect(read(writeLink(left))).toEqual({ link: left, problems: [] });
    },
  );
  fc.assert(property, { seed: 5, numRuns: 2000 });
});

test("a party's names, in any script, come back from its link, and a damaged member is reported", () => {
  const query = "party.1=%E6%84%9B+%26+%3D%2B%25&party.1.faith=4&party.1.lores=fire+4%2C+wind+2";
  const text = `v=1&system=demon&${query}&party.2=2&party.2.faith-potential=1&party.2.willpower=3&needs=fire%2Cwind&leader=1&with=2`;
  const { link, problems } = readLink(text, builtInSystems);
  expect(problems).toEqual([]);
  expect(link.party.members.map(({ name }) => name)).toEqual(["愛 & =+%", "2"]);
  expect(writeLink(link)).toBe(text);

  const damaged = readLink(text.replace("willpower=3", "willpower=33"), builtInSystems);
  expect(damaged.link.circle).toEqual({ leader: 0, helpers: [] });
  expect(damaged.problems[0]).toContain("2: willpower");
});
