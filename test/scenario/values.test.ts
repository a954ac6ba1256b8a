import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/errors.js";
import { builtInSystems } from "../../src/language/built-in.js";
import { settingParsers } from "../../src/scenario/parse/settings.js";
import { parseValues } from "../../src/scenario/parse/values.js";
import { worded, written } from "../../src/systems/written.js";
import { anyValue } from "../support/arbitrary.js";

const [rokugan, , , ceremony] = builtInSystems;
const parameters = { ...ceremony.parameters, ...rokugan.parameters };
const everyParameter = fc.constantFrom(
  ...builtInSystems.flatMap((system) => Object.values(system.parameters)),
);

test.each([
  ["bonus", " +2 ", [2]],
  ["bonus", "−2", [-2]],
  ["bonus", "-0", [0]],
  ["bonus", "-2..2:2", [-2, 0, 2]],
  ["ring", "4.0", [4]],
  ["ring", "1 .. 6 : 2", [1, 3, 5]],
  ["ring", "2,3,5", [2, 3, 5]],
  ["ring", "1..2, 2..3, 9,", [1, 2, 3, 9]],
  ["ring", ["1..2", "7"], [1, 2, 7]],
  ["tn", "None, 100,200", [null, 100, 200]],
  ["congregation", "20,50,100", [20, 50, 100]],
  ["congregation", "0,100", [0, 100]],
  ["congregation", "100, 200", [100, 200]],
  ["day", " Great ,ordinary", ["great", "ordinary"]],
  ["mastery-floor", "YES, no", [true, false]],
  ["distraction", "2 %, 0.07, 0, 100%", [0.02, 0.07, 0, 1]],
  ["distraction", "1/6", [1 / 6]],
  ["distraction", "0,1/6,1 / 3,20%", [0, 1 / 6, 1 / 3, 0.2]],
  ["distraction", "1/20 1/216", [0.05, 1 / 216]],
  ["distraction", "0,0.02", [0, 0.02]],
  ["distraction", "0%,5%", [0, 0.05]],
  ["distraction", "0..10%:2%", [0, 0.02, 0.04, 0.06, 0.08, 0.1]],
  ["distraction", "0.5%..3%", [0.005, 0.015, 0.025]],
  ["lesser-day", "1..1.3:0.1", [1, 1.1, 1.2, 1.3]],
  ["lesser-day", "1,1.5,2", [1, 1.5, 2]],
  ["roster", " 4 / 3  3/2 ", ["4/3 3/2"]],
  ["ring", "2 3..4 6", [2, 3, 4, 6]],
  ["distraction", "0% 2 % 5%", [0, 0.02, 0.05]],
  ["mode", "ritual shared", ["ritual", "shared"]],
  ["roster", "4/3 3/2, 2/2", ["4/3 3/2", "2/2"]],
])("%s %j reads as %j", (name, typed, values) => {
  expect(parseValues(parameters[name], typed)).toEqual(values);
});

