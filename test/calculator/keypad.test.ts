import { expect, test } from "vitest";
import { typedValue } from "../../src/calculator/controls/keypad.js";
import { ceremony, rokugan } from "../../src/language/built-in.js";

const parameters = { ...ceremony.parameters, ...rokugan.parameters };

test.each([
  ["distraction", "2,5", 0.025],
  ["distraction", " ,5 %", 0.005],
  ["distraction", "+0.5", 0.005],
  ["distraction", "1", 0.01],
  ["distraction", "1 / 6", 1 / 6],
  ["distraction", "1,250", 0.0125],
  ["lesser-day", "1,500", 1.5],
  ["congregation", "1,500", 1500],
  ["congregation", "1.500", 1500],
  ["congregation", "1\u202f000\u202f000", 1e6],
  ["ring", "７", 7],
  ["ring", "4,0", 4],
  ["bonus", "−5", -5],
  ["bonus", "– 5", -5],
  ["tn", "None", null],
])("%s reads %j", (name, typed, value) => {
  expect(typedValue(parameters[name], typed)).toBe(value);
});

test.each(["4,4", "4, 5", "1,2,3", "1..3", "1-3", "4 4", "5%", "1,000", "1,000.000", "none"])(
  "Ring refuses %j, with its range and no word of lists",
  (typed) => {
    expect(() => typedValue(parameters.ring, typed)).toThrow(/1 to 10$/);
  },
);

test("a whole number of thousands with a fraction is refused, and quoted as it was typed", () => {
  expect(() => typedValue(parameters.congregation, "1500,5")).toThrow('"1500,5" is not a whole');
});
