import { expect, test } from "vitest";
import { compileRoll, compileRules } from "../../src/language/index.js";
import cases from "../fixtures/language-cases.json";
import { SIGMAS, standardError } from "../support/statistics.js";
import { measuresOf, simulated } from "./support.js";

test.each(cases.map((each, index) => [index, each.roll ?? "a rule file", each]))(
  "case %i, %s, is exact, and simulation agrees",
  async (_index, _name, { roll, rules, params, measures }) => {
    const system = roll ? compileRoll([roll]) : compileRules(rules);
    const [exact, sampled] = [await measuresOf(system, params), await simulated(system, params)];
    for (const [name, value] of Object.entries(measures)) {
      expect(Math.abs(exact[name].value - value), name).toBeLessThan(1e-9);
      expect(exact[name].high - exact[name].low, name).toBeLessThan(1e-9);
      const allowed = SIGMAS * standardError(sampled[name]) + 1e-9;
      expect(Math.abs(sampled[name].value - value), name).toBeLessThan(allowed);
    }
  },
);