test.each([
  ["distraction", "1", /Write 1% or 100%/],
  ["distraction", "2", /Write 2%/],
  ["distraction", "0,5%", /write 0.5%; for a list, write "0%,5%"/],
  ["distraction", "0,02", /write 0.02/],
  ["distraction", ["0", "02"], /write 0.02/],
  ["distraction", "0.5..3%", /mixes fractions and percentages/],
  ["distraction", "0.1,0.5%", /mixes fractions and percentages/],
  ["distraction", ["0.1", "0.5%"], /mixes fractions and percentages/],
  ["distraction", "0.1..0.5:0.1%", /mixes fractions and percentages/],
  ["distraction", "50/50", /such as 50%/],
  ["distraction", "7/6", /out of range/],
  ["distraction", "1/0", /not a chance/],
  ["distraction", "1/2%", /not a chance/],
  ["distraction", "1/1,000", /with no comma/],
  ["distraction", ["1/1", "000"], /with no comma/],
  ["distraction", "1/6..1/2", /list them/],
  ["ring", "4/2", /whole number/],
  ["distraction", "0 5%", /write 0.5%/],
  ["congregation", "2 500", /write 2500/],
  ["ring", "1 to 6", /write 1..6/],
  ["distraction", "101%", /from 0% to 100%/],
  ["congregation", "1,000", /write 1000/],
  ["congregation", "2,500", /write 2500; for a list, write "2, 500"/],
  ["congregation", "0..1,500", /write 0..1500/],
  ["congregation", "1.000", /write 1000/],
  ["congregation", "0..1000000", /1,000,001 values/],
  ["lesser-day", "1,5", /write 1.5; for a list, write "1, 5"/],
  ["ring", "1-6", /write 1..6/],
  ["ring", "1:6", /write 1..6/],
  ["ring", "1...6", /write 1..6/],
  ["ring", "6..1", /backwards. Write 1..6/],
  ["ring", "1..6:0", /step above 0/],
  ["ring", "1e21", /whole number from 1 to 10/],
  ["ring", "2.5", /whole number/],
  ["ring", "0x4", /whole number/],
  ["ring", "", /missing/],
  ["mode", "ritaul", /Did you mean ritual/],
  ["roster", "4/3,3/2", /one circle or several/],
  ["roster", ["4/3", "3/2"], /one circle or several/],
  ["roster", "4 3", /Ring\/Willpower/],
  ["roster", "4/11", /from 1 to 10/],
])("%s %j is refused", (name, typed, message) => {
  expect(() => parseValues(parameters[name], typed)).toThrow(message);
});

test.each([
  ["1e7", 1e7],
  ["10M", 1e7],
  ["250k", 250_000],
  ["1.1k", 1100],
  ["1,000,000", 1e6],
  ["1 000", 1000],
])("%s trials are %i", (typed, trials) => expect(settingParsers.trials(typed)).toBe(trials));

test.each(["0", "1,000", "1.000", "1.5", "2e12", "lots"])("%s trials are refused", (typed) => {
  expect(() => settingParsers.trials(typed)).toThrow(InputError);
});

test("whatever is typed gives values within range, or an input error", () => {
  const piece = fc.constantFrom(..."0 1 2 5 00 999 . .. , : % - − + e / none yes".split(" "), " ");
  const typed = fc.oneof(fc.string({ unit: piece, maxLength: 7 }), fc.string({ unit: "binary" }));
  const property = fc.property(everyParameter, typed, (parameter, text) => {
    let values = [];
    try {
      values = parseValues(parameter, text);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message.length).toBeLessThan(400);
    }
    const numbers = values.filter((value) => typeof value === "number");
    expect(numbers.every((value) => value >= parameter.min && value <= parameter.max)).toBe(true);
    if (parameter.kind === "whole") expect(numbers.every(Number.isInteger)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 20_000 });
});

test("a value that the product writes reads back the same", () => {
  const pairs = everyParameter.chain((parameter) =>
    fc.tuple(fc.constant(parameter), anyValue(parameter)),
  );
  const anyChance = fc.tuple(
    fc.constant(parameters.distraction),
    fc.double({ min: 0, max: 1, noNaN: true }),
  );
  const property = fc.property(fc.oneof(pairs, anyChance), ([parameter, value]) => {
    expect(parseValues(parameter, String(written(parameter, value)))).toEqual([value]);
  });
  fc.assert(property, { seed: 2, numRuns: 5000 });
});

test("a chance that was typed as a ratio is stored as a percentage, and shown as a ratio if that never ends", () => {
  const { distraction } = parameters;
  const shown = (typed) => worded({}, written(distraction, parseValues(distraction, typed)[0]));
  expect(["2/12", "20/216", "1/20", "16.7%"].map(shown)).toEqual(["1/6", "5/54", "5%", "16.7%"]);
  expect(["17.6666666667%", "99.9999999999%"].map(shown)).toEqual(["17.67%", "99.9999999999%"]);
  fc.assert(
    fc.property(fc.integer({ min: 101, max: 1296 }), fc.nat(), (all, any) => {
      const chance = (any % all) / all;
      expect(written(distraction, chance)).toMatch(/%$/);
      expect(parseValues(distraction, shown(`${any % all}/${all}`))).toEqual([chance]);
    }),
    { seed: 1 },
  );
});
