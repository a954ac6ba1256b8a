import { InputError, run } from "ritual-odds";
import { expect, test } from "vitest";
import cases from "../fixtures/expected.json";
import { SIGMAS, standardError } from "../support/statistics.js";
import { oneWorker } from "../support/workers.js";

// The fixture comes from a separate implementation of the rules. Its upkeep cases were simulated
// 100,000 times, and carry standard errors; the rest are exact.
const THEIR_TRIALS = 100_000;

/** The exact engine takes seconds to give up on these, and then has nothing to compare. */
const TOO_MANY_STATES = [123, 126, 127, 128];

function theirError({ errors }, name) {
  return errors ? Math.hypot(errors[name], 1 / THEIR_TRIALS) : 0;
}

test.each(cases.map((each, index) => [index, each.system, each]))(
  "case %i: %s",
  async (index, system, expected) => {
    const question = { system, set: expected.params };
    const [simulated] = (
      await run({ ...question, trials: expected.errors ? 20_000 : 500_000 }, oneWorker)
    ).cells;
    expect(simulated.status).toBe(expected.status);
    if (expected.status === "illegal") {
      expect(simulated).toEqual(
        expect.objectContaining({ reason: expect.stringMatching(/\w+ \w+/) }),
      );
      expect(simulated).not.toHaveProperty("measures");
      return;
    }

    expect(Object.keys(simulated.facts).sort()).toEqual(Object.keys(expected.facts).sort());
    for (const [name, value] of Object.entries(expected.facts))
      expect(simulated.facts[name], name).toBeCloseTo(value, 9);
    expect(Object.keys(simulated.measures).sort()).toEqual(Object.keys(expected.measures).sort());

    const exact = TOO_MANY_STATES.includes(index)
      ? undefined
      : await run({ ...question, engine: "exact" }, oneWorker).catch((error) => {
          if (!expected.errors || !(error instanceof InputError)) throw error;
        });
    for (const [name, truth] of Object.entries(expected.measures)) {
      const estimate = simulated.measures[name];
      const error = Math.hypot(standardError(estimate), theirError(expected, name));
      expect(Math.abs(estimate.value - truth), name).toBeLessThan(SIGMAS * error + 1e-9);
      if (!exact) continue;
      const { value, low, high } = exact.cells[0].measures[name];
      expect(Math.abs(value - truth), name).toBeLessThan(
        1e-9 + SIGMAS * theirError(expected, name),
      );
      expect(high - low, name).toBeLessThan(expected.errors ? 1e-5 : 1e-9);
    }
  },
);
